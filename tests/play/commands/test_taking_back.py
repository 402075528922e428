"""/undo after a character has been made, copied or imported."""

import pytest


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
