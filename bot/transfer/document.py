"""The export format. A character's id in a file is its place in the list, counted from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from bot.model import codec
from bot.model.character import MAX_CONDITIONS, Character, Condition
from bot.model.roster import MAX_CHARACTERS
from bot.model.scene import Scene
from bot.model.table import MAX_DECKS, Settings
from rules.sheets.writer import write_sheet

VERSION = 1
MAX_SCENES = 25

UserId = Annotated[int, Field(ge=1, lt=2**63)]


@dataclass(frozen=True)
class ExportedCharacter:
    name: str
    sheet: str  # in the text format
    npc: bool = False
    owner: UserId | None = None
    away: bool = False
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)] = ()

    @classmethod
    def of(cls, character: Character) -> Self:
        sheet, owner = write_sheet(character.sheet), character.owner
        return cls(
            character.name, sheet, character.npc, owner, character.away, character.conditions
        )


@dataclass(frozen=True)
class Told:
    """A line of a conflict's recap."""

    kind: Literal["round", "note"]
    name: Annotated[str, Field(max_length=100)]
    text: Annotated[str, Field(max_length=2000)]
    lead: Annotated[int, Field(ge=-99, le=99)]


@dataclass(frozen=True)
class ExportedScene:
    state: dict[str, Any]
    story: tuple[Told, ...] = ()


@dataclass(frozen=True)
class ExportedTable:
    settings: Settings
    decks: Annotated[tuple[str, ...], Field(max_length=MAX_DECKS)] = ()
    scenes: Annotated[tuple[ExportedScene, ...], Field(max_length=MAX_SCENES)] = ()


@dataclass(frozen=True)
class Document:
    __pydantic_config__ = codec.STRICT

    format: Literal["leadline"]
    version: int
    characters: Annotated[tuple[ExportedCharacter, ...], Field(max_length=MAX_CHARACTERS)]
    table: ExportedTable | None = field(default=None)


def renumbered_scene(scene: Scene[Any], ids: Mapping[int, int]) -> Scene[Any]:
    cast = tuple(replace(actor, character=ids.get(actor.character or 0)) for actor in scene.cast)
    return replace(scene, cast=cast)


def renumbered_choices(chosen: Mapping[int, int], ids: Mapping[int, int]) -> dict[int, int]:
    return {user: ids[id_] for user, id_ in chosen.items() if id_ in ids}
