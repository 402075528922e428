"""A short campaign for four, with a GM's channel, a play channel, threads and restarts."""

from tests.play.campaign.helpers import GUARD, board, fill, hit, journal, order, row, sheet, up
from tests.play.campaign.helpers import public_text as said
from tests.play.game import ORLO

SHEETS = {
    "Mei": "DEX 16, HP 18, Stealth +8, Acrobatics +7",
    "Tam": "STR 16, DEX 8, HP 24, Athletics +6, Perception +8",
    "Corvin": "INT 16, HP 12, Research +7",
    "Ro": "DEX 14, HP 15, Open Lock +6",
}


async def prepare(g, players):
    await g.slash(g.gm, "table gm add")
    await g.slash(g.gm, "table gm add", user=g.admin)
    study = g.guild.create_text_channel("gm-only")
    await g.slash(g.admin, "table link", study, channel=g.channel)
    for name, player in players.items():
        await g.slash(player, "character create", name=name, sheet=SHEETS[name])
    for name, text in ("Guard", GUARD), ("Orlo", ORLO):
        await g.slash(g.gm, "character create", study, name=name, sheet=text, npc=True)
    await g.slash(
        g.gm, "challenge start", study, goal="Rob the customs house", dc=12, take_turns=True,
        clues="The clerk drinks | A back stair | A false wall | The ledger names Orlo",
        costs="A dog barks | The watch is called", save_as="Heist",
    )  # fmt: skip
    await g.slash(g.gm, "turns start", study, members="Guard x3", stakes="The gate", save_as="Gate")
    await g.slash(
        g.gm, "conflict start", study, kind="standard", stakes="Mei gets away over the roofs",
        hero="Mei", foe="Orlo", save_as="Chase",
    )  # fmt: skip
    return study


async def the_heist(g, players, study):
    call = await g.slash(g.gm, "session start", title="The customs house")
    for player in players.values():
        await g.click(player, call, "I'm here")
    await g.slash(g.gm, "challenge start", study, goal="Orlo sets his trap", dc=5, successes=1)
    g.script(20)
    await g.slash(g.gm, "challenge roll", study, skill="Perception", character="Tam")
    thread = g.thread()
    await g.slash(g.gm, "prep run", thread, name="Heist")
    checks = [
        ("Mei", "Stealth", 12),
        ("Tam", "Athletics", 2),
        ("Corvin", "Research", 10),
        ("Ro", "Open Lock", 19),
        ("Tam", "Perception", 9),
    ]
    for name, skill, face in checks:
        g.script(face)
        await g.slash(players[name], "challenge roll", thread, skill=skill, narration="Quietly")
    assert "The ledger names Orlo" in g.messages(None, thread)[-1].text
    assert "The watch is called" not in said(g, thread)
    told = journal(await g.slash(g.gm, "session end", xp=400))
    assert "Best roll: **Ro**" in told
    assert "Worst roll: **Tam**" in told
    assert "- **Mei:** Quietly\n- **Clue:** The clerk drinks" in told
    assert "trap" not in told
    return told


async def the_fight(g, players):
    previously = await g.slash(g.gm, "session start", title="The gate")
    assert "Rob the customs house" in previously.text
    assert "The ledger names Orlo" in previously.text
    await g.click(players["Corvin"], previously.last, "Can't make it")
    g.script(17, 11, 3, 14, 7, 1)
    await g.slash(g.gm, "prep run", name="Gate")
    assert order(board(g)) == ["Mei", "Guard 1", "Tam", "Guard 2", "Ro", "Guard 3"]
    await hit(g, 11, "Guard 1")
    await g.click(g.ada, board(g), "Next")
    assert up(board(g)) == "Tam"
    await g.restart()
    await hit(g, 6, "Guard 2", "Guard 3")
    await g.click(g.bo, board(g), "Next")
    await fill(g, g.bo, "Damage", amount="9")
    await fill(g, g.gm, "Condition", ["Tam"], name="Limping", lasts="session")
    assert "15/24 · Limping" in row(board(g), "Tam")
    await hit(g, 5, "Guard 2", "Guard 3")
    await g.slash(g.gm, "turns end")
    told = journal(await g.slash(g.gm, "session end", xp=600))
    assert "down: Guard 1, Guard 2, Guard 3" in told
    assert "Away: Corvin" in told
    assert "Tam is no longer Limping" in said(g)
    return told


async def the_chase(g):
    assert "XP 1000" in await sheet(g, "Mei")
    assert "XP 400" in await sheet(g, "Corvin")
    assert "15/24" in await sheet(g, "Tam")
    form = await g.slash(g.ada, "character edit")
    await g.submit(g.ada, form, name="Mei", sheet="DEX 16, HP 25, XP 1000, Stealth +10")
    assert "HP 25/25" in await sheet(g, "Mei")
    assert "The gate" in (await g.slash(g.gm, "session start")).text
    thread = g.thread()
    await g.slash(g.gm, "prep run", thread, name="Chase")
    await g.slash(g.gm, "conflict set", thread, lead=-7)
    await g.pick(g.ada, board(g, thread), "Overwhelm")
    g.script(19, 2)
    await g.pick(g.gm, board(g, thread), "Press")
    told = journal(await g.slash(g.gm, "session end", summary="The ledger is out."))
    assert "Mei gets away over the roofs" in told
    assert "Mei wins" in told
    assert f"/{thread.id}/" in told
    return told


async def test_three_evenings(game):
    g = game
    players = dict(zip(SHEETS, (g.ada, g.bo, g.member("Cy"), g.member("Di")), strict=True))
    study = await prepare(g, players)
    await g.restart(days=2)
    journals = [await the_heist(g, players, study)]
    await g.restart(days=7)
    journals.append(await the_fight(g, players))
    await g.restart(days=7)
    journals.append(await the_chase(g))
    await g.restart(days=30)
    for number, told in enumerate(journals, 1):
        assert journal(await g.slash(g.bo, "session recap", number=number)) == told
    assert "trap" not in said(g)
