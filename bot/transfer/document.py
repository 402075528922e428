"""The export format, which docs/exports.md describes."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer

from bot.model import codec
from bot.model.character import MAX_CONDITIONS, Character, Condition
from bot.model.entry import Entry
from bot.model.table import MAX_DECKS, MAX_GMS, MAX_POINTS
from rules.sheets.roster import MAX_CHARACTERS
from rules.sheets.writer import write_sheet

VERSION = 2
MAX_SCENES = 25
_MAX_PLAYERS = 10_000

# Written as text, since many JSON tools round a number this large.
UserId = Annotated[int, Field(ge=1, lt=2**63), PlainSerializer(str)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]


@dataclass(frozen=True)
class ExportedCharacter:
    name: str
    sheet: str  # in the text format
    npc: bool = False
    owner: UserId | None = None
    away: bool = False
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)] = ()
    id: Annotated[int, Field(ge=1)] | None = None  # by which a table's export refers to it

    @classmethod
    def of(cls, held: Character, id_: int | None = None) -> Self:
        sheet = write_sheet(held.sheet)
        return cls(held.name, sheet, held.npc, held.owner, held.away, held.conditions, id_)


@dataclass(frozen=True)
class Told:
    """A line of a conflict's recap."""

    kind: Literal["round", "note"]
    name: Annotated[str, Field(max_length=100)]
    text: Annotated[str, Field(max_length=4000)]
    lead: Annotated[int, Field(ge=-99, le=99)]
    by: UserId | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        kind: Literal["round", "note"] = "round" if entry.kind == "round" else "note"
        return cls(kind, entry.name, entry.text, entry.lead or 0, entry.user_id)

    def entry(self) -> Entry:
        return Entry(self.kind, self.name, self.text, user_id=self.by, lead=self.lead)


@dataclass(frozen=True)
class ExportedScene:
    state: dict[str, Any]
    checksum: str  # of the state: its types allow much that play never reaches
    story: tuple[Told, ...] = ()


@dataclass(frozen=True)
class ExportedTable:
    action_points: Points
    free_activation: bool
    gms: Annotated[tuple[UserId, ...], Field(max_length=MAX_GMS)] = ()
    spent: Annotated[Mapping[UserId, Points], Field(max_length=_MAX_PLAYERS)] = field(
        default_factory=dict
    )
    active: Annotated[Mapping[UserId, int], Field(max_length=_MAX_PLAYERS)] = field(
        default_factory=dict
    )
    decks: Annotated[tuple[str, ...], Field(max_length=MAX_DECKS)] = ()
    scenes: Annotated[tuple[ExportedScene, ...], Field(max_length=MAX_SCENES)] = ()


@dataclass(frozen=True)
class Document:
    __pydantic_config__ = codec.STRICT

    format: Literal["leadline"]
    version: Annotated[int, Field(ge=1)]
    characters: Annotated[tuple[ExportedCharacter, ...], Field(max_length=MAX_CHARACTERS)]
    table: ExportedTable | None = None


def plain(shape: Any, value: Any) -> dict[str, Any]:
    """A value as the lists and dictionaries of JSON."""
    dumped: dict[str, Any] = codec.adapter(shape).dump_python(value, mode="json")
    return dumped


def checksum(state: Mapping[str, Any], version: int = VERSION) -> str:
    """Of the JSON alone, whether or not a tool has respelt 2.0 as 2."""

    def spelt(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: spelt(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [*map(spelt, value)]
        if version == 1 and key == "amount" and isinstance(value, int):  # its one float
            return float(value)
        whole = version > 1 and isinstance(value, float) and value.is_integer()
        return int(value) if whole else value

    canonical = json.dumps(spelt(state), ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]
