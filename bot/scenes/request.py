"""A GM's request for one roll from each player: who is asked, and who a press rolls for.

What is rolled is in `check_request` and `xia_request`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.request import answered, missing
from bot.model.actor import Actor
from bot.model.character import System
from bot.model.people import Person
from bot.model.plays import XiaRequest
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes import casting
from bot.scenes.kind import Move
from bot.scenes.turn import Turn
from rules.refusal import Refusal

NOUN = "roll request"


def asked(table: Table, person: Person, who: str | None, system: System) -> tuple[Actor, ...]:
    """With nobody named it asks the party or, where there is none, whoever turns up."""
    if not who and not table.party(system, 1):
        return ()
    return tuple(casting.several(table, person, who or "everyone", system))


def walk_in(turn: Turn[Any]) -> Actor | None:
    """The presser's actor, if they were not asked but may roll all the same."""
    scene, person = turn.scene, turn.call.person
    if turn.own_seats or not scene.play.walk_ins or len(scene.cast) >= MAX_CAST:
        return None
    active = turn.table.active(turn.user)
    fits = active is not None and active.system == turn.system
    if turn.gm and missing(scene) and not (fits and active and not active.npc):
        return None  # the press is for a player
    actor = Actor.of(active or person)
    if isinstance(scene.play, XiaRequest) and scene.play.rating is not None:
        actor = replace(actor if fits else Actor.of(person), modifier=scene.play.rating)
    return None if scene.seat_for(actor) in scene.play.rolls else actor


def moves(roll_for: Callable[[Turn[Any], int], Scene[Any]]) -> dict[str, Move[Any]]:
    def roll(turn: Turn[Any]) -> Scene[Any]:
        seat = _seat(turn)
        turn.told = f"{turn.scene.cast[seat].name}'s roll"
        return roll_for(turn, seat)

    def rest(turn: Turn[Any]) -> Scene[Any]:
        ready = [seat for seat in missing(turn.scene) if not turn.scene.cast[seat].needs_modifier]
        if not ready:
            raise Refusal("Nobody with a sheet is left. Press Roll to roll for someone without.")
        for seat in ready:
            turn.scene = roll_for(turn, seat)
        turn.told = "rolling for the rest"
        return turn.scene

    return {"roll": Move(roll), "rest": Move(rest, runner_only="roll for the rest")}


def phase(scene: Scene[Any]) -> str:
    return "over" if answered(scene) else "roll"


def _seat(turn: Turn[Any]) -> int:
    if actor := walk_in(turn):
        return turn.enter(actor)
    if turn.own_seats or turn.gm:
        why = "That roll has already been made."
    elif turn.scene.play.walk_ins:
        why = f"A scene holds {MAX_CAST} people, and this one is full. Roll on your own."
    else:
        why = "This roll was asked of others. Make your own with /check or /xia."
    return turn.seat_among(missing(turn.scene), why)
