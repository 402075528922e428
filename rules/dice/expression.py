"""A roll as it was understood. `str` of any part is notation that reads back as that part."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

MAX_EXPLOSIONS = 20
"""How often one die may explode. The die added last stands, whatever it shows."""

MAX_REROLLS = 10
"""After this many, a die is drawn from the faces that would stand. The odds are the same."""

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True, slots=True)
class Comparison:
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return _COMPARISONS[self.sign](value, self.number)

    def among(self, faces: range) -> range:
        """The faces for which it holds."""
        start = faces.start if "<" in self.sign else self.number + (self.sign == ">")
        stop = faces.stop if ">" in self.sign else self.number + (self.sign != "<")
        return range(max(start, faces.start), min(stop, faces.stop))

    def written(self, implied: str = "") -> str:
        return f"{'' if self.sign == implied else self.sign}{self.number}"


@dataclass(frozen=True, slots=True)
class Reroll:
    on: Comparison
    once: bool = False


@dataclass(frozen=True, slots=True)
class Explode:
    on: Comparison
    compound: bool = False  # the chain is one die, for keeping and counting


@dataclass(frozen=True, slots=True)
class Keep:
    """Keeps or drops `number` dice from the high or the low end."""

    number: int
    high: bool
    drop: bool = False

    @property
    def favours_high(self) -> bool:
        return self.high != self.drop

    def kept(self, rolled: int) -> int:
        return rolled - self.number if self.drop else self.number

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.high else 'l'}{self.number}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. They are rerolled, exploded, kept and counted, in that order."""

    count: int
    sides: int
    fate: bool = False
    reroll: Reroll | None = None
    explode: Explode | None = None
    keep: Keep | None = None
    hits: Comparison | None = None
    tag: str = ""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        """How many dice make the total, if none explodes."""
        return self.keep.kept(self.count) if self.keep else self.count

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += ("ro" if self.reroll.once else "r") + self.reroll.on.written("=")
        if self.explode:
            text += "!!" if self.explode.compound else "!"
            if self.explode.on != Comparison("=", self.sides):
                text += self.explode.on.written("=")
        if self.keep:
            text += str(self.keep)
        if self.hits:
            text += "t" + self.hits.written(">=")
        return _tagged(text, self.tag)


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    tag: str = ""

    def __str__(self) -> str:
        return _tagged(str(self.value), self.tag)


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"
    tag: str = ""

    def __str__(self) -> str:
        return _tagged(f"({self.inner})", self.tag)


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Chain:
    """A sum or a product, worked from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{node}" for sign, node in self.rest)


Node = Pool | Number | Brackets | Negative | Chain


@dataclass(frozen=True, slots=True)
class Line:
    """What stands between semicolons."""

    node: Node
    target: Comparison | None = None
    repeats: int = 1
    label: str = ""

    @property
    def counted(self) -> bool:
        dice = list(pools(self.node))
        return bool(dice) and all(pool.hits for pool in dice)

    @property
    def expression(self) -> str:
        text = str(self.node)
        if self.target and self.target.sign == ">=":
            return f"{text} vs {self.target.number}"
        if self.target and text.endswith("!"):
            # Straight after a bare "!", a comparison would say which faces explode.
            text += str(list(pools(self.node))[-1].sides)
        return text + self.target.written() if self.target else text

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats != 1 else ""
        return repeats + self.expression + (f" # {self.label}" if self.label else "")


@dataclass(frozen=True, slots=True)
class Request:
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.lines))


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Brackets | Negative):
        yield from pools(node.inner)
    elif isinstance(node, Chain):
        yield from pools(node.first)
        for _, operand in node.rest:
            yield from pools(operand)


def _tagged(text: str, tag: str) -> str:
    return f"{text}[{tag}]" if tag else text
