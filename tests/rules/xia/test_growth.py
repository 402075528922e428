from dataclasses import replace

import pytest

from rules.refusal import Refusal
from rules.xia.creation import TRAIT_ORDERS, create
from rules.xia.experience import learn, raise_trigram
from rules.xia.sheet import POOL_NAMES, TRIGRAMS
from tests.rules.xia.published import CLOUD_SWORD, MOOK

PAIRS = [("heaven", "wind"), ("earth", "mist"), ("water", "mountain")]


def test_cloud_sword_can_be_made_and_every_choice_is_a_starting_character():
    assert create(("mental", "physical", "social"), PAIRS) == CLOUD_SWORD
    assert [create(order, PAIRS).differences for order in TRAIT_ORDERS] == [[]] * 6


@pytest.mark.parametrize(
    ("last", "why"), [(("water",), "exactly 2"), (("water", "wind"), "both 4 and 1")]
)
def test_each_trigram_gets_one_value(last, why):
    with pytest.raises(Refusal, match=why):
        create(TRAIT_ORDERS[0], [*PAIRS[:2], last])


def test_a_trigram_costs_its_present_value():
    raised, cost, _ = raise_trigram(CLOUD_SWORD, "heaven", 4)
    assert (raised.trigrams["heaven"], cost, raised.pool("yang")) == (5, 4, 13)
    with pytest.raises(Refusal, match="5 XP"):
        raise_trigram(raised, "heaven", 4)
    assert raise_trigram(MOOK, "fire", 1).cost == 1


@pytest.mark.parametrize("trigram", TRIGRAMS)
def test_a_stated_pool_grows_like_any_other(trigram):
    stated = replace(CLOUD_SWORD, stated={pool: CLOUD_SWORD.pool(pool) for pool in POOL_NAMES})
    grown = [raise_trigram(sheet, trigram, 9).sheet.pools for sheet in (stated, CLOUD_SWORD)]
    assert grown[0] == grown[1] != CLOUD_SWORD.pools


@pytest.mark.parametrize("knack", ["secret", "specialty"])
def test_a_secret_or_specialty_costs_one_and_is_bought_once(knack):
    learnt, cost, _ = learn(MOOK, knack, " Iron  Shirt", 1)
    assert (learnt.knacks(knack), cost) == (("Iron Shirt",), 1)
    with pytest.raises(Refusal, match="already"):
        learn(learnt, knack, "iron shirt", 1)
    with pytest.raises(Refusal, match="1 XP"):
        learn(MOOK, knack, "Go", 0)
