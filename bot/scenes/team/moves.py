"""A team roll."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.card import Card
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN, Secrecy
from bot.model.table import Table
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.team import cards
from rules.d20.check import Activation
from rules.d20.team import TeamRoll
from rules.refusal import Refusal
from rules.rolling import Part, add_up


def begin(
    table: Table, person: Person, skill: str, team: TeamRoll, members: str | None, secrecy: Secrecy
) -> Scene[TeamRoll]:
    cast = tuple(actors.several(table, person, members, "d20")) if members else ()
    if any(actor.needs_modifier for actor in cast):
        raise Refusal("Someone you named has no character. Leave members out, so they can Join.")
    if any(actor.npc for actor in cast):
        # The card lists each member's modifier, which would let a player read an NPC's sheet.
        table.require_gm(person, "put an NPC on a team")
    skill = actors.party_skill(table, person, skill, cast)
    team = replace(team, members=tuple(range(len(cast))))
    scene = Scene(KIND.name, team, person.id, skill, cast, secrecy)
    return _readied(scene, table) if cast else scene


def _parts(scene: Scene[TeamRoll], table: Table, seat: int) -> tuple[Part, ...]:
    return scene.cast[seat].d20_parts(table, scene.title)


def _modifiers(scene: Scene[TeamRoll], table: Table) -> dict[int, int]:
    return {seat: add_up(_parts(scene, table, seat)) for seat in scene.play.members}


def _readied(scene: Scene[TeamRoll], table: Table) -> Scene[TeamRoll]:
    return scene.played(scene.play.ready(_modifiers(scene, table)))


def _join(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    actor = actors.own(action.table, action.call.person, None)
    team = action.scene.play.join(action.scene.seat_for(actor))
    action.enter(actor)
    action.told = f"{actor.name} joining"
    return action.scene.played(team)


def _ready(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    action.told, action.summons = "Ready", True
    return _readied(action.scene, action.table)


def _assist(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    team = action.scene.play
    if action.own_seats and not any(map(action.controls, team.may_assist)):
        seat = action.own_seats[0]  # for the rules to say why not
    else:
        why = "Only the team can assist." if team.may_assist else "Nobody is left to assist."
        seat = action.seat_among(team.may_assist, why)
    team = team.assist(seat, _parts(action.scene, action.table, seat), action.call.dice)
    action.told = f"{action.scene.cast[seat].name}'s assist"
    action.roll_logged(seat, f"{action.scene.title} to assist", team.assists[seat], team.assist_dc)
    return action.scene.played(team)


def _roll(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    scene, primary = action.scene, action.scene.play.primary or 0
    name = scene.cast[primary].name
    if not action.controls(primary):
        raise Refusal(f"{name} makes this check, or a GM for them. You can press Assist.")
    team = scene.play.roll(_parts(scene, action.table, primary), action.call.dice)
    action.told = f"{name}'s check"
    if check := team.assisted_check:
        action.roll_logged(primary, f"{scene.title} for the team", check, team.dc)
    return scene.played(team)


def _activate(action: Action[TeamRoll], _seat: int, what: Activation) -> Scene[TeamRoll]:
    return action.scene.played(action.scene.play.activate(what))


def _erring_assistants(scene: Scene[TeamRoll]) -> list[int]:
    return [seat for seat, check in scene.play.assists.items() if check.error]


def _veil(team: TeamRoll, target: bool, seats: Collection[int]) -> TeamRoll:
    return replace(
        team,
        dc=None if target else team.dc,
        assists={s: FACE_DOWN if s in seats else check for s, check in team.assists.items()},
        check=team.check and (FACE_DOWN if team.primary in seats else team.check),
    )


def _leave(scene: Scene[TeamRoll], seat: int, table: Table) -> Scene[TeamRoll]:
    left = scene.played(scene.play.leave(seat))
    lost_primary = scene.play.primary == seat and left.play.primary is None
    return _readied(left, table) if lost_primary and left.play.members else left


def _phase(scene: Scene[TeamRoll]) -> str:
    if scene.play.primary is None:
        return "join"
    return "over" if scene.play.check else "roll"


def _draw(scene: Scene[TeamRoll], table: Table) -> Card:
    modifiers = {} if scene.play.check else _modifiers(scene, table)
    return cards.card(scene, modifiers, actors.stand_ins(table, scene.cast, scene.title))


KIND: Kind[TeamRoll] = Kind(
    name="team",
    noun="team roll",
    state=TeamRoll,
    title_is_skill=True,
    moves={
        "join": Move(_join),
        "ready": Move(_ready, runner_only="press Ready"),
        "assist": Move(_assist),
        "roll": Move(_roll),
        "activate": activation.move(_activate, also_erred=_erring_assistants),
    },
    phase=_phase,
    finished=lambda scene: scene.play.check is not None,
    draw=_draw,
    veil=_veil,
    leave=_leave,
)
