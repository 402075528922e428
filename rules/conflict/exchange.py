"""The arithmetic of two maneuvers meeting. Real rounds and the odds both go through it."""

from rules.conflict.deck import Deck, Maneuver
from rules.conflict.track import Side, favoured, way
from rules.rolling import Part

Parts = tuple[Part, ...]


def random_choices(deck: Deck, may_finish: bool) -> tuple[Maneuver, ...]:
    """What a side that picks at random picks among."""
    return deck.finishers if may_finish else deck.ordinary


def is_penalty(part: Part) -> bool:
    return part.conditional and part.value < 0


def modifiers(deck: Deck, mine: Maneuver, theirs: Maneuver, brought: Parts) -> tuple[Parts, Parts]:
    """The parts that count on my check and those negated, from what I bring to the round."""
    kept: list[Part] = []
    negated: list[Part] = []
    for part in brought:
        (negated if mine.negates_penalties and is_penalty(part) else kept).append(part)
    if bonus := deck.chart_bonus(mine.type, theirs.type):
        chart = Part(bonus, f"{mine.type} beats {theirs.type}", True)
        (negated if theirs.negates_chart else kept).append(chart)
    if mine.check:
        kept.append(Part(mine.check, mine.name, True))
    return tuple(kept), tuple(negated)


def margin(deck: Deck, hero_less_foe: int) -> tuple[Side | None, int]:
    """Who wins on this difference between the totals, and the steps that it is worth."""
    return favoured(-hero_less_foe), abs(hero_less_foe) // deck.divisor


def swing(hero: Maneuver, foe: Maneuver) -> int:
    return hero.swing + foe.swing


def shift(winner: Side | None, margin_steps: int, both_swings: int) -> int:
    """The signed change in the lead, before the ends of the track stop it."""
    return way(winner) * max(margin_steps + both_swings, 0) if winner else 0


def finishes(hero: Maneuver, foe: Maneuver, winner: Side | None) -> bool:
    return winner is not None and (hero if winner == "hero" else foe).finisher


def twist_count(one: Maneuver, another: Maneuver) -> int:
    return one.twist + another.twist


def carried(deck: Deck, mine: Maneuver, theirs: Maneuver, lost: bool) -> Parts:
    """What I take into the next round, and no further."""
    parts = [Part(mine.next_check, f"after {mine.name}", True)]
    if lost:
        parts += [Part(-deck.twist_cost, "twist", True)] * twist_count(mine, theirs)
    return tuple(part for part in parts if part.value)
