"""Adding to a roll that has been read, and hiding what its modifier is made of."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice.expression import ARITHMETIC, Brackets, Chain, Negative, Node, Number, Pool, pools

Term = tuple[str, Node]


def plus(node: Node, numbers: Sequence[Number]) -> Node:
    return _sum([*_terms(node), *map(_term, numbers)])


def summed(node: Node) -> Node:
    """The same roll, with its plain numbers worked out and their tags gone."""
    if isinstance(node, Pool):
        return node
    if isinstance(node, Number) or not any(pools(node)):
        return _sum([_term(Number(_value(node)))])
    if isinstance(node, Brackets | Negative):
        return replace(node, inner=summed(node.inner))
    if not node.is_sum:
        return Chain(summed(node.first), tuple((sign, summed(each)) for sign, each in node.rest))
    dice = [(sign, summed(each)) for sign, each in _terms(node) if any(pools(each))]
    total = _term(Number(_value(_sum([term for term in _terms(node) if not any(pools(term[1]))]))))
    if dice[0][0] == "-":
        return _sum([total, *dice])
    return _sum(dice if total[1] == Number(0) else [*dice, total])


def _terms(node: Node) -> list[Term]:
    if isinstance(node, Chain) and node.is_sum:
        return [("+", node.first), *node.rest]
    return [("+", node)]


def _term(number: Number) -> Term:
    return "-" if number.value < 0 else "+", replace(number, value=abs(number.value))


def _sum(terms: Sequence[Term]) -> Node:
    (sign, first), *rest = terms or [("+", Number(0))]
    first = Negative(first) if sign == "-" else first
    return Chain(first, tuple(rest)) if rest else first


def _value(node: Node) -> int:
    """Of a part with no dice in it."""
    if isinstance(node, Chain):
        total = _value(node.first)
        for sign, operand in node.rest:
            total = ARITHMETIC[sign](total, _value(operand))
        return total
    if isinstance(node, Brackets | Negative):
        return -_value(node.inner) if isinstance(node, Negative) else _value(node.inner)
    return node.value if isinstance(node, Number) else 0
