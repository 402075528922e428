"""A team roll."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.card import Card, Form
from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.secrecy import FACE_DOWN, Secrecy
from bot.model.table import Table
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.team import cards
from bot.scenes.team.cards import OPPONENT
from rules.d20.check import Activation
from rules.d20.team import TeamRoll
from rules.refusal import Refusal
from rules.rolling import Part, add_up


def begin(
    table: Table,
    person: Person,
    skill: str,
    team: TeamRoll,
    members: str | None,
    secrecy: Secrecy,
    opponent: Actor | None = None,
) -> Scene[TeamRoll]:
    """An opponent's `skill` is as it was typed. `roll_opponent` must open such a scene."""
    named = actors.several(table, person, members, "d20") if members else []
    if any(actor.needs_modifier for actor in named):
        raise Refusal("Someone you named has no character. Leave members out, so they can Join.")
    skill = actors.party_skill(table, person, skill, named)
    opposing = [_opponent(table, person, opponent, skill, named)] if opponent else []
    cast = (*opposing, *named)
    if len(cast) > MAX_CAST:
        raise Refusal(actors.TOO_MANY)
    team = replace(team, members=tuple(range(len(opposing), len(cast))))
    scene = Scene(KIND.name, team, person.id, skill, cast, secrecy)
    return _readied(scene, table) if named else scene


def _opponent(table: Table, person: Person, actor: Actor, skill: str, team: list[Actor]) -> Actor:
    if actor.needs_modifier:
        raise Refusal("That player has no character. Give opponent_modifier for them.")
    if not actor.one_off and actor.user != person.id:
        table.require_gm(person, f"roll for {actor.name}")
    if actor.key and any((each.key, each.copy) == (actor.key, actor.copy) for each in team):
        raise Refusal(f"{actor.name} cannot be on both sides. Name the team's members.")
    actor = actors.of_system(table, actor, "d20")
    skill = actors.skill(table, person, actor.skill, [actor]) if actor.skill else skill
    return replace(actor, skill=skill)


def roll_opponent(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    """The opponent rolls first, as the defender."""
    opponent = action.scene.cast[OPPONENT]
    team = action.scene.play.oppose(
        opponent.d20_parts(action.table, opponent.skill), action.call.dice
    )
    if team.opposition:
        action.roll_logged(OPPONENT, f"{opponent.skill} against the team", team.opposition, None)
    return action.scene.played(team)


def _parts(scene: Scene[TeamRoll], table: Table, seat: int) -> tuple[Part, ...]:
    return scene.cast[seat].d20_parts(table, scene.title)


def _modifiers(scene: Scene[TeamRoll], table: Table) -> dict[int, int]:
    return {seat: add_up(_parts(scene, table, seat)) for seat in scene.play.members}


def _readied(scene: Scene[TeamRoll], table: Table) -> Scene[TeamRoll]:
    return scene.played(scene.play.ready(_modifiers(scene, table)))


def _join(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    actor = actors.own(action.table, action.call.person, None)
    seat = action.scene.seat_for(actor)
    if action.scene.play.opposition and seat == OPPONENT:
        raise Refusal(f"{actor.name} is the team's opponent, and has rolled already.")
    team = action.scene.play.join(seat)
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


def _lapse(action: Action[TeamRoll]) -> Scene[TeamRoll]:
    """Go on with whoever has joined, or roll without any more assists."""
    if action.scene.play.primary is not None:
        return _roll(action)
    if action.scene.play.members:
        return _ready(action)
    action.told = "closing it"
    return replace(action.scene, closed=True)


def _activate(action: Action[TeamRoll]) -> Scene[TeamRoll] | Card | Form:
    scene, team = action.scene, action.scene.play
    if team.opposition and int(action.args[0]) == OPPONENT:
        change, rivals, erred = team.activate_opposition, team.members, []
    else:
        change, rivals = team.activate, (OPPONENT,) if team.opposition else ()
        erred = [seat for seat, check in team.assists.items() if check.error]

    def apply(_action: Action[TeamRoll], seat: int, what: Activation) -> Scene[TeamRoll]:
        now = change(what)
        if now.dc is not None and (check := now.assisted_check):
            action.roll_restated(seat, check, now.dc, f"{scene.title} for the team")
        return scene.played(now)

    return activation.move(
        apply,
        opponents=lambda _scene, _seat: rivals,
        also_erred=lambda _scene: erred,
    ).apply(action)


def _awaited(scene: Scene[TeamRoll], _table: Table) -> list[int]:
    team = scene.play
    return [] if team.primary is None or team.check else [team.primary, *team.may_assist]


def _veil(team: TeamRoll, target: bool, seats: Collection[int]) -> TeamRoll:
    # An opponent's roll is the target, and each would give away the other.
    target = target or (team.opposition is not None and OPPONENT in seats)
    return replace(
        team,
        dc=None if target else team.dc,
        assists={s: FACE_DOWN if s in seats else check for s, check in team.assists.items()},
        check=team.check and (FACE_DOWN if team.primary in seats else team.check),
        opposition=team.opposition and (FACE_DOWN if target else team.opposition),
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
    team = [scene.cast[seat] for seat in scene.play.members]
    return cards.card(scene, modifiers, actors.stand_ins(table, team, scene.title))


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
        "activate": Move(_activate, in_phase=False, after_end=True, expires=True),
    },
    phase=_phase,
    hold_up=lambda scene, _: "anyone else to join" if scene.play.primary is None else "",
    finished=lambda scene: scene.play.check is not None,
    draw=_draw,
    outcome=cards.outcome,
    awaited=_awaited,
    gathers=lambda scene: scene.play.primary is None,
    lapse=_lapse,
    veil=_veil,
    leave=_leave,
)
