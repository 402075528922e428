"""A sheet in the making. Every format fills one, so all obey the same checks and limits."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypeVar

from rules import names
from rules.counters import Counter
from rules.d20 import sheet as d20
from rules.d20.sheet import SAVES
from rules.refusal import Refusal
from rules.rolling import signed
from rules.sheets.counters import Counters
from rules.sheets.labels import Label, likely_meant, stat_named
from rules.sheets.rolls import check_attack
from rules.sheets.text import is_blank, refuse_all, show, show_all, unquote
from rules.sheets.values import Value
from rules.xia import sheet as xia

Sheet = d20.Sheet | xia.Sheet

LOW_SCORE = 5  # a score this low is rarer than a bonus that lost its plus sign
LOW_DEFENSE = 10  # in 4e, Fortitude, Reflex and Will are this plus the bonus
MAX_ITEMS = 500  # repeats and what is skipped included
_MOST_NOTES = 10

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reading:
    sheet: Sheet
    notes: tuple[str, ...] = ()
    counters: tuple[Counter, ...] = ()


def _twice(name: str) -> Refusal:
    return Refusal(f"{show(name, 50)} is given twice with different values. Keep one.")


def _not_xia(label: Label) -> str:
    close = get_close_matches(label.key, (*xia.TRAITS, *xia.TRIGRAMS), n=1, cutoff=0.65)
    advice = f"Did you mean {close[0].title()}?" if close else "A Xia sheet has no skills."
    return f"{show(label.name)} is not a Xia trait or trigram. {advice}"


def _agreed(name: str, old: T | None, new: T | None) -> T | None:
    if old is not None and new is not None and old != new:
        raise _twice(name)
    return old if new is None else new


def _ability(label: Label, value: Value) -> d20.Ability:
    if value.number is None or label.measure in {"ranks", "misc"}:
        raise Refusal(f"{label.name} takes a score such as 14 or a bonus such as +2, not ranks.")
    is_bonus = label.measure == "bonus" or (value.signed and label.measure != "score")
    score, bonus = (value.second, value.number) if is_bonus else (value.number, value.second)
    if score is None:
        return d20.Ability(value.number)
    if score < 0:
        raise Refusal(f"A {label.name} score cannot be below 0.")
    ability = d20.Ability.from_score(score)
    if bonus not in {None, ability.bonus}:
        raise Refusal(
            f"{label.name} {score} gives {signed(ability.bonus)}, not {signed(bonus or 0)}. "
            "Give just the score or just the bonus."
        )
    return ability


def _skill_value(label: Label, value: Value) -> Value:
    if value.second is not None:
        raise Refusal(f"{show(label.name)} has two numbers. Give its total, or its ranks.")
    if value.number is None:
        return Value(ranks=value.ranks or 0, misc=value.misc or 0)
    if label.measure == "defense" and not value.signed:
        return Value(value.number - LOW_DEFENSE, signed=True)
    if label.measure == "bonus":
        return replace(value, signed=True)
    if label.measure == "ranks":
        return Value(ranks=value.number)
    return Value(misc=value.number) if label.measure == "misc" else value


class Draft:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.skipped: list[str] = []
        self.counters = Counters()
        self._attacks: dict[str, d20.Attack] = {}
        self._stats: dict[d20.Stat, d20.Ability] = {}
        self._skills: dict[str, tuple[Label, Value, d20.Stat | None]] = {}
        self._numbers: dict[str, int] = {}  # Defense, traits, trigrams and pools
        self._lists: dict[str, dict[str, str]] = {"specialties": {}, "secrets": {}}
        self._first: dict[bool, str] = {}  # the first name of each system, by "is Xia"
        self._items = 0

    def count_item(self) -> None:
        self._items += 1
        if self._items > MAX_ITEMS:
            raise Refusal(f"A sheet holds at most {MAX_ITEMS} items, repeats included.")

    @property
    def empty(self) -> bool:
        return not (self._first or self._skills or self.counters)

    @property
    def is_xia(self) -> bool:
        if self._first:
            return True in self._first
        meant = {key for label, _, _ in self._skills.values() for key in label.on_xia}
        return len(meant & set(xia.TRAITS)) > 1

    @property
    def attacks(self) -> tuple[d20.Attack, ...]:
        return tuple(self._attacks.values())

    def bonus(self, stat: d20.Stat) -> int:
        return self._stats[stat].bonus if stat in self._stats else 0

    def has_skill(self, label: Label) -> bool:
        return label.key in self._skills

    def add(self, label: Label, value: Value) -> None:
        if label.known:  # any other is held as a skill until the system is known
            self._claim(label.name, is_xia=label.kind == "xia")
        elif True in self._first and not label.on_xia:
            raise Refusal(_not_xia(label))
        if label.kind == "skill":
            self._add_skill(label, value)
        elif label.kind == "stat":
            self._add_stat(label, value)
        else:
            self._add_number(label, value)

    def add_attack(self, attack: d20.Attack) -> None:
        self._claim(attack.name, is_xia=False)
        key = names.fold(attack.name)
        if key not in self._attacks and len(self._attacks) == d20.MAX_ATTACKS:
            raise Refusal(f"A sheet holds at most {d20.MAX_ATTACKS} attacks.")
        if self._attacks.setdefault(key, attack).dice != attack.dice:
            raise _twice(attack.name)

    def open_list(self, which: str) -> None:
        self._claim(which.title(), is_xia=True)

    def add_to_list(self, which: str, text: str) -> None:
        """Add one specialty or secret."""
        if is_blank(text):
            return
        self.open_list(which)
        name = names.tidy(unquote(text) or text, "name")
        self._lists[which].setdefault(names.fold(name), name)
        if len(self._lists[which]) > d20.MAX_SKILLS:
            raise Refusal(f"A sheet holds at most {d20.MAX_SKILLS} {which}.")

    def _claim(self, name: str, *, is_xia: bool) -> None:
        if (not is_xia) in self._first:
            both = self._first | {is_xia: name}
            raise Refusal(
                f"{show(both[True])} belongs on a Xia sheet and {show(both[False])} on a d20 one. "
                "A sheet is one or the other."
            )
        self._first.setdefault(is_xia, name)

    def _add_stat(self, label: Label, value: Value) -> None:
        stat, new = stat_named(label.name), _ability(label, value)
        old = self._stats.get(stat, new)
        if {label.stat, value.stat} - {None, stat}:
            raise Refusal(f"{stat} is a stat, so it takes no other stat in brackets.")
        if old.bonus != new.bonus:
            raise _twice(stat)
        self._stats[stat] = d20.Ability(new.bonus, _agreed(stat, old.score, new.score))

    def _add_number(self, label: Label, value: Value) -> None:
        extras = (value.second, value.stat, label.stat, label.measure in {"ranks", "misc"} or None)
        if value.number is None or any(extra is not None for extra in extras):
            raise Refusal(f"{label.name} takes one plain number.")
        if self._numbers.setdefault(label.key, value.number) != value.number:
            raise _twice(label.name)

    def _add_skill(self, label: Label, value: Value) -> None:
        name, new = label.name, _skill_value(label, value)
        stat = _agreed(name, label.stat, value.stat)
        if label.key in self._skills:
            label, old, old_stat = self._skills[label.key]
            if (old.number is None) != (new.number is None):
                raise Refusal(f"{show(name, 50)} is given twice, as a total and as ranks.")
            stat = _agreed(name, old_stat, stat)
            new = Value(
                number=_agreed(name, old.number, new.number),
                signed=old.signed or new.signed,
                ranks=_agreed(name, old.ranks, new.ranks),
                misc=_agreed(name, old.misc, new.misc),
            )
        elif len(self._skills) == d20.MAX_SKILLS:
            raise Refusal(f"A sheet holds at most {d20.MAX_SKILLS} skills.")
        if value.misc_assumed:
            self.notes.append(f"The {signed(new.misc or 0)} after {name}'s ranks counts as misc.")
        self._skills[label.key] = (label, new, stat)

    def settle_saves(self) -> None:
        """Saves that are high and have no sign are 4e's defenses."""
        keys = [key for key in map(names.fold, SAVES.values()) if key in self._skills]
        saves = [self._skills[key] for key in keys]
        if any(value.signed or (value.number or 0) < LOW_DEFENSE for _, value, _ in saves):
            return
        for label, value, stat in saves:
            bonus = _skill_value(replace(label, measure="defense"), value)
            if len(saves) < len(SAVES):
                raise Refusal(
                    f"Is {label.name} {value.number} a bonus or a defense? Write {label.name} "
                    f"+{value.number} for the bonus, or +{bonus.number} for the defense."
                )
            self._skills[label.key] = (label, bonus, stat)
            self.notes.append(
                f"Fortitude, Reflex and Will have no sign, so are read as defenses: each rolls "
                f"{LOW_DEFENSE} less. If they are bonuses, write them with a plus."
            )

    def finish(self) -> Reading:
        sheet = self._xia() if self.is_xia else self._d20()
        skipped = [f"Skipped {show_all(self.skipped)}."] if self.skipped else []
        notes = list(dict.fromkeys([*skipped, *self.notes, *self._doubts()]))
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES - 1 :] = [f"There are {len(notes) - _MOST_NOTES + 1} more notes."]
        return Reading(sheet, tuple(notes), self.counters.finish())

    def _d20(self) -> d20.Sheet:
        skills = tuple(
            d20.Skill(label.name, value.ranks or 0, value.misc or 0, value.number, stat)
            for label, value, stat in self._skills.values()
        )
        stats = {stat: self._stats[stat] for stat in d20.STATS if stat in self._stats}
        sheet = d20.Sheet(stats, skills, self._numbers.get("defense"), self.attacks)
        for attack in sheet.attacks:
            check_attack(attack, sheet)
        return sheet

    def _xia(self) -> xia.Sheet:
        if strays := [label for label, _, _ in self._skills.values() if not label.on_xia]:
            raise refuse_all([*map(_not_xia, strays)])
        demon = False
        # "Resilience 5" gives way to "Mental Resilience 12", so it goes last.
        for label, value, stat in sorted(self._skills.values(), key=lambda s: len(s[0].on_xia)):
            for key in label.on_xia:
                demon |= key in xia.TRIGRAMS
                if len(label.on_xia) == 1 or key not in self._numbers:
                    self._add_number(replace(label, key=key, stat=stat), value)
        self._skills.clear()
        sheet = xia.Sheet(
            {name: self._numbers[name] for name in xia.TRAITS if name in self._numbers},
            {name: self._numbers[name] for name in xia.TRIGRAMS if name in self._numbers},
            tuple(self._lists["specialties"].values()),
            tuple(self._lists["secrets"].values()),
            demon=demon,
        )
        # A pool that the sheet works out for itself must go on following its trigrams.
        stated = {
            pool: self._numbers[name]
            for pool, name in xia.POOL_NAMES.items()
            if self._numbers.get(name) not in {None, sheet.pool(pool)}
        }
        for pool, size in stated.items():
            if size < (least := int(pool in xia.TRAITS)):
                raise Refusal(f"{xia.POOL_NAMES[pool]} cannot be below {least}.")
        return replace(sheet, stated=stated)

    def _doubts(self) -> list[str]:
        doubts = []
        scores = [ability.score for ability in self._stats.values() if ability.score is not None]
        if scores and max(scores) <= LOW_SCORE:
            doubts.append("Stats with no sign are scores. For a bonus, write +3 rather than 3.")
        for label, value, stat in self._skills.values():
            if label.known:
                continue
            if label.name.upper().endswith(" DC"):
                doubts.append(f"{show(label.name, 50)} is kept as a skill, to be added to a d20.")
            meant = likely_meant(label.name)
            if meant and meant != label.name:
                doubts.append(f"{show(label.name, 50)} is kept as a new skill. Is it {meant}?")
            if value.number is None and stat is None:
                doubts.append(
                    f"{show(label.name, 50)} has no key stat, so none is added to its ranks. "
                    "Name one after them, as in 3 ranks (wis)."
                )
        return doubts
