"""A sheet's values and attacks, under the names by which dice notation can call them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from lark import Token

from rules import names
from rules.d20 import sheet as d20
from rules.dice import limits, modifiers, notation
from rules.dice.expression import Line, Number, Request, pools
from rules.dice.scanner import TypedRoll, is_notation, scan
from rules.refusal import Refusal
from rules.rolling import Part, add_up
from rules.sheets.text import show
from rules.xia import sheet as xia

MAX_ROLL = 80
_ROOM_FOR_CONDITIONS = 150
_DAMAGE = "damage", "dmg"
_EITHER = "This could add to the damage or to the roll to hit"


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

    def attack(made: d20.Attack) -> str:
        if modifier and made.to_hit is not None:
            change = modifier(made.name) - sheet.modifier(made.name)
            made = replace(made, to_hit=made.to_hit + change)
        return _attack(made, _Rolls(values))

    attacks = {names.fold(a.name): partial(attack, a) for a in sheet.attacks}
    harm = {
        names.fold(a.name + word): partial(_damage, a, _Rolls(values))
        for a in sheet.attacks
        for word in _DAMAGE
    }
    return _Rolls({**harm, **values, **attacks})


def damage_rolls(sheet: d20.Sheet) -> Mapping[str, str]:
    """As `sheet_rolls`, but an attack's name stands for its damage alone."""
    harm = tuple(replace(attack, to_hit=None) for attack in sheet.attacks)
    return sheet_rolls(replace(sheet, attacks=harm))


def read_with_sheet(
    typed: str,
    saved: Mapping[str, str],
    on_sheet: Mapping[str, str],
    conditions: Sequence[Part] = (),
    *,
    secret: bool = False,
) -> Request:
    """`conditions` are those on every roll. A `secret` sheet's numbers are shown only as sums."""
    known = {**on_sheet, **saved}
    whole = notation.parse(typed, known)
    lines: list[Line] = []
    for source in TypedRoll.of(typed).lines():
        first, *rest = notation.parse(source.typed, known).lines
        scanned = scan(source, known)
        drawn = [each for each in scanned.tokens if each.type == "SAVED" and each not in saved]
        if rest and drawn and scanned.label.lower() in _DAMAGE:  # as in Dagger+1d6 damage
            harm = {each: on_sheet.get(f"{each}damage", on_sheet[each]) for each in map(str, drawn)}
            first, *rest = notation.parse(source.typed, known | harm).lines
        if rest:
            _require_no_damage(source, drawn[1:], on_sheet)
            if drawn and "hit" not in scanned.label.lower():
                _require_no_damage_dice(source, first, drawn[0], on_sheet)
        if drawn:
            first = _affected(first, conditions)
            if secret:
                first, *rest = (replace(x, node=modifiers.summed(x.node)) for x in (first, *rest))
        lines += [first, *rest]
    request = Request(tuple(lines)) if lines else whole
    limits.check(request)
    return request


def _require_no_damage(
    source: TypedRoll, added: Sequence[Token], on_sheet: Mapping[str, str]
) -> None:
    """What is added to an attack goes on the roll to hit, which a second attack seldom means."""
    for token in added:
        if any(pools(notation.parse(on_sheet[token]).lines[0].node)):
            advice = "For damage, add it last, as in “Sword; 1d6”. To hit, write out its dice."
            raise source.refusal(token.start_pos or 0, _EITHER, advice)


def _require_no_damage_dice(
    source: TypedRoll, to_hit: Line, attack: Token, on_sheet: Mapping[str, str]
) -> None:
    """A d4 is the usual help to hit. Any other die is more often a sneak attack or a smite."""
    extra = any(pool.sides not in (4, 20) for pool in pools(to_hit.node))
    if extra and len(notation.parse(on_sheet[attack]).lines) > 1:
        advice = "For damage, add it last, as in “Sword; 1d6”. Otherwise end with “to hit”."
        raise source.refusal(attack.end_pos or 0, _EITHER, advice)


def _affected(line: Line, conditions: Sequence[Part]) -> Line:
    """Conditions bear on a d20 that is rolled as in a check, and so not on damage."""
    if not any(pool.sides == 20 and pool.kept == 1 and not pool.hits for pool in pools(line.node)):
        return line
    if sum(len(part.label) for part in conditions) > _ROOM_FOR_CONDITIONS:
        conditions = [Part(add_up(conditions), "conditions")]
    numbers = [Number(part.value, _tag(part.label)) for part in conditions]
    return replace(line, node=modifiers.plus(line.node, numbers))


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
    return f"{value}[{_tag(name)}]"


def _tag(name: str) -> str:
    return TypedRoll.of(re.sub(r"[\[\];［］；]", " ", name)).typed


def _attack(attack: d20.Attack, values: Mapping[str, str]) -> str:
    if attack.to_hit is None:
        return _damage(attack, values, attack.name)
    return f"1d20{attack.to_hit:+} # {attack.name} to hit; {_damage(attack, values)}"


def _damage(attack: d20.Attack, values: Mapping[str, str], label: str = "") -> str:
    line = notation.parse(attack.roll, values).lines[0]
    return str(replace(line, label=label or f"{attack.name} damage"))
