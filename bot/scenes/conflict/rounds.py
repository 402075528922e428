"""Rolling a conflict's round, with the bot's pick for any side that it plays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.conditions import ended_lines
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.conflict import ratings, story
from bot.scenes.conflict.state import (
    ConflictPlay,
    StandIn,
    free_to_roll,
    next_up,
    present,
    side_name,
)
from bot.scenes.engine.action import Action
from bot.scenes.engine.parts import calling
from rules.conflict.engine import SIDES, Conflict, Pick, Round, Side
from rules.conflict.maneuver import Maneuver
from rules.conflict.party import Member, line_up
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]
_Action = Action[ConflictPlay]


def roll_if_ready(action: _Action, scene: _Scene) -> _Scene:
    """Once nobody but the bot is left to pick."""
    if scene.play.choosing:
        return scene
    for side in scene.play.conflict.waiting:
        scene = _picked_for(action, scene, side, _bots_maneuver(action, scene, side))
    return _rolled(action, scene)


def lapse(action: _Action) -> _Scene:
    """Pick as best play would for whoever has not."""
    scene, late = action.scene, action.scene.play.choosing
    if scene.play.conceding:
        raise Refusal("An offer to concede waits for a GM.")
    mastered = scene.played(scene.play.at(replace(scene.play.conflict, temper="master")))
    best_play = ratings.solution(mastered, action.table)
    for side in late:
        maneuver = best_play.best_maneuver(mastered.play.conflict, side, action.call.dice)
        scene = _picked_for(action, scene, side, maneuver)
    scene = roll_if_ready(action, scene)
    action.told += (
        f", with the bot's pick for {' and '.join(side_name(scene, side) for side in late)}"
    )
    return scene


def remark(action: _Action, *lines: str) -> None:
    action.remark = "\n".join(filter(None, (action.remark, *lines)))


def offer_untold(action: _Action, play: ConflictPlay) -> None:
    if writers := list(play.untold):
        notice = Card(controls=[Button("My words", "words")])
        words = "The conflict is over, and some of your narration was not told."
        action.notices.append(calling(notice, writers, words))


def _bots_maneuver(action: _Action, scene: _Scene, side: Side) -> Maneuver:
    conflict, dice = scene.play.conflict, action.call.dice
    if side == "foe" and conflict.temper:
        return ratings.solution(scene, action.table).foe_maneuver(conflict, dice)
    return conflict.random_maneuver(side, dice)


def _picked_for(action: _Action, scene: _Scene, side: Side, maneuver: Maneuver) -> _Scene:
    play, pick = scene.play, Pick(maneuver.name, next_up(scene, action.table, side))
    conflict = play.conflict.pick(side, pick)
    return scene.played(replace(play, conflict=conflict, best_rolls=(*play.best_rolls, side)))


def _rolled(action: _Action, scene: _Scene) -> _Scene:
    play, conflict = scene.play, scene.play.conflict
    parties = {side: _party(action, scene, side) for side in SIDES}
    for side in play.best_rolls:
        best = _best_roller(action, scene, side, parties[side])
        conflict = conflict.pick(side, replace(conflict.picks[side], who=best))
    stand_ins = _stand_ins(scene, conflict, action.table.gms or (scene.starter,))
    conflict = conflict.play_round(parties, action.call.dice)
    writers = {seat: each.by for seat, each in play.written.items()}
    writers |= {play.conflict.picks[side].who: user for side, user in play.pickers.items()}
    untold = {seat: each for seat, each in play.written.items() if seat not in play.assisting}
    play = replace(play, conceding=None, stand_ins=stand_ins, written=untold).at(conflict)
    scene = scene.played(play)
    if played := conflict.last:
        _log(action, scene, played, writers)
        action.told, action.recorded, action.called = f"round {played.number}", True, ()
    if conflict.ending:
        offer_untold(action, play)
    cast = {id_ for seat in scene.seats if (id_ := scene.cast[seat].character)}
    action.table, ended = action.table.expire("round", cast)
    remark(action, *ended_lines(ended, cast))
    return scene


def _stand_ins(scene: _Scene, conflict: Conflict, gms: Sequence[int]) -> dict[Side, StandIn]:
    """Anyone else who picked was playing the character at the time."""
    pickers = scene.play.pickers
    return {
        side: "a GM" if side in pickers else "the bot"
        for side, pick in conflict.picks.items()
        if scene.cast[pick.who].user not in (None, pickers.get(side))
        and pickers.get(side, gms[0]) in gms
    }


def _party(action: _Action, scene: _Scene, side: Side) -> list[Member]:
    """Someone marked away who has picked or assisted all the same takes part."""
    pick, claims = scene.play.conflict.picks[side], scene.play.conflict.claims.get(side, ())
    seats = {*present(scene, action.table, side), *(claim.who for claim in claims)}
    if side not in scene.play.best_rolls:
        seats.add(pick.who)
    return ratings.party(scene, action.table, sorted(seats), pick.skill)


def _best_roller(action: _Action, scene: _Scene, side: Side, party: list[Member]) -> int:
    conflict, free = scene.play.conflict, free_to_roll(scene, action.table, side)
    pick, candidates = conflict.picks[side], [member for member in party if member.who in free]
    maneuver, switching = conflict.deck.maneuver(pick.maneuver), bool(pick.skill)
    return line_up(candidates, maneuver, conflict.team(side), 1, switching=switching)[0].who


def _log(action: _Action, scene: _Scene, played: Round, writers: Mapping[int, int]) -> None:
    for side in SIDES:
        play = played.play(side)
        for each in play.assists:
            skill = f"{each.skill} to assist" if each.skill else "Assist"
            action.roll_logged(each.who, skill, each.check, play.assist_dc)
        action.roll_logged(play.who, play.maneuver, play.check, None)
    for side in SIDES:
        for seat, words in story.speeches(played.play(side)):
            speaker, lead = scene.cast[seat], played.lead_before
            writer = speaker.user and writers.get(seat, speaker.user)
            action.entries.append(Entry("speech", speaker.name, words, user_id=writer, lead=lead))
    twists = (f"🌀 {each}" for each in played.twists)
    told = "\n".join([story.of_round(scene, played), *twists, *story.stand_ins(scene, played)])
    action.entries.append(Entry("round", f"Round {played.number}", told, lead=played.lead_after))
