"""Reading an uploaded file into characters and, from a table's export, the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from pydantic import ValidationError

from bot.model import codec
from bot.model.character import Character, Condition
from bot.model.plays import PLAYS
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import MAX_GMS, MAX_POINTS, Settings
from bot.scenes.turn import MAX_MODIFIER
from bot.store import scenes
from bot.transfer.document import VERSION, Document, ExportedCharacter, ExportedTable, Told
from bot.transfer.files import text_of
from rules import names
from rules.conflict.reader import read_deck
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.roster import read_characters

DAMAGED = "That export has been damaged or edited"


@dataclass(frozen=True)
class Parcel:
    characters: Sequence[Character]  # numbered from 1
    notes: Sequence[str] = ()
    settings: Settings | None = None  # only in a table's export
    decks: dict[str, str] = field(default_factory=dict)  # sources, by kind
    scenes: Sequence[tuple[Scene[Any], Sequence[Told]]] = ()


def read(file_name: str, data: bytes, importer: int) -> Parcel:
    """A PC with no owner in the file is the importer's."""
    text = text_of(data)
    parcel = (
        _export(text, importer)
        if text.lstrip().startswith("{")
        else _sheets(file_name, text, importer)
    )
    seen: set[str] = set()
    for character in parcel.characters:
        if names.fold(character.name) in seen:
            raise Refusal(f"{character} is in the file twice. Keep one.")
        seen.add(names.fold(character.name))
    return parcel


def _sheets(file_name: str, text: str, importer: int) -> Parcel:
    found = read_characters(text)
    stem = file_name.rpartition(".")[0].replace("_", " ") or file_name
    characters = [
        Character.new(id_, each.name or stem, None if each.npc else importer, each.sheet)
        for id_, each in enumerate(found, 1)
    ]
    return Parcel(characters, list(dict.fromkeys(note for each in found for note in each.notes)))


def _export(text: str, importer: int) -> Parcel:
    try:
        plain = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Refusal(f"{DAMAGED}: line {error.lineno} is not valid JSON.") from None
    if plain.get("format") != "leadline":
        raise Refusal("That JSON is not a Leadline export. Send a text sheet or a CSV roster.")
    if isinstance(plain.get("version"), int) and plain["version"] > VERSION:
        raise Refusal("That export is from a newer Leadline. Ask the bot's admin to upgrade.")
    if "\\u0000" in text:
        raise Refusal(f"{DAMAGED}: it has a null character in it.")
    document: Document = _validated(Document, plain)
    characters = [
        _character(id_, each, importer) for id_, each in enumerate(document.characters, 1)
    ]
    return _with_table(Parcel(characters), document.table) if document.table else Parcel(characters)


def _validated(shape: Any, plain: Any) -> Any:
    try:
        return codec.adapter(shape).validate_python(plain)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Refusal(f"{DAMAGED}: at {where[:200]}: {first['msg']}.") from None


def _character(id_: int, exported: ExportedCharacter, importer: int) -> Character:
    owner = None if exported.npc else exported.owner or importer
    try:
        character = Character.new(id_, exported.name, owner, read_sheet(exported.sheet).sheet)
        for held in exported.conditions:
            if abs(held.modifier) > MAX_MODIFIER:
                raise Refusal(f"A condition must be within ±{MAX_MODIFIER}.")
            skill = held.skill and names.tidy(held.skill, "skill")
            character = character.with_condition(
                Condition(names.tidy(held.name), held.modifier, skill)
            )
    except Refusal as refusal:
        raise Refusal(f"{exported.name[: names.MAX_NAME]}: {refusal}") from None
    return replace(character, away=exported.away)


def _with_table(parcel: Parcel, table: ExportedTable) -> Parcel:
    settings = table.settings
    if len(settings.gms) > MAX_GMS or not 0 <= settings.action_points <= MAX_POINTS:
        raise Refusal(f"{DAMAGED}: its GMs or action points are past the limits.")
    found = []
    for exported in table.scenes:
        kind = str(exported.state.get("kind"))
        if kind not in PLAYS:
            raise Refusal(f"{DAMAGED}: it has an unknown kind of scene.")
        scene: Scene[Any] = _validated(scenes.shape(kind), exported.state)
        users = [scene.starter, *(actor.user or 0 for actor in scene.cast)]
        if len(scene.cast) > MAX_CAST or not all(0 <= user < 2**63 for user in users):
            raise Refusal(f"{DAMAGED}: a scene's cast is past the limits.")
        found.append((scene, exported.story))
    decks = {read_deck(source).kind: source for source in table.decks}
    return replace(parcel, settings=settings, decks=decks, scenes=found)
