"""The exact odds, against known figures and against the engine itself."""

import pickle
import random
from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean, stdev

import pytest

from rules.conflict.engine import SIDES, Conflict, Pick
from rules.conflict.library import built_in
from rules.conflict.odds import Outlook, by_lead, matchup, outlook, solve
from rules.conflict.reader import read_deck
from rules.rolling import Part
from tests.rules.conflict.scripted import play

SKILLS = dict.fromkeys(SIDES, "Will")

ODD_DECK = """
kind = "odd"
divisor = 7
twist_cost = 6
maneuvers = [
    { name = "Rush", type = "Force", swing = 2, check = 3, next_check = -4 },
    { name = "Stall", type = "Guard", swing = -1, negates_penalties = true, twist = true },
    { name = "End", type = "Guile", finisher = true, check = -2, swing = 1, negates_chart = true },
]
"""


def start(**state):
    return Conflict(built_in()["standard"], **state)


@pytest.mark.parametrize(
    ("difference", "hero", "foe", "wins", "rounds"),
    [(0, 5, 5, 0.5, 6.380913), (3, 5, 5, 0.799558, 5.701333), (-2, 7, 4, 0.345776, 6.672211)],
)
def test_known_figures(difference, hero, foe, wins, rounds):
    found = outlook(start(hero_threshold=hero, foe_threshold=foe), 4 + difference, 4)
    assert (round(found.hero_wins, 6), round(found.mean_rounds, 6)) == (wins, rounds)


def test_with_no_effects_and_no_chart_an_even_conflict_averages_31_rounds():
    deck = built_in()["standard"]
    plain = [type(m)(m.name, m.type, finisher=m.finisher) for m in deck.maneuvers]
    found = outlook(Conflict(replace(deck, maneuvers=tuple(plain), beats=())), 0, 0)
    assert round(found.mean_rounds) == 31


def test_a_seeded_simulation_through_the_engine_agrees():
    rng = random.Random(2011)

    def dice(sides):
        return rng.randint(1, sides)

    opening = start(hero_threshold=7, foe_threshold=4)
    parts = {"hero": (Part(3),), "foe": (Part(5),)}
    wins, rounds = [], []
    for _ in range(1500):
        conflict = opening
        while not conflict.ending:
            for side in SIDES:
                conflict = conflict.pick(side, Pick(conflict.random_maneuver(side, dice).name, 0))
            conflict = conflict.resolve(parts, SKILLS, dice)
        wins.append(conflict.winner == "hero")
        rounds.append(conflict.round)
    exact = outlook(opening, 3, 5)
    for sample, expected in ((wins, exact.hero_wins), (rounds, exact.mean_rounds)):
        assert abs(fmean(sample) - expected) < 3 * stdev(sample) / len(sample) ** 0.5


@pytest.mark.parametrize("lead", [-5, -3, 0, 4])
@pytest.mark.parametrize("carried", [{}, {"hero": (Part(-6, "twist", True), Part(1))}])
def test_the_odds_are_the_average_over_every_real_next_round(lead, carried):
    conflict = Conflict(read_deck(ODD_DECK), 3, 2, lead, carried=carried)
    parts = {"hero": (Part(4), Part(-3, "Wounded", True)), "foe": (Part(2),)}
    solution = solve(matchup(conflict, *parts.values()))
    now = solution.outlook(conflict)
    choices = [
        conflict.deck.finishers if conflict.may_finish(side) else conflict.deck.ordinary
        for side in SIDES
    ]
    after = []
    for hero, foe in product(*choices):
        picked = conflict.pick("hero", Pick(hero.name, 0)).pick("foe", Pick(foe.name, 1))
        for gap in range(-19, 20):
            faces = iter([max(gap, 0) + 1, max(-gap, 0) + 1])
            played = picked.resolve(parts, SKILLS, lambda sides, faces=faces: next(faces, 1))
            after += [solution.outlook(played)] * (20 - abs(gap))
    assert now.hero_wins == pytest.approx(fmean(each.hero_wins for each in after), abs=1e-9)
    assert now.mean_rounds == pytest.approx(1 + fmean(each.mean_rounds for each in after), abs=1e-8)


@pytest.mark.parametrize(("difference", "hero", "foe"), [(0, 12, 12), (6, 1, 12), (-30, 1, 1)])
def test_swapping_the_sides_swaps_the_odds(difference, hero, foe):
    one = by_lead(start(hero_threshold=hero, foe_threshold=foe), difference, 0)
    swapped = by_lead(start(hero_threshold=foe, foe_threshold=hero), 0, difference)
    assert one == pytest.approx({-lead: 1 - chance for lead, chance in swapped.items()}, abs=1e-9)


def test_the_chart_covers_the_track_and_passes_through_the_present():
    conflict = start(lead=-2, carried={"foe": (Part(-4, "twist", True),)})
    chances = by_lead(conflict, 1, 0)
    assert list(chances) == list(range(-8, 9))
    assert all(lower > higher for lower, higher in pairwise(chances.values()))
    assert chances[-2] == outlook(conflict, 1, 0).hero_wins > by_lead(start(), 1, 0)[-2]


def test_a_hopeless_conflict_is_still_solved():
    found = outlook(start(), -(10**6), 0)
    assert (found.hero_wins, found.mean_rounds) == (0, pytest.approx(2))


def test_a_decided_conflict_is_certain():
    assert outlook(start().concede("foe"), 0, 9) == Outlook(1.0, 0.0)
    assert outlook(start().concede("hero"), 0, 9) == Outlook(0.0, 0.0)


def test_picks_do_not_show_in_the_odds():
    assert outlook(start().pick("hero", Pick("All Out", 0)), 0, 0) == outlook(start(), 0, 0)


def test_one_solve_serves_every_later_round_and_can_cross_to_another_process():
    conflict = start(hero_threshold=2, foe_threshold=3, temper="master")
    key = matchup(conflict, 2, 0)
    solution = pickle.loads(pickle.dumps(solve(pickle.loads(pickle.dumps(key)))))
    later = play(conflict, "Set Up", "Upheaval", 9, 9, 1)
    assert later.carried
    assert {key: solution}[matchup(later, 2, 0)].outlook(later) == outlook(later, 2, 0)


def test_the_odds_know_that_recover_negates_a_wound():
    wounded = (Part(5), Part(-4, "Wounded", True))
    assert round(outlook(start(), wounded, 5).hero_wins, 3) == 0.157
    assert round(outlook(start(), 1, 5).hero_wins, 3) == 0.135
