"""Writing an export. This runs in a worker."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Download
from bot.model.characters.character import Character
from bot.transfer import files, limits
from bot.transfer.document import VERSION, Document, ExportedCharacter, ExportedTable, plain
from rules.refusal import Refusal

_TOO_MUCH = (
    "That is too much for a file that Discord would carry. Save the largest characters with "
    "/character export and delete them, then try again."
)


def write_characters(title: str, characters: Sequence[Character]) -> Download:
    if file := _file(title, tuple(map(ExportedCharacter.of, characters)), None):
        return file
    raise Refusal(_TOO_MUCH)


def write_table(characters: Sequence[Character], table: ExportedTable) -> tuple[Download, int]:
    """Also gives the number of old journals that there was no room for."""
    exported = tuple(ExportedCharacter.of(each, place) for place, each in enumerate(characters, 1))
    journals = table.sessions
    while not (file := _file("table", exported, replace(table, sessions=journals))):
        if not journals:
            raise Refusal(_TOO_MUCH)
        journals = journals[(len(journals) + 1) // 2 :]
    return file, len(table.sessions) - len(journals)


def _file(
    title: str, characters: tuple[ExportedCharacter, ...], table: ExportedTable | None
) -> Download | None:
    """None if an import would find it too large."""
    data = files.as_json(plain(Document, Document("leadline", VERSION, characters, table)))
    if len(data) > limits.MAX_UNPACKED or limits.has_too_many_values(data):
        return None
    file = files.json_file(title, data)
    return file if len(file.data) <= limits.MAX_UPLOAD else None
