"""How a foe played by the bot leans."""

from typing import Literal, get_args

from rules.conflict import exchange
from rules.conflict.deck import Deck
from rules.conflict.maneuver import Maneuver

Temper = Literal["bold", "wary", "sly", "master"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)

_FAVOURED, _OTHERS = 5, 3  # the odds on the favoured type
_TYPES: dict[Temper | None, int] = {"bold": 0, "sly": 1, "wary": 2}
_MANNERS = {"bold": "comes straight at you", "wary": "watches and waits", "sly": "smiles too much"}


def favoured_type(deck: Deck, temper: Temper | None) -> str | None:
    """A deck with too few types gives its last."""
    return deck.types[min(_TYPES[temper], len(deck.types) - 1)] if temper in _TYPES else None


def hint(deck: Deck, temper: Temper) -> str:
    """A phrase to follow the foe's name."""
    favoured = favoured_type(deck, temper)
    return f"{_MANNERS[temper]}, and favours {favoured}" if favoured else "gives nothing away"


def leaning(open_: tuple[Maneuver, ...], favoured: str | None) -> dict[Maneuver, int]:
    """The weight of each pick, for a side that favours a type or none."""
    choices = exchange.random_choices(open_)
    liked = sum(each.type == favoured for each in choices)
    if liked in (0, len(choices)):
        return dict.fromkeys(choices, 1)
    return {
        each: _FAVOURED * (len(choices) - liked) if each.type == favoured else _OTHERS * liked
        for each in choices
    }
