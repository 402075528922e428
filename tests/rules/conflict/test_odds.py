"""The exact odds, against known figures and against the engine itself."""

import pickle
import random
from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.conflict.engine import SIDES, Conflict, Pick
from rules.conflict.exchange import random_choices
from rules.conflict.library import built_in, kinds
from rules.conflict.odds import Outlook, by_lead, matchup, outlook, solve
from rules.conflict.party import party_threshold
from rules.conflict.reader import read_deck
from rules.conflict.temper import TEMPERS
from rules.rolling import Part
from tests.rules.conflict.scripted import hunt, member, picked_by_the_best, play, seeded, start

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


PARTIES = {
    "hero": [member(0, 6, 1, 2), member(1, 0, 3, 7, wound=3), member(2, 2), member(3, 1, 4, 0)],
    "foe": [member(4, 5, 4, 3, wound=1), member(5, 0), member(6, 0)],
}


@pytest.mark.parametrize(
    "opening",
    [
        start(limit=3, temper="bold", hero_threshold=3, foe_threshold=4),
        hunt(limit=4, temper="master", hero_threshold=4, foe_threshold=6),
        hunt(limit=2, temper="sly", hero_role="fox", hero_team="weakest", foe_team="weakest"),
        hunt(limit=3, temper="wary", hero_role="fox", lead=2),
    ],
    ids=lambda opening: opening.temper,
)
def test_seeded_play_agrees_for_parties_roles_tempers_and_closing_thresholds(opening):
    solution, dice = solve(matchup(opening, *PARTIES.values())), seeded(13)
    wins, rounds = [], []
    for _ in range(600):
        conflict = opening
        while not conflict.ending:
            hero, foe = (
                conflict.random_maneuver("hero", dice),
                solution.foe_maneuver(conflict, dice),
            )
            conflict = picked_by_the_best(conflict, PARTIES, {"hero": hero, "foe": foe})
            conflict = conflict.play_round(PARTIES, dice)
        wins.append(conflict.winner == "hero")
        rounds.append(conflict.round)
    exact = solution.outlook(opening)
    assert 0.1 < exact.hero_wins < 0.9
    for sample, expected in ((wins, exact.hero_wins), (rounds, exact.mean_rounds)):
        assert abs(fmean(sample) - expected) < 3 * stdev(sample) / len(sample) ** 0.5


@pytest.mark.parametrize(("lead", "round_"), [(-1, 2), (4, 4)])
def test_a_partys_odds_are_the_average_over_every_real_next_round(lead, round_):
    conflict = hunt(limit=2, hero_role="fox", lead=lead, round=round_)
    parties = {"hero": PARTIES["hero"], "foe": PARTIES["foe"][:1]}
    solution = solve(matchup(conflict, *parties.values()))
    choices = [random_choices(conflict.legal(side)) for side in SIDES]
    chances, weights = [], []
    for hero, foe in product(*choices):
        picked = picked_by_the_best(conflict, parties, {"hero": hero, "foe": foe})
        for assist, gap in product(range(1, 21), range(-19, 20)):
            faces = iter([assist, max(gap, 0) + 1, max(-gap, 0) + 1])
            played = picked.play_round(parties, lambda sides, faces=faces: next(faces, 1))
            chances.append(solution.outlook(played).hero_wins)
            weights.append(20 - abs(gap))
    assert solution.outlook(conflict).hero_wins == pytest.approx(fmean(chances, weights), abs=1e-9)


_MODIFIERS = st.integers(-2, 9)
_MEMBERS = st.tuples(_MODIFIERS, _MODIFIERS, _MODIFIERS, st.integers(0, 4))
_SIDES = st.lists(st.tuples(_MEMBERS, st.integers(3, 8)), min_size=1, max_size=3)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.sampled_from(kinds()),
    st.sampled_from([None, *TEMPERS]),
    st.integers(1, 4),
    st.fixed_dictionaries({"hero": _SIDES, "foe": _SIDES}),
    st.sampled_from(SIDES),
    st.tuples(_MEMBERS, st.integers(1, 12)),
)
def test_an_ally_never_lowers_a_strongest_sides_chance(deck, temper, limit, sides, joins, ally):
    def chance(sides):
        sizes = (party_threshold("strongest", (n for _, n in sides[side])) for side in SIDES)
        parties = ([member(n, *each) for n, (each, _) in enumerate(sides[s])] for s in SIDES)
        wins = outlook(Conflict(deck, *sizes, limit=limit, temper=temper), *parties).hero_wins
        return wins if joins == "hero" else 1 - wins

    assert chance({**sides, joins: [*sides[joins], ally]}) >= chance(sides) - 1e-9


@pytest.mark.parametrize("deck", kinds(), ids=str)
def test_a_late_allys_threshold_is_taken_only_while_it_cannot_harm_their_side(deck):
    solutions = {size: solve(matchup(Conflict(deck, size), 1, 0)) for size in (5, 6)}
    assert Conflict(deck).takes_new_thresholds
    for round_ in range(1, 10):
        before, after = (Conflict(deck, size, round=round_) for size in solutions)
        if before.takes_new_thresholds:
            raised = solutions[6].by_lead(after)
            assert all(raised[n] >= chance for n, chance in solutions[5].by_lead(before).items())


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
