"""What /undo reaches, past things that it cannot take back."""

import pytest

from tests.play.scenes.helpers import conflict, delete


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character create", {"name": "Kit", "sheet": "STR 9"}),
        ("character copy", {"name": "Mei", "new_name": "Kit"}),
        ("character import", {"file": ("party.csv", b"Name,STR\nKit,12\nRoo,9\n")}),
    ],
)
async def test_undo_does_not_reach_past_a_new_character(party, command, options):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=9)
    await g.slash(g.ada, command, **options)
    before = await g.stored()
    assert "cannot be undone. /character delete" in (await g.slash(g.ada, "undo")).text
    assert "It was: Mei's HP" in (await g.slash(g.bo, "undo")).text
    assert await g.stored() == before
    assert "character" not in (await g.slash(g.bo, "history")).text


async def test_past_a_lone_roll_the_change_before_it_is_offered(party):
    g = party
    await conflict(g)
    await g.slash(g.gm, "counter set", name="HP", value=9, character="Mei")
    await g.slash(g.gm, "roll", dice="d6")
    offered = await g.slash(g.gm, "undo")
    assert "Before that came this: Mei's HP" in offered.text
    await g.click(g.gm, offered, "Undo that")
    assert "HP" not in (await g.slash(g.ada, "character show")).text


async def test_a_redone_ending_keeps_someone_who_has_been_deleted_since(party):
    g = party
    await conflict(g)
    await g.slash(g.gm, "conflict end")
    await delete(g, g.gm, "Orlo")
    await g.click(g.gm, (await g.slash(g.gm, "undo", scene="conflict")).last, "Redo")
    assert "Orlo" in (await g.slash(g.gm, "conflict recap")).text


async def test_undoing_old_damage_does_not_heal_past_the_maximum(party):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=20, max=20)
    hurt = await g.slash(g.ada, "counter change", name="HP", by="-15")
    await g.slash(g.ada, "counter set", name="HP", value=15)
    await g.click(g.ada, hurt, "Undo")
    assert "HP 20/20" in (await g.slash(g.ada, "character show")).text
