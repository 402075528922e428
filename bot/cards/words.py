"""The small pieces of wording that all cards share."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.model.actor import Actor
from rules.refusal import Refusal

MAX_MESSAGE = 2000
MAX_PROSE = 1500
BLANK = "\u200b"  # Discord shows an empty line of a quotation as a bare ">"

_MARKUP = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^[#>+-]|(?:(?<=^\d)|(?<=^\d\d))\.(?= )")
_BREAKS = re.compile(r"[^\S ]")
_TURNS_TEXT = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")  # and with it whatever follows
_EMPHASIS = re.compile(r"(\*{1,3})([^\s*](?:[^*]*[^\s*])?)\1|\b(_)([^\s_](?:[^_]*[^\s_])?)_\b")


def literal(text: str) -> str:
    """Users' text on one line, with everything that Discord would take as markup escaped."""
    return _escaped(_one_line(text))


def prose(text: str, most: int = 3200) -> list[str]:
    """Narration as a quotation, with its paragraphs, italics and bold, and no other markup."""
    lines: list[str] = []
    for line in re.sub(r"\n\s*\n", "\n\n", "\n".join(text.strip().splitlines())).splitlines():
        if most < 8:
            return [*lines[:-1], lines[-1] + "…"] if lines else []
        shown = _emphasised(_one_line(line))
        if len(shown) + 3 > most:  # cutting it could leave an emphasis open
            return [*lines, f"> {clip(literal(line), most - 3)}"]
        lines.append(f"> {shown or BLANK}")
        most -= len(lines[-1]) + 1
    return lines


def _emphasised(line: str) -> str:
    pieces, start = [], 0
    for found in _EMPHASIS.finditer(line):
        marks, inside = found[1] or found[3], found[2] or found[4]
        pieces += [_escaped(line[start : found.start()]), marks, _escaped(inside), marks]
        start = found.end()
    return "".join([*pieces, _escaped(line[start:])])


def _one_line(text: str) -> str:
    return _TURNS_TEXT.sub("", _BREAKS.sub(" ", text)).strip()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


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
