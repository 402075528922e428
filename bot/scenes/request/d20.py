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
from bot.scenes.request import cards
from bot.scenes.request import moves as request
from bot.scenes.request.state import CheckRequest, answered
from rules.d20.check import Activation, Check
from rules.rolling import Part


def begin(
    table: Table, person: Person, play: CheckRequest, label: str, who: str, secrecy: Secrecy
) -> Scene[CheckRequest]:
    """The request's skill is as typed."""
    cast = request.asked(table, person, who, "d20")
    skill = play.skill and actors.party_skill(table, person, play.skill, cast)
    play = replace(play, skill=skill, open_call=not cast, walk_ins=not who)
    return Scene(KIND.name, play, person.id, label, cast, secrecy)


def _roll(action: Action[CheckRequest], seat: int) -> Scene[CheckRequest]:
    play = action.scene.play
    parts = action.scene.cast[seat].d20_parts(action.table, play.skill)
    if play.modifier:
        parts += (Part(play.modifier, "modifier"),)
    check = Check.roll(parts, action.call.dice)
    action.roll_logged(seat, play.skill, check, play.dc)
    return action.scene.played(replace(play, rolls={**play.rolls, seat: check}))


def _activate(action: Action[CheckRequest], seat: int, what: Activation) -> Scene[CheckRequest]:
    play = action.scene.play
    rolls = {**play.rolls, seat: play.rolls[seat].activate(what)}
    return action.scene.played(replace(play, rolls=rolls))


def _veil(play: CheckRequest, target: bool, seats: Collection[int]) -> CheckRequest:
    rolls = {seat: FACE_DOWN if seat in seats else made for seat, made in play.rolls.items()}
    return replace(play, dc=None if target else play.dc, rolls=rolls)


def _draw(scene: Scene[CheckRequest], table: Table) -> Card:
    return cards.check_card(scene, actors.stand_ins(table, scene.cast, scene.play.skill))


KIND: Kind[CheckRequest] = Kind(
    name="request",
    noun=request.NOUN,
    state=CheckRequest,
    moves={**request.moves(_roll), "activate": activation.move(_activate)},
    phase=request.phase,
    finished=answered,
    draw=_draw,
    veil=_veil,
    hosted=True,
)
