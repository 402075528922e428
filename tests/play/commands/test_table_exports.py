"""A whole table going out and coming in."""

import copy

import pytest

from bot.transfer.document import checksum
from tests.play.commands.helpers import (
    DECK,
    as_file,
    file_of,
    import_table,
    new_table,
    play_everything,
    read_json,
    refusal,
)
from tests.play.scenes.helpers import seat_xia

KINDS = {"contest", "team", "request", "xia-request", "challenge", "conflict"}


@pytest.fixture
async def exported(party):
    await play_everything(party)
    return file_of(await party.slash(party.gm, "table export"))


async def test_a_table_in_mid_play_round_trips_and_plays_on(party, exported):
    g, other = party, await new_table(party)
    assert {scene["state"]["kind"] for scene in read_json(exported)["table"]["scenes"]} == KINDS
    assert b"False colours" not in exported[1]
    imported = await import_table(g, other, file=exported)
    assert (imported.private, imported.last.private) == (True, False)
    await g.restart()
    assert file_of(await g.slash(g.gm, "table export", other)) == exported
    recaps = [await g.slash(g.bo, "conflict recap", where) for where in (g.channel, other)]
    assert recaps[0].text == recaps[1].text
    board = await g.slash(g.gm, "board", other, scene="conflict")
    await g.pick(g.bo, board, "Press")
    assert "Round 3" in (await g.pick(g.gm, board, "Press")).last.title
    for scene, verdict in [("contest", "Tam wins"), ("team", "Success")]:
        board = await g.slash(g.gm, "board", other, scene=scene)
        g.script(20)
        await g.click(g.bo, board, "Roll")
        assert verdict in board.title
    assert not (await g.slash(g.bo, "challenge roll", other, skill="Athletics")).private


async def test_importing_a_table_into_itself_changes_nothing(party, exported):
    before = await party.stored()
    assert "Imported" in (await party.slash(party.gm, "table import", file=exported)).title
    assert await party.stored() == before


async def test_a_table_import_asks_before_it_replaces_anything(party, exported):
    g, other = party, await new_table(party)
    await g.slash(g.gm, "table gm add", other, user=g.eve)
    await g.slash(g.gm, "table rules", other, action_points=9)
    await g.slash(g.gm, "deck add", other, file=("a.toml", DECK + b"divisor = 4"))
    await g.slash(g.gm, "character create", other, name="Orlo", sheet="STR 3", npc=True)
    before = await g.stored()
    asked = await import_table(g, other, file=exported)
    assert all(fact in asked.text for fact in ("Orlo", "sea battle", "rules"))
    assert await g.stored() == before
    await g.restart()
    await g.click(g.gm, asked, "Replace")
    table = read_json(file_of(await g.slash(g.gm, "table export", other)))["table"]
    assert (table["action_points"], table["decks"]) == (4, [DECK.decode()])
    assert table["gms"] == [str(g.gm.id), str(g.eve.id)]


async def test_an_open_conflict_stops_the_whole_import(party, exported):
    g, other = party, await new_table(party)
    sides = {"hero": "A", "foe": "B", "hero_modifier": 1, "foe_modifier": 1}
    await g.slash(g.gm, "conflict start", other, kind="duel", stakes="Honour", **sides)
    asked = await g.slash(g.gm, "table import", other, file=exported)
    assert "conflict" in await refusal(g, g.click(g.gm, asked, "Open here"))
    character = file_of(await g.slash(g.ada, "character export"))
    assert "character" in await refusal(g, import_table(g, other, file=character))


async def test_hidden_scenes_stay_out(party):
    g = party
    before = file_of(await g.slash(g.gm, "table export"))
    await g.slash(g.gm, "ask check", dc=17, hide_target=True)
    after = await g.slash(g.gm, "table export")
    assert file_of(after) == before
    assert "1 scene" in after.text


async def test_characters_may_be_reordered_and_renamed_in_the_file(party, exported):
    g, other, content = party, await new_table(party), read_json(exported)
    content["characters"][0]["name"] = "Mai"
    content["characters"].reverse()
    duration = content["table"]["scenes"][-2]["state"]["play"]["time_per_check"]
    duration["amount"] = int(duration["amount"])  # as another JSON tool may write it
    await import_table(g, other, file=as_file(content))
    contest = (await g.slash(g.gm, "board", other, scene="contest")).text
    assert all(name in contest for name in ("Mai", "Tam"))


async def test_an_edited_table_is_refused_with_the_cause(party, exported):
    g, other, whole = party, await new_table(party), read_json(exported)
    table = whole["table"]
    conflict = table["scenes"][-1]

    def with_table(**changes):
        return {**whole, "table": {**table, **changes}}

    def with_state(**changes):
        return with_table(scenes=[{**conflict, "state": {**conflict["state"], **changes}}])

    def with_mended_state(**changes):
        state = {**conflict["state"], **changes}
        return with_table(scenes=[{"state": state, "checksum": checksum(state)}])

    for content, cause in [
        (with_table(action_points=100), "action"),
        (with_table(gms=["-1"]), "gms"),
        (with_table(spent={"1": -5}), "spent"),
        (with_table(decks=["divisor = 0"]), "Deck 1"),
        (with_table(decks=table["decks"] * 2), "twice"),
        (with_table(decks=['kind = "duel"']), "built-in"),
        (with_table(scenes=[conflict, conflict]), "twice"),
        (with_state(title="Other stakes"), "changed"),
        (with_mended_state(kind="joust"), "unknown"),
        (with_mended_state(weather="fog"), "scene 1 › weather"),
        ({**whole, "characters": whole["characters"][1:]}, "Mei"),
    ]:
        told = await refusal(g, import_table(g, other, file=as_file(content)))
        assert cause in told


async def test_a_xia_conflict_without_its_cast_is_refused(game):
    g, other = game, await new_table(game)
    await g.slash(g.gm, "table gm add")
    await seat_xia(g)
    await g.slash(g.gm, "conflict start", kind="physical", stakes="Tea", hero="Lin", foe="Wu")
    content = read_json(file_of(await g.slash(g.gm, "table export")))
    (scene,) = content["table"]["scenes"]
    scene["state"]["cast"].pop()
    scene["checksum"] = checksum(scene["state"])
    told = await refusal(g, import_table(g, other, file=as_file(content)))
    assert "does not add up" in told


def _places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            if key != "deck":
                yield from _places(item, (*path, key))


async def test_no_edit_of_a_scene_raises_even_with_its_checksum_mended(party, exported):
    g, other, whole = party, await new_table(party), read_json(exported)
    # Each file ends with a scene for which there is no room, so no trial leaves anything behind.
    challenge, conflict = whole["table"]["scenes"][-2:]
    await g.slash(g.gm, "challenge start", other, goal="Wait", dc=5)
    sides = {"hero": "A", "foe": "B", "hero_modifier": 1, "foe_modifier": 1}
    await g.slash(g.gm, "conflict start", other, kind="duel", stakes="Honour", **sides)
    before = await g.stored()
    for scene in whole["table"]["scenes"]:
        for (*path, key), was in _places(scene["state"]):
            odd = {int: [-1, 77, 10**12], str: ["x" * 9000], list: [[]], dict: [{}]}
            for value in odd.get(type(was), ()) if "parts" not in path else ():
                holder = state = copy.deepcopy(scene["state"])
                for step in path:
                    holder = holder[step]
                holder[key] = value
                last = conflict if scene is challenge else challenge
                scenes = [{"state": state, "checksum": checksum(state)}, last]
                file = as_file({**whole, "table": {**whole["table"], "scenes": scenes}})
                result = await import_table(g, other, file=file)
                assert result.refused
                assert "reference" not in result.text, (state["kind"], path, key, value)
    assert await g.stored() == before
