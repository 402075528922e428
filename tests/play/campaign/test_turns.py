import pytest

from tests.play.campaign.helpers import arm, board, fill, hit, order, public_text, row, sheet, up
from tests.play.game import LIN
from tests.play.scenes.helpers import history, refused, twice


@pytest.fixture
async def fight(party):
    """Mei 18, Guard 2 at 15, Tam 11, Guard 1 at 6, Guard 3 at 3."""
    await arm(party)
    party.script(15, 12, 5, 14, 2)
    await party.slash(party.gm, "turns start", members="Guard x3", stakes="The gate")
    return party


async def press_next(g, who=None):
    await g.click(who or g.gm, board(g), "Next")
    return board(g)


async def test_one_command_sorts_the_party_and_three_guards(fight):
    card = board(fight)
    assert order(card) == ["Mei", "Guard 2", "Tam", "Guard 1", "Guard 3"]
    assert "HP 18/18" in row(card, "Mei")
    assert "unhurt" in row(card, "Guard 1")
    assert card.pinged == {fight.ada.id}


async def test_naming_some_of_the_party_leaves_out_the_rest(party):
    party.script(10, 13, 9)
    card = await party.slash(party.gm, "turns start", members="Mei, Thug, Orlo", modifier=0)
    assert order(card) == ["Mei", "Thug", "Orlo"], "a tie goes to the better modifier"


async def test_next_is_for_whoever_is_up_and_counts_once(fight):
    g = fight
    await refused(g, g.click(g.bo, board(g), "Next"))
    await twice(g, g.gm, board(g), "Next")
    assert up(board(g)) == "Guard 2"
    await refused(g, g.click(g.ada, board(g), "Next"))
    await press_next(g)
    assert g.messages()[-1].pinged == {g.bo.id}
    await press_next(g, g.bo)
    await press_next(g)
    assert "Round 2 · Mei" in (await press_next(g)).title


async def test_each_copy_has_its_own_hit_points_which_only_gms_see(fight):
    g = fight
    await hit(g, 4, "Guard 1")
    g.script(6)
    await hit(g, "1d8+1", "Guard 1", "Guard 3")
    card = board(g)
    words = [row(card, f"Guard {n}").split(" · ")[1] for n in (1, 2, 3)]
    assert words == ["down", "unhurt", "badly wounded"]
    assert "4/11" in row(await g.click(g.gm, card, "NPC numbers"), "Guard 3")
    assert "11/11" in await sheet(g, "Guard")
    await refused(g, g.click(g.ada, card, "NPC numbers"))
    exported = await g.slash(g.ada, "privacy export")
    assert b'"max": 11' not in b"".join(exported.files.values())
    assert "/11" not in public_text(g) + await history(g)


async def test_damage_reaches_the_sheet_and_can_be_undone(fight):
    g = fight
    await fill(g, g.ada, "Damage", ["Mei"], amount="-7")
    assert "11/18" in await sheet(g, "Mei")
    await fill(g, g.ada, "Heal", ["Mei"], amount="99")
    assert "18/18" in row(board(g), "Mei")
    await g.slash(g.gm, "undo")
    assert "11/18" in await sheet(g, "Mei")
    await refused(g, g.click(g.eve, board(g), "Damage"))
    await refused(g, fill(g, g.ada, "Damage", ["Mei"], amount="lots"))


async def test_the_fallen_and_the_absent_are_passed_over(fight):
    g = fight
    await hit(g, 11, "Guard 2")
    await g.slash(g.bo, "character away")
    assert up(await press_next(g)) == "Guard 1"
    await fill(g, g.gm, "Heal", ["Guard 2"], amount="1")
    assert [up(await press_next(g)) for _ in range(3)] == ["Guard 3", "Mei", "Guard 2"]


async def test_a_delay(fight):
    g = fight
    await refused(g, g.click(g.bo, board(g), "Delay"))
    form = await g.click(g.ada, board(g), "Delay")
    await g.submit(g.ada, form, after=form.question("Act after")["options"][1]["value"])
    assert order(board(g))[:3] == ["Guard 2", "Tam", "Mei"]
    for _ in range(4):
        await press_next(g)
    await refused(g, g.click(g.gm, board(g), "Delay"))


async def test_conditions_run_out_and_the_table_is_told(fight):
    g = fight
    await fill(g, g.gm, "Condition", ["Tam", "Guard 2"], name="Dazed", lasts="1 round")
    await fill(g, g.gm, "Condition", ["Guard 1", "Mei"], name="Prone")
    assert ["Dazed" in row(board(g), f"Guard {n}") for n in (1, 2)] == [False, True]
    await press_next(g)
    await press_next(g)
    assert "Guard 2 is no longer Dazed" in public_text(g)
    assert "Dazed" in await sheet(g, "Tam")
    await press_next(g)
    assert "Tam is no longer Dazed" in public_text(g)
    await fill(g, g.gm, "Condition", ["Guard 1"], name="prone")
    assert "Prone" not in row(board(g), "Guard 1")
    await g.slash(g.gm, "turns end")
    assert "Mei is no longer Prone" in public_text(g)
    await g.slash(g.gm, "undo")
    assert "Prone" in await sheet(g, "Mei")


async def test_joining_and_leaving(fight):
    g = fight
    g.script(19, 1, 1, 9)
    await g.slash(g.gm, "turns add", members="Guard")
    assert (await g.slash(g.gm, "turns add", members="Rat x2", hp=3)).private
    await g.slash(g.eve, "character create", name="Ro", sheet="DEX 10")
    await refused(g, g.slash(g.ada, "turns add", members="Ro"))
    await g.slash(g.eve, "turns add", members="Ro")
    await refused(g, g.slash(g.eve, "turns add", members="Ro"))
    assert "/counter set" in await refused(g, hit(g, 1, "Ro"))
    await hit(g, 3, "Rat 2")
    assert list(await g.suggest(g.gm, "turns remove", "members", "ra")) == ["Rat 1", "Rat 2"]
    await refused(g, g.slash(g.ada, "turns remove", members="Tam"))
    await g.slash(g.gm, "turns remove", members="Mei, guard 2, Rat 1")
    assert order(board(g)) == ["Guard 4", "Tam", "Ro", "Guard 1", "Guard 3", "Rat 2"]
    assert up(board(g)) == "Tam"
    await g.slash(g.gm, "turns end")
    assert "ended in round 1 · down: Rat 2" in await history(g)


async def test_who_may_start_and_end_one(fight):
    g = fight
    await refused(g, g.slash(g.gm, "turns start"))
    await refused(g, g.slash(g.ada, "turns start", where=g.thread()))
    await refused(g, g.slash(g.ada, "turns end"))
    await refused(g, g.click(g.ada, board(g), "End"))
    await g.click(g.gm, await g.click(g.gm, board(g), "End"), "End")
    await refused(g, g.slash(g.gm, "turns add", members="Guard"))


async def test_a_xia_table_is_sent_to_its_own_conflicts(game):
    await game.slash(game.ada, "character create", name="Lin", sheet=LIN)
    assert "/conflict start" in await refused(game, game.slash(game.gm, "turns start"))


async def test_the_largest_order_fits_and_takes_reinforcements(party):
    g = party
    await g.slash(g.gm, "turns start", members=f"{'*_' * 22} x23", hp=99_999, stakes="_" * 200)
    names = [o["label"] for o in (await g.click(g.gm, board(g), "Heal")).question("Who")["options"]]
    for count in range(10):
        await fill(g, g.gm, "Condition", names, name=f"{count}{'*' * 49}", lasts="99")
    await hit(g, "100d6", *(name for name in names if name not in ("Mei", "Tam")))
    assert len(order(board(g))) == 25
    await refused(g, g.slash(g.gm, "turns add", members="Orlo"))
    await g.slash(g.gm, "turns remove", members="Tam")
    await g.slash(g.gm, "turns add", members="Orlo")
    assert "Orlo" in order(board(g))
    assert not (await g.slash(g.gm, "turns end")).refused


async def test_members_who_are_deleted_leave_the_order(fight):
    g = fight
    await hit(g, 11, "Guard 2")
    await g.click(g.ada, await g.slash(g.ada, "privacy delete"), "Delete")
    await g.slash(g.gm, "board")
    assert (up(board(g)), "Mei" in order(board(g))) == ("Tam", False)
    await g.slash(g.gm, "character delete", name="Guard")
    assert order(board(g)) == ["Tam"]
    assert "Round 2 · Tam" in (await press_next(g, g.bo)).title


async def test_a_table_with_no_gm_and_no_sheets(game):
    g = game
    g.script(3, 17)
    await g.slash(g.ada, "turns start", members=f"Wolf, <@{g.bo.id}>", hp=6)
    await press_next(g, g.bo)
    await fill(g, g.ada, "Damage", ["Wolf"], amount="2")
    assert "4/6" in (await g.click(g.ada, board(g), "NPC numbers")).text
    await refused(g, g.click(g.bo, board(g), "NPC numbers"))


async def test_damage_is_taken_from_the_sheet_of_whoever_is_up(party):
    g = party
    written = "WIS 14, HP 9, Shortsword +5 (1d6+3), Sneak attack 2d6"
    await g.slash(g.eve, "character create", name="Kit", sheet=written)
    await g.slash(
        g.gm, "character create", name="Ogre", sheet="STR 19, HP 40, Club +6 (1d8+STR)", npc=True
    )
    g.script(20, 1)
    await g.slash(g.gm, "turns start", members="Kit, Ogre")
    g.script(4, 3, 3)
    await fill(g, g.eve, "Damage", ["Ogre"], amount="shortsword + sneak attack")
    assert "HP 27/40" in await sheet(g, "Ogre")
    await refused(g, fill(g, g.eve, "Damage", ["Ogre"], amount="Club"))
    await press_next(g)
    g.script(2)
    await hit(g, "Club", "Kit")
    assert "STR" not in public_text(g).rpartition("6 damage")[2]
    g.script(1)
    await fill(g, g.eve, "Heal", amount="1d8+WIS")
    assert "HP 6/9" in row(board(g), "Kit")


async def test_a_round_set_on_ones_own_turn_lasts_through_the_next(party):
    g = party
    await arm(g)
    g.script(20, 1)
    await g.slash(g.gm, "turns start")
    await fill(g, g.gm, "Condition", ["Mei"], name="Dodging", lasts="1 round")
    for _ in range(3):
        assert "Dodging" in row(board(g), "Mei")
        await g.click(g.gm, board(g), "Next")
    assert "Dodging" not in row(board(g), "Mei")
