"""The grammar of one line, and the values that its tokens become."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedToken, v_args

from rules.dice.expression import (
    Brackets,
    Chain,
    Comparison,
    Explode,
    Keep,
    Negative,
    Node,
    Number,
    Pool,
    Reroll,
)
from rules.dice.scanner import HOW_TO_LABEL, UNSUPPORTED, TypedRoll
from rules.refusal import Refusal

# In "1d6!>=5" the comparison could be a target too. LALR shifts, which gives it to the "!".
_GRAMMAR = """
start: [REPEAT] sum [target]
target: (VERSUS | COMPARE) [MINUS] NUMBER

?sum: product ((PLUS | MINUS) product)*
?product: signed (TIMES signed)*
?signed: tagged | MINUS tagged -> negative
?tagged: atom | atom TAG -> tag
?atom: NUMBER -> number
     | _OPEN sum _CLOSE -> brackets
     | [NUMBER] (D | W) (NUMBER | PERCENT) option* -> dice
     | [NUMBER] FATE option* -> fate
     | SAVED option* -> saved

option: KEEP [NUMBER] | (K | D) NUMBER | BANG [faces] | WHEN faces
faces: [COMPARE] NUMBER

%declare REPEAT NUMBER D W FATE PERCENT SAVED KEEP K BANG WHEN TAG
%declare PLUS MINUS TIMES _OPEN _CLOSE VERSUS COMPARE
"""

_SIGNS = {"==": "=", "≤": "<=", "≥": ">=", "x": "*"}

Faces = tuple[str | None, int]
PoolRule = tuple[str, Faces | None]
Target = tuple[Comparison, bool]  # and whether it was a sign, which may mean counting
Parsed = tuple[int | None, Node, Target | None]


def read(source: TypedRoll, tokens: Iterable[Token], end: int) -> Parsed:
    """The repeat count, expression and target. A SAVED token's value must be its expression."""
    parser = _parser().parse_interactive()
    try:
        for token in tokens:
            parser.feed_token(token)
        parsed: Parsed = parser.feed_token(Token("$END", "", end))
    except UnexpectedToken as error:
        raise _misplaced(source, error) from None
    return parsed


def _misplaced(source: TypedRoll, error: UnexpectedToken) -> Refusal:
    at, kind, expected = error.token.start_pos or 0, error.token.type, error.expected
    if "NUMBER" in expected and "$END" not in expected:
        missing = "A number or dice" if "_OPEN" in expected else "A number"
        return source.unreadable(at, f"{missing} should come here")
    if kind == "$END":
        return source.unreadable(at, "A closing bracket is missing")
    if kind == "_CLOSE":
        return source.unreadable(at, "This bracket closes nothing")
    if expected == {"$END"}:
        advice = "A target comes last. To count dice and add to the count, write 6d10t7+2."
    elif kind in ("NUMBER", "W", "FATE", "_OPEN"):
        advice = "Join rolls with + or separate them with a semicolon."
    elif kind in ("KEEP", "K", "D", "BANG", "WHEN"):
        advice = "It goes straight after dice, as in 4d6k3+2."
    else:
        advice = UNSUPPORTED
    if source.plain[at - 1 : at] == " ":
        advice += f" {HOW_TO_LABEL}"
    return source.unreadable(at, "This does not fit here", advice)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Parsed]):
    def start(self, repeats: Token | None, node: Node, target: Target | None) -> Parsed:
        return int(repeats) if repeats else None, node, target

    def target(self, sign: Token, minus: Token | None, number: Token) -> Target:
        is_sign = sign.type == "COMPARE"
        value = -int(number) if minus else int(number)
        return Comparison(_sign(sign) if is_sign else ">=", value), is_sign

    def sum(self, first: Node, *rest: Token | Node) -> Node:
        terms: list[tuple[str, Node]] = []
        for sign, node in [("+", first), *_pairs(rest)]:
            # Only a saved roll can put a sum here without brackets.
            if isinstance(node, Chain) and node.is_sum:
                terms += [("+", node.first), *node.rest] if sign == "+" else [("-", Brackets(node))]
            else:
                terms.append((sign, node))
        return Chain(terms[0][1], tuple(_without_double_sign(*term) for term in terms[1:]))

    def product(self, first: Node, *rest: Token | Node) -> Node:
        return Chain(_whole(first), tuple((sign, _whole(node)) for sign, node in _pairs(rest)))

    def negative(self, _: Token, node: Node) -> Node:
        return Negative(Brackets(node) if isinstance(node, Chain | Negative) else node)

    def tag(self, node: Node, tag: Token) -> Node:
        if isinstance(node, Chain | Negative) or node.tag:
            node = Brackets(node)
        return replace(node, tag=tag[1:-1].strip())

    def number(self, number: Token) -> Node:
        return Number(int(number))

    def brackets(self, node: Node) -> Node:
        return Brackets(node)

    def dice(self, count: Token | None, _: Token, sides: Token, *options: PoolRule) -> Node:
        if sides in ("66", "666"):
            return _digits(int(count or 1), str(sides), options)
        return _with(Pool(int(count or 1), 100 if sides == "%" else int(sides)), options)

    def fate(self, count: Token | None, _: Token, *options: PoolRule) -> Node:
        return _with(Pool(int(count or 1), 3, fate=True), options)

    def saved(self, token: Token, *options: PoolRule) -> Node:
        node: Node = token.value
        if isinstance(node, Pool):
            return _with(node, options)
        if options:
            raise Refusal(
                f"“{options[0][0]}” goes straight after dice, so it cannot follow {node}."
            )
        return node

    def option(self, word: Token, argument: Token | Faces | None) -> PoolRule:
        return str(word), (None, int(argument)) if isinstance(argument, Token) else argument

    def faces(self, sign: Token | None, number: Token) -> Faces:
        return _sign(sign) if sign else None, int(number)


def _sign(token: Token) -> str:
    return _SIGNS.get(token, str(token))


def _pairs(items: tuple[Token | Node, ...]) -> list[tuple[str, Node]]:
    signs = [_sign(item) for item in items if isinstance(item, Token)]
    return list(zip(signs, (item for item in items if not isinstance(item, Token)), strict=True))


def _whole(node: Node) -> Node:
    return Brackets(node) if isinstance(node, Chain) else node


def _without_double_sign(sign: str, node: Node) -> tuple[str, Node]:
    if isinstance(node, Negative):
        return "-" if sign == "+" else "+", node.inner
    return sign, node


def _digits(count: int, sides: str, options: tuple[PoolRule, ...]) -> Node:
    """A d66 is a d6 for the tens and a d6 for the units."""
    if count != 1 or options:
        raise Refusal(
            f"A d{sides} is a d6 for each digit, and takes no options. Repeat it as 3#d{sides}."
        )
    d6 = Pool(1, 6)
    first, *rest = (
        Chain(d6, (("*", Number(10**place)),)) for place in range(len(sides) - 1, 0, -1)
    )
    terms: list[Node] = [*rest, d6]
    return Brackets(Chain(first, tuple(("+", term) for term in terms)), f"d{sides}")


def _with(pool: Pool, options: Iterable[PoolRule]) -> Pool:
    for word, faces in options:
        sign, number = faces or (None, pool.sides if "!" in word else 1)
        on = Comparison(sign or (">=" if word == "t" else "="), number)
        if word[0] == "r":
            _once(pool.reroll, "reroll", "For several faces, write r<3.")
            pool = replace(pool, reroll=Reroll(on, once=word == "ro"))
        elif word[0] in "!e":
            _once(pool.explode, "explosion rule", "For several faces, write !>=5.")
            pool = replace(pool, explode=Explode(on, compound=word == "!!"))
        elif word == "t":
            _once(pool.hits, "count", "For a target on the count, write 6d10t7 vs 3.")
            pool = replace(pool, hits=on)
        else:
            _once(pool.keep, "keep or drop", "To add more dice, put + before them.")
            high = word == "k" or word.endswith("h")
            pool = replace(pool, keep=Keep(number, high, drop=word[0] != "k"))
    return pool


def _once(existing: object, what: str, advice: str) -> None:
    if existing:
        raise Refusal(f"The same dice can take only one {what}. {advice}")
