"""Kinds of fault that users of other bots have reported."""

import logging
import re

import pytest

from bot.rolls import cards as solo_cards
from tests.play.commands.helpers import deny, file_of, leaves, refusal, rendered


async def _use_everywhere(g, words):
    """Give the same words as every name and label, and return the cards that should show them."""
    ada = g.member(words[:32])
    exactly = {"name": words}
    cards = [
        await g.slash(ada, "character create", sheet=f'"{words}" +3', **exactly),
        await g.slash(ada, "character condition", condition=words, modifier=1, skill=words),
        await g.slash(ada, "check", skill=words, label=words, dc=5),
        await g.slash(ada, "xia", rating=3, specialty=words, secret=words, label=words),
        (await g.slash(ada, "roll", dice=f"d6 # {words}", hidden="gm")).last,
        await g.slash(ada, "roll", dice=f"d6 # {words}"),
        await g.slash(ada, "macro save", name="mine", dice=f"d6 # {words}"),
        await g.slash(ada, "macro list"),
        await g.slash(ada, "macro delete", name="mine"),
        await g.slash(g.gm, "deck add", file=("a.toml", f"kind = '{words}'".encode())),
        await g.slash(ada, "deck list"),
        await g.slash(ada, "deck show", kind=words),
        await g.slash(ada, "odds conflict", hero_modifier=0, foe_modifier=0, kind=words),
        await g.slash(ada, "table show"),
        await g.slash(g.gm, "deck remove", kind=words),
        await g.slash(g.gm, "deck show", kind=words),
    ]
    cards += [await g.slash(ada, command, character=words) for command in ("history", "stats")]
    cards += [await g.slash(ada, f"character {sub}", **exactly) for sub in ("show", "use", "away")]
    cards.append(await g.slash(ada, "character list"))
    file = file_of(await g.slash(ada, "character export"))
    cards.append(await g.slash(ada, "character import", file=file))
    cards.append(await g.slash(ada, "character copy", new_name=words))
    cards.append(await g.slash(ada, "character give", user=g.bo))
    cards.append(await g.slash(g.bo, "character delete", **exactly))
    cards.append(await g.slash(g.bo, "character import", file=file))
    return cards


@pytest.mark.parametrize("words", ["**Fox_Tail_ ~~a~~ ||b|| `c`", "# [x](http://a.b)"])
async def test_users_text_is_shown_literally(party, words):
    for card in await _use_everywhere(party, words):
        message = card.message
        markdown = "\n".join(
            [message.content, *(f"{e.title}\n{e.description}" for e in message.embeds)]
        )
        assert words.lower() in re.sub(r"\\(.)", r"\1", markdown).lower(), markdown
        assert words not in markdown


async def test_users_text_pings_nobody(party):
    g = party
    role = g.guild.create_role("Heroes", mentionable=True)
    for words in f"@everyone {role.mention}", f"@here {g.eve.mention}":
        await _use_everywhere(g, words)
    for message in g.env.backend.messages[g.channel.id].values():
        assert not any([message.ping_user_ids, message.ping_role_ids, message.mention_everyone])


async def test_the_longest_name_fits_everywhere(party):
    for card in await _use_everywhere(party, "*" * 49 + "x"):
        assert "*" * 40 in re.sub(r"\\(.)", r"\1", card.text), card.text


async def test_the_longest_roll_keeps_its_totals(party):
    g = party
    g.script(*[10_000] * 2000)
    assert "10000000" in (await g.slash(g.ada, "roll", dice="1000d10000")).title
    repeats = await g.slash(g.ada, "roll", dice="20#50d10000 # " + "_" * 186)
    assert repeats.message.embeds[0].description.count("500000") == 20


async def test_the_history_keeps_the_total_of_a_long_roll(game):
    game.script(4321)
    await game.slash(game.ada, "roll", dice="d10000 # " + "_" * 190)
    assert "4321" in (await game.slash(game.ada, "history")).text


async def test_the_longest_check_keeps_its_total(game):
    g, name = game, "*" * 49 + "x"
    await g.slash(g.ada, "character create", name=name, sheet="STR 10")
    for letter in "abcdefghij":
        await g.slash(g.ada, "character condition", condition="*" * 49 + letter, modifier=-999)
    await refusal(g, g.slash(g.ada, "character condition", condition="more", modifier=1))
    g.script(10)
    rolled = await g.slash(g.ada, "check", dc=-999, modifier=-999, label="_" * 200)
    assert "10979" in rolled.title
    assert "_" * 200 in rendered(rolled)


async def test_the_longest_sheet_is_saved_or_offered_back_whole(game):
    g = game
    skills = [f"Lore of {a}{b} {'x' * 24}" for a in "BCDFGHJKLM" for b in "aeiouylrwh"]
    sheet = ", ".join(f"{skill} +1" for skill in skills)
    unsaved = await g.slash(g.ada, "character create", name="Sage", sheet=sheet + "O")
    form = await g.click(g.ada, unsaved, "Correct it")
    assert form.question("Sheet")["value"] == sheet + "O"
    saved = await g.submit(g.ada, form, name="Sage", sheet=sheet)
    assert skills[-1] in (await g.click(g.bo, saved, "Next")).text
    assert skills[0] in saved.text
    assert (await g.slash(g.ada, "character edit")).question("Sheet")["value"] == sheet


async def test_every_command_answers_a_newcomer_with_no_options(game):
    for command, options in leaves(game).items():
        if not any(each.get("required") for each in options):
            result = await game.slash(game.eve, command)
            assert result.form or result.text


async def test_play_goes_on_without_embed_links_or_attach_files(party):
    g = party
    deny(g, embed_links=True, attach_files=True)
    g.sim.strict_responses = True
    g.script(20)
    rolled = await g.slash(g.ada, "check", skill="Stealth", dc=15)
    assert not rolled.message.embeds
    assert all(fact in rolled.text for fact in ("Success", "30", "Embed Links"))
    assert "55.0%" in (await g.slash(g.ada, "odds check", modifier=5, dc=15)).text
    assert "1 threat" in (await g.slash(g.ada, "stats")).text
    for command in "character export", "table export", "privacy export", "deck template":
        asked = await g.slash(g.gm if "table" in command else g.ada, command)
        assert "Attach Files" in asked.text
    unsaved = await g.slash(g.ada, "character create", name="Kit", sheet="STR 1O")
    assert (await g.click(g.ada, unsaved, "Correct it")).question("Sheet")["value"] == "STR 1O"
    deny(g)
    await g.click(g.ada, rolled, "Activate threat")
    assert "Critical success" in rolled.title
    assert (await g.slash(g.ada, "character export")).files


async def test_a_handler_that_raises_leaves_nothing_half_done(party, monkeypatch, caplog):
    g = party
    g.script(20)
    rolled = await g.slash(g.ada, "check")
    with monkeypatch.context() as broken:
        broken.setattr(solo_cards, "card", lambda _solo: 1 / 0)
        for acting in g.click(g.ada, rolled, "Activate threat"), g.slash(g.ada, "roll"):
            told = await refusal(g, acting)
            (record,) = (each for each in caplog.records if each.levelno >= logging.ERROR)
            assert re.search(r"[0-9a-f]{12,}", told)[0] in record.getMessage()
            assert "division" not in told
            caplog.clear()
    await g.click(g.ada, rolled, "Activate threat")
    assert "Critical success" in rolled.title


async def test_a_roll_with_a_target_has_its_verdict_in_the_history_and_the_stats(party):
    g = party
    g.script(3, 2, 19)
    await g.slash(g.ada, "roll", dice="d20+50 vs 15")
    await g.slash(g.ada, "roll", dice="2#d20 vs 11")
    told = (await g.slash(g.ada, "history")).text
    assert all(each in told for each in ("53 (Success)", "2 (Failure), 19 (Success)"))
    assert "2 successes in 3 (2.0 expected)" in (await g.slash(g.ada, "stats")).text
