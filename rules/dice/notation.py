"""Reading a typed roll, saved rolls included."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from lark import Token

from rules.dice import grammar, limits
from rules.dice.expression import (
    Brackets,
    Chain,
    Comparison,
    Keep,
    Line,
    Negative,
    Node,
    Number,
    Pool,
    Request,
    pools,
)
from rules.dice.scanner import Scanned, TypedRoll, is_notation, scan
from rules.names import fold, tidy
from rules.refusal import Refusal

__all__ = ["Request", "check_macro_name", "parse"]

_NO_MACROS: Mapping[str, str] = MappingProxyType({})


def parse(text: str, macros: Mapping[str, str] = _NO_MACROS) -> Request:
    """Reads a roll; blank text is a d20. `macros` maps folded names to saved notation."""
    if len(text) <= limits.MAX_TYPED:
        # What reads without saved rolls means the same to every player, so one cache serves all.
        return _cached(text) or _read(text, macros)
    # A request's own text can outgrow what was typed, and must still read back.
    request = _cached(text) if len(text) <= limits.MAX_WRITTEN else None
    if request is None or str(request) != text:
        raise Refusal(f"A roll can be at most {limits.MAX_TYPED} characters long.")
    return request


def check_macro_name(name: str) -> None:
    """Refuses a name that could not be told from notation when typed in a roll."""
    source = TypedRoll.of(tidy(name))
    key = fold(name)
    if is_notation(source.typed) or is_notation(key):
        raise Refusal(f"“{source.typed}” would be read as dice notation. Choose another name.")
    try:
        read = [(token.type, token.end_pos) for token in scan(source, {key: ""}).tokens]
    except Refusal:
        read = []
    if read != [("SAVED", len(source.plain))] or ";" in source.plain or key[0].isdigit():
        raise Refusal(
            f"“{source.typed}” could not be told from the rest of a roll. Begin the name with a "
            "letter, use - only between letters, and leave out + * / # ! ; < > = [ and ]."
        )


@lru_cache(maxsize=256)  # parsing is about a tenth of a roll's whole cost
def _cached(text: str) -> Request | None:
    try:
        return _read(text, _NO_MACROS)
    except Refusal:
        return None


def _read(text: str, macros: Mapping[str, str]) -> Request:
    whole = TypedRoll.of(text if text.strip() else "d20")
    lines = tuple(line for source in whole.lines() for line in _lines(source, macros))
    if not lines:
        raise Refusal("There is nothing to roll. A roll looks like d20+5 or 4d6k3.")
    request = Request(lines)
    limits.check(request)
    return request


def _lines(source: TypedRoll, macros: Mapping[str, str]) -> tuple[Line, ...]:
    scanned = scan(source, macros)
    saved = {
        at: parse(macros[token]).lines
        for at, token in enumerate(scanned.tokens)
        if token.type == "SAVED"
    }
    head = _head(scanned)
    if len(saved.get(head, ())) < 2:
        return (_line(source, scanned, saved),)
    # Of several parts, each takes the label and the repeats, and the first takes all else.
    first, *rest = saved[head]
    if (after := scanned.tokens[head + 1 :]) and after[0].type == "TIMES":
        place = after[0].start_pos or 0
        raise source.refusal(place, "A saved roll of several parts cannot be multiplied")
    if len(scanned.tokens) > 1:
        first = _line(source, replace(scanned, label=""), {**saved, head: (first,)})
    if head:
        rest = [replace(line, repeats=line.repeats * first.repeats) for line in rest]
    return tuple(
        line
        if isinstance(line.node, Number)  # as below, a lone number takes no label
        else replace(line, label=": ".join(filter(None, [scanned.label, line.label])))
        for line in (first, *rest)
    )


def _head(scanned: Scanned) -> int:
    """Where the roll begins, after any repeat count."""
    return int(bool(scanned.tokens) and scanned.tokens[0].type == "REPEAT")


def _line(source: TypedRoll, scanned: Scanned, saved: Mapping[int, tuple[Line, ...]]) -> Line:
    tokens, head = list(scanned.tokens), _head(scanned)
    for at, (line, *others) in saved.items():
        place = tokens[at].start_pos or 0
        if others:
            raise source.refusal(place, "A saved roll of several parts must come first")
        if at != head and (line.target or line.repeats > 1):
            raise source.refusal(place, "A saved roll with a target or repeats must come first")
        if head and line.repeats > 1:
            raise source.refusal(place, "This saved roll already repeats")
        tokens[at] = Token("SAVED", line.node, place)
    edge = _take_edge(source, tokens)
    repeats, node, typed_target = grammar.read(source, tokens, scanned.end)

    _check_not_disadvantage(source, node)
    base = saved[head][0] if head in saved else Line(Number(0))
    node = _with_edge(node, edge) if edge and any(pools(node)) else node
    target, is_sign = typed_target or (base.target, False)
    if target and is_sign and isinstance(node, Pool) and _counts(node, target):
        node, target = replace(node, hits=target), None
    label = scanned.label or base.label
    if saved and not any(pools(node)) and "[" in str(node) and "[" not in source.plain:
        # A sheet's values come tagged. Alone, one would pass for the result of a roll.
        raise source.refusal(0, "There are no dice here", "Add them, as in d20+Stealth.")
    if ((edge or repeats is not None) and not any(pools(node))) or (
        label and isinstance(node, Number)
    ):
        # Most likely a repeat count before a misspelt name, or dice with the "d" left out.
        raise source.refusal(0, "There are no dice here", "A roll looks like d20+5 or 6#4d6k3.")
    return Line(node, target, base.repeats if repeats is None else repeats, label)


def _check_not_disadvantage(source: TypedRoll, node: Node) -> None:
    while isinstance(node, Chain):
        node = node.first
    if isinstance(node, Negative) and isinstance(node.inner, Pool) and node.inner.sides == 20:
        advice = "For disadvantage, write d20 dis. To subtract the die, write 0-d20."
        raise source.refusal(0, "Other rollers take this minus as disadvantage", advice)


def _counts(pool: Pool, target: Comparison) -> bool:
    """Several dice are counted when the comparison tells one face from another."""
    if pool.fate or pool.hits or pool.kept < 2 or pool.sides > limits.MAX_SIDES:
        return False
    return 0 < len(target.among(pool.faces)) < pool.sides


def _take_edge(source: TypedRoll, tokens: list[Token]) -> Keep | None:
    """Removes "adv" or "dis", which may follow any complete part of the roll."""
    found = [at for at, token in enumerate(tokens) if token.type == "EDGE"]
    if not found:
        return None
    at = found[-1]
    place = tokens[at].start_pos or 0
    if len(found) > 1:
        raise source.refusal(place, "A roll takes only one adv or dis")
    if at == 0 or tokens[at - 1].type not in ("NUMBER", "SAVED", "TAG", "BANG", "_CLOSE"):
        raise source.refusal(place, "This does not fit here", "It follows a roll: d20+5 adv.")
    return Keep(1, high="dis" not in tokens.pop(at))


def _with_edge(node: Node, edge: Keep) -> Node:
    d20s = [pool for pool in pools(node) if pool.sides == 20]
    if len(d20s) != 1 or d20s[0].count != 1 or d20s[0].keep or d20s[0].explode:
        raise Refusal(
            "adv and dis need a roll with a single d20 that does not explode. "
            "Otherwise say which dice to keep, as in 2d6kh1 or 2d6kl1."
        )
    return _swapped(node, d20s[0], replace(d20s[0], count=2, keep=edge))


def _swapped(node: Node, old: Pool, new: Pool) -> Node:
    if isinstance(node, Brackets | Negative):
        return replace(node, inner=_swapped(node.inner, old, new))
    if isinstance(node, Chain):
        rest = tuple((sign, _swapped(operand, old, new)) for sign, operand in node.rest)
        return Chain(_swapped(node.first, old, new), rest)
    return new if node == old else node
