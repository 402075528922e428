import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.refusal import Refusal
from rules.turns import TurnOrder

RANKS = {0: (12, 1), 1: (19, 0), 2: (12, 3), 3: (4, 0)}


def turns(order, count, out=()):
    seen = []
    for _ in range(count):
        seen.append((order.round, order.current))
        order = order.next(out)
    return seen


def test_the_highest_goes_first_and_the_rest_of_a_rank_breaks_ties():
    assert turns(TurnOrder.of(RANKS), 5) == [(1, 1), (1, 2), (1, 0), (1, 3), (2, 1)]
    assert TurnOrder.of({7: (5,), 3: (5,), 9: (5,)}).members == [7, 3, 9]


def test_those_who_are_out_are_passed_over():
    assert turns(TurnOrder.of(RANKS, {1, 3}), 3, {1, 3}) == [(1, 2), (1, 0), (2, 2)]
    assert turns(TurnOrder.of(RANKS, {1, 2, 3}), 2, {1, 2, 3}) == [(1, 0), (2, 0)]
    order = TurnOrder.of(RANKS)
    assert order.pass_over({2}) == order
    assert order.pass_over({1, 2}).current == 0


def test_with_everybody_out_the_order_still_moves_when_asked():
    order = TurnOrder.of(RANKS, RANKS)
    assert order.pass_over(RANKS) == order
    assert turns(order, 2, RANKS) == [(1, 1), (1, 2)]


def test_a_delay_moves_a_member_for_good():
    order = TurnOrder.of(RANKS)
    assert order.delay().members == [2, 1, 0, 3]
    assert order.delay(out={2}).members == [2, 0, 1, 3]
    waited = order.delay(3)
    assert turns(waited, 5) == [(1, 2), (1, 0), (1, 3), (1, 1), (2, 2)]
    assert waited.rank_of(1) == (4, 0)
    with pytest.raises(Refusal, match="yet to act"):
        order.next().delay(1)
    with pytest.raises(Refusal, match="Nobody is left"):
        order.delay(out={0, 2, 3})


def test_joining_does_not_change_whose_turn_it_is():
    order = TurnOrder.of(RANKS).next().add(4, (30,)).add(5, (12, 3))
    assert turns(order, 5) == [(1, 2), (1, 5), (1, 0), (1, 3), (2, 4)]
    with pytest.raises(Refusal, match="already"):
        order.add(4, (1,))


def test_leaving_on_ones_turn_passes_it_on():
    order = TurnOrder.of(RANKS)
    assert order.remove(1, {2}).current == 0
    assert order.next().remove(1).current == 2
    assert turns(order.next().next().next().remove(3), 1) == [(2, 1)]
    empty = TurnOrder.of({0: (1,)}).remove(0)
    assert (empty.current, empty.next().current, empty.add(6, (2,)).current) == (None, None, 6)
    with pytest.raises(Refusal, match="not in"):
        empty.remove(0)


@pytest.mark.parametrize("seed", range(50))
def test_whatever_happens_a_member_who_stays_acts_once_a_round(seed):
    rng = random.Random(seed)
    order = TurnOrder.of({who: (rng.randint(1, 6),) for who in range(4)})
    acted = Counter()
    for newcomer in range(4, 120):
        before, move = order, rng.choice(["next", "next", "next", "delay", "add", "remove"])
        out = {who for who in order.members if who and rng.random() < 0.2}
        with suppress(Refusal):
            if move == "next":
                acted[order.round, order.current] += 1
                order = order.next(out)
            elif move == "delay":
                order = order.delay(rng.choice(order.members), out)
            elif move == "add":
                order = order.add(newcomer, (rng.randint(1, 6),))
            else:
                order = order.remove(rng.choice(order.members) or -1, out)
        ranks = [slot.rank for slot in order.slots]
        assert ranks == sorted(ranks, reverse=True)
        if order.current != before.current:
            assert order.turn > before.turn
            assert order.current not in out
    assert set(acted.values()) == {1}
    assert all(acted[round_, 0] for round_ in range(1, order.round))
