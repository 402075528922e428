"""The small pieces of wording that all cards share."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.model.actor import Actor
from rules.refusal import Refusal

_MARKUP = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^[#>+-]|(?:(?<=^\d)|(?<=^\d\d))\.(?= )")
_BREAKS = re.compile(r"[^\S ]")


def literal(text: str) -> str:
    """Users' text on one line, with everything that Discord would take as markup escaped."""
    return _MARKUP.sub(r"\\\g<0>", _BREAKS.sub(" ", text).strip())


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def refusal_text(refusal: Refusal) -> str:
    return clip("\n".join(map(literal, str(refusal).splitlines())), 1900)


def dotted(*pieces: str | None) -> str:
    return " · ".join([piece for piece in pieces if piece])


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def number(value: int) -> str:
    return f"−{-value}" if value < 0 else str(value)


def percent(chance: float | Fraction) -> str:
    """One decimal, which never rounds a possibility away."""
    near = float(chance)  # comparing a Fraction with a float is slow
    if chance and near < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= near < 1 - 1e-12 else f"{near:.1%}"


def mention(user: int) -> str:
    return f"<@{user}>"


def name_of(actor: Actor) -> str:
    return f"**{literal(actor.name)}**" + (" (one-off NPC)" if actor.one_off else "")


def listed(names: Iterable[str], most: int = 900) -> str:
    """Users' words in a row, with a count of any that do not fit."""
    shown = [literal(name) for name in names]
    for kept in range(len(shown)):
        most -= len(shown[kept]) + 2
        if most < 0:
            return f"{', '.join(shown[:kept])} and {len(shown) - kept} more"
    return ", ".join(shown)


def quoted(*lines: str | None) -> list[str]:
    """Details, set in under the line that they belong to."""
    details = [f"> {line}" for line in lines if line]
    return [*details, ""] if details else []


def fitting(most: int, versions: Iterable[Sequence[str]]) -> Sequence[str]:
    """The first version of some lines that is short enough, or else the last."""
    lines: Sequence[str] = ()
    for lines in versions:
        if sum(map(len, lines)) + len(lines) <= most:
            break
    return lines
