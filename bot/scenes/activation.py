"""Activating a threat or an error, on a lone check or in any scene."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, get_args

from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import P, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.kind import Move
from bot.scenes.turn import Turn
from rules.d20.activation import Standing, cost
from rules.d20.check import Activation

Activate = Callable[[Turn[P], int, Activation], Scene[P]]


def named(word: str) -> Activation:
    found: Activation = next(what for what in get_args(Activation) if what == word)
    return found


def price(
    table: Table,
    person: Person,
    what: Activation,
    roller: Actor,
    secrecy: Secrecy,
    standing: Standing,
) -> int:
    blind = secrecy.dice == "blind"
    if blind:
        standing = Standing(gm=secrecy.trusts(person, table))
    return table.price(cost(what, standing, npc=roller.npc, blind=blind))


def receipt(table: Table, person: Person, paid: int) -> str:
    return f"{person.name} spent an action point and has {table.points(person.id)} left." * paid


def move(
    activate: Activate[P],
    *,
    opponents: Callable[[Scene[P], int], Iterable[int]] = lambda _scene, _seat: (),
    also_erred: Callable[[Scene[P]], Iterable[int]] = lambda _scene: (),
    **window: Any,
) -> Move[P]:
    """`opponents` and `also_erred` give seats; `window` is as for `Move`."""

    def apply(turn: Turn[P]) -> Scene[P]:
        seat, what = int(turn.args[0]), named(turn.args[1])
        scene, table, person, own = turn.scene, turn.table, turn.call.person, set(turn.own_seats)
        # Someone who runs a scene and also plays in it still pays to activate an opponent's error.
        stands_in = turn.runs and not table.gms and (what == "threat" or (turn.gm and not own))
        standing = Standing(
            player=seat in own or (what == "error" and not own.isdisjoint(also_erred(scene))),
            opponent=not own.isdisjoint(opponents(scene, seat)),
            gm=table.is_gm(person) or stands_in,
        )
        turn.spent = price(table, person, what, scene.cast[seat], scene.secrecy, standing)
        turn.told = f"activating {scene.cast[seat].name}'s {what}"
        turn.note(f"activated {scene.cast[seat].name}'s {what}")
        return activate(turn, seat, what)

    return replace(Move(apply, in_phase=False, after_end=True, expires=True), **window)
