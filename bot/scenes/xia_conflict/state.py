"""The state of a Xia conflict, beyond what the rules hold. A seat is a place in the cast."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.cards.counters import health_word
from bot.model.scene import Scene
from rules.counters import Counter
from rules.turns import Slot
from rules.xia.attack import Exchange
from rules.xia.conflict import Conflict
from rules.xia.fighter import Fighter, Side
from rules.xia.sheet import POOL_NAMES, Chi, Sheet
from rules.xia.skill_test import SkillTest

MAX_BEATS = 8  # in one move, so that its record can show all of their working


@dataclass(frozen=True, slots=True)
class Strike:
    target: int
    exchange: Exchange
    health: str  # the target's afterwards, as anyone may know it
    defeated: bool
    narration: str = ""  # the target's


@dataclass(frozen=True, slots=True)
class Beat:
    """One action, as the table saw it: an attack, a skill test, or else a pass."""

    seat: int
    round: int
    narration: str = ""
    strike: Strike | None = None
    test: SkillTest | None = None
    approach: str = ""  # the test's trait and trigram


@dataclass(frozen=True, slots=True)
class XiaPlay:
    conflict: Conflict
    automatic: tuple[int, ...] = ()  # the NPCs left to the bot
    stood_in_for: tuple[int, ...] = ()  # the PCs left to it, whose chi it does not spend
    narration: str = ""  # of the attack that awaits its defence
    beats: tuple[Beat, ...] = ()  # of the latest move that had any
    performers: tuple[tuple[int, Chi], ...] = ()  # who may be awarded chi for style, and which
    stalled: bool = False  # the next step needs nobody's choice, but a move must set it going
    ended: bool = False
    pools: Literal["spent", "restored", "wounds kept"] = "spent"
    wounds: Mapping[int, int] = field(default_factory=dict)  # Resilience left at the end
    health: Mapping[int, str] = field(default_factory=dict)  # only in a view, for each NPC


def health_of(fighter: Fighter) -> str:
    """An NPC's is only a word."""
    trait = fighter.trait
    counter = Counter(POOL_NAMES[trait], fighter.left(trait), fighter.sheet.pool(trait))
    return health_word(counter) if fighter.npc else counter.amount


def side_names(scene: Scene[XiaPlay], side: Side) -> list[str]:
    fighters = scene.play.conflict.fighters.items()
    return [scene.cast[seat].name for seat, fighter in fighters if fighter.side == side]


def phase(scene: Scene[XiaPlay]) -> str:
    conflict = scene.play.conflict
    if scene.play.ended:
        return "over"
    target = f"d{conflict.attack.target}" if conflict.attack else ""
    return f"{conflict.order.turn}a{len(conflict.spent_secrets)}{target}"


def awaited(scene: Scene[XiaPlay]) -> list[int]:
    who = scene.play.conflict.awaited
    return [] if scene.play.ended or who is None else [who]


def outcome(scene: Scene[XiaPlay]) -> str:
    winner = scene.play.conflict.winner
    if winner is None:
        return "Ended with no winner"
    names = side_names(scene, winner)
    if len(names) > 3:
        return f"{names[0]} and {len(names) - 1} others win"
    *others, last = names
    return f"{', '.join(others)} and {last} win" if others else f"{last} wins"


def veil(play: XiaPlay, _target: bool, _seats: Collection[int]) -> XiaPlay:
    """Of an NPC there remains its side, its place in the order and a word for its health."""
    conflict = play.conflict
    npcs = {seat: fighter for seat, fighter in conflict.fighters.items() if fighter.npc}
    shown = dict(conflict.fighters)
    for seat, fighter in npcs.items():
        blank = Sheet(stated={conflict.trait: int(not fighter.defeated)})
        shown[seat] = Fighter(fighter.side, blank, conflict.trait, npc=True, away=fighter.away)
    slots = tuple(Slot(s.who, ()) if s.who in npcs else s for s in conflict.order.slots)
    conflict = replace(conflict, fighters=shown, order=replace(conflict.order, slots=slots))
    if (attack := conflict.attack) and attack.attacker in npcs:
        conflict = replace(conflict, attack=replace(attack, effort=attack.effort.summed()))
    health = {seat: health_of(fighter) for seat, fighter in npcs.items()}
    return replace(play, conflict=conflict, health={**health, **play.health}, wounds={})
