"""Who may activate a threat or an error, and what it costs them."""

from dataclasses import dataclass

from rules.d20.check import Activation
from rules.refusal import Refusal

STARTING_POINTS = 3


@dataclass(frozen=True, slots=True)
class Relation:
    """How the person who wants to activate stands to the roller."""

    player: bool = False  # plays the character who rolled
    opponent: bool = False
    gm: bool = False


def cost(what: Activation, relation: Relation, *, npc: bool = False, blind: bool = False) -> int:
    """The price in action points. Refuses someone who may not activate at all."""
    if blind or (npc and what == "threat"):
        if relation.gm:
            return 0
        raise Refusal(f"Only a GM can activate that {what}. Ask yours.")
    if what == "threat":
        if relation.player:
            return 1
        raise Refusal("Only the player who rolled a threat can activate it.")
    if relation.gm or relation.player:
        return 0
    if relation.opponent:
        return 1
    raise Refusal("Only a GM, an opponent or the player who rolled an error can activate it.")


def spend(points: int, price: int) -> int:
    """The action points left after paying."""
    if price > points:
        raise Refusal("You have no action points left. They come back at a refresh.")
    return points - price
