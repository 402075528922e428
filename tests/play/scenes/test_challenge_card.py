"""What a challenge's card and history claim is true."""

import re
from functools import cache

import pytest

from tests.play.scenes.helpers import challenge, messages


def board(g):
    return [shown for shown in messages(g) if shown.message.embeds][-1]


def shown_chance(g):
    return re.search(r"(\S+) chance to succeed", board(g).text)[1]


def true_chance(each, successes, failures, first=None):
    @cache
    def onward(wins, losses, chance):
        if not wins or not losses:
            return float(not wins)
        won, lost = onward(wins - 1, losses, each), onward(wins, losses - 1, each)
        return chance * won + (1 - chance) * lost

    return f"{onward(successes, failures, each if first is None else first):.1%}"


async def roll(g, skill, face, who=None, **options):
    g.script(face)
    return await g.slash(who or g.ada, "challenge roll", skill=skill, **options)


@pytest.mark.parametrize("sheet", ["STR 10", None])
async def test_a_secondary_bonus_counts_for_one_check_only(game, sheet):
    g, by_hand = game, {} if sheet else {"modifier": 0}
    if sheet:
        await g.slash(g.ada, "character create", name="Ro", sheet=sheet)
    await challenge(g, primary="Climb, Swim, Jump, Ride")
    assert shown_chance(g) == true_chance(0.3, 4, 3)
    await roll(g, "Heal", 19, **by_hand)
    assert shown_chance(g) == true_chance(0.3, 4, 3, first=0.4)
    await roll(g, "Climb", 2, **by_hand)
    assert shown_chance(g) == true_chance(0.3, 4, 2)


async def test_the_chance_counts_a_hard_check_and_the_partys_conditions(game):
    g = game
    await g.slash(g.ada, "character create", name="Ro", sheet="Climb +6")
    await g.slash(g.ada, "character condition", condition="Winded", modifier=-2)
    card = await challenge(g, primary="Climb", repeats=False)
    assert shown_chance(g) == true_chance(0.5, 4, 3)
    await g.click(g.gm, card, "Hard check")
    assert shown_chance(g) == true_chance(0.5, 4, 3, first=0.25)


async def test_the_card_says_what_repeats_that_cannot_be_avoided_will_cost(game):
    g = game
    await g.slash(g.ada, "character create", name="Ro", sheet="Climb +4")
    card = await challenge(g, primary="Climb", successes=2, failures=1)
    assert shown_chance(g) == "25.0%"
    assert "repeat skills at DC 20, which makes it 12.5%" in card.text


async def test_only_the_ranks_are_named_for_a_stand_in_skill(game):
    g = game
    await g.slash(g.ada, "character create", name="Ro", sheet="DEX 12, Hide 4 ranks")
    await g.slash(g.ada, "character condition", condition="Cranky", modifier=-2)
    await challenge(g, primary="Stealth")
    await roll(g, "Stealth", 10)
    assert "− 2 Cranky" in board(g).text
    assert "Hide" in board(g).text
