"""One Xia skill test."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from typing import Literal, Self

from rules import names
from rules.refusal import Refusal
from rules.rolling import Dice, Part, add_up
from rules.xia.sheet import Knack, Sheet

BONUS = 3
_ALIKE = 0.75  # above this, a name is taken for a slip of another


Worth = Literal["bonus", "success", "allows", "nothing"]
_WORTHS: dict[Worth, str] = {
    "bonus": f"gives +{BONUS}",
    "success": "succeeds by itself",
    "allows": "makes the attempt possible",
    "nothing": "has no effect",
}


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the GM makes of one specialty or secret."""

    knack: Knack
    name: str
    worth: Worth

    def __str__(self) -> str:
        return f"{self.name} {_WORTHS[self.worth]}"


@dataclass(frozen=True, slots=True)
class Task:
    """What the GM has ruled about a test."""

    difficulty: int = 0  # its sign does not matter
    specialty: str | None = None
    specialty_required: bool = False
    secret: str | None = None
    secret_succeeds: bool = False
    rulings: tuple[Ruling, ...] = ()  # on what the roller offered; each decides its own name

    @property
    def terms(self) -> list[Ruling]:
        """Its own specialty and secret, short of any that a ruling has decided."""
        ruled = {(each.knack, names.fold(each.name)) for each in self.rulings}
        terms = (
            Ruling(
                "specialty", self.specialty or "", "allows" if self.specialty_required else "bonus"
            ),
            Ruling("secret", self.secret or "", "success" if self.secret_succeeds else "bonus"),
        )
        return [t for t in terms if t.name and (t.knack, names.fold(t.name)) not in ruled]

    def spelt_as(self, sheets: Collection[Sheet]) -> Self:
        """With its specialty and secret as these sheets have them. A near miss is refused."""
        return replace(
            self,
            specialty=self.specialty and _spelt(self.specialty, "specialty", sheets),
            secret=self.secret and _spelt(self.secret, "secret", sheets),
        )


@dataclass(frozen=True, slots=True)
class SkillTest:
    parts: tuple[Part, ...]
    difficulty: int | None  # zero or more; None where it is kept from the reader
    die: int | None = None
    automatic: bool | None = None  # a secret's success, or the failure of the untrained
    notes: tuple[str, ...] = ()

    @classmethod
    def set_up(cls, rating: tuple[Part, ...], task: Task, sheet: Sheet | None = None) -> Self:
        """A test yet to be rolled. With no sheet, a named specialty or secret is trusted."""
        notes, applied = [], list(task.rulings)
        for term in task.terms:
            held = _held(term.name, sheet.knacks(term.knack) if sheet else None)
            if held is None:
                outcome = "it is required" if term.worth == "allows" else "it gives nothing"
                notes.append(f"{term.name} is not on the sheet, and {outcome}.")
                continue
            applied.append(replace(term, name=held))
            if term.worth != "bonus":
                notes.append(f"{applied[-1]}.")
        notes += [f"The GM rules that {ruling}." for ruling in task.rulings]
        bonuses = [Part(BONUS, r.name, conditional=True) for r in applied if r.worth == "bonus"]
        worths = {ruling.worth for ruling in applied}
        untrained = task.specialty and task.specialty_required and "allows" not in worths
        automatic = True if "success" in worths else False if untrained else None
        return cls((*rating, *bonuses), abs(task.difficulty), None, automatic, tuple(notes))

    @property
    def rating(self) -> int:
        return add_up(self.parts)

    @property
    def target(self) -> int | None:
        return None if self.difficulty is None else self.rating - self.difficulty

    @property
    def chance(self) -> Fraction | None:
        if self.automatic is not None:
            return Fraction(self.automatic)
        return None if self.target is None else chance(self.target)

    @property
    def succeeded(self) -> bool | None:
        """None until that can be told."""
        if self.chance in (0, 1):
            return self.chance == 1
        return None if self.die is None or self.target is None else self.die <= self.target

    def roll(self, dice: Dice, *, hidden_target: bool = False) -> Self:
        """Roll unless the result is certain. A missing die would betray a hidden target."""
        if self.automatic is not None or (self.chance in (0, 1) and not hidden_target):
            return self
        return replace(self, die=dice(6))


def chance(rating: int, difficulty: int = 0) -> Fraction:
    return Fraction(min(max(rating - abs(difficulty), 0), 6), 6)


def _held(typed: str, known: Sequence[str] | None) -> str | None:
    return typed if known is None else names.find(typed, names.index(known))


def _spelt(typed: str, knack: Knack, sheets: Collection[Sheet]) -> str:
    """One that is like nothing on the sheets stays as it is: the GM may ask for what none has."""
    known = names.index(name for sheet in sheets for name in sheet.knacks(knack))
    if found := names.find(typed, known):
        return found
    key = names.fold(typed)
    near = [
        name
        for folded, name in known.items()
        if folded.startswith(key) or get_close_matches(key, _runs(name), cutoff=_ALIKE)
    ]
    if near:
        raise Refusal(
            f"There is no {knack} called “{typed}”. Did you mean {' or '.join(near[:3])}?"
        )
    other: Knack = "secret" if knack == "specialty" else "specialty"
    if found := names.find(typed, names.index(n for each in sheets for n in each.knacks(other))):
        raise Refusal(f"{found} is a {other}, not a {knack}. Give it as the {other}.")
    return typed


def _runs(name: str) -> list[str]:
    """Its first word, its first two, and so on; and likewise from its end."""
    words = [names.fold(word) for word in name.split()]
    cuts = range(len(words))
    return ["".join(run) for cut in cuts for run in (words[: cut + 1], words[cut:])]
