"""Each secret is changed, and all that an outsider can see must stay the same."""

import re

import pytest

from tests.play.game import ORLO, Game
from tests.play.scenes.helpers import (
    ask,
    ask_xia,
    challenge,
    conflict,
    contest,
    history,
    messages,
    play_round,
    points,
    refused,
    reveal,
    seat_xia,
    team,
    whole,
)

_IDS_AND_TIMES = re.compile(r"\d{15,20}|<t:\d+|\d{4}-\d\d-\d\d[T ][\d:]+")
_LOOKS = "board", "history", "stats", "table show", "character list", "conflict recap"


async def seen_by(g, outsider):
    suggested = [
        await g.suggest(outsider, "undo", "scene"),
        await g.suggest(outsider, "contest", "opponent"),
        await g.suggest(outsider, "contest", "opponent_skill", opponent="Orlo"),
        await g.suggest(outsider, "team", "skill", "s"),
    ]
    for card in messages(g):
        for label in {"Peek", "Reveal"}.intersection(card.labels):
            await g.click(outsider, card, label)
    for command in (*_LOOKS, "privacy export"):
        await g.slash(outsider, command)
    for scene in suggested[0]:
        await g.slash(outsider, "board", scene=scene)
    shown = [*suggested, *map(whole, messages(g, outsider))]
    return [_IDS_AND_TIMES.sub("#", repr(each)) for each in shown]


async def both_ways(game, play, secrets, outsider):
    """Play in two servers. Returns the outsider's view of each."""
    views = []
    for g, secret in zip((game, Game(game.env, game.url, game.dice)), secrets, strict=True):
        await g.seat_party()
        await play(g, secret)
        views.append(await seen_by(g, getattr(g, outsider)))
    return views


async def play_contest(g, faces, **hiding):
    g.script(*faces)
    started = await contest(g, opponent="Guard", opponent_modifier=10, **hiding)
    if hiding["hidden"] != "self":
        peek = await g.click(g.gm, started.last, "Peek")
        for label in {"Roll again", "Activate error"}.intersection(peek.labels):
            await g.click(g.gm, peek, label)


async def play_team(g, faces, **options):
    card = (await team(g, members="everyone", **options)).last
    g.script(*faces)
    await g.click(g.ada, card, "Assist")
    await g.slash(g.eve, "history")
    if len(faces) > 1:
        await g.click(g.bo, card, "Roll")


async def play_request(g, faces, **options):
    card = (await ask(g, **options)).last
    g.script(*faces)
    for who, _ in zip((g.ada, g.bo), faces, strict=False):
        await g.click(who, card, "Roll")


async def play_xia(g, faces, **options):
    await seat_xia(g)
    card = (await ask_xia(g, **options)).last
    g.script(*faces)
    await g.click(g.gm, card, "Roll for the rest")


@pytest.mark.parametrize(
    ("play", "hiding", "faces", "outsider"),
    [
        (play_contest, {"hidden": "self"}, [(20, 2), (3, 9)], "bo"),
        (play_contest, {"hidden": "gm"}, [(20, 2), (1, 9)], "bo"),
        (play_contest, {"hidden": "blind"}, [(20, 2), (2, 9)], "ada"),
        (play_contest, {"hidden": "gm"}, [(20, 2), (9, 9, 3, 5)], "bo"),
        (play_team, {"blind": True, "dc": 30}, [(19,), (1,)], "ada"),
        (play_team, {"blind": True}, [(19, 20), (1, 2)], "bo"),
        (play_request, {"blind": True}, [(20, 19), (1, 2)], "ada"),
        (play_request, {"hidden": "gm"}, [(20, 9), (1, 9)], "bo"),
        (play_request, {"hidden": "gm"}, [(20,), (1,)], "bo"),
        (play_xia, {"blind": True}, [(1, 1), (6, 6)], "ada"),
    ],
)
async def test_a_hidden_roll(game, play, hiding, faces, outsider):
    first, second = await both_ways(game, lambda g, f: play(g, f, **hiding), faces, outsider)
    assert first == second


@pytest.mark.parametrize(
    ("play", "faces", "targets"),
    [
        (play_team, (5,), [{"dc": 8}, {"dc": 40}]),
        (play_team, (5, 20), [{"dc": 8}, {"dc": 40}]),
        (play_request, (9, 1), [{"dc": 2}, {"dc": 40}]),
        (play_xia, (3, 3), [{"difficulty": 0}, {"difficulty": 9}]),
    ],
)
async def test_a_hidden_target(game, play, faces, targets):
    first, second = await both_ways(
        game, lambda g, target: play(g, faces, hide_target=True, **target), targets, "ada"
    )
    assert first == second


@pytest.mark.parametrize("outsider", ["gm", "bo"])
async def test_a_secret_pick(game, outsider):
    async def play(g, pick):
        await conflict(g, hero="everyone")
        await g.pick(g.ada, await g.slash(g.gm, "conflict set", lead=-6), **pick)

    picks = [{"maneuver": "Outwit", "narration": "Now!"}, {"maneuver": "Switch", "skill": "Climb"}]
    first, second = await both_ways(game, play, picks, outsider)
    assert first == second


@pytest.mark.parametrize("ill", [True, False])
async def test_an_npcs_sheet(game, ill):
    async def play(g, sheet):
        # The chances allow for Recover, and so tell of a penalty, unless the table hides them.
        await g.slash(g.gm, "table rules", chances=not ill)
        await g.slash(g.gm, "character delete", name="Orlo")
        await g.slash(g.gm, "character create", name="Orlo", sheet=sheet, npc=True)
        if ill and sheet != ORLO:
            await g.slash(g.gm, "character condition", name="Orlo", condition="Ill", modifier=-2)
        g.script(*[10] * 9)
        for skill in "Sailing", "Sailng", "Smuggling":
            await contest(g, opponent="Orlo", opponent_skill=skill)
        await team(g, g.ada, members="Orlo", skill="Bluff")
        await g.click(g.gm, await contest(g, opponent="Orlo", skill="Perception"), "Roll")
        await g.click(g.gm, await ask(g, players="Mei, Orlo"), "Roll for the rest")
        await challenge(g)
        await g.slash(g.gm, "challenge roll", skill="Athletics", character="Orlo")
        await play_round(g, await conflict(g), 10, 10)

    # The totals that he rolls are the same, and nothing else is.
    skills = "Athletics 4 ranks, Spot +5" if ill else "Athletics 2 ranks, Spot +3"
    other = f"STR 16, CHA 8, Defense 10, {skills}, Smuggling +2"
    first, second = await both_ways(game, play, [ORLO, other], "ada")
    assert first == second


async def test_the_comparison_would_notice_an_open_roll(game):
    first, second = await both_ways(game, play_request, [(9,), (8,)], "eve")
    assert first != second


@pytest.mark.parametrize("hiding", [{"blind": True}, {"hide_target": True}, {"hidden": "gm"}])
async def test_a_command_that_hides_is_answered_privately_and_revealed_later(party, hiding):
    g = party
    started = await ask(g, **hiding)
    card = started.last
    assert (started.private, card.private) == (True, False)
    g.script(11, 2)
    await g.click(g.gm, card, "Roll for the rest")
    await g.slash(g.gm, "table gm add", user=g.eve)
    for label in "Peek", "Reveal":
        await refused(g, g.click(g.eve, card, label))
    await refused(g, g.click(g.ada, card, "Reveal"))
    assert "Mei" not in await history(g)
    peek = await g.click(g.gm, card, "Peek")
    assert peek.private
    shown = await reveal(g, g.gm, peek)
    assert not shown.private
    assert "1 of 2 succeeded" in shown.title
    assert "15 vs DC 15" in await history(g)
    await refused(g, g.click(g.gm, peek, "Reveal"))


async def test_the_first_to_roll_cannot_reveal_the_rolls_still_to_come(party):
    g = party
    card = (await ask(g, hidden="gm")).last
    g.script(20)
    await g.click(g.ada, card, "Roll")
    await refused(g, g.click(g.ada, card, "Reveal"))
    peek = await g.click(g.ada, card, "Peek")
    assert peek.labels == ["Activate threat"]
    assert not (await g.click(g.ada, peek, "Activate threat")).followups
    assert await points(g, g.ada) == 2


async def test_an_opponent_sees_a_hidden_contest_only_after_rolling(party):
    g = party
    g.script(7, 3)
    card = (await contest(g, hidden="gm")).last
    assert "17" not in (await g.click(g.bo, card, "Peek")).text
    await refused(g, g.click(g.bo, card, "Reveal"))
    await g.click(g.bo, card, "Roll")
    assert "17 vs 4" in (await g.click(g.bo, card, "Peek")).title


async def test_a_blind_threat_is_the_gms_to_activate_for_free(party):
    g = party
    card = (await team(g, g.ada, members="Mei", dc=40, blind=True)).last
    g.script(20)
    await g.click(g.ada, card, "Roll")
    await refused(g, g.click(g.ada, card, "Peek"))
    peek = await g.click(g.gm, card, "Peek")
    await g.click(g.gm, peek, "Activate threat")
    assert "Critical success" in peek.title
    assert (await points(g, g.ada), await points(g, g.gm)) == (3, 3)
    assert "threat" not in (await g.slash(g.gm, "undo")).text


async def test_a_former_gms_peek_makes_no_move(party):
    g = party
    g.script(5, 15)
    sides = {"character": "Mei", "opponent": "Imp", "opponent_modifier": 0}
    card = (await contest(g, g.gm, hidden="blind", **sides)).last
    peek = await g.click(g.gm, card, "Peek")
    await g.slash(g.admin, "table gm add", user=g.eve)
    await g.slash(g.admin, "table gm remove", user=g.gm)
    await refused(g, g.click(g.gm, peek, "Roll again"))


@pytest.mark.parametrize("successor", [False, True])
async def test_a_former_gm_sees_nothing_of_the_request_that_they_began(party, successor):
    g = party
    card = (await ask(g, hidden="gm")).last
    if successor:
        await g.slash(g.admin, "table gm add", user=g.eve)
    await g.slash(g.admin, "table gm remove", user=g.gm)
    card = (await g.click(g.ada, card, "Roll")).last
    for label in "Peek", "Reveal":
        await refused(g, g.click(g.gm, card, label))


async def test_whoever_stands_in_for_a_gm_sees_what_they_hide(party):
    g = party
    await g.slash(g.gm, "table gm remove")
    card = (await ask(g, g.eve, blind=True)).last
    g.script(11)
    card = (await g.click(g.ada, card, "Roll")).last
    assert "= 15" in (await g.click(g.eve, card, "Peek")).text


async def test_a_characters_next_player_does_not_see_its_hidden_roll_in_a_scene(party):
    g = party
    card = (await ask(g, hidden="gm")).last
    g.script(11)
    await g.click(g.ada, card, "Roll")
    await g.slash(g.admin, "character give", name="Mei", user=g.admin)
    await refused(g, g.click(g.admin, card, "Peek"))
    assert "= 15" in (await g.click(g.ada, card, "Peek")).text


@pytest.mark.parametrize(
    "start",
    [
        lambda g: conflict(g, g.eve, foe_skill="Sailing"),
        lambda g: team(g, g.eve, members="Orlo"),
        lambda g: ask(g, g.eve, players="Orlo"),
    ],
)
async def test_with_no_gm_nobody_can_put_an_npc_in_a_scene(party, start):
    await party.slash(party.gm, "table gm remove")
    assert "Only a GM" in await refused(party, start(party))
