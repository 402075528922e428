"""A conflict's round: the secret picks, and rolling once both are in."""

from dataclasses import replace

from bot.cards.card import Form
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.conflict import cards, rounds, sides
from bot.scenes.conflict.state import ConflictPlay, members, next_up
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from rules.conflict.engine import SIDES, Conflict, Pick, Side
from rules.refusal import Refusal


def choose(action: Action[ConflictPlay]) -> Scene[ConflictPlay] | Form:
    """The button opens the form, and the form makes the pick."""
    if action.call.submitted:
        return _enter(action)
    if own := _own_sides(action):
        return _form(action, own[0], sides.played_by(action, own[0]))
    if action.gm:
        raise Refusal("You play neither side. Use /conflict pick for an absent player.")
    raise Refusal(sides.NOT_IN_IT)


def choose_for(action: Action[ConflictPlay], side: Side | None) -> Form:
    """The form for any member of a side: by default, of the one that is holding things up."""
    play, own = action.scene.play, _own_sides(action)
    waiting: tuple[Side, ...] = ("hero",) if play.autopilot else play.conflict.waiting
    side = side or next((each for each in waiting if each not in own), waiting[0])
    return _form(action, side, members(action.scene, side))


def _own_sides(action: Action[ConflictPlay]) -> list[Side]:
    """Those still to pick come first, and of those the foe's, which is the GM's usual side."""
    play = action.scene.play
    own = [side for side in reversed(SIDES) if sides.played_by(action, side)]
    if play.autopilot and set(members(action.scene, "foe")).isdisjoint(action.own_seats):
        own = [side for side in own if side == "hero"]
    return sorted(own, key=lambda side: side in play.conflict.picks)


def _form(action: Action[ConflictPlay], side: Side, seats: list[int]) -> Form:
    play = action.scene.play
    _require_unheld(action, side)
    standing = play.conflict.picks.get(side) if play.pickers.get(side) == action.user else None
    return cards.pick_form(action.scene, side, seats, standing)


def _require_unheld(action: Action[ConflictPlay], side: Side) -> None:
    held = action.scene.play.conflict.picks.get(side)
    if held and not action.controls(held.who):
        name = action.scene.cast[held.who].name
        raise Refusal(f"{name} holds this round for your side. Take the next one.")


def _enter(action: Action[ConflictPlay]) -> Scene[ConflictPlay]:
    scene, answers = action.scene, action.call.answers
    seat = int(answers.get("who") or action.args[1])
    if seat not in scene.seats or not action.controls(seat):
        raise Refusal("You no longer play that character here. Press Choose maneuver again.")
    side, actor = scene.play.side_of(seat), scene.cast[seat]
    _require_unheld(action, side)
    typed = answers.get("skill")
    skill = actors.skill(action.table, action.call.person, typed, [actor]) if typed else None
    pick = Pick(answers.get("maneuver", ""), seat, skill, answers.get("narration", ""))
    conflict = scene.play.conflict.pick(side, pick)
    if scene.play.autopilot and conflict.waiting == ("foe",):
        maneuver = conflict.random_maneuver("foe", action.call.dice)
        conflict = conflict.pick("foe", Pick(maneuver.name, next_up(scene, "foe")))
    if not conflict.waiting:
        return _resolve(action, conflict)
    action.told, action.fleeting = "this round's pick", True
    pickers = {**scene.play.pickers, side: action.user}
    return scene.played(replace(scene.play, conflict=conflict, pickers=pickers))


def _resolve(action: Action[ConflictPlay], conflict: Conflict) -> Scene[ConflictPlay]:
    table, parts, shown = action.table, {}, {}
    for side, pick in conflict.picks.items():
        actor = action.scene.cast[pick.who]
        skill = pick.skill or sides.usual_skill(table, actor, conflict.deck)
        recovering = conflict.deck.maneuver(pick.maneuver).negates_penalties
        parts[side] = actor.d20_parts(table, skill, penalties_apart=recovering)
        shown[side] = sides.shown_skill(table, actor, skill)
    conflict = conflict.resolve(parts, shown, action.call.dice)
    scene = action.scene.played(replace(action.scene.play.at(conflict), conceding=None))
    if played := conflict.last:
        for play in played.hero, played.foe:
            action.roll_logged(play.pick.who, play.maneuver, play.check, None)
        story = rounds.summary(scene, played)
        action.entries.append(Entry("round", f"Round {played.number}", story, lead=conflict.lead))
        action.told, action.recorded = f"round {played.number}", True
    return scene
