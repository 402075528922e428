"""The arithmetic of two maneuvers meeting. Real rounds and the odds both go through it."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.conflict.maneuver import Maneuver
from rules.conflict.track import Side, Track, favoured, way
from rules.rolling import Part, add_up

Parts = tuple[Part, ...]


class Load(NamedTuple):
    """What a side carries into a round, summed."""

    standing: int = 0
    penalty: int = 0  # the part that can be negated

    @classmethod
    def of(cls, parts: Parts) -> "Load":
        penalty = add_up(filter(is_penalty, parts))
        return cls(add_up(parts) - penalty, penalty)

    @property
    def parts(self) -> Parts:
        return Part(self.standing), Part(self.penalty, conditional=True)


Carry = tuple[Load, Load]
NOTHING: Carry = (Load(), Load())


def is_penalty(part: Part) -> bool:
    return part.conditional and part.value < 0


def legal(menu: Iterable[Maneuver], side: Side, track: Track, lead: int) -> tuple[Maneuver, ...]:
    place = "" if not lead else "ahead" if favoured(lead) == side else "behind"
    may_finish = not track.steps_to_finish(side, lead)
    return tuple(m for m in menu if m.when in ("", place) and (may_finish or not m.finisher))


def random_choices(open_: tuple[Maneuver, ...]) -> tuple[Maneuver, ...]:
    """What a side that picks at random picks among: it finishes whenever it may."""
    return tuple(each for each in open_ if each.finisher) or open_


def negate(mine: Maneuver, brought: Parts) -> tuple[Parts, Parts]:
    """The parts that count, and those that my maneuver negates."""
    if not mine.negates_penalties:
        return brought, ()
    return tuple(p for p in brought if not is_penalty(p)), tuple(filter(is_penalty, brought))


def modifiers(mine: Maneuver, theirs: Maneuver, chart: int, brought: Parts) -> tuple[Parts, Parts]:
    """The parts that count on my check and those negated, given my bonus from the chart."""
    kept, negated = map(list, negate(mine, brought))
    if chart:
        bonus = Part(chart, f"{mine.type} beats {theirs.type}", True)
        (negated if theirs.negates_chart else kept).append(bonus)
    if mine.check:
        kept.append(Part(mine.check, mine.name, True))
    return tuple(kept), tuple(negated)


def margin(hero_less_foe: int, divisor: int) -> tuple[Side | None, int]:
    """Who wins on this difference between the totals, and the steps that it is worth."""
    return favoured(-hero_less_foe), abs(hero_less_foe) // divisor


def swing(hero: Maneuver, foe: Maneuver) -> int:
    return hero.swing + foe.swing


def drift(hero: Maneuver, foe: Maneuver) -> int:
    """The signed change in the lead that comes whoever wins."""
    return way("hero") * hero.drift + way("foe") * foe.drift


def shift(winner: Side | None, margin_steps: int, both_swings: int, both_drifts: int = 0) -> int:
    """The signed change in the lead, before the ends of the track stop it."""
    return both_drifts + (way(winner) * max(margin_steps + both_swings, 0) if winner else 0)


def finishes(hero: Maneuver, foe: Maneuver, winner: Side | None) -> bool:
    return winner is not None and (hero if winner == "hero" else foe).finisher


def carry(hero: Maneuver, foe: Maneuver, twist_cost: int, winner: Side | None) -> Carry:
    return (
        Load.of(hero.carried(foe, twist_cost, winner == "foe")),
        Load.of(foe.carried(hero, twist_cost, winner == "hero")),
    )
