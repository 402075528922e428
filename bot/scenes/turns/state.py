"""The state of a turn order, and each member's hit points and conditions.

A character's are on the character. A numbered copy or a one-off NPC has its own, kept here.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from bot.cards.counters import health_word
from bot.model.characters.character import Character
from bot.model.characters.conditions import Condition
from bot.model.scene import Scene
from bot.model.table import Table
from rules.counters import HP, Counter
from rules.turns import TurnOrder


@dataclass(frozen=True, slots=True)
class TurnsPlay:
    order: TurnOrder
    hp: Mapping[int, Counter] = field(default_factory=dict)  # by seat; all are NPCs'
    conditions: Mapping[int, tuple[Condition, ...]] = field(default_factory=dict)
    health: Mapping[int, str] = field(default_factory=dict)  # in a public view, in place of `hp`
    fallen: tuple[int, ...] = ()  # as of the last move, for the outcome
    ended: bool = False


def veil(play: TurnsPlay, _target: bool, _seats: Collection[int]) -> TurnsPlay:
    health = {seat: health_word(hp) for seat, hp in play.hp.items()}
    return replace(play, hp={}, health={**play.health, **health})


def character_of(scene: Scene[TurnsPlay], table: Table, seat: int) -> Character | None:
    """The character that this member is, as against one that it is a copy of."""
    return None if scene.cast[seat].copy else scene.cast[seat].sheet_holder(table)


def hp_of(scene: Scene[TurnsPlay], table: Table, seat: int) -> Counter | None:
    if seat in scene.play.hp:
        return scene.play.hp[seat]
    actor = scene.cast[seat]
    held = actor.sheet_holder(table)
    hp = held.counter(HP) if held else None
    return replace(hp, value=hp.max) if hp and hp.max and actor.copy else hp


def conditions_of(scene: Scene[TurnsPlay], table: Table, seat: int) -> tuple[Condition, ...]:
    held = scene.cast[seat].sheet_holder(table)
    return (*(held.conditions if held else ()), *scene.play.conditions.get(seat, ()))


def fallen(scene: Scene[TurnsPlay], table: Table) -> list[int]:
    found = ((seat, hp_of(scene, table, seat)) for seat in scene.play.order.members)
    return [seat for seat, hp in found if hp and hp.value <= 0]


def away(scene: Scene[TurnsPlay], table: Table) -> list[int]:
    found = ((seat, scene.cast[seat].sheet_holder(table)) for seat in scene.play.order.members)
    return [seat for seat, held in found if held and held.away]


def out(scene: Scene[TurnsPlay], table: Table) -> set[int]:
    """Who is passed over."""
    return {*fallen(scene, table), *away(scene, table)}
