"""Writing an export. This runs in a worker."""

from collections.abc import Sequence

from bot.cards.card import Download
from bot.model.character import Character
from bot.transfer import files, limits
from bot.transfer.document import VERSION, Document, ExportedCharacter, ExportedTable, plain
from rules.refusal import Refusal


def write(title: str, characters: Sequence[Character], table: ExportedTable | None) -> Download:
    """A table refers to its characters by their places, counted from 1."""
    exported = tuple(
        ExportedCharacter.of(each, place if table else None)
        for place, each in enumerate(characters, 1)
    )
    data = files.as_json(plain(Document, Document("leadline", VERSION, exported, table)))
    if len(data) <= limits.MAX_UNPACKED and not limits.has_too_many_values(data):
        file = files.json_file(title, data)
        if len(file.data) <= limits.MAX_UPLOAD:
            return file
    raise Refusal(
        "That is too much for a file that Discord would carry. Save the largest characters with "
        "/character export and delete them, then try again."
    )
