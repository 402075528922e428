"""/roll and /macro."""

from bot.model import macros
from tests.play.commands.helpers import refusal, rendered


async def test_rolls_are_echoed_as_understood(game):
    g = game
    for typed, faces, total, echoed in [
        ("", [13], "13", "d20"),
        ("１Ｄ２０−2 keep watch", [13], "11", "keep watch"),
        ("4d6k3", [6, 1, 4, 2], "12", "~~1~~"),
        ("d20+5 vs 15", [10], "15", "Success"),
        ("3d10>=7", [7, 3, 9], "2", "counted"),
        ("d20+5; 2d6", [1, 2, 3], "6, 5", "2d6"),
        ("2*1d6*3", [2], "12", "1d6"),
    ]:
        g.script(*faces)
        rolled = await g.slash(g.ada, "roll", **({"dice": typed} if typed else {}))
        assert total in rolled.title
        assert echoed in rolled.text


async def test_bad_notation_is_refused(game):
    for typed in "1d0", "1d6/0", "1d20+", "1d1!", "99999999d6", "21#d6", "(" * 99 + "1", "fireball":
        assert await refusal(game, game.slash(game.ada, "roll", dice=typed))


async def test_roll_again_after_a_restart(party):
    g = party
    g.script(3, 4, 6, 6)
    first = await g.slash(g.ada, "roll", dice="2d6+1 # sword")
    await g.restart(days=30)
    await refusal(g, g.click(g.bo, first, "Roll again"))
    again = await g.click(g.ada, first, "Roll again")
    assert (first.title.split()[-1], again.title.split()[-1]) == ("8", "13")
    assert all(fact in again.text for fact in ("Mei", "sword"))


async def test_a_macro_is_one_players_in_one_server(game):
    g = game
    assert (await g.slash(g.ada, "macro save", name="Climb", dice="d20+4")).private
    await g.restart()
    g.script(10)
    elsewhere = g.guild.create_text_channel("elsewhere")
    rolled = await g.slash(g.ada, "roll", elsewhere, dice="climb+2 # wet rope")
    assert rolled.title.endswith("16")
    assert "wet rope" in rolled.text
    await refusal(g, g.slash(g.bo, "roll", dice="climb"))
    assert "Climb" not in (await g.slash(g.bo, "macro list")).text
    assert "Climb" in (await g.slash(g.ada, "macro list")).text


async def test_macros_are_replaced_combined_and_deleted(game):
    g = game
    await g.slash(g.ada, "macro save", name="prof", dice="3")
    await g.slash(g.ada, "macro save", name="bow", dice="d8")
    assert "d8" in (await g.slash(g.ada, "macro save", name="BOW", dice="d20+prof")).text
    await g.slash(g.ada, "macro save", name="aimed", dice="bow+2")
    await refusal(g, g.slash(g.ada, "macro delete", name="sword"))
    await g.slash(g.ada, "macro delete", name="bow")
    await refusal(g, g.slash(g.ada, "roll", dice="bow"))
    g.script(10)
    aimed = await g.slash(g.ada, "roll", dice="aimed")
    assert aimed.title.endswith("15")
    assert "aimed" in aimed.text


async def test_a_macro_that_could_not_be_rolled_is_refused(game):
    for name, dice in [("d20", "d6"), ("a+b", "d6"), ("_", "d6"), ("fine", "1d0")]:
        assert await refusal(game, game.slash(game.ada, "macro save", name=name, dice=dice))


async def test_macros_are_paged_and_limited(game, monkeypatch):
    g = game
    monkeypatch.setattr(macros, "MAX_MACROS", 16)
    for letter in "abcdefghijklmnop":
        await g.slash(g.ada, "macro save", name=f"my {letter * 47}", dice="d20 # " + "_" * 194)
    assert "16" in await refusal(g, g.slash(g.ada, "macro save", name="more", dice="d6"))
    listed = await g.slash(g.ada, "macro list")
    assert "p" * 47 not in rendered(listed)
    await g.click(g.ada, listed, "Next")
    assert "p" * 47 in rendered(listed)


async def test_a_roll_uses_the_sheet_and_a_set_shows_its_sum(game):
    g = game
    await g.slash(g.ada, "character create", name="Mei", sheet="STR 14, Hide +7, Axe 1d8+STR")
    for typed, faces, shown in [
        ("d20+hide", [10], "17"),
        ("axe", [4], "6"),
        ("3#w6+STR", [1, 2, 3], "Sum: 12"),
    ]:
        g.script(*faces)
        rolled = await g.slash(g.ada, "roll", dice=typed)
        assert shown in rolled.title + rolled.text.replace("*", "")
    await refusal(g, g.slash(g.bo, "roll", dice="axe"))
