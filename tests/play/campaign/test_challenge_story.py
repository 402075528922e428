import re

import pytest

from tests.play.campaign.helpers import board, public_text, sheet
from tests.play.scenes.helpers import challenge, history, refused, twice

STORY = {"clues": "A wet boot, size nine | The tide tables", "costs": "A dog barks | The watch"}


async def roll(g, who, skill, face, **options):
    g.script(face)
    return await g.slash(who, "challenge roll", skill=skill, **options)


async def all_that_ada_can_learn(g):
    exported = b"".join((await g.slash(g.ada, "privacy export")).files.values())
    return public_text(g) + await history(g) + exported.decode()


async def test_clues_and_costs_are_secret_until_they_are_earned(party):
    g = party
    assert (await challenge(g, successes=3, **STORY)).private
    await roll(g, g.ada, "Stealth", 10)
    known = await all_that_ada_can_learn(g)
    assert "A wet boot, size nine" in public_text(g)
    assert not re.search("tide|dog|The watch", known)
    await g.restart()
    await roll(g, g.bo, "Stealth", 2)
    assert "A dog barks" in public_text(g)
    await g.slash(g.gm, "undo")
    await roll(g, g.bo, "Stealth", 19)
    assert "The tide tables" in public_text(g)
    await g.slash(g.gm, "challenge end")
    assert "The watch" not in await all_that_ada_can_learn(g)


async def test_an_activated_threat_earns_a_second_clue(party):
    g = party
    await challenge(g, **STORY)
    await roll(g, g.ada, "Stealth", 20)
    await g.click(g.ada, board(g), "Activate threat")
    told = g.messages()[-1]
    assert ("The tide tables" in told.text, told.controls) == (True, [])


async def test_the_last_card_tells_the_whole_of_it(party):
    g = party
    await challenge(g, successes=2, primary="Stealth, Athletics", **STORY)
    g.script(10)
    form = await g.click(g.ada, board(g), "Narrate")
    await g.submit(
        g.ada, form, skill="Stealth", narration="I *slip* in.\n\nNobody stirs. @everyone"
    )
    assert "> I *slip* in." in public_text(g)
    await roll(g, g.bo, "Perception", 19)
    await roll(g, g.bo, "Stealth", 2, narration="I trip")
    await roll(g, g.bo, "Athletics", 19)
    last = g.messages()[-1]
    assert "Success" in last.title
    told = r"Mei · Stealth.*I \*slip.*Tam · Perception.*❌ Tam.*I trip.*Athletics.*boot.*tide.*dog"
    assert re.search(told, last.text, re.DOTALL)
    assert "The watch" not in last.text
    assert "I trip" in await history(g)


async def test_narration_goes_with_its_writer(party):
    g = party
    await challenge(g)
    await roll(g, g.bo, "Stealth", 2, narration="My secret shame")
    await g.click(g.bo, await g.slash(g.bo, "privacy delete"), "Delete")
    assert "shame" not in str(await g.stored())


async def test_a_story_longer_than_the_challenge_is_offered_back(party):
    why = await refused(party, challenge(party, successes=1, **STORY))
    assert "2 clues for 1" in why
    assert STORY["clues"] in why


async def test_taking_turns(party):
    g = party
    card = await challenge(g, complexity=5, take_turns=True)
    assert card.pinged == {g.ada.id, g.bo.id}
    await roll(g, g.bo, "Stealth", 19)
    assert "waits for Mei" in await refused(g, roll(g, g.bo, "Heal", 19))
    await refused(g, g.click(g.bo, board(g), "Pass"))
    await twice(g, g.ada, board(g), "Pass")
    assert "Round 2 waits for Mei, Tam" in board(g).text
    await roll(g, g.gm, "Sailing", 19, character="Orlo")
    await roll(g, g.ada, "Stealth", 19)
    await g.click(g.gm, await g.click(g.gm, board(g), "Pass"), "Pass")
    await roll(g, g.ada, "Heal", 19)
    await g.slash(g.bo, "character away")
    assert not (await roll(g, g.ada, "Climb", 19)).refused


async def test_named_members_alone_are_waited_for(party):
    await challenge(party, take_turns=True, members="Mei")
    for skill in "Stealth", "Heal":
        assert not (await roll(party, party.ada, skill, 19)).refused


async def test_conditions_for_the_scene_end_with_it(party):
    g = party
    await challenge(g, successes=1)
    await g.slash(g.ada, "character condition", condition="Soaked", modifier=-1, lasts="scene")
    await roll(g, g.ada, "Stealth", 19)
    assert "Mei is no longer Soaked" in public_text(g)
    assert "Soaked" not in await sheet(g, "Mei")


async def test_the_longest_story_fits(party):
    g, long = party, "|".join(["*" * 49] * 30)
    await challenge(g, goal="*" * 200, successes=30, failures=0, clues=long, costs=long)
    for face in [20, 1] * 30:
        if (await roll(g, g.ada, "Stealth", face, narration="_*" * 750)).refused:
            break
    assert "30 successes" in board(g).title
    assert "What came of it" in board(g).text
    assert not board(g).text.endswith("…")
    await challenge(g, clues="*" * 1500, costs="*" * 1500, successes=1)
    for face in 1, 20:
        assert not (await roll(g, g.ada, "Stealth", face, narration="_*" * 750)).refused


@pytest.mark.parametrize(("face", "ending"), [(19, "succeeded"), (2, "failed")])
async def test_the_history_has_the_ending(party, face, ending):
    await challenge(party, successes=1, failures=1)
    await roll(party, party.ada, "Stealth", face)
    assert re.search(f"Cross the marsh.*{ending}", await history(party))


async def test_the_history_has_a_challenge_that_was_stopped(party):
    await challenge(party)
    await party.slash(party.gm, "challenge end")
    assert re.search("Cross the marsh.*stopped", await history(party))


async def test_a_stand_in_chooses_who_rolls_until_only_one_is_left_to(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="DEX 12")
    await challenge(g, take_turns=True, primary="Stealth")
    await g.slash(g.bo, "character lend", user=g.ada)
    form = await g.select(g.ada, board(g), "Stealth")
    offered = {each["label"]: each["value"] for each in form.question("Who")["options"]}
    await g.submit(g.ada, form, who=offered["Tam"])
    form = await g.click(g.ada, board(g), "Narrate")
    await g.submit(g.ada, form, skill="Stealth", narration="Quietly")
    rolled = re.findall(r"(Mei|Tam) · Stealth", (await g.slash(g.gm, "history")).text)
    assert sorted(rolled) == ["Mei", "Tam"]


@pytest.mark.parametrize("name", ["Mei", "Tam"])
async def test_a_modifier_is_for_one_check_of_an_own_or_a_borrowed_character(party, name):
    g = party
    await challenge(g, primary="Stealth, Perception")
    await g.slash(g.bo, "character lend", user=g.ada)
    g.script(10, 10)
    await g.slash(g.ada, "challenge roll", skill="Perception", character=name, modifier=2)
    assert "2 modifier" in board(g).text
    form = await g.select(g.ada, board(g), "Stealth")
    offered = {each["label"]: each["value"] for each in form.question("Who")["options"]}
    await g.submit(g.ada, form, who=offered[name])
    total = {"Mei": 20, "Tam": 11}[name]
    assert re.search(rf"{name} · Stealth.*= {total}\b", (await g.slash(g.gm, "history")).text)


async def test_someone_who_has_acted_is_told_before_they_write(party):
    g = party
    await challenge(g, take_turns=True)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    assert "has acted" in (await g.click(g.ada, board(g), "Narrate")).text


async def test_a_form_for_one_character_outlasts_a_check_for_a_borrowed_one(party):
    g = party
    await g.slash(g.ada, "character lend", user=g.bo)
    await challenge(g)
    form, twin = [await g.click(g.bo, board(g), "Narrate") for _ in range(2)]
    await g.slash(g.bo, "challenge roll", skill="Stealth", character="Mei")
    skill = form.question("Skill")["options"][0]["value"]
    await g.submit(g.bo, form, skill=skill, narration="For Tam")
    assert "For Tam" in public_text(g)
    assert "was not rolled" in (await g.submit(g.bo, twin, skill=skill)).text


async def test_someone_away_who_rolls_is_back(party):
    g = party
    await g.slash(g.bo, "character away")
    await challenge(g)
    await g.slash(g.bo, "challenge roll", skill="Athletics")
    assert "away" not in (await g.slash(g.gm, "character list")).text


async def test_an_undone_clue_is_struck(party):
    g = party
    await challenge(g, clues="One | Two")
    g.script(20)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    await g.click(g.ada, board(g), "Activate threat")
    clue = g.messages()[-1]
    assert clue.text == "🔎 Two"
    await g.slash(g.gm, "undo")
    assert clue.text != "🔎 Two"
