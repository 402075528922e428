"""The export format, which docs/exports.md describes."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, ValidationError

from bot.model import codec
from bot.model.campaign import MAX_PREP, MAX_SESSIONS, GameSession, Prep
from bot.model.characters.character import MAX_NOTES, Character
from bot.model.characters.conditions import MAX_CONDITIONS, Condition
from bot.model.deadline import LONGEST, SHORTEST
from bot.model.entry import Entry
from bot.model.quiet import QuietHours
from bot.model.table import MAX_DECKS, MAX_GMS, MAX_POINTS
from rules.counters import MAX_COUNTERS, Counter
from rules.refusal import Refusal
from rules.sheets.roster import MAX_CHARACTERS
from rules.sheets.writer import write_sheet
from rules.xia.secrets import Technique

VERSION = 2
MAX_SCENES = 25
MAX_STORY = 1500  # lines, over all of a file's scenes
RULES = "action_points", "free_activation", "spent", "chances", "deadline", "quiet", "paused"
"""The settings that a table's export carries under their own names, and an import replaces."""

_MAX_PLAYERS = 10_000
_MAX_POOLS = 5
_MAX_TECHNIQUES = 100

# Written as text, since many JSON tools round a number this large.
UserId = Annotated[int, Field(ge=1, lt=2**63), PlainSerializer(str)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
StoryKind = Literal["round", "speech", "note"]


def _at_most(items: int) -> Any:
    return Field(max_length=items, fail_fast=True)


@dataclass(frozen=True)
class ExportedCharacter:
    name: str
    sheet: str  # in the text format
    npc: bool = False
    owner: UserId | None = None
    away: bool = False
    conditions: Annotated[tuple[Condition, ...], _at_most(MAX_CONDITIONS)] = ()
    counters: Annotated[tuple[Counter, ...], _at_most(MAX_COUNTERS + _MAX_POOLS)] = ()
    techniques: Annotated[tuple[Technique, ...], _at_most(_MAX_TECHNIQUES)] = ()
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    borrower: UserId | None = None
    id: Annotated[int, Field(ge=1)] | None = None  # by which a table's export refers to it

    @classmethod
    def of(cls, held: Character, id_: int | None = None) -> Self:
        """With an id it is for a table's export, in which a loan still stands."""
        return cls(
            held.name,
            write_sheet(held.sheet),
            held.npc,
            held.owner,
            held.away,
            held.conditions,
            held.counters,
            held.techniques,
            held.notes if held.npc else "",
            held.borrower if id_ else None,
            id_,
        )


@dataclass(frozen=True)
class StoryLine:
    """A line of a conflict's recap."""

    kind: StoryKind
    name: Annotated[str, Field(max_length=100)]
    text: Annotated[str, Field(max_length=4000)]
    lead: Annotated[int, Field(ge=-99, le=99)]
    by: UserId | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        kinds: dict[str, StoryKind] = {"round": "round", "speech": "speech"}
        kind = kinds.get(entry.kind, "note")
        return cls(kind, entry.name, entry.text, entry.lead or 0, entry.user_id or None)

    def entry(self) -> Entry:
        return Entry(self.kind, self.name, self.text, user_id=self.by, lead=self.lead)


@dataclass(frozen=True)
class ExportedScene:
    state: dict[str, Any]
    checksum: str  # of the state: its types allow much that play never reaches
    story: Annotated[tuple[StoryLine, ...], _at_most(MAX_STORY)] = ()


@dataclass(frozen=True)
class ExportedTable:
    action_points: Points
    free_activation: bool
    chances: bool = True
    deadline: Annotated[int, Field(ge=SHORTEST, le=LONGEST)] | None = None
    quiet: QuietHours | None = None
    paused: bool = False
    gms: Annotated[tuple[UserId, ...], _at_most(MAX_GMS)] = ()
    spent: Annotated[Mapping[UserId, Points], Field(max_length=_MAX_PLAYERS)] = field(
        default_factory=dict
    )
    active: Annotated[Mapping[UserId, int], Field(max_length=_MAX_PLAYERS)] = field(
        default_factory=dict
    )
    counters: Annotated[tuple[Counter, ...], _at_most(MAX_COUNTERS)] = ()
    decks: Annotated[tuple[str, ...], _at_most(MAX_DECKS)] = ()
    scenes: Annotated[tuple[ExportedScene, ...], _at_most(MAX_SCENES)] = ()
    prep: Annotated[tuple[Prep, ...], _at_most(MAX_PREP)] = ()
    sessions: Annotated[tuple[GameSession, ...], _at_most(MAX_SESSIONS)] = ()


@dataclass(frozen=True)
class Document:
    __pydantic_config__ = codec.STRICT

    format: Literal["leadline"]
    version: Annotated[int, Field(ge=1)]
    characters: Annotated[tuple[ExportedCharacter, ...], _at_most(MAX_CHARACTERS)]
    table: ExportedTable | None = None


def plain(shape: Any, value: Any) -> dict[str, Any]:
    """A value as the lists and dictionaries of JSON."""
    dumped: dict[str, Any] = codec.adapter(shape).dump_python(value, mode="json")
    return dumped


def damaged(cause: str) -> Refusal:
    return Refusal(f"That export has been damaged or edited: {cause}. Mend it, or export again.")


def validated(shape: Any, content: Any, *within: str) -> Any:
    try:
        return codec.adapter(shape).validate_python(content)
    except ValidationError as error:
        first = error.errors(include_url=False, include_context=False)[0]
        # Lists are counted from 1, as people count.
        steps = (str(step + 1 if isinstance(step, int) else step) for step in first["loc"])
        unknown = first["type"] == "unexpected_keyword_argument"
        problem = "there is no such field" if unknown else first["msg"].lower()
        raise damaged(f"at {' › '.join([*within, *steps])[:200]}, {problem}") from None


def checksum(state: Mapping[str, Any], version: int = VERSION) -> str:
    """Of the JSON alone, whether or not a tool has respelt 2.0 as 2."""

    def spelt(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: spelt(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [*map(spelt, value)]
        if version == 1 and key == "amount":  # its one float, which it wrote with a point
            return float(value) if isinstance(value, int) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value

    canonical = json.dumps(spelt(state), ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]
