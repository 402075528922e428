"""A contested check. The starter's character has seat 0."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from bot.cards.card import Card
from bot.cards.words import number
from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN, Hidden, Secrecy
from bot.model.table import Table
from bot.scenes.contest import cards
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Kind, Move
from rules.d20.check import Activation, Check
from rules.d20.contest import Contest
from rules.refusal import Refusal

Tie = Literal["push", "i-defend", "they-defend", "must-decide"]


def begin(
    table: Table,
    person: Person,
    mine: Actor,
    theirs: Actor,
    tie: Tie,
    hidden: Hidden | None,
) -> Scene[Contest]:
    """The opponent's `skill` is as typed, and is the starter's unless it is given."""
    mine, theirs = (actors.of_system(table, actor, "d20") for actor in (mine, theirs))
    if mine.key == theirs.key:
        raise Refusal("A contest needs two sides. Name someone else as the opponent.")
    if hidden == "self" and not _rolls_at_once(table, person, theirs):
        raise Refusal(
            f"Nothing is posted for hidden:self, so {theirs.name} could not roll. Use gm."
        )
    skill = mine.skill
    # A saved NPC's skills are secret, so a player's spelling is checked against their own sheet.
    spellers = [theirs] if theirs.one_off else [theirs, mine]
    opposed = actors.skill(table, person, theirs.skill, spellers) if theirs.skill else skill
    contest = Contest(
        defender={"i-defend": 0, "they-defend": 1}.get(tie),
        must_decide=tie == "must-decide",
        npcs=(mine.npc, theirs.npc),
    )
    first = replace(mine, modifier=0) if mine.needs_modifier else mine
    cast = first, replace(theirs, skill=opposed)
    return Scene(KIND.name, contest, person.id, skill or "", cast, Secrecy.at(table, hidden))


def open_rolls(action: Action[Contest]) -> Scene[Contest]:
    """Roll for every side that need not wait for someone else's press."""
    # Calling on a side to roll a hidden contest again would tell everyone that it was a push.
    quietly = action.scene.secrecy.dice and action.scene.play.pushes
    for side, actor in enumerate(action.scene.cast):
        as_starter = side == 0 and action.user == action.scene.starter and action.controls(side)
        if quietly or as_starter or _rolls_at_once(action.table, action.call.person, actor):
            action.scene = _roll_side(action, side)
    return action.scene


def _rolls_at_once(table: Table, person: Person, actor: Actor) -> bool:
    mine = actor.user == person.id and not actor.needs_modifier
    return mine or actor.one_off or (actor.npc and table.is_gm(person))


def _roll_side(action: Action[Contest], side: int) -> Scene[Contest]:
    actor = action.scene.cast[side]
    check = Check.roll(actor.d20_parts(action.table, actor.skill), action.call.dice)
    action.roll_logged(side, f"{actor.skill or 'Check'} in a contest", check, None)
    return action.scene.played(action.scene.play.enter(side, check))


def _waiting(scene: Scene[Contest]) -> list[int]:
    return [side for side, check in enumerate(scene.play.checks) if check is None]


def _lapse(action: Action[Contest]) -> Scene[Contest]:
    waiting = _waiting(action.scene)
    for side in waiting:
        action.scene = _roll_side(action, side)
    action.told = f"the roll for {' and '.join(action.scene.cast[side].name for side in waiting)}"
    return action.scene


def _outcome(scene: Scene[Contest]) -> str:
    first, second = scene.play.checks
    if first is None or second is None:
        return "closed before both had rolled"
    winner, totals = scene.play.winner, (first.total, second.total)
    if winner is None:
        return f"a push at {number(first.total)}"
    won = f"{scene.cast[winner].name} beats {scene.cast[1 - winner].name}"
    score = f"{number(totals[winner])} to {number(totals[1 - winner])}"
    return f"{won}{' critically' if scene.play.critical else ''}, {score}"


def _roll(action: Action[Contest]) -> Scene[Contest]:
    waiting = _waiting(action.scene)
    names = " or ".join(action.scene.cast[side].name for side in waiting)
    side = action.seat_among(waiting, f"This roll is for {names}. Wait for their player or a GM.")
    action.told = f"{action.scene.cast[side].name}'s roll"
    return _roll_side(action, side)


def _again(action: Action[Contest]) -> Scene[Contest]:
    if not (action.runs or action.own_seats):
        raise Refusal("Only the two sides or a GM can roll this again. Start your own /contest.")
    for actor in action.scene.cast:
        if actor.gone or actor.has_departed(action.table, "d20"):
            raise Refusal(f"{actor.name} has left the table. Start a new /contest.")
    action.scene = action.scene.played(action.scene.play.again())
    action.told, action.summons = "rolling again", True
    return open_rolls(action)


def _activate(action: Action[Contest], side: int, what: Activation) -> Scene[Contest]:
    return action.scene.played(action.scene.play.activate(side, what))


def _veil(contest: Contest, _target: bool, seats: Collection[int]) -> Contest:
    """One who has rolled may see both dice, unless a GM's NPC began it against them."""
    rolled = any(check and side not in seats for side, check in enumerate(contest.checks))
    if not seats or (rolled and not (0 in seats and contest.npcs[0])):
        return contest
    first, second = (
        check and (FACE_DOWN if side in seats else check)
        for side, check in enumerate(contest.checks)
    )
    return replace(contest, checks=(first, second), pushes=0)


def _draw(scene: Scene[Contest], table: Table) -> Card:
    return cards.card(scene, [actor.stand_in(table, actor.skill) for actor in scene.cast])


def _phase(scene: Scene[Contest]) -> str:
    """Each push has its own, so that a double press rolls again once."""
    return f"over{scene.play.pushes}" if scene.play.rolled else "roll"


KIND: Kind[Contest] = Kind(
    name="contest",
    noun="contest",
    state=Contest,
    title_is_skill=True,
    moves={
        "roll": Move(_roll),
        "again": Move(_again, after_end=True),
        "activate": activation.move(_activate, opponents=lambda _scene, side: [1 - side]),
    },
    phase=_phase,
    finished=lambda scene: scene.play.rolled,
    draw=_draw,
    outcome=_outcome,
    awaited=lambda scene, _table: _waiting(scene),
    lapse=_lapse,
    veil=_veil,
    leave=lambda scene, _seat, _table: replace(scene, closed=True),
)
