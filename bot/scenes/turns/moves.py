"""A turn order."""

from dataclasses import replace
from functools import partial

from bot.cards.card import Card, Option, Question
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine.action import Action, Ask
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.turns import cards, clock, effects, joining, state
from bot.scenes.turns.state import TurnsPlay
from rules.refusal import Refusal


def _up(action: Action[TurnsPlay], doing: str) -> int:
    seat = action.scene.play.order.members[action.scene.play.order.position]
    if not action.controls(seat):
        name = action.scene.cast[seat].name
        raise Refusal(f"It is {name}'s turn. Only their player, or a GM, can {doing}.")
    return seat


def _next(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    _up(action, "end it")
    return clock.next_turn(action)


def _delay(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    scene, order, seat = action.scene, action.scene.play.order, _up(action, "delay")
    out = state.out(scene, action.table)
    later = [other for other in order.still_to_act if other not in out]
    if len(later) > 1 and not action.call.submitted:
        options = [Option(scene.cast[other].name, str(other)) for other in later]
        after = Question("after", "Act after", value=str(later[0]), options=options, style="radio")
        raise Ask(f"Delay · {scene.cast[seat].name}", after)
    chosen = action.call.answers.get("after")
    order = order.delay(int(chosen) if chosen else None, out)
    action.told = f"{scene.cast[seat].name}'s delay"
    action.note(f"delayed {scene.cast[seat].name}'s turn")
    return clock.handed_on(action, scene.played(replace(scene.play, order=order)))


def _numbers(action: Action[TurnsPlay]) -> Card:
    if not action.gm:
        raise Refusal("An NPC's numbers are for the GMs. The card says how hurt each looks.")
    return cards.numbers(action.scene, action.table, partial(effects.may_know, action))


def _end(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    action.confirm("End the turn order? Conditions that last the scene end with it.", "End")
    return clock.end(action)


def _lapse(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    scene = clock.next_turn(action)
    action.note(action.told.replace("ending", "passed", 1))
    return scene


def _awaited(scene: Scene[TurnsPlay], _table: Table) -> list[int]:
    return [] if scene.play.order.current is None else [scene.play.order.current]


KIND: Kind[TurnsPlay] = Kind(
    name="turns",
    noun="turn order",
    state=TurnsPlay,
    moves={
        "next": Move(_next),
        "delay": Move(_delay),
        "damage": Move(partial(effects.change_hp, heals=False), in_phase=False),
        "heal": Move(partial(effects.change_hp, heals=True), in_phase=False),
        "condition": Move(effects.toggle_condition, in_phase=False),
        "numbers": Move(_numbers, in_phase=False, on_board=False),
        "end": Move(_end, runner_only="end it", in_phase=False),
    },
    phase=lambda scene: str(scene.play.order.turn),
    finished=lambda scene: scene.play.ended or scene.play.order.current is None,
    draw=cards.card,
    veil=state.veil,
    outcome=cards.outcome,
    awaited=_awaited,
    lapse=_lapse,
    leave=joining.leave,
    within_limits=lambda play: len(play.order.slots) <= MAX_CAST,
    hosted=True,
    alone=True,
    rolls_unasked=True,
    passes_over=lambda _scene, _seat: True,
)
