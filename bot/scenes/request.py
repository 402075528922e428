"""A GM's request for one roll from each player, in either system."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any, TypeVar

from bot.cards import checks
from bot.cards import request as cards
from bot.cards.card import Card, Option, Question
from bot.cards.scene_parts import calling
from bot.cards.words import literal
from bot.model.actor import Actor
from bot.model.character import System
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.plays import FACE_DOWN, FACE_DOWN_TEST, CheckRequest, XiaRequest
from bot.model.scene import MAX_CAST, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes import activation, casting
from bot.scenes.kind import Kind, Move
from bot.scenes.turn import Ask, Turn, number_question
from rules import names
from rules.d20.check import Activation, Check
from rules.refusal import Refusal
from rules.rolling import Part
from rules.xia.skill_test import Task

R = TypeVar("R", CheckRequest, XiaRequest)


def begin(
    table: Table, person: Person, request: R, label: str | None, who: str | None, secrecy: Secrecy
) -> Scene[R]:
    """With nobody named it asks the party or, where there is none, whoever turns up."""
    system: System = "d20" if isinstance(request, CheckRequest) else "xia"
    cast = []
    if who or table.party(system, 1):
        cast = casting.several(table, person, who or "everyone", system)
    request = replace(request, open_call=not cast, walk_ins=not who)
    if isinstance(request, CheckRequest):
        skill = request.skill and casting.party_skill(table, person, request.skill, cast)
        request = replace(request, skill=skill)
    elif request.rating is None and not (request.trait and request.trigram):
        raise Refusal("Give both a trait and a trigram, or else a rating.")
    kind = CHECK.name if system == "d20" else XIA.name
    return Scene(
        kind, request, person.id, label or "", tuple(_rated(request, a) for a in cast), secrecy
    )


def _rated(request: CheckRequest | XiaRequest, actor: Actor) -> Actor:
    rating = request.rating if isinstance(request, XiaRequest) else None
    return actor if rating is None else replace(actor, modifier=rating)


def _presser(turn: Turn[Any]) -> Actor | None:
    """The presser's actor, if they were not asked but may roll all the same."""
    request, has_character = turn.scene.play, turn.table.active(turn.user)
    for_others = turn.gm and cards.missing(turn.scene) and not has_character
    if turn.own_seats or for_others or not request.walk_ins or len(turn.scene.cast) >= MAX_CAST:
        return None
    return _rated(request, casting.own(turn.table, turn.call.person, None))


def _seat(turn: Turn[Any]) -> int:
    if (actor := _presser(turn)) and turn.scene.seat_for(actor) not in turn.scene.play.rolls:
        return turn.enter(actor)
    why = "You have already rolled." if turn.own_seats else "This roll was asked of others."
    return turn.seat_among(cards.missing(turn.scene), why)


def _moves(roll_for: Callable[[Turn[Any], int], Scene[Any]]) -> dict[str, Move[Any]]:
    def roll(turn: Turn[Any]) -> Scene[Any]:
        seat = _seat(turn)
        turn.told = f"{turn.scene.cast[seat].name}'s roll"
        return roll_for(turn, seat)

    def rest(turn: Turn[Any]) -> Scene[Any]:
        ready = [s for s in cards.missing(turn.scene) if not turn.scene.cast[s].needs_modifier]
        if not ready:
            raise Refusal("Nobody with a sheet is left. Press Roll to roll for someone without.")
        for seat in ready:
            turn.scene = roll_for(turn, seat)
        turn.told = "rolling for the rest"
        return turn.scene

    return {"roll": Move(roll), "rest": Move(rest, runner_only="roll for the rest")}


def _roll_check(turn: Turn[CheckRequest], seat: int) -> Scene[CheckRequest]:
    request = turn.scene.play
    parts = turn.scene.cast[seat].d20_parts(turn.table, request.skill)
    if request.modifier:
        parts += (Part(request.modifier, "modifier"),)
    check = Check.roll(parts, turn.call.dice)
    turn.roll_logged(seat, request.skill, check, request.dc)
    return turn.scene.played(replace(request, rolls={**request.rolls, seat: check}))


def _activate(turn: Turn[CheckRequest], seat: int, what: Activation) -> Scene[CheckRequest]:
    request = turn.scene.play
    rolls = {**request.rolls, seat: request.rolls[seat].activate(what)}
    return turn.scene.played(replace(request, rolls=rolls))


def _roll_test(turn: Turn[XiaRequest], seat: int, task: Task | None = None) -> Scene[XiaRequest]:
    request, actor = turn.scene.play, turn.scene.cast[seat]
    test = actor.xia_test(turn.table, request.trait, request.trigram, task or request.task)
    test = test.roll(turn.call.dice, hidden_target=turn.scene.secrecy.target)
    summary = checks.test_summary(checks.approach(request.trait, request.trigram), test)
    turn.entries.append(Entry.of_test(actor, summary, test))
    rolled = replace(request, rolls={**request.rolls, seat: test})
    return _unclaimed(turn.scene.played(rolled), seat)


def _unclaimed(scene: Scene[XiaRequest], seat: int) -> Scene[XiaRequest]:
    claims = {other: secret for other, secret in scene.play.claims.items() if other != seat}
    return scene.played(replace(scene.play, claims=claims))


def _use_secret(turn: Turn[XiaRequest]) -> Scene[XiaRequest]:
    waiting = [turn.scene.cast[s] for s in cards.missing(turn.scene) if s in turn.own_seats]
    actor = _presser(turn) or next(iter(waiting), None)
    if actor is None:
        raise Refusal("A player uses a secret on their own roll, before making it.")
    held = actor.sheet_holder(turn.table) if actor.modifier is None else None
    if held and not held.xia.secrets:
        raise Refusal(f"{held} has no secrets on the sheet. Add them with /character edit.")
    if not turn.call.submitted:
        options = [Option(name, name) for name in held.xia.secrets] if held else []
        secret = Question("secret", "Secret", options=options if len(options) <= 25 else ())
        raise Ask("Use a kung fu secret", secret, *[number_question("xia")] * actor.needs_modifier)
    typed = turn.call.answers.get("secret", "")
    name = (
        names.match(typed, names.index(held.xia.secrets), "secret") if held else names.tidy(typed)
    )
    seat, request = turn.enter(actor), turn.scene.play
    if request.claims.get(seat) == name:
        raise Refusal("The GM has been asked already. Wait for the ruling.")
    turn.told = f"{actor.name}'s secret"
    words = f"{literal(actor.name)} uses {literal(name)}. Rule on it above."
    turn.notices.append(calling(Card(), [turn.scene.starter], words))
    return turn.scene.played(replace(request, claims={**request.claims, seat: name}))


def _rule(turn: Turn[XiaRequest]) -> Scene[XiaRequest]:
    seat, ruling, request = int(turn.args[0]), turn.args[1], turn.scene.play
    if seat not in request.claims:
        raise Refusal("That secret has been ruled on already.")
    task = replace(request.task, secret=request.claims[seat], secret_succeeds=ruling == "success")
    turn.told = f"the ruling on {turn.scene.cast[seat].name}'s secret"
    return _roll_test(turn, seat, None if ruling == "nothing" else task)


def _veil_checks(request: CheckRequest, target: bool, seats: Container[int]) -> CheckRequest:
    rolls = {seat: FACE_DOWN if seat in seats else made for seat, made in request.rolls.items()}
    return replace(request, dc=None if target else request.dc, rolls=rolls)


def _veil_tests(request: XiaRequest, target: bool, seats: Container[int]) -> XiaRequest:
    rolls = {
        seat: FACE_DOWN_TEST
        if seat in seats
        else replace(test, difficulty=None)
        if target
        else test
        for seat, test in request.rolls.items()
    }
    task = replace(request.task, difficulty=0) if target else request.task
    return replace(request, task=task, rolls=rolls)


async def _draw_checks(scene: Scene[CheckRequest], table: Table) -> Card:
    return cards.check_card(scene, casting.stand_ins(table, scene.cast, scene.play.skill))


async def _draw_tests(scene: Scene[XiaRequest], _table: Table) -> Card:
    return cards.xia_card(scene)


def _phase(scene: Scene[Any]) -> str:
    return "over" if cards.answered(scene) else "roll"


CHECK: Kind[CheckRequest] = Kind(
    name="request",
    noun="roll request",
    moves={**_moves(_roll_check), "activate": activation.move(_activate)},
    phase=_phase,
    finished=cards.answered,
    draw=_draw_checks,
    veil=_veil_checks,
    hosted=True,
)
XIA: Kind[XiaRequest] = Kind(
    name="xia-request",
    noun="roll request",
    moves={
        **_moves(_roll_test),
        "secret": Move(_use_secret),
        "rule": Move(_rule, runner_only="rule on a secret"),
    },
    phase=_phase,
    finished=cards.answered,
    draw=_draw_tests,
    veil=_veil_tests,
    leave=lambda scene, seat, _table: _unclaimed(scene, seat),
    system="xia",
    hosted=True,
)
