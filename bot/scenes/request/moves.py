"""A GM's request for one roll from each player: who is asked, and who a press rolls for.

What is rolled is in `d20` and `xia`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.model.actor import Actor
from bot.model.characters.character import System
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Move
from bot.scenes.request.state import XiaRequest, answered, free_to_roll, missing
from rules.refusal import Refusal

NOUN = "roll request"
_HELD = "An offer is waiting for the GM's ruling, which will make that roll."

RollFor = Callable[[Action[Any], int], Scene[Any]]


def asked(table: Table, person: Person, who: str | None, system: System) -> tuple[Actor, ...]:
    """With nobody named it asks the party or, where there is none, whoever turns up."""
    if not who and not table.party(system, 1):
        return ()
    return tuple(actors.several(table, person, who or "everyone", system))


def walk_in(action: Action[Any]) -> Actor | None:
    """The presser's actor, if they were not asked but may roll all the same."""
    scene, person = action.scene, action.call.person
    if action.own_seats or not scene.play.walk_ins or len(scene.cast) >= MAX_CAST:
        return None
    active = action.table.active(action.user)
    fits = active is not None and active.system == action.system
    if action.gm and missing(scene) and not (fits and active and not active.npc):
        return None  # the press is for a player
    actor = Actor.of(active or person)
    if isinstance(scene.play, XiaRequest) and scene.play.rating is not None:
        actor = replace(actor if fits else Actor.of(person), modifier=scene.play.rating)
    return None if scene.seat_for(actor) in scene.play.rolls else actor


def moves(roll_for: RollFor) -> dict[str, Move[Any]]:
    def roll(action: Action[Any]) -> Scene[Any]:
        seat = _seat(action)
        action.told, action.result = f"{action.scene.cast[seat].name}'s roll", True
        return roll_for(action, seat)

    def rest(action: Action[Any]) -> Scene[Any]:
        if not free_to_roll(action.scene) and missing(action.scene):
            raise Refusal(_HELD)
        if not roll_the_rest(action, roll_for):
            raise Refusal("Nobody with a sheet is left. Press Roll to roll for someone without.")
        action.told = "rolling for the rest"
        return action.scene

    return {"roll": Move(roll), "rest": Move(rest, runner_only="roll for the rest")}


def roll_the_rest(action: Action[Any], roll_for: RollFor) -> bool:
    """Whether there was anyone to roll for."""
    cast = action.scene.cast
    ready = [seat for seat in free_to_roll(action.scene) if not cast[seat].needs_modifier]
    for seat in ready:
        action.scene = roll_for(action, seat)
    action.result = bool(ready)
    return action.result


def lapse(action: Action[Any], roll_for: RollFor) -> Scene[Any]:
    """An offer still waits for the GM. Otherwise it closes, without anyone who has no sheet."""
    rolled, scene = roll_the_rest(action, roll_for), action.scene
    stays = answered(scene) or missing(scene) != free_to_roll(scene)
    action.told = "the bot's roll for the rest" if rolled or stays else "closing it"
    return scene if stays else replace(scene, closed=True)


def phase(scene: Scene[Any]) -> str:
    return "over" if answered(scene) else "roll"


def _seat(action: Action[Any]) -> int:
    if actor := walk_in(action):
        return action.enter(actor)
    if any(map(action.controls, missing(action.scene))):
        why = _HELD
    elif action.own_seats or action.gm:
        why = "That roll has already been made."
    elif action.scene.play.walk_ins:
        why = f"A scene holds {MAX_CAST} people, and this one is full. Roll on your own."
    else:
        why = "This roll was asked of others. Make your own with /check or /xia."
    return action.seat_among(free_to_roll(action.scene), why)
