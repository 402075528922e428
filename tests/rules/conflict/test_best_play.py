"""The solver, the targets that the built-in decks must meet, and the tempers."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from rules.conflict import odds
from rules.conflict.engine import Conflict, Pick
from rules.conflict.library import kinds
from rules.conflict.reader import read_deck, standard
from rules.conflict.solver.equilibrium import chances, equilibrium
from rules.conflict.solver.game import Game
from rules.conflict.study import study
from rules.conflict.temper import TEMPERS, favoured_type, hint
from tests.rules.conflict.scripted import HUNT, hunt, seeded, start

each_deck_and_role = pytest.mark.parametrize(
    "conflict",
    [Conflict(deck, hero_role=role) for deck in kinds() for role in deck.roles or ("",)],
    ids=lambda conflict: f"{conflict.deck} {conflict.hero_role}".strip(),
)


@pytest.mark.parametrize("levels", [2, 3, 1000])  # the fewer, the more ties
def test_no_pick_does_better_against_an_equilibrium(levels):
    rng = np.random.default_rng(levels)
    payoffs = rng.integers(0, levels, (2000, 9, 7)) / levels
    rows, columns = rng.random((2000, 9)) < 0.8, rng.random((2000, 7)) < 0.8
    rows[:, 4] = columns[:, 2] = True
    x, y = equilibrium(payoffs, rows, columns)
    assert not x[~rows].any()
    assert not y[~columns].any()
    best_row = np.einsum("sij,sj->si", payoffs, y).max(1, where=rows, initial=-1)
    best_column = np.einsum("sij,si->sj", payoffs, x).min(1, where=columns, initial=2)
    assert best_row == pytest.approx(best_column, abs=1e-7)


@pytest.mark.parametrize("deck", kinds()[1:], ids=str)
def test_each_built_in_deck_meets_the_targets(deck):
    found = study(deck)
    for role, by_gap in found.shares.items():
        ordinary = [each.name for each in deck.menu(role) if not each.finisher]
        assert 6 <= len(ordinary) <= 8
        assert min(found.mean_shares[role][name] for name in ordinary) >= 0.05
        assert max(shares[name] for shares in by_gap for name in ordinary) <= 0.4
    assert 0.45 <= found.first_role_wins <= 0.55
    assert found.nine_in_ten <= 10
    assert found.unused == ()


def test_the_study_agrees_with_figures_found_by_regret_matching():
    found = study(read_deck(HUNT))
    assert found.first_role_wins == pytest.approx(0.447, abs=0.002)
    assert (found.mean_rounds, found.nine_in_ten) == (pytest.approx(6.34, abs=0.05), 11)
    shares = {
        "hound": {"Gain": 0.32, "Bay": 0.4, "Rest": 0.25, "Gloat": 0.0, "Turn": 0.02},
        "fox": {"Bolt": 0.24, "Lure": 0.28, "Rest": 0.27, "Gloat": 0.05, "Turn": 0.15},
    }
    for role, expected in shares.items():
        assert {name: found.mean_shares[role][name] for name in expected} == pytest.approx(
            expected, abs=0.02
        )


def test_a_maneuver_that_is_never_worth_playing_is_named_and_a_twin_is_not():
    deck = standard()
    twin = replace(deck.maneuver("Feint"), name="Twin")
    dud = replace(twin, name="Dud", check=-3)
    assert study(replace(deck, maneuvers=(*deck.maneuvers, twin, dud))).unused == ("Dud",)


@each_deck_and_role
def test_taking_a_tempers_hint_wins_an_even_conflict_65_to_80_percent_of_the_time(conflict):
    game = Game(odds.matchup(conflict, 0, 0))
    for temper in "bold", "wary", "sly":
        favoured = favoured_type(conflict.deck, temper)
        assert favoured in hint(conflict.deck, temper)
        answers = [(each.type, favoured) in conflict.deck.beats for each in conflict.menu("hero")]
        foes = odds.solve(odds.matchup(replace(conflict, temper=temper), 0, 0)).foe_weights
        by_round = [
            (chances(game.leaning("hero", track) * answers), chances(foe.astype(float)))
            for track, foe in zip(game.tracks, foes, strict=True)
        ]
        assert 0.65 <= game.evaluate(by_round)[0][0, game.start] <= 0.8


def test_the_tempers_favour_the_first_third_and_second_types():
    assert [favoured_type(standard(), each) for each in TEMPERS] == [
        "Force",
        "Guard",
        "Guile",
        None,
    ]


@each_deck_and_role
def test_the_best_answer_to_a_master_wins_an_even_conflict_at_most_52_percent(conflict):
    """This bounds every way of playing, adaptive or not, since the master has no memory."""
    matchup = odds.matchup(replace(conflict, temper="master"), 0, 0)
    game, master = Game(matchup), chances(odds.solve(matchup).foe_weights.astype(float))
    wins = np.ones(game.size)  # from above, so that stopping early can only overstate
    rounds = list(zip(game.tracks, master, strict=True))
    for track, foe in [rounds[-1]] * 100 + rounds[::-1]:
        by_pick = np.einsum("sij,sj->si", game.payoffs(wins, win=1), foe)
        wins = by_pick.max(1, where=game.open_picks(track)[0], initial=0)
    assert 0.48 <= wins[game.start] <= 0.52


@pytest.mark.parametrize("temper", [None, *TEMPERS])
def test_the_bots_pick_is_legal_and_does_not_depend_on_the_heros(temper):
    solution = odds.solve(odds.matchup(hunt(temper=temper), 0, 0))
    for seed, (lead, round_) in enumerate(product(range(-8, 9), (1, 4, 30))):
        conflict = hunt(temper=temper, lead=lead, round=round_)
        alone = solution.foe_maneuver(conflict, seeded(seed))
        assert alone in conflict.legal("foe")
        for each in conflict.legal("hero"):
            picked = conflict.pick("hero", Pick(each.name, 0))
            assert solution.foe_maneuver(picked, seeded(seed)) == alone
        if temper == "master":
            assert solution.best_maneuver(conflict, "hero", seeded(seed)) in conflict.legal("hero")


@pytest.mark.parametrize("gap", [15, 60, 2000])
def test_a_master_who_cannot_lose_still_gets_on_with_it(gap):
    found = odds.outlook(start(temper="master"), 0, gap)
    assert found.hero_wins < 0.001
    assert found.mean_rounds < 4
