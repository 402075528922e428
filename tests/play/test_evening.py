"""A whole evening, from characters to a finishing maneuver."""

from tests.play.game import LIN


async def test_a_gm_and_two_players_play_from_checks_to_a_finisher(party):
    g = party
    g.script(11)
    check = await g.slash(g.ada, "check", skill="stealth", dc=15)
    assert check.title == "✅ Success · 21 vs DC 15"
    assert "11 + 5 ranks + 3 DEX + 2 misc = 21" in check.text

    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    g.script(5)
    test = await g.slash(g.eve, "xia", trait="physical", trigram="wind", difficulty=-1)
    assert test.title == "✅ Success · 5 vs target 5"

    sneak = await g.slash(g.gm, "team", skill="Stealth", dc=15, mode="weakest", members="everyone")
    g.script(2, 12)
    await g.click(g.ada, sneak, "Assist")
    await g.click(g.bo, sneak, "Roll")
    assert sneak.title == "✅ Success · 15 vs DC 15"

    stakes = "Mei keeps the ledger"
    board = await g.slash(
        g.gm, "conflict start", kind="standard", stakes=stakes, hero="Mei", foe="Orlo",
        hero_skill="Acrobatics", foe_skill="Athletics",
    )  # fmt: skip
    await g.pick(g.ada, board, "All Out", narration="Over the wall")
    await g.restart(days=3)
    g.script(15, 10)
    round_one = await g.pick(g.gm, board, "Feint")
    assert "Over the wall" in board.text
    assert "Lead −7" in round_one.last.text

    board = round_one.last
    await g.pick(g.ada, board, "Outwit")
    g.script(12, 10)
    await g.pick(g.gm, board, "Feint")
    assert board.title == "🏆 Mei wins"
    assert "Round 2" in (await g.slash(g.eve, "conflict recap")).text
