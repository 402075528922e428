"""Whatever the bot accepts, it exports and imports, and an import disturbs nothing else."""

import random

import pytest

from tests.play.commands.helpers import as_file, file_of, new_table, read_json
from tests.play.game import LIN

MARKS = "—–-+−:;,.()[]{}'\"“”*_#/\\|=<>!?&%@~`"
PIECES = [*MARKS, *"  aZé美🎲07", "ranks", "misc", "STR", "HP", "Defense", "Name", "Secrets", "NPC"]


async def round_trip(g):
    other = await new_table(g)
    exported = file_of(await g.slash(g.gm, "table export"))
    imported = await g.slash(g.gm, "table import", other, file=exported)
    assert not imported.refused, imported.text
    assert file_of(await g.slash(g.gm, "table export", other)) == exported
    return exported


async def test_a_skill_that_ends_in_a_dash_round_trips(party):
    g = party
    assert not (
        await g.slash(g.eve, "character create", name="Kit", sheet="Sword—: 2 ranks")
    ).refused
    await round_trip(g)


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_is_accepted_round_trips(party, seed):
    g, chance = party, random.Random(seed)

    def word():
        return "Ab" + "".join(chance.choices(PIECES, k=chance.randint(1, 3)))

    for _ in range(25):
        name, shape = word(), chance.choice(["{}: 2 ranks", "{} +3", "{} 4/5", LIN + ", {}"])
        await g.slash(g.eve, "character create", name=name, sheet=shape.format(word()))
        await g.slash(g.eve, "character condition", condition=word(), modifier=-1)
        roster = f"Name\tSTR\t{word()}\n{word()}\t10\t3\n".encode()
        await g.slash(g.bo, "character import", file=("a.tsv", roster))
        await g.slash(g.gm, "ask check", skill=word(), dc=chance.randint(-999, 999))
    assert len(read_json(await round_trip(g))["characters"]) > 15


async def test_a_table_of_long_distinct_skills_round_trips(game):
    g, chance = game, random.Random(0)
    await g.slash(g.gm, "table gm add")

    def sheet():
        skills = ("".join(chance.choices("bcdfghjklmnpqrstvwxz", k=48)) for _ in range(100))
        return "\n".join(f"{skill} +1" for skill in skills)

    for batch in range(5):
        characters = [{"name": f"Hero {batch}-{n}", "sheet": sheet()} for n in range(100)]
        file = as_file({"format": "leadline", "version": 1, "characters": characters})
        assert "100" in (await g.slash(g.gm, "character import", file=file)).title
    assert len((await round_trip(g))[1]) > 2**20


@pytest.mark.parametrize("through", ["character", "table"])
async def test_a_deleted_characters_rolls_are_theirs_again(party, through):
    g = party
    await g.slash(g.bo, "character create", name="Rook", sheet="STR 9")
    await g.slash(g.bo, "check", label="the gate")
    await g.slash(g.bo, "character give", user=g.ada)
    options, importer = ({"name": "Rook"}, g.ada) if through == "character" else ({}, g.gm)
    file = file_of(await g.slash(importer, f"{through} export", **options))
    await g.slash(g.ada, "character delete", name="Rook")
    await g.restart()
    await g.slash(importer, f"{through} import", file=file)
    assert "the gate" in (await g.slash(g.ada, "history", character="Rook")).text


async def test_a_namesake_does_not_inherit_anothers_rolls(party):
    g = party
    await g.slash(g.bo, "check", label="the gate")
    file = file_of(await g.slash(g.bo, "character export"))
    await g.slash(g.bo, "character delete", name="Tam")
    await g.slash(g.eve, "character import", file=file)
    assert "the gate" not in (await g.slash(g.eve, "history", character="Tam")).text


@pytest.mark.parametrize("chosen", [False, True])
async def test_an_import_does_not_change_who_a_player_rolls_as(party, chosen):
    g = party
    await g.slash(g.ada, "character create", name="Lin", sheet="STR 9")
    if chosen:
        await g.slash(g.ada, "character use", name="Lin")
    earlier = file_of(await g.slash(g.gm, "table export"))
    await g.slash(g.ada, "character delete", name="Lin")
    await g.slash(g.gm, "table import", file=earlier)
    assert "Lin" in (await g.slash(g.ada, "character list")).text
    assert "Mei" in (await g.slash(g.ada, "check")).text
    await g.restart()
    assert "Mei" in (await g.slash(g.ada, "check")).text
