"""Hidden lone rolls, and NPCs' sheets."""

import pytest

from tests.play.commands.helpers import appearance, new_table, public_messages, refusal
from tests.play.scenes.helpers import ask, reveal, without_channel_access


async def test_a_self_roll_posts_nothing(party):
    g = party
    posted = len(public_messages(g))
    g.script(20, 7)
    own = await g.slash(g.ada, "check", dc=30, hidden="self")
    await g.click(g.ada, own, "Activate threat")
    assert "Critical success" in own.title
    assert own.labels == ["Roll again"]
    assert "7" in (await g.click(g.ada, own, "Roll again")).title
    assert len(public_messages(g)) == posted


async def test_the_roller_and_gms_peek_at_a_gm_roll(party):
    g = party
    g.script(4, 5)
    own = await g.slash(g.ada, "roll", dice="2d6+100", hidden="gm")
    stub = own.last
    assert (own.private, stub.private, stub.labels) == (True, False, ["Peek", "Reveal"])
    await g.restart(days=9)
    for outsider in g.bo, g.admin:
        for label in stub.labels:
            await refusal(g, g.click(outsider, stub, label))
    for insider in g.ada, g.gm:
        peek = await g.click(insider, stub, "Peek")
        assert peek.private
        assert "109" in peek.title
    assert "109" not in (await g.slash(g.gm, "history")).text
    assert "109" in (await reveal(g, g.gm, stub)).title
    assert "109" in (await g.slash(g.bo, "history")).text
    await refusal(g, g.click(g.ada, own, "Reveal"))


async def test_a_blind_roll_is_the_gms_alone(party):
    g = party
    await g.slash(g.gm, "table rules", action_points=0)
    g.script(20)
    receipt = await g.slash(g.ada, "check", skill="Perception", dc=30, hidden="blind")
    stub = receipt.last
    assert (receipt.private, receipt.labels) == (True, [])
    for label in "Peek", "Reveal":
        await refusal(g, g.click(g.ada, stub, label))
    peek = await g.click(g.gm, stub, "Peek")
    await g.click(g.gm, peek, "Activate threat")
    assert "Critical" not in stub.text
    again = await g.click(g.gm, peek, "Roll again")
    assert (again.private, again.last.labels) == (True, ["Peek", "Reveal"])
    without_channel_access(g)
    shown = await reveal(g, g.gm, peek)
    assert not shown.private
    assert "Critical success" in shown.title
    await g.click(g.bo, stub, "Reveal")
    assert "Critical success" in stub.title


async def test_a_blind_roll_needs_a_gm(game):
    assert "GM" in await refusal(game, game.slash(game.ada, "xia", rating=3, hidden="blind"))


async def test_only_those_trusted_then_and_now_may_peek(party):
    g = party
    stub = (await g.slash(g.ada, "check", hidden="gm")).last
    await g.slash(g.gm, "table gm add", user=g.eve)
    await g.slash(g.gm, "table gm remove")
    await g.slash(g.ada, "character give", user=g.bo)
    for who in g.eve, g.gm, g.bo:
        await refusal(g, g.click(who, stub, "Peek"))
    assert "Mei" in (await g.click(g.ada, stub, "Peek")).text


async def test_a_hidden_roll_is_not_suggested_to_the_characters_next_player(party):
    g = party
    await g.slash(g.ada, "roll", dice="d20 # rob Eve", hidden="self")
    assert await g.suggest(g.ada, "roll", "dice")
    await g.slash(g.ada, "character give", user=g.eve)
    assert not await g.suggest(g.eve, "roll", "dice")


async def _seen_by(g, who, where):
    looks = "history", "stats", "table show", "character list", "board"
    seen = [appearance(await g.slash(who, command, where)) for command in looks]
    return [*seen, await g.suggest(who, "check", "character", "", where)]


@pytest.mark.parametrize("hidden", ["self", "gm", "blind"])
async def test_an_outsider_sees_the_same_whatever_a_hidden_roll_was(party, hidden):
    g, views = party, []
    outsider = g.ada if hidden == "blind" else g.bo
    for die, number, label in [(20, 5, "a lie"), (1, 2, "the truth")]:
        where, seen = g.thread(), []
        g.script(die, number, die)
        for command, options in [
            ("check", {"skill": "Perception", "dc": number * 6, "label": label}),
            ("xia", {"rating": 3, "difficulty": number // 3, "label": label}),
            ("roll", {"dice": f"d20+{number} # {label}"}),
        ]:
            rolled = await g.slash(g.ada, command, where, hidden=hidden, **options)
            assert rolled.private
            seen += map(appearance, rolled.followups + [rolled] * (outsider is g.ada))
            if rolled.followups:
                seen.append(appearance(await g.click(outsider, rolled.last, "Peek")))
        seen += await _seen_by(g, outsider, where)
        views.append([*seen, (await g.slash(g.gm, "table export", where)).files])
        assert label not in str((await g.slash(outsider, "privacy export")).files)
    assert views[0] == views[1]


async def test_a_player_sees_the_same_whatever_is_on_an_npcs_sheet(game):
    g, views = game, []
    for npcs in [
        {"Orlo": "DEX 16, Stealth 2 ranks, Sailing +9"},
        {"Orlo": "DEX 8, Hide +7, Poisons +4", "Orla": "STR 3"},
    ]:
        where = await new_table(g)
        await g.slash(g.ada, "character create", where, name="Mei", sheet="DEX 12")
        for name, sheet in npcs.items():
            await g.slash(g.gm, "character create", where, name=name, sheet=sheet, npc=True)
        if "Orla" in npcs:
            cursed = {"name": "Orlo", "condition": "Cursed", "modifier": -2}
            await g.slash(g.gm, "character condition", where, **cursed)
        g.script(10)
        seen = [appearance(await g.slash(g.gm, "check", where, character="Orlo", skill="Stealth"))]
        for command in "show", "edit", "use", "export", "delete", "away":
            asked = await g.slash(g.ada, f"character {command}", where, name="Orlo")
            seen.append(appearance(asked))
        for command, options in [
            ("character copy", {"name": "Orlo", "new_name": "Spy"}),
            ("character export", {"name": "everyone"}),
            ("history", {"character": "Orl"}),
            ("table export", {}),
        ]:
            seen.append(appearance(await g.slash(g.ada, command, where, **options)))
        seen.append(await g.suggest(g.ada, "contest", "opponent", "Or", where))
        seen.append(await g.suggest(g.ada, "contest", "opponent_skill", "", where, opponent="Orlo"))
        seen.append(await g.suggest(g.ada, "check", "skill", "", where, character="Orlo"))
        seen += [(each.content, each.embeds) for each in public_messages(g, where)][:2]
        views.append([*seen, *await _seen_by(g, g.ada, where), len(public_messages(g, where))])
    assert views[0] == views[1]


async def test_a_roll_that_a_gm_makes_for_a_character_is_hidden_from_its_player(party):
    g = party
    stub = (await g.slash(g.gm, "check", character="Tam", hidden="gm")).last
    for label in "Peek", "Reveal":
        await refusal(g, g.click(g.bo, stub, label))


async def test_hidden_rolls_can_be_reached_after_their_cards_are_deleted(party):
    g = party
    g.script(13, 7)
    lone = (await g.slash(g.ada, "check", skill="Stealth", hidden="blind")).last
    asked = (await ask(g, players="Tam", blind=True)).last
    await g.click(g.bo, asked, "Roll")
    await g.slash(g.bo, "roll", hidden="self")
    for card in lone, asked:
        g.sim.delete_message(card.message)
    assert not (await g.slash(g.ada, "history", hidden=True)).controls
    listed = await g.slash(g.gm, "history", hidden=True)
    scene, roll = (option["value"] for option in listed.controls[0]["options"])
    assert "= 15" in (await g.select(g.gm, listed, scene)).last.text
    assert "23" in (await reveal(g, g.gm, (await g.select(g.gm, listed, roll)).last)).title


@pytest.mark.parametrize("hidden", ["self", "gm", "blind"])
async def test_a_hidden_roll_closes_no_window(party, hidden):
    g = party
    g.script(20)
    card = await g.slash(g.ada, "check", dc=30)
    await g.slash(g.ada, "check", hidden=hidden)
    assert not (await g.click(g.ada, card, "Activate threat")).refused
