"""Reading an uploaded file into characters and, from a table's export, the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from pydantic import ValidationError

from bot.model import codec, omissions
from bot.model.character import Character, Condition
from bot.model.scene import Scene
from bot.scenes.engine import saving
from bot.scenes.engine.action import MAX_MODIFIER
from bot.scenes.engine.kinds import KINDS
from bot.transfer import portable
from bot.transfer.document import (
    VERSION,
    Document,
    ExportedCharacter,
    ExportedScene,
    ExportedTable,
    Told,
    checksum,
)
from bot.transfer.files import text_of
from rules import names
from rules.conflict.reader import read_deck
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.roster import read_characters

_EXPORT = re.compile(r'\A\s*\{|"format":\s*"leadline"')
_NULL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


@dataclass(frozen=True)
class Contents:
    characters: Sequence[Character]  # under their ids in the file
    notes: Sequence[str] = ()
    sheets_only: bool = False  # text or a roster, which says nothing of conditions
    table: ExportedTable | None = None
    decks: Mapping[str, str] = field(default_factory=dict)  # sources, by kind
    scenes: Sequence[tuple[Scene[Any], Sequence[Told]]] = ()


def damaged(cause: str) -> Refusal:
    return Refusal(f"That export has been damaged or edited: {cause}. Mend it, or export again.")


def read(file_name: str, data: bytes, importer: int, *, whole_table: bool) -> Contents:
    """A PC with no owner in the file is the importer's."""
    text = text_of(data)
    document = _document(text) if _EXPORT.search(text) else None
    if whole_table and not (document and document.table):
        raise Refusal("That is not a table's export. For characters, use /character import.")
    if document is None:
        return _sheets(file_name, text, importer)
    characters = _characters(document.characters, importer)
    if whole_table and (table := document.table):
        return Contents(
            characters,
            (),
            False,
            table,
            _decks(table),
            _scenes(table, characters, document.version),
        )
    if not characters:
        raise Refusal("That export has no characters in it.")
    return Contents(characters)


def _sheets(file_name: str, text: str, importer: int) -> Contents:
    found = read_characters(text)
    stem = file_name.rpartition(".")[0].replace("_", " ") or file_name
    characters = [
        Character.new(id_, each.name or stem, None if each.npc else importer, each.sheet)
        for id_, each in enumerate(found, 1)
    ]
    notes = dict.fromkeys(note for each in found for note in each.notes)
    return Contents(characters, list(notes), sheets_only=True)


def _document(text: str) -> Document:
    try:
        content = orjson.loads(text.rstrip())
    except orjson.JSONDecodeError as error:
        raise damaged(f"line {error.lineno} is not valid JSON") from None
    if not isinstance(content, dict) or content.get("format") != "leadline":
        raise Refusal(
            "That JSON is not from /character export or /table export. "
            "Send one that is, a text sheet or a CSV roster."
        )
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise Refusal("That export is from a newer Leadline. Ask the bot's admin to upgrade.")
    if "\\u0000" in text and _NULL.search(text):  # the search alone holds the GIL for 70 ms
        raise damaged("it has a null character in it")
    document: Document = _validated(Document, content)
    return document


def _validated(shape: Any, content: Any, *within: str) -> Any:
    try:
        return codec.adapter(shape).validate_python(content)
    except ValidationError as error:
        first = error.errors()[0]
        # Lists are counted from 1, as people count.
        steps = (str(step + 1 if isinstance(step, int) else step) for step in first["loc"])
        unknown = first["type"] == "unexpected_keyword_argument"
        problem = "there is no such field" if unknown else first["msg"].lower()
        raise damaged(f"at {' › '.join([*within, *steps])[:200]}, {problem}") from None


def _characters(exported: Sequence[ExportedCharacter], importer: int) -> list[Character]:
    # One with no id gets a negative one, to which nothing refers.
    found = [
        _character(each.id or -place, each, importer) for place, each in enumerate(exported, 1)
    ]
    _require_distinct(character.name for character in found)
    _require_distinct(f"The id {character.id}" for character in found if character.id > 0)
    return found


def _character(id_: int, exported: ExportedCharacter, importer: int) -> Character:
    owner = None if exported.npc else exported.owner or importer
    try:
        character = Character.new(id_, exported.name, owner, read_sheet(exported.sheet).sheet)
        for held in exported.conditions:
            if abs(held.modifier) > MAX_MODIFIER:
                raise Refusal(f"A condition must be within ±{MAX_MODIFIER}.")
            skill = names.tidy(held.skill, "skill") if held.skill else None
            condition = Condition(names.tidy(held.name, "condition"), held.modifier, skill)
            character = character.with_condition(condition)
    except Refusal as refusal:
        raise Refusal(f"{exported.name[: names.MAX_NAME] or 'A character'}: {refusal}") from None
    return replace(character, away=exported.away)


def _decks(table: ExportedTable) -> dict[str, str]:
    kinds = []
    for number, source in enumerate(table.decks, 1):
        try:
            kinds.append(read_deck(source).kind)
        except Refusal as refusal:
            raise Refusal(f"Deck {number} of that export: {refusal}") from None
    _require_distinct(f"The {kind} deck" for kind in kinds)
    return dict(zip(kinds, table.decks, strict=True))


def _scenes(
    table: ExportedTable, characters: Sequence[Character], version: int
) -> list[tuple[Scene[Any], Sequence[Told]]]:
    systems = {character.id: character.system for character in characters}
    found = [_scene(number, each, version) for number, each in enumerate(table.scenes, 1)]
    for scene in found:
        kind = KINDS[scene.kind]
        for actor in (scene.cast[seat] for seat in scene.seats):
            if actor.character is not None and systems.get(actor.character) != kind.system:
                raise damaged(f"its {kind.noun} needs {actor.name}'s {kind.system} sheet")
    _require_distinct(f"A {KINDS[each.kind].noun}" for each in found if KINDS[each.kind].alone)
    return [(scene, each.story) for scene, each in zip(found, table.scenes, strict=True)]


def _scene(number: int, exported: ExportedScene, version: int) -> Scene[Any]:
    kind = str(exported.state.get("kind"))
    if kind not in KINDS:
        raise damaged(f"scene {number} is of an unknown kind")
    state = exported.state
    if version == 1 and kind in omissions.SCENES:
        state = omissions.SCENES[kind](state)
    scene: Scene[Any] = _validated(saving.shape(kind), state, f"scene {number}")
    if checksum(exported.state, version) != exported.checksum:
        raise damaged(f"scene {number} has been changed, and a scene can only be kept or removed")
    if not portable.within_limits(scene, state):
        raise damaged(f"scene {number} is past the limits")
    return portable.detached(scene)


def _require_distinct(things: Iterable[str]) -> None:
    seen = set()
    for thing in things:
        if names.fold(thing) in seen:
            raise Refusal(f"{thing} is in the file twice. Keep one.")
        seen.add(names.fold(thing))
