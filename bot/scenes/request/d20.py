"""A request for d20 checks."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.card import Card
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN, Secrecy
from bot.model.table import Table
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Kind
from bot.scenes.request import cards, skills
from bot.scenes.request import moves as request
from bot.scenes.request.state import CheckRequest, answered, missing, outcome
from rules.d20.check import Activation, Check
from rules.rolling import Part


def begin(
    table: Table, person: Person, play: CheckRequest, label: str, who: str, secrecy: Secrecy
) -> Scene[CheckRequest]:
    """The request's skill is as typed."""
    cast = request.asked(table, person, who, "d20")
    play = replace(
        skills.called_for(table, person, play, cast), open_call=not cast, walk_ins=not who
    )
    return Scene(KIND.name, play, person.id, label, cast, secrecy)


def _roll(action: Action[CheckRequest], seat: int) -> Scene[CheckRequest]:
    play = action.scene.play
    skill, parts = skills.best(action.table, action.scene.cast[seat], play)
    if skill and play.alternatives:
        play = replace(play, rolled_with={**play.rolled_with, seat: skill})
    if play.modifier:
        parts += (Part(play.modifier, "modifier"),)
    check = Check.roll(parts, action.call.dice)
    action.roll_logged(seat, skill, check, play.dc)
    return action.scene.played(replace(play, rolls={**play.rolls, seat: check}))


def _activate(action: Action[CheckRequest], seat: int, what: Activation) -> Scene[CheckRequest]:
    play = action.scene.play
    rolls = {**play.rolls, seat: play.rolls[seat].activate(what)}
    action.roll_restated(seat, rolls[seat], play.dc, play.rolled_with.get(seat, play.skill))
    return action.scene.played(replace(play, rolls=rolls))


def _veil(play: CheckRequest, target: bool, seats: Collection[int]) -> CheckRequest:
    rolls = {seat: FACE_DOWN if seat in seats else made for seat, made in play.rolls.items()}
    rolled_with = {seat: skill for seat, skill in play.rolled_with.items() if seat not in seats}
    return replace(play, dc=None if target else play.dc, rolls=rolls, rolled_with=rolled_with)


def _draw(scene: Scene[CheckRequest], table: Table) -> Card:
    asked = scene.play.skills
    stand_ins = [each for skill in asked for each in actors.stand_ins(table, scene.cast, skill)]
    return cards.check_card(scene, stand_ins, skills.untrained(table, scene))


KIND: Kind[CheckRequest] = Kind(
    name="request",
    noun=request.NOUN,
    state=CheckRequest,
    moves={**request.moves(_roll), "activate": activation.move(_activate)},
    phase=request.phase,
    finished=answered,
    draw=_draw,
    veil=_veil,
    outcome=outcome,
    awaited=lambda scene, _table: missing(scene),
    lapse=lambda action: request.lapse(action, _roll),
    gathers=lambda scene: scene.play.open_call,
    hosted=True,
)
