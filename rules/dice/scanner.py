"""Cutting typed text into tokens and a label.

Lark's own lexer cannot do this: where a label starts depends on spaces and on what came before,
and the names of saved rolls differ from player to player.
"""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from lark import Token

from rules.dice import foreign
from rules.dice.limits import MAX_NESTING, TOO_DEEP
from rules.names import MAX_NAME, fold
from rules.refusal import Refusal

HOW_TO_LABEL = "If it is a label, put # before it."
UNSUPPORTED = "That notation is not supported. A roll looks like d20+5, 4d6kh3, 3d6! or 6d10t7."

_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]+")
# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = {
    **{code + width: chr(code).lower() for code in range(0x21, 0x7F) for width in (0, 0xFEE0)},
    **dict(zip(map(ord, "−–—‐‑‒﹣×✕⋅∗÷∕"), "-------****//", strict=True)),
}

_END = r"(?![^\W\d])"  # of a keyword: "dis" is one, "disarm" is not
_TOKEN = re.compile(
    rf"""
      (?P<NUMBER>  [0-9]+ )
    | (?P<FATE>    d\ ?f (?: {_END} | (?=(?:k|[kdp][hl]|d){_END}) ) )
    | (?P<EDGE>    (?:with\ )? (?:adv|dis|advantage|disadvantage) {_END} )
    | (?P<VERSUS>  (?:vs\.?\ ?[ad]c|vs|[ad]c) [.:]? (?=\ ?-?\ ?[0-9]) )
    | (?P<KEEP>    [kdp][hl] {_END} )
    | (?P<D>       d {_END} )
    | (?P<W>       w (?=[0-9%]) )  # German: Würfel
    | (?P<K>       k {_END} )
    | (?P<WHEN>    (?:ro|rr|r|e|t) {_END} )
    | (?P<BANG>    !!? )
    | (?P<COMPARE> [<>]\ ?= | ==? | [<>≤≥] )
    | (?P<TAG>     \[ [^\[\]]* \] )
    | (?P<TIMES>   [*/] | x {_END} )
    | (?P<PLUS> \+ ) | (?P<MINUS> - ) | (?P<PERCENT> % ) | (?P<_OPEN> \( ) | (?P<_CLOSE> \) )
    """,
    re.VERBOSE,
)
_REPEAT = re.compile(r"([0-9]+)( ?#| )")
# A hyphen belongs to a name only between letters, so that "climb-2" is never "climb 2".
_NAME = re.compile(r"(?![0-9(])(?:[^-+*/#!\[\]<>=≤≥]|(?<=[^\W\d])-(?=[^\W\d])(?![dw][0-9%]))+")
# Words that hold any of these were probably meant to change the roll.
_NOT_A_LABEL = re.compile(
    r"""
      ^[\W_]*\d | ^[a-z]{1,3}[0-9] | ^(?:vs|dc)\W*$
    | \+ | [-*/<>=≤≥]\ ?[0-9] | \b[0-9]*[dw][0-9%] | \b[0-9]+df\b
    | \b(?:adv|dis|advantage|disadvantage)\b
    | \b(?:vs|dc|ac|[kdp][hl]|ro|rr|[kretx]|plus|minus|times)[.:]?\ ?[0-9]
    | \b(?:keep|drop|reroll|explode)\ (?:the\ )?(?:[0-9]|highest|lowest)
    """,
    re.VERBOSE,
)

_BEFORE_OPERAND = frozenset({"REPEAT", "PLUS", "MINUS", "TIMES", "_OPEN"})
_STARTS_POOL = frozenset({"D", "W", "FATE", "SAVED"})
_ENDS_POOL = _BEFORE_OPERAND | {"_CLOSE", "TAG", "VERSUS"}


class UnknownName(Refusal):
    """A word stands where dice or a saved roll should."""


@dataclass(frozen=True, slots=True)
class TypedRoll:
    """Text as typed, and the same in lower-case ASCII wherever that matters."""

    typed: str
    plain: str

    @classmethod
    def of(cls, text: str) -> Self:
        typed = _INVISIBLE.sub(" ", text).strip()
        return cls(typed, typed.translate(_PLAIN))

    def lines(self) -> Iterator["TypedRoll"]:
        for found in re.finditer(r"[^; ](?:[^;]*[^; ])?", self.plain):
            yield TypedRoll(self.typed[found.start() : found.end()], found[0])

    def unreadable(self, at: int, problem: str, advice: str = "") -> Refusal:
        """A refusal whose advice gives way to that for another roller's notation."""
        return self.refusal(at, problem, foreign.notation_advice(self.plain) or advice)

    def refusal(self, at: int, problem: str, advice: str = "") -> Refusal:
        before, after = self.typed[:at], self.typed[at:]
        before = "…" + before[-30:] if len(before) > 31 else before
        after = after[:30] + "…" if len(after) > 31 else after
        return Refusal(f"{problem}: “{before}▶{after}”. {advice}".strip())


@dataclass(frozen=True, slots=True)
class Scanned:
    tokens: tuple[Token, ...]
    end: int  # where the notation stops
    label: str


def scan(source: TypedRoll, macros: Mapping[str, str]) -> Scanned:
    """One line's tokens. A saved roll is a SAVED token that holds its folded name."""
    plain = source.plain
    tokens = _repeat(source, macros)
    at = tokens[0].end_pos or 0 if tokens else 0
    in_pool, depth = False, 0
    while (at := at + plain.startswith(" ", at)) < len(plain):
        wants_operand = not tokens or tokens[-1].type in _BEFORE_OPERAND
        token = (wants_operand and _saved(source, at, macros)) or _token(source, at)
        spaced = plain[at - 1 : at] == " "
        if plain[at] == "#" or (spaced and plain[at] == "!" and not _explodes(plain, at, in_pool)):
            return Scanned(tuple(tokens), at, source.typed[at + 1 :].strip())
        if spaced and not wants_operand and (token is None or token.type == "_OPEN"):
            return Scanned(tuple(tokens), at, _bare_label(source, at))
        if token is None:
            raise _unreadable(source, at, macros, wants_operand)
        if token == "x":
            _check_not_explode(source, at)
        depth += (token.type == "_OPEN") - (token.type == "_CLOSE")
        if depth > MAX_NESTING:
            raise Refusal(TOO_DEEP)
        in_pool = token.type in _STARTS_POOL or (in_pool and token.type not in _ENDS_POOL)
        tokens.append(token)
        at = token.end_pos or 0
    return Scanned(tuple(tokens), len(plain), "")


def is_notation(text: str) -> bool:
    """Whether the text begins with dice, or is a keyword with or without a number."""
    plain = TypedRoll.of(text).plain
    if re.match(r"(?:d ?|w)[0-9%]", plain) or re.fullmatch(r"(?:vs|dc|ac)[ 0-9]*", plain):
        return True
    found = _TOKEN.match(plain)
    return bool(
        found and (found.lastgroup == "FATE" or not plain[found.end() :].strip(" 0123456789"))
    )


def _repeat(source: TypedRoll, macros: Mapping[str, str]) -> list[Token]:
    found = _REPEAT.match(source.plain)
    if found and (
        "#" in found[2]
        or source.plain[found.end()] in "0123456789("
        or _saved(source, found.end(), macros)
    ):
        return [Token("REPEAT", found[1], 0, end_pos=found.end())]
    return []


def _token(source: TypedRoll, at: int) -> Token | None:
    found = _TOKEN.match(source.plain, at)
    if not found:
        return None
    kind = found.lastgroup or ""
    value = source.typed[at : found.end()] if kind == "TAG" else found[0].replace(" ", "")
    return Token(kind, value, at, end_pos=found.end())


def _saved(source: TypedRoll, at: int, macros: Mapping[str, str]) -> Token | None:
    """The longest name of a saved roll that stands here as whole words."""
    plain = source.plain
    found = _NAME.match(plain, at, at + 2 * MAX_NAME) if macros else None
    for end in range(found.end() if found else at, at, -1):
        if plain[end : end + 1] not in " -+*/#!()[<>=≤≥" or plain[end - 1] == " ":
            continue
        balanced = plain.count("(", at, end) == plain.count(")", at, end)
        if balanced and (key := fold(source.typed[at:end])) and key in macros:
            return Token("SAVED", key, at, end_pos=end)
    return None


def _explodes(plain: str, at: int, in_pool: bool) -> bool:
    """Whether a "!" after a space belongs to the dice, and does not begin a label."""
    rest = plain[at + 1 :]
    if not in_pool or re.match(r" [0-9]+ ?[^\W\d]{2}| ?\(", rest):
        return False
    return not rest or rest.lstrip()[0] == "#" or bool(_TOKEN.match(rest.lstrip()))


def _check_not_explode(source: TypedRoll, at: int) -> None:
    sides = re.search(r"[dw]([0-9]+)$", source.plain[:at])
    factor = re.match(r"x([0-9]+)(?![0-9dw])", source.plain[at:])
    if sides and factor and foreign.may_mean_explode(int(sides[1]), int(factor[1])):
        advice = f"To multiply, write *{factor[1]}. To explode, write !>={factor[1]}."
        raise source.refusal(at, "This x could multiply or explode", advice)


def _bare_label(source: TypedRoll, at: int) -> str:
    if meaning := foreign.flag_advice(source.plain[at:].partition("#")[0]):
        advice = f"{meaning} For a label, put # before it."
        raise source.refusal(at, "Other rollers take this as an instruction", advice)
    found = _NOT_A_LABEL.search(source.plain[at:].partition("#")[0])
    if found:
        advice = "Put the whole roll first and the words last, or put # before the label."
        raise source.unreadable(at + found.start(), "This could be dice or a label", advice)
    return source.typed[at:]


def _unreadable(
    source: TypedRoll, at: int, macros: Mapping[str, str], wants_operand: bool
) -> Refusal:
    found = _NAME.match(source.plain, at)
    if wants_operand and found and source.plain[at].isalpha():
        words = source.typed[at : found.end()]
        keys = fold(words)[:MAX_NAME], fold(words.split()[0])[:MAX_NAME]
        near = [name for name in macros if keys[1] and name.startswith(keys[1])][:3]
        near = near or [name for key in keys for name in difflib.get_close_matches(key, macros, 2)]
        hint = " or ".join(dict.fromkeys(near))
        advice = f"Did you mean {hint}?" if near else "A roll looks like d20+5 or 4d6k3."
        refusal = source.unreadable(at, "This is neither dice nor a saved roll", advice)
        return UnknownName(str(refusal))
    if re.match(r"[.,][0-9]", source.plain[at:]):
        advice = "Use whole numbers with no separators; to halve, write /2."
    elif source.plain[at] in "[]":
        advice = "A tag looks like 1d8[fire]."
    elif re.match(r"[^\W\d]{4}|[^\W\da-z]", source.plain[at:]):
        advice = "If it is a label, put a space or # before it."
    else:
        advice = UNSUPPORTED
    return source.unreadable(at, "This cannot be read as dice", advice)
