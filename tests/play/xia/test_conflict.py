import re

import pytest

from tests.play.game import LIN, MEI
from tests.play.scenes.helpers import history, refused, twice, whole
from tests.play.xia.table import (
    ALL,
    DEMON,
    attack,
    board,
    confirmed,
    fill,
    filled_in,
    pools,
    press,
    record,
    sent_back,
    start,
)


async def test_an_exchange_shows_every_source_and_moves_the_counters(g):
    opened = await start(g)
    assert "Lin's turn" in opened.title
    assert opened.pinged == {g.ada.id}
    await refused(g, press(g, g.bo, "Attack"))
    offered = (await press(g, g.ada, "Attack")).question("Channel (10 Yang Chi left)")["options"]
    assert offered[0]["label"] == "☴ Wind · +3 Motion · 1 chi"
    assert offered[0]["description"].startswith("Motion 3 → 6")

    declared = await attack(g, g.ada, "Demon", channel=ALL, narration="I come off the rafters")
    assert g.gm.id in declared.last.pinged
    assert "Motion 6 · Accuracy 7 · Power 5" in board(g).text
    assert await pools(g, "Lin") == [7, 10, 13]
    await refused(g, press(g, g.ada, "Defend"))
    g.script(2, 3, 1)
    await fill(g, g.gm, "Defend", channel=["earth"])
    told = record(g).text
    assert "Lin hits Demon for 4" in told
    assert "I come off the rafters" in told
    assert "Motion 3 = 3 Physical + 3 Wind − 3 Evasion" in told
    assert "Accuracy 2 = 3 Physical + 4 Heaven − 5 Interference (Physical and Mud)" in told
    assert "2 ~~3~~ 1 · 2 hits × 2 = 4 damage" in told
    assert await pools(g, "Demon") == [37, 40, 25]
    assert board(g).pinged == {g.bo.id}
    assert "2 hits × 2 = 4 damage" in await history(g)


async def test_mooks_are_not_asked_fall_one_by_one_and_the_pools_return(g):
    await start(g, foe="Mook x2", hero="Lin")
    await attack(g, g.ada, "Mook 1", 1, 1, 1, 9, 9, channel=ALL)
    assert "Lin defeats Mook 1" in record(g).title
    assert "Mook 2's turn" in board(g).title
    await attack(g, g.gm, "Lin", 1)
    assert "Lin's turn" in board(g).title  # though she has a secret that might be a defence
    assert await pools(g, "Lin") == [7, 10, 12]
    await attack(g, g.ada, "Mook 2", 1, 1, 1, 1, 1, channel=ALL)
    assert "Lin wins" in board(g).title
    assert "Ended with Resilience 12/13" in board(g).text
    assert await pools(g, "Lin") == [10, 10, 13]

    await refused(g, press(g, g.ada, "Keep wounds"))
    await press(g, g.gm, "Keep wounds")
    assert await pools(g, "Lin") == [10, 10, 12]
    assert "Resilience 12/13" in (await start(g)).text


async def test_undo_takes_back_dice_chi_and_even_the_ending(g):
    await start(g, foe="Mook")
    await attack(g, g.ada, "Mook", 1, 1, 1, 1, 1, channel=["wind"])
    await refused(g, g.slash(g.ada, "undo"))
    await g.slash(g.gm, "undo")
    assert "Mook · unhurt" in board(g).text
    await attack(g, g.ada, "Mook", 9, 9, 9, 9, 9, channel=ALL)
    await g.slash(g.gm, "conflict end")
    assert await pools(g, "Lin") == [10, 10, 13]
    await g.slash(g.gm, "undo")
    assert await pools(g, "Lin") == [7, 10, 13]
    await g.slash(g.gm, "undo")
    assert await pools(g, "Lin") == [10, 10, 13]
    assert "Lin's turn" in board(g).title


async def test_a_standing_defence_and_the_bot_let_one_press_play_a_round(g):
    await start(g, hero="Lin", autopilot=True)
    await fill(g, g.ada, "Standing defence", channel=["earth", "water"])
    g.script(1, 2, 1)
    await press(g, g.ada, "Pass")
    assert "Demon hits Lin for 2" in record(g).text
    assert await pools(g, "Lin") == [10, 8, 11]
    assert "Round 2" in board(g).text
    await fill(g, g.ada, "Standing defence", mode="ask")
    await press(g, g.ada, "Pass")
    assert "Demon attacks Lin" in board(g).title
    await fill(g, g.ada, "Defend", channel=["mist"], keep=["yes"])
    assert "standing defence" in board(g).text


async def test_npcs_who_are_quicker_act_at_the_start_and_a_horde_pauses(g):
    await start(g, hero="Sage", foe="Bandit x10", foe_modifier=4, autopilot=True)
    assert "Bandit 1 attacks Sage" in board(g).title
    await fill(g, g.bo, "Standing defence", channel=[])
    assert "Bandit 9 is next" in board(g).title
    await refused(g, press(g, g.eve, "Continue"))
    g.script(*[10] * 4)
    await press(g, g.bo, "Continue")
    assert "Sage's turn" in board(g).title


async def test_the_gm_chooses_which_npcs_the_bot_plays(g):
    await start(g, hero="Sage", foe="Demon, Mook")
    await refused(g, press(g, g.bo, "GM view"))
    panel = await press(g, g.gm, "GM view")
    assert panel.private
    assert "Demon · Resilience 29/29 · Yang 37 · Yin 41" in panel.text
    form = await g.click(g.gm, panel, "Leave to the bot")
    assert filled_in(form) == {}
    await g.submit(g.gm, form, seats=["2"])
    assert filled_in(await g.click(g.gm, panel, "Leave to the bot")) == {"seats": ["2"]}
    await press(g, g.bo, "Pass")
    await press(g, g.gm, "Pass")
    assert "Mook" in record(g).text
    assert "Sage's turn" in board(g).title
    await g.submit(g.gm, await g.click(g.gm, panel, "Set pools"), who="2", physical="-6")
    assert "Mook · badly wounded" in board(g).text


async def test_a_secret_is_paid_for_remembered_and_can_grant_another_attack(g):
    await start(g, foe="Mook x2")
    secret = {"secret": "Lightfoot Technique"}
    assert "to invent" in (await sent_back(g, attack(g, g.ada, "Mook 1", **secret))).text
    await attack(g, g.ada, "Mook 1", 1, 9, **secret, does="2 chi, +3 Power, another attack")
    assert "3 Physical + 3 Lightfoot Technique" in record(g).text
    assert "Lin attacks again" in board(g).title
    await attack(g, g.ada, "Mook 2", 9, 9)
    assert await pools(g, "Lin") == [8, 10, 13]

    await g.slash(g.gm, "conflict end")
    await g.restart()
    await start(g, foe="Mook")
    offered = (await press(g, g.ada, "Attack")).question("Kung fu secret")["options"]
    assert offered[1]["description"] == "2 Yang chi, +3 Power, another attack"
    await attack(g, g.ada, "Mook", 1, 1, **secret)
    assert "Lin defeats Mook" in record(g).title


async def test_a_skill_test_is_an_action_and_can_earn_chi_for_style(g):
    await start(g)
    await g.slash(g.gm, "counter change", name="Yang Chi", by="-5", character="Lin")
    g.script(4)
    test = {"trigram": "wind", "difficulty": "5", "knacks": ["secret:Lightfoot Technique"]}
    await fill(g, g.ada, "Skill test", **test)
    assert "Success" in record(g).title
    assert "4 vs target 4" in record(g).text
    assert "Sage's turn" in board(g).title
    await refused(g, press(g, g.ada, "+2 chi · Lin"))
    await twice(g, g.gm, board(g), "+2 chi · Lin")
    assert await pools(g, "Lin") == [7, 10, 13]


async def test_a_double_press_passes_one_turn(g):
    await start(g)
    await twice(g, g.gm, board(g), "Pass")
    assert "Sage's turn" in board(g).title


async def test_joining_and_leaving(g):
    await start(g, hero="Lin", foe="Mook, Demon")
    await refused(g, press(g, g.eve, "Join or leave"))
    await confirmed(g, g.bo, "Join or leave", "Join")
    await attack(g, g.ada, "Demon", channel=ALL)
    await g.slash(g.gm, "conflict remove", names="Demon")
    assert "Lin's turn" in board(g).title
    assert await pools(g, "Lin") == [10, 10, 13]
    await g.slash(g.gm, "conflict add", names="Mook")
    assert "Mook 2" in board(g).text
    await attack(g, g.ada, "Mook 2", 9, 9, 9, 9, 9, channel=["wind"])
    await confirmed(g, g.ada, "Join or leave", "Leave")
    await confirmed(g, g.bo, "Join or leave", "Leave")
    assert "Mook and Mook 2 win" in board(g).title
    assert await pools(g, "Lin") == [10, 10, 13]


async def test_what_changes_at_the_table_reaches_the_conflict(g):
    await start(g)
    await g.slash(g.ada, "character away")
    await g.slash(g.bo, "character condition", condition="Drunk", modifier=-1, lasts="1 round")
    assert "Sage's turn" in board(g).title
    await attack(g, g.bo, "Demon")
    assert "Accuracy 1 = 2 Physical − 1 Drunk − 3 Interference" in record(g).text
    await press(g, g.gm, "Pass")
    assert any("no longer Drunk" in each.text for each in g.messages())
    await g.slash(g.gm, "counter change", name="Physical Resilience", by="-99", character="Demon")
    await g.slash(g.bo, "board")
    assert "Press Finish" in board(g).text
    await press(g, g.bo, "Finish")
    assert "Lin and Sage win" in board(g).title


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"hero": "Lin, Mei"}, "Mei is a d20 character"),
        ({"hero": "Mei"}, "Mei is a d20 character"),
        ({"hero": "Mei", "foe": "Mook"}, "Mei is a d20 character"),
        ({"hero": "Mei", "kind": "duel"}, "Mei is a d20 character"),
        ({"kind": "chase"}, "physical, social or mental"),
        ({"foe": "Demno"}, "Did you mean Demon"),
        ({"foe": "Lin"}, "only once"),
        ({"foe_modifier": 3}, "no sheet"),
        ({"foe": "Mook x2", "foe_modifier": 3}, "other than a Mook"),
    ],
)
async def test_a_start_that_cannot_be_played_is_refused_with_the_reason(g, options, why):
    await g.slash(g.eve, "character create", name="Mei", sheet=MEI)
    assert why in await refused(g, start(g, **options))


async def test_a_d20_scene_is_refused_with_what_to_use_instead(g):
    started = g.slash(g.gm, "challenge start", goal="Cross the marsh", dc=15)
    assert "/ask xia" in await refused(g, started)


async def test_nothing_public_depends_on_an_npcs_pools(g):
    seen = []
    for name, sheet in ("Ogre", DEMON), ("Troll", DEMON.replace("37", "19").replace("29", "31")):
        await g.slash(g.gm, "character create", name=name, sheet=sheet, npc=True)
        before = len(g.messages())
        await start(g, hero="Lin", foe=name)
        await attack(g, g.ada, name, channel=ALL)
        g.script(1, 1, 1)
        await fill(g, g.gm, "Defend", channel=["water"])
        await attack(g, g.gm, "Lin", channel=["fire"], secret="Bone Cage", does="7 chi, +1 Power")
        form = (await press(g, g.ada, "Defend")).form["components"]
        g.script(1)
        await press(g, g.ada, "Spend nothing")
        await g.slash(g.gm, "conflict end")
        await g.slash(g.eve, "conflict recap")
        shown = [(each.text, each.labels, whole(each)[3]) for each in g.messages()[before:]]
        seen.append(re.sub(rf"{name}|\d{{15,}}", "", repr([shown, form])))
    assert seen[0] == seen[1]


async def test_the_recap_tells_who_said_what(g):
    await start(g, kind="social", hero="Sage")
    await press(g, g.bo, "Pass")
    await attack(g, g.gm, "Sage", 1, channel=["fire"], narration="You are nothing")
    await fill(g, g.bo, "Defend", narration="So is the Dao")
    assert "Power 3 = 4 (Social and Chaos) − 1 Absorption" in record(g).text
    panel = await press(g, g.gm, "GM view")
    await g.submit(g.gm, await g.click(g.gm, panel, "Set pools"), who="1", social="-1")
    recap = await g.slash(g.eve, "conflict recap")
    assert " · set Demon's pools" in recap.text
    assert "Demon · “You are nothing”" in recap.text
    assert "Sage · “So is the Dao”" in recap.files["conflict.txt"].decode()


async def test_a_sides_modifier_is_not_for_its_mooks(g):
    await start(g, hero="Lin", foe="Mook x2, Fox", foe_modifier=4)
    await g.slash(g.gm, "conflict add", names="mook, Wolf", modifier=6)
    initiatives = re.findall(
        r"(\w+)[ \d]* · .*initiative (\d)", (await press(g, g.gm, "GM view")).text
    )
    assert [(name.title(), int(n)) for name, n in initiatives] == [
        ("Wolf", 6),
        ("Fox", 4),
        *[("Mook", 1)] * 3,
    ]


async def test_a_refused_form_opens_again_as_it_was_left(g):
    await start(g, hero="Lin", foe="Mook x2")
    words = {"does": "9 chi", "narration": "Hah\n```\n**Target**\n````\nMook 1 `"}
    secret = "Lightfoot Technique"
    slip = await sent_back(g, attack(g, g.ada, "Mook 2", channel=ALL, secret=secret, **words))
    assert "12 Yang Chi, with 10 left" in slip.text
    await g.restart()
    again = await g.click(g.ada, slip, "Correct it")
    assert filled_in(again) == {"target": ["2"], "channel": ALL, "secret": [secret], **words}
    g.script(*[1] * 5)
    await g.submit(g.ada, again, does="1 chi")
    assert "Lin defeats Mook 2" in record(g).title
    assert "moved on" in await refused(g, g.click(g.ada, slip, "Correct it"))

    panel = await press(g, g.gm, "GM view")
    form = await g.click(g.gm, panel, "Set pools")
    slip = await sent_back(g, g.submit(g.gm, form, who="1", physical="lots"))
    assert filled_in(await g.click(g.gm, slip, "Correct it")) == {"who": ["1"], "physical": "lots"}


async def test_a_secret_once_used_in_defence_is_offered_against_any_attack(g):
    await start(g, hero="Lin", foe="Demon, Mook")
    await press(g, g.ada, "Pass")
    await attack(g, g.gm, "Lin", channel=["fire"])
    ward = {"secret": "Lightfoot Technique", "channel": ["water"]}
    slip = await sent_back(g, fill(g, g.ada, "Defend", **ward))
    await g.submit(g.ada, await g.click(g.ada, slip, "Correct it"), does="1 chi, one less die")
    assert "no dice" in record(g).text
    assert await pools(g, "Lin") == [10, 8, 13]
    await attack(g, g.gm, "Lin")
    assert "Mook attacks Lin" in board(g).title


async def test_the_largest_conflict_fits(g):
    long = "_*" * 22
    await start(g, hero="Lin", foe=f"A{long} x24", foe_modifier=20)
    await attack(g, g.gm, "Lin", narration="*_`" * 500)
    g.script(*[10] * 17)
    await fill(g, g.ada, "Defend", narration="[x]" * 500)
    assert "and 23 others win" in board(g).title
    await start(g, hero=f"B{long} x12", foe=f"A{long} x13", hero_modifier=2, foe_modifier=2)
    panel = await press(g, g.gm, "GM view")
    everyone = [str(seat) for seat in range(25)]
    await g.submit(g.gm, await g.click(g.gm, panel, "Leave to the bot"), seats=everyone)
    assert "is next" in board(g).title


async def test_the_odds_of_an_attack(game):
    defence = {"evasion": 1, "interference": 1, "absorption": 1, "resilience": 4}
    odds = await game.slash(game.ada, "odds attack", motion=3, accuracy=3, power=3, **defence)
    assert "4.0% to defeat" in odds.title
    assert "2 · 32.0% · at least: 36.0%" in odds.text


async def test_practice_offers_no_secret_and_a_refused_form_can_be_corrected(game):
    g = game
    await g.click(g.eve, await g.slash(g.eve, "help"), "Try a Xia fight")
    g.script(*[10] * 80)
    for _ in range(7):  # the last has 1 chi for three trigrams
        form = await g.click(g.eve, g.messages(g.eve)[-1], "Attack")
        assert "secret" not in filled_in(form)
        slip = await g.submit(g.eve, form, target="2", channel=ALL)
    again = await g.click(g.eve, slip, "Correct it")
    assert filled_in(again) == {"target": ["2"], "channel": ALL}
    await g.submit(g.eve, again, channel=["wind"])
    assert "Yang 0" in g.messages(g.eve)[-1].text


async def test_leaving_and_coming_back_gives_no_second_action(g):
    await g.slash(g.eve, "character create", name="Twin", sheet=LIN)
    await start(g, hero="Lin, Twin", foe="Mook")
    await press(g, g.ada, "Pass")
    await confirmed(g, g.ada, "Join or leave", "Leave")
    await confirmed(g, g.ada, "Join or leave", "Join")
    await press(g, g.eve, "Pass")
    assert "Mook's turn" in board(g).title


async def test_an_attacker_who_leaves_before_the_defence_has_their_chi_back(g):
    await start(g)
    full = await pools(g, "Lin")
    await attack(g, g.ada, "Demon", channel=ALL)
    assert await pools(g, "Lin") != full
    await confirmed(g, g.ada, "Join or leave", "Leave")
    assert await pools(g, "Lin") == full


async def test_a_secret_that_adds_to_no_number_is_named_on_the_record(g):
    await start(g, foe="Mook x2")
    secret = {"secret": "Lightfoot Technique", "does": "2 chi, another attack"}
    await attack(g, g.ada, "Mook 1", **secret)
    assert "Lin uses Lightfoot Technique and spends 2 Yang chi" in record(g).text


async def test_the_odds_of_a_conflict_point_to_those_of_an_attack(g):
    asked = g.slash(g.gm, "odds conflict", hero_modifier=3, foe_modifier=1, kind="Physical")
    assert "/odds attack" in (await asked).text


async def test_someone_away_who_joins_gets_their_turn(g):
    await g.slash(g.bo, "character away")
    await start(g, foe="Mook x2")
    await g.click(g.bo, await press(g, g.bo, "Join or leave"), "Join")
    await press(g, g.ada, "Pass")
    assert not (await press(g, g.bo, "Pass")).refused
    await g.slash(g.gm, "conflict add", names="Mook")
    assert "Mook 3" in board(g).text


async def test_a_demons_test_uses_its_own_word_for_the_trigram(g):
    rolled = await g.slash(g.gm, "xia", character="Demon", trait="social", trigram="smoke")
    assert "Social + Smoke" in rolled.text


async def test_an_npcs_secret_is_summed_with_the_rest_and_one_word_names_them(g):
    await g.slash(g.gm, "character copy", name="Demon", new_name="Fox Spirit")
    await start(g, hero="Sage", foe="spirit")
    await press(g, g.bo, "Pass")
    await attack(g, g.gm, "Sage", secret="Bone Cage", does="2 chi, +1 Power")
    await fill(g, g.bo, "Defend")
    assert "Power 2 = 4 (Physical and Bone Cage) − 2" in record(g).text
