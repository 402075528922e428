"""Rolling a request, and spelling out the working."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.dice.expression import (
    ARITHMETIC,
    MAX_EXPLOSIONS,
    MAX_REROLLS,
    Brackets,
    Chain,
    Line,
    Negative,
    Node,
    Number,
    Pool,
    Request,
)
from rules.rolling import Dice

Style = Literal["plain", "dropped", "exploded", "hit"]

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}
_FATE = {-1: "−", 0: "0", 1: "+"}


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    style: Style = "plain"


@dataclass(frozen=True, slots=True)
class Result:
    expression: str
    label: str
    total: int
    succeeded: bool | None
    counted: bool
    d20s: tuple[int, ...]
    pieces: tuple[Piece, ...]  # the working, without "= total"


def roll(request: Request, dice: Dice) -> tuple[Result, ...]:
    return tuple(_result(line, dice) for line in request.lines for _ in range(line.repeats))


def grand_total(results: Sequence[Result]) -> int | None:
    """The sum of a set: the same roll several times, with no target."""
    alike = len({result.expression for result in results}) == 1
    if len(results) < 2 or not alike or results[0].succeeded is not None:
        return None
    return sum(result.total for result in results)


def _result(line: Line, dice: Dice) -> Result:
    working = _Working(dice)
    total = working.value(line.node)
    working.flush()
    succeeded = line.target.holds(total) if line.target else None
    d20s, pieces = tuple(working.d20s), tuple(working.pieces)
    return Result(line.expression, line.label, total, succeeded, line.counted, d20s, pieces)


@dataclass(slots=True)
class _Die:
    value: int
    text: str
    rerolled: list[int]
    exploded: bool = False
    kept: bool = True


class _Working:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.d20s: list[int] = []
        self.pieces: list[Piece] = []
        self.plain = ""  # gathered, so that neighbouring plain text is one piece

    def flush(self) -> None:
        if self.plain:
            self.pieces.append(Piece(self.plain))
            self.plain = ""

    def write(self, text: str, style: Style) -> None:
        if style == "plain":
            self.plain += text
        else:
            self.flush()
            self.pieces.append(Piece(text, style))

    def value(self, node: Node) -> int:
        if isinstance(node, Chain):
            total = self.value(node.first)
            for sign, operand in node.rest:
                self.plain += _SIGNS[sign]
                total = ARITHMETIC[sign](total, self.value(operand))
            return total
        if isinstance(node, Negative):
            self.plain += "−"
            return -self.value(node.inner)
        if isinstance(node, Number):
            total = node.value
            self.plain += str(total)
        elif isinstance(node, Brackets):
            self.plain += "("
            total = self.value(node.inner)
            self.plain += ")"
        else:
            total = self.pool(node)
        if node.tag:
            self.plain += f" {node.tag}"
        return total

    def pool(self, pool: Pool) -> int:
        rolled = [die for _ in range(pool.count) for die in self.chain(pool)]
        if pool.keep:
            ranked = sorted(rolled, key=lambda die: die.value, reverse=pool.keep.favours_high)
            for die in ranked[pool.keep.kept(len(rolled)) :]:
                die.kept = False
        total = 0
        for at, die in enumerate(rolled):
            self.plain += ", " if at else "["
            for face in die.rerolled:
                self.write(str(face), "dropped")
                self.plain += ", "
            if not die.kept:
                self.write(die.text, "dropped")
            elif pool.hits and pool.hits.holds(die.value):
                self.write(die.text, "hit")
                total += 1
            else:
                self.write(die.text, "exploded" if die.exploded else "plain")
                total += 0 if pool.hits else die.value
        self.plain += "]"
        return total

    def chain(self, pool: Pool) -> list[_Die]:
        """One die, and those that it adds by exploding."""
        chain = [self.die(pool)]
        while pool.explode and pool.explode.on.holds((last := chain[-1]).value):
            if len(chain) > MAX_EXPLOSIONS:
                last.text += f" (capped at {MAX_EXPLOSIONS} explosions)"
                break
            last.text += "!"
            last.exploded = True
            chain.append(self.die(pool))
        if pool.explode and pool.explode.compound and len(chain) > 1:
            value, text = sum(die.value for die in chain), "+".join(die.text for die in chain)
            return [_Die(value, text, [face for die in chain for face in die.rerolled], True)]
        return chain

    def die(self, pool: Pool) -> _Die:
        face = self.face(pool)
        if pool.fate:
            return _Die(face - 2, _FATE[face - 2], [])
        rerolled: list[int] = []
        while pool.reroll and pool.reroll.on.holds(face) and not (pool.reroll.once and rerolled):
            rerolled.append(face)
            if len(rerolled) < MAX_REROLLS:
                face = self.face(pool)
            else:
                barred = pool.reroll.on.among(pool.faces)
                face = self.dice(pool.sides - len(barred))
                face += len(barred) if face >= barred.start else 0
        return _Die(face, str(face), rerolled)

    def face(self, pool: Pool) -> int:
        face = self.dice(pool.sides)
        if pool.sides == 20:
            self.d20s.append(face)
        return face
