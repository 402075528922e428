"""A conflict's round: the secret picks, and rolling once both are in."""

from dataclasses import replace

from bot.cards import conflict as cards
from bot.cards import rounds
from bot.cards.card import Form
from bot.cards.conflict import members, next_up
from bot.model.entry import Entry
from bot.model.plays import ConflictPlay
from bot.model.scene import Scene
from bot.scenes import casting, sides
from bot.scenes.turn import Turn
from rules.conflict.engine import SIDES, Conflict, Pick, Side
from rules.refusal import Refusal


def choose(turn: Turn[ConflictPlay]) -> Scene[ConflictPlay] | Form:
    """The button opens the form, and the form makes the pick."""
    if turn.call.submitted:
        return _enter(turn)
    if own := _own_sides(turn):
        return _form(turn, own[0], sides.played_by(turn, own[0]))
    if turn.gm:
        raise Refusal("You play neither side. Use /conflict pick for an absent player.")
    raise Refusal(sides.NOT_IN_IT)


def choose_for(turn: Turn[ConflictPlay], side: Side | None) -> Form:
    """The form for any member of a side: by default, of the one that is holding things up."""
    play, own = turn.scene.play, _own_sides(turn)
    waiting: tuple[Side, ...] = ("hero",) if play.autopilot else play.conflict.waiting
    side = side or next((each for each in waiting if each not in own), waiting[0])
    return _form(turn, side, members(turn.scene, side))


def _own_sides(turn: Turn[ConflictPlay]) -> list[Side]:
    """Those still to pick come first, and of those the foe's, which is the GM's usual side."""
    play = turn.scene.play
    own = [side for side in reversed(SIDES) if sides.played_by(turn, side)]
    if play.autopilot and set(members(turn.scene, "foe")).isdisjoint(turn.own_seats):
        own = [side for side in own if side == "hero"]
    return sorted(own, key=lambda side: side in play.conflict.picks)


def _form(turn: Turn[ConflictPlay], side: Side, seats: list[int]) -> Form:
    play = turn.scene.play
    _require_unheld(turn, side)
    standing = play.conflict.picks.get(side) if play.pickers.get(side) == turn.user else None
    return cards.pick_form(turn.scene, side, seats, standing)


def _require_unheld(turn: Turn[ConflictPlay], side: Side) -> None:
    held = turn.scene.play.conflict.picks.get(side)
    if held and not turn.controls(held.who):
        name = turn.scene.cast[held.who].name
        raise Refusal(f"{name} holds this round for your side. Take the next one.")


def _enter(turn: Turn[ConflictPlay]) -> Scene[ConflictPlay]:
    scene, answers = turn.scene, turn.call.answers
    seat = int(answers.get("who") or turn.args[1])
    if seat not in scene.seats or not turn.controls(seat):
        raise Refusal("You no longer play that character here. Press Choose maneuver again.")
    side, actor = scene.play.side_of(seat), scene.cast[seat]
    _require_unheld(turn, side)
    typed = answers.get("skill")
    skill = casting.skill(turn.table, turn.call.person, typed, [actor]) if typed else None
    pick = Pick(answers.get("maneuver", ""), seat, skill, answers.get("narration", ""))
    conflict = scene.play.conflict.pick(side, pick)
    if scene.play.autopilot and conflict.waiting == ("foe",):
        maneuver = conflict.random_maneuver("foe", turn.call.dice)
        conflict = conflict.pick("foe", Pick(maneuver.name, next_up(scene, "foe")))
    if not conflict.waiting:
        return _resolve(turn, conflict)
    turn.told, turn.fleeting = "this round's pick", True
    pickers = {**scene.play.pickers, side: turn.user}
    return scene.played(replace(scene.play, conflict=conflict, pickers=pickers))


def _resolve(turn: Turn[ConflictPlay], conflict: Conflict) -> Scene[ConflictPlay]:
    table, parts, shown = turn.table, {}, {}
    for side, pick in conflict.picks.items():
        actor = turn.scene.cast[pick.who]
        skill = pick.skill or sides.usual_skill(table, actor, conflict.deck)
        recovering = conflict.deck.maneuver(pick.maneuver).negates_penalties
        parts[side] = actor.d20_parts(table, skill, penalties_apart=recovering)
        shown[side] = sides.shown_skill(table, actor, skill)
    conflict = conflict.resolve(parts, shown, turn.call.dice)
    scene = turn.scene.played(replace(turn.scene.play.at(conflict), conceding=None))
    if played := conflict.last:
        for play in played.hero, played.foe:
            turn.roll_logged(play.pick.who, play.maneuver, play.check, None)
        story = rounds.summary(scene, played)
        turn.entries.append(Entry("round", f"Round {played.number}", story, lead=conflict.lead))
        turn.told, turn.recorded = f"round {played.number}", True
    return scene
