"""/counter, and conditions that run out."""

import pytest

from bot.store import tables
from tests.play.commands.helpers import file_of, new_table, refusal
from tests.play.game import LIN
from tests.play.scenes.helpers import conflict, history, messages, play_round, table_of


async def listed(g, who, **options):
    return (await g.slash(who, "counter list", **options)).text


async def test_a_sheets_counters_are_kept_and_changed(game):
    g = game
    made = await g.slash(g.ada, "character create", name="Kit", sheet="DEX 14, HP 14/22, XP 3")
    assert all(fact in made.text for fact in ("HP 14/22", "XP 3"))
    g.script(5)
    hurt = await g.slash(g.ada, "counter change", name="hit points", by="-1d8-2")
    assert not hurt.private
    assert all(fact in hurt.text for fact in ("14 → 7/22", "5", "= −7"))
    assert "7 → 22/22" in (await g.slash(g.ada, "counter change", name="h", by="100")).text
    await g.restart()
    assert "HP 22/22" in (await g.slash(g.bo, "character show", name="Kit")).text
    assert "Kit's HP 14 → 7/22" in await history(g)
    await g.slash(g.ada, "counter remove", name="xp")
    assert "XP" not in await listed(g, g.ada)


@pytest.mark.parametrize(
    ("by", "faces", "left"),
    [
        ("+2", (), 12),
        ("−4", (), 6),
        ("-d6", (3,), 7),
        ("-(1d4-2)", (1,), 10),
        ("-(d8+DEX)", (2,), 5),
        ("1d4-3", (1,), 10),
    ],
)
async def test_an_amount(party, by, faces, left):
    g = party
    await g.slash(g.ada, "counter set", name="Torches", value=10)
    g.script(*faces)
    await g.slash(g.ada, "counter change", name="Torches", by=by)
    assert f"Torches {left}" in await listed(g, g.ada)


async def test_what_is_no_amount_changes_nothing(party):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=10)
    for by in "lots", "-", "3#d6", "d6; d6", "d20 vs 5", "-99999999", "1/0":
        await refusal(g, g.slash(g.ada, "counter change", name="HP", by=by))
    assert "counter set" in await refusal(g, g.slash(g.ada, "counter change", name="Ki", by="1"))
    await refusal(g, g.slash(g.bo, "counter change", name="HP", by="-1", character="Mei"))


async def test_undoing_one_change_leaves_the_later_ones(party):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=18)
    first = await g.slash(g.gm, "counter change", name="HP", by="-4", character="Mei")
    await g.slash(g.ada, "counter change", name="HP", by="-1")
    await refusal(g, g.click(g.ada, first, "Undo"))
    await g.click(g.gm, first, "Undo")
    assert "HP 17/18" in await listed(g, g.ada)
    await g.slash(g.ada, "undo")
    assert "HP 18/18" in await listed(g, g.ada)


async def test_players_get_a_word_for_an_npc_and_only_one_that_they_have_met(party):
    g = party
    before = len(messages(g))
    await g.slash(g.gm, "counter set", name="HP", value=73, character="Orlo")
    await g.slash(g.gm, "counter set", name="Bribe", value=555, character="Orlo")
    hurt = await g.slash(g.gm, "counter change", name="HP", by="-16", character="Orlo")
    assert (hurt.private, "57/73" in hurt.text, len(messages(g))) == (True, True, before)
    await refusal(g, g.slash(g.ada, "counter list", character="Orlo"))
    assert "Orlo is wounded" in (await g.click(g.gm, hurt, "Tell the table")).text
    await g.slash(g.gm, "counter change", name="HP", by="-30", character="Orlo")
    assert "Orlo is badly wounded" in messages(g)[-1].text
    await refusal(g, g.slash(g.ada, "counter change", name="HP", by="-1", character="Orlo"))
    seen = [await listed(g, g.ada, character="orl"), await history(g)]
    assert "Badly wounded" in seen[0]
    seen += [each.text for each in messages(g)[before:]]
    seen += await g.suggest(g.ada, "counter change", "name", character="Orlo")
    assert not any(secret in text for text in seen for secret in ("73", "27", "Bribe"))
    assert "27/73" in await listed(g, g.gm, character="Orlo")


async def test_the_tables_counter_is_a_track_that_gms_move(party):
    g = party
    await g.slash(g.gm, "counter set", name="Alarm", value=0, max=6)
    await g.slash(g.gm, "character use", name="Orlo")
    moved = await g.slash(g.gm, "counter change", name="alarm", by="2")
    assert (moved.private, "▰▰▱▱▱▱" in moved.text) == (False, True)
    await refusal(g, g.slash(g.ada, "counter change", name="Alarm", by="-1"))
    await refusal(g, g.slash(g.ada, "counter set", name="Doom", value=1, character="table"))
    await g.restart()
    assert "Alarm ▰▰▱▱▱▱ 2/6" in await listed(g, g.ada)
    assert "full" in (await g.slash(g.gm, "counter change", name="Alarm", by="9")).text
    await g.slash(g.gm, "undo")
    assert "2/6" in (await g.slash(g.ada, "table show")).text


async def test_a_xia_characters_pools_are_counters(game):
    g = game
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    assert "10 → 0/10" in (await g.slash(g.eve, "counter change", name="yang", by="-30")).text
    await refusal(g, g.slash(g.eve, "counter set", name="Yang Chi", value=3, max=30))
    await refusal(g, g.slash(g.eve, "counter remove", name="Yang Chi"))
    await g.submit(
        g.eve, await g.slash(g.eve, "character edit"), name="Lin",
        sheet=LIN.replace("Heaven 4", "Heaven 5").replace("Earth 4", "Earth 5"),
    )  # fmt: skip
    shown = await listed(g, g.eve)
    assert all(fact in shown for fact in ("Yang Chi 0/11", "Yin Chi 11/11"))
    await g.slash(g.eve, "counter set", name="yang chi", value=11)
    await g.slash(g.eve, "undo")
    assert "Yang Chi 0/11" in await listed(g, g.eve)


async def test_a_tag_changes_no_roll(party):
    g = party
    assert (
        "Prone" in (await g.slash(g.ada, "character condition", condition="Prone", modifier=0)).text
    )
    assert "Prone" in (await g.slash(g.ada, "character show")).text
    assert "Prone" not in (await g.slash(g.ada, "check", skill="Stealth")).text
    assert "no longer" in (await g.slash(g.ada, "character condition", condition="prone")).text
    for lasts in "a while", "0 rounds", "100", "3 scenes":
        await refusal(g, g.slash(g.ada, "character condition", condition="X", lasts=lasts))


async def test_the_table_is_told_when_a_condition_ends(party):
    g = party
    for name, lasts in [("Dazed", "1 round"), ("Soaked", "the scene"), ("Blessed", "session")]:
        await g.slash(g.ada, "character condition", condition=name, lasts=lasts)
    await play_round(g, await conflict(g), 11, 10)
    assert any("no longer Dazed" in each.text for each in messages(g))
    assert "Soaked for the scene" in (await g.slash(g.ada, "character show")).text
    await g.slash(g.gm, "conflict end")
    assert any("no longer Soaked" in each.text for each in messages(g))
    shown = (await g.slash(g.ada, "character show")).text
    assert [name in shown for name in ("Dazed", "Soaked", "Blessed")] == [False, False, True]


async def test_an_npcs_condition_is_told_without_its_numbers_once_it_has_appeared(party):
    g = party
    options = {"name": "Orlo", "condition": "Lame", "modifier": -7}
    assert (await g.slash(g.gm, "character condition", **options)).last.private
    await conflict(g)
    told = (await g.slash(g.gm, "character condition", **options, lasts="2")).last
    assert (told.private, told.text) == (False, "Orlo is Lame · for 2 rounds.")


async def test_counters_of_any_name_survive_an_edit_and_an_export(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    odd = ["STR", "Stealth", "Wind", "a, b; c", 'say "hi"', "3", "Secrets: x", "``x``", "Defense"]
    for who in g.ada, g.eve:
        for number, name in enumerate([*odd, *(f"Spare {n}" for n in range(11))]):
            await g.slash(who, "counter set", name=name, value=number - 3, max=number)
    await g.slash(g.eve, "counter change", name="Yin Chi", by="-2")
    await g.slash(g.gm, "counter set", name="Alarm", value=2, max=6)
    await g.slash(g.gm, "character condition", name="Mei", condition="Prone", lasts="2 rounds")
    await g.slash(g.ada, "character lend", user=g.bo)
    before = await table_of(g)
    for who in g.ada, g.eve:
        form = await g.slash(who, "character edit")
        name, sheet = (form.question(label)["value"] for label in ("Name", "Sheet"))
        assert not (await g.submit(who, form, name=name, sheet=sheet)).followups
    other = await new_table(g)
    await g.slash(g.gm, "table import", other, file=file_of(await g.slash(g.gm, "table export")))
    moved = await tables.load(g.env.bot.store.database, g.guild.id, other.id)
    assert moved.settings.counters == before.settings.counters
    for key, was in before.roster.everybody.items():
        now = moved.roster.everybody[key]
        assert (now.all_counters, now.conditions) == (was.all_counters, was.conditions)
        assert now.player == was.player


async def test_a_gm_rests_the_whole_party_in_one_step(party):
    g = party
    for name, value in ("Mei", 3), ("Tam", 17), ("Orlo", 1):
        await g.slash(g.gm, "counter set", name="HP", value=value, max=18, character=name)
    rest = {"name": "hp", "by": "5", "character": "Everyone"}

    async def health():
        return [each.counter("HP").value for each in (await table_of(g)).roster.by_id.values()]

    assert "GM" in await refusal(g, g.slash(g.ada, "counter change", **rest))
    assert "Nobody" in await refusal(g, g.slash(g.gm, "counter change", **rest | {"name": "Ki"}))
    assert "HP" in await g.suggest(g.gm, "counter change", "name", character="everyone")
    rested = await g.slash(g.gm, "counter change", **rest)
    assert (await health(), "Orlo" in rested.text) == ([8, 18, 1], False)
    await g.click(g.gm, rested, "Undo")
    assert await health() == [3, 17, 1]


@pytest.mark.parametrize(
    ("by", "why"), [("5 damage", "- or +"), ("1d6 fire", "- or +"), ("-1d8+3", "-(1d8+3)")]
)
async def test_what_may_be_meant_as_a_loss_is_never_added(party, by, why):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=10, max=18)
    refused = await refusal(g, g.slash(g.ada, "counter change", name="HP", by=by))
    assert why in refused.replace("\\", "")
    assert not (await g.slash(g.ada, "counter change", name="HP", by="-5 damage")).refused
