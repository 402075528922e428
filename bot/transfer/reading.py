"""Reading an uploaded file into characters and, from a table's export, the rest, in a worker."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic_core import from_json

from bot.decoding import decode
from bot.model import omissions
from bot.model.characters.character import MAX_NOTES, Character
from bot.transfer import files, limits
from bot.transfer.document import (
    MAX_STORY,
    RULES,
    VERSION,
    Document,
    ExportedCharacter,
    ExportedScene,
    ExportedTable,
    checksum,
    damaged,
    validated,
)
from bot.workbooks import is_workbook, read_workbook
from rules import names
from rules.conflict.reader import read_deck
from rules.counters import Counter, counter_name
from rules.refusal import Refusal
from rules.sheets.first_exports import read_first_export
from rules.sheets.reader import Named, read_sheet
from rules.sheets.roster import read_characters
from rules.xia.secrets import read_technique

_EXPORT = re.compile(r'\A\s*\{|"format":\s*"leadline"')
_NULL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_MAX_MODIFIER = 999
_OPTIONAL = frozenset({"counters", "techniques", "notes", "borrower"})


class Arrival(NamedTuple):
    character: Character  # under its id in the file
    unsaid: frozenset[str]  # the fields on which the file is silent, which a replacement keeps
    role_said: bool  # whether the file tells a PC from an NPC


@dataclass(frozen=True)
class Contents:
    arrivals: Sequence[Arrival]
    notes: Sequence[str] = ()
    table: ExportedTable | None = None  # with its scenes' states whole
    rules: Mapping[str, Any] = field(default_factory=dict)  # those that the file states
    decks: Mapping[str, str] = field(default_factory=dict)  # sources, by kind


@dataclass(frozen=True)
class Reader:
    importer: int  # who plays a PC that has no owner in the file
    whole_table: bool
    locale: str | None = None

    def read(self, file_name: str, data: bytes) -> Contents:
        if is_workbook(data):
            if self.whole_table:
                raise _not_a_table()
            return self._sheets(file_name, read_workbook(data))
        data = files.unpacked(data)
        if len(data) > limits.MAX_TEXT_FILE:  # only an export is this large, and it is UTF-8
            if not data.removeprefix(BOM_UTF8)[:100].lstrip().startswith(b"{"):
                raise files.too_large(limits.MAX_TEXT_FILE)
            return self._export(_parsed(data.removeprefix(BOM_UTF8)))
        text = decode(data, self.locale)
        if _EXPORT.search(text):
            return self._export(_parsed(text.rstrip().encode()))
        if self.whole_table:
            raise _not_a_table()
        return self._sheets(file_name, read_characters(text))

    def _sheets(self, file_name: str, found: Sequence[Named]) -> Contents:
        stem = file_name.rpartition(".")[0].replace("_", " ") or file_name
        arrivals = []
        for id_, each in enumerate(found, 1):
            owner = None if each.npc else self.importer
            made = Character.new(id_, each.name or stem, owner, each.sheet)
            if len(each.gm_notes) > MAX_NOTES:
                raise Refusal(f"{made}'s notes are over {MAX_NOTES:,} characters. Shorten them.")
            made = replace(made, counters=each.counters, notes=each.gm_notes)
            unsaid = (_OPTIONAL | {"conditions", "away"}) - ({"notes"} if made.notes else set())
            arrivals.append(Arrival(made, unsaid, each.says_npc))
        return Contents(arrivals, list(dict.fromkeys(n for each in found for n in each.notes)))

    def _export(self, content: dict[str, Any]) -> Contents:
        document: Document = validated(Document, content)
        if limits.has_too_large_a_number(content):
            raise damaged("a number in it is larger than any can be")
        if self.whole_table and not document.table:
            raise _not_a_table()
        arrivals = []
        for place, (each, given) in enumerate(
            zip(document.characters, content["characters"], strict=True), 1
        ):
            try:  # one with no id gets a negative one, to which nothing refers
                made = self._character(each.id or -place, each, document.version)
            except Refusal as refusal:
                raise Refusal(
                    f"{each.name[: names.MAX_NAME] or 'A character'}: {refusal}"
                ) from None
            said = given.keys() - (() if self.whole_table else {"borrower"})
            arrivals.append(Arrival(made, _OPTIONAL - said, "npc" in given or bool(each.owner)))
        require_distinct(each.name for each, *_ in arrivals)
        require_distinct(f"The id {each.id}" for each, *_ in arrivals if each.id > 0)
        if self.whole_table and (table := document.table):
            scenes, counters = _scenes(table, document.version), _counters(table.counters)
            spent = {user: points for user, points in table.spent.items() if points}
            checked = replace(table, scenes=scenes, counters=counters, spent=spent)
            rules = {name: getattr(checked, name) for name in RULES if name in content["table"]}
            return Contents(arrivals, (), checked, {"spent": spent} | rules, _decks(table))
        if not arrivals:
            raise Refusal("That export has no characters in it.")
        return Contents(arrivals)

    def _character(self, id_: int, exported: ExportedCharacter, version: int) -> Character:
        owner = None if exported.npc else exported.owner or self.importer
        reading = (read_first_export if version == 1 else read_sheet)(exported.sheet)
        made = Character.new(id_, exported.name, owner, reading.sheet)
        for held in exported.conditions:
            if abs(held.modifier) > _MAX_MODIFIER:
                raise Refusal(f"A condition must be within ±{_MAX_MODIFIER}.")
            skill = names.tidy(held.skill, "skill") if held.skill else None
            name = names.tidy(held.name, "condition")
            made = made.with_condition(replace(held, name=name, skill=skill))
        techniques = tuple(
            read_technique(names.tidy(each.secret, "secret"), each.stance, str(each))
            for each in exported.techniques
        )
        made = replace(
            made,
            away=exported.away,
            counters=_counters(exported.counters),
            techniques=techniques,
            notes=exported.notes,
            borrower=exported.borrower if self.whole_table else None,
        )
        for counter in reading.counters:  # typed into the sheet by whoever edited the file
            made = made.with_counter(counter)
        return made


def same_sheets(pairs: Sequence[tuple[Character, Character]]) -> list[bool]:
    return [first.sheet == second.sheet for first, second in pairs]


def require_distinct(things: Iterable[str]) -> None:
    seen = set()
    for thing in things:
        if names.fold(thing) in seen:
            raise Refusal(f"{thing} is in the file twice. Keep one.")
        seen.add(names.fold(thing))


def _not_a_table() -> Refusal:
    return Refusal("That is not a table's export. For characters, use /character import.")


def _parsed(json: bytes) -> dict[str, Any]:
    if limits.has_too_many_values(json):
        raise Refusal(
            f"That file has over {limits.MAX_VALUES:,} values, which is more than any table's "
            "export. Export the table again."
        )
    try:
        content = from_json(json, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise damaged(f"it is not valid JSON ({error})") from None
    if not isinstance(content, dict) or content.get("format") != "leadline":
        raise Refusal(
            "That JSON is not from /character export or /table export. "
            "Send one that is, a text sheet or a roster."
        )
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise Refusal("That export is from a newer Leadline. Ask the bot's admin to upgrade.")
    if limits.has_too_large_a_part(content):
        raise damaged("a character, scene or journal in it is larger than any can be")
    if b"\\u0000" in json and _NULL.search(json):
        raise damaged("it has a null character in it")
    return content


def _counters(given: Sequence[Counter]) -> tuple[Counter, ...]:
    tidied = tuple(replace(each, name=counter_name(each.name)) for each in given)
    require_distinct(f"The counter {each.name}" for each in tidied)
    return tidied


def _decks(table: ExportedTable) -> dict[str, str]:
    kinds = []
    for number, source in enumerate(table.decks, 1):
        try:
            kinds.append(read_deck(source).kind)
        except Refusal as refusal:
            raise Refusal(f"Deck {number} of that export: {refusal}") from None
    require_distinct(f"The {kind} deck" for kind in kinds)
    return dict(zip(kinds, table.decks, strict=True))


def _scenes(table: ExportedTable, version: int) -> tuple[ExportedScene, ...]:
    if sum(len(scene.story) for scene in table.scenes) > MAX_STORY:
        raise damaged(f"its scenes have over {MAX_STORY:,} lines of story")
    scenes = []
    for number, scene in enumerate(table.scenes, 1):
        if not limits.scene_fits(scene.state):
            raise damaged(f"scene {number} is past the limits")
        if checksum(scene.state, version) != scene.checksum:
            raise damaged(
                f"scene {number} has been changed, and a scene can only be kept or removed"
            )
        fill = omissions.SCENES.get(str(scene.state.get("kind"))) if version == 1 else None
        scenes.append(replace(scene, state=fill(scene.state)) if fill else scene)
    return tuple(scenes)
