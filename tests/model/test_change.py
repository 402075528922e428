"""Taking back a change, whatever has happened to the table since."""

from dataclasses import replace

import pytest

from bot.model.change import Change
from bot.model.characters.character import Character
from bot.model.characters.conditions import Condition
from bot.model.table import Table
from rules.counters import Counter
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet

ORLO = Character.new(7, "Orlo", None, read_sheet("STR 14").sheet).with_counter(
    Counter("HP", 20, 20)
)
TABLE = Table(1, 1).put(ORLO)


def hurt(table, by):
    held = table.roster.by_id[7]
    return table.put(held.with_counter(held.counter("HP").changed(-by)))


@pytest.mark.parametrize(
    "after",
    [
        hurt(TABLE, 4),
        TABLE.without([7]),
        TABLE.put(replace(ORLO, id=8, name="Kit")),
        TABLE.put(ORLO.with_condition(Condition("Ill", -2))),
        TABLE.set(action_points=5, chosen={3: 7}, counters=(Counter("Alarm", 1, 4),)),
    ],
)
def test_a_change_is_taken_back_and_made_again(after):
    change = Change.between(TABLE, after)
    assert change.reverted(after) == TABLE
    assert change.inverse().reverted(TABLE) == after


def test_later_changes_are_kept():
    first = hurt(TABLE, 4).set(chosen={3: 7})
    later = hurt(first, 3).set(chosen={3: 7, 4: 7})
    later = later.put(later.roster.by_id[7].with_condition(Condition("Ill", -2)))
    back = Change.between(TABLE, first).reverted(later)
    held = back.roster.by_id[7]
    assert (held.counter("HP").value, len(held.conditions), back.settings.chosen) == (17, 1, {4: 7})


def test_a_later_change_of_the_same_thing_is_not_overwritten():
    renamed = TABLE.put(replace(ORLO, name="Captain"))
    with pytest.raises(Refusal, match="later change"):
        Change.between(TABLE, renamed).reverted(TABLE.put(replace(ORLO, name="Admiral")))
