"""A sheet's values and attacks, under the names by which dice notation can call them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules import names
from rules.d20 import sheet as d20
from rules.dice import notation
from rules.dice.scanner import is_notation
from rules.refusal import Refusal
from rules.sheets.text import show
from rules.xia import sheet as xia

MAX_ROLL = 80


class _Rolls(Mapping[str, str]):
    """Each is worked out when it is called for, since a roll uses one or two."""

    def __init__(self, writers: Mapping[str, Callable[[], str]]) -> None:
        self._writers = writers

    def __getitem__(self, key: str) -> str:
        write = self._writers[key]
        if is_notation(key):  # a skill called "d6" must not hide the die
            raise KeyError(key)
        return write()

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._writers if not is_notation(key))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def sheet_rolls(
    sheet: d20.Sheet | xia.Sheet, modifier: Callable[[str], int] | None = None
) -> Mapping[str, str]:
    """Notation by folded name, like saved rolls. `modifier` replaces a d20 sheet's own."""
    if isinstance(sheet, xia.Sheet):
        return _xia_values(sheet)
    values = _d20_values(sheet, modifier or sheet.modifier)
    attacks = {names.fold(a.name): partial(_attack, a, _Rolls(values)) for a in sheet.attacks}
    return _Rolls({**values, **attacks})


def check_attack(attack: d20.Attack, sheet: d20.Sheet) -> None:
    """Refuses one that could not be rolled by its name."""
    try:
        if d20.as_stat(attack.name):
            raise Refusal("That is a stat's name.")
        if len(attack.roll) > MAX_ROLL:
            raise Refusal(f"Its dice can be at most {MAX_ROLL} characters long.")
        notation.check_macro_name(attack.name)
        notation.parse(_attack(attack, _Rolls(_d20_values(sheet, sheet.modifier))))
    except Refusal as refusal:
        raise Refusal(f"The attack {show(attack.name)} cannot be rolled. {refusal}") from None


def _d20_values(sheet: d20.Sheet, modifier: Callable[[str], int]) -> dict[str, Callable[[], str]]:
    def value(name: str) -> str:
        return _tagged(modifier(name), d20.as_stat(name) or name)

    return {key: partial(value, name) for key, name in sheet.rollable.items()}


def _xia_values(sheet: xia.Sheet) -> dict[str, str]:
    values: dict[str, str] = {
        trait: _tagged(sheet.traits.get(trait, 0), trait.title()) for trait in xia.TRAITS
    }
    for trigram in xia.TRIGRAMS:
        name = sheet.name_of(trigram)
        values[trigram] = values[name.lower()] = _tagged(sheet.trigrams.get(trigram, 0), name)
    return values


def _tagged(value: int, name: str) -> str:
    tag = re.sub(r"[\[\];［］；]", " ", name)
    return f"{value}[{tag}]"


def _attack(attack: d20.Attack, values: Mapping[str, str]) -> str:
    line = notation.parse(attack.roll, values).lines[0]
    if attack.to_hit is None:
        return str(replace(line, label=attack.name))
    damage = replace(line, label=f"{attack.name} damage")
    return f"1d20{attack.to_hit:+} # {attack.name} to hit; {damage}"
