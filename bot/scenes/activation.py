"""Activating a threat or an error, on a lone check or in any scene."""

from collections.abc import Callable, Iterable
from typing import Any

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
    return "threat" if word == "threat" else "error"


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
    if not paid:
        return ""
    return f"{person.name} spent an action point and has {table.points(person.id)} left."


def move(
    activate: Activate[P],
    *,
    opponents: Callable[[Scene[P], int], Iterable[int]] = lambda _scene, _seat: (),
    also_erred: Callable[[Scene[P]], Iterable[int]] = lambda _scene: (),
) -> Move[P]:
    """Open until the next scene of the kind. `opponents` and `also_erred` give seats."""

    def apply(turn: Turn[P]) -> Scene[P]:
        seat, what = int(turn.args[0]), named(turn.args[1])
        scene, roller, own = turn.scene, turn.scene.cast[seat], set(turn.own_seats)
        standing = Standing(
            player=seat in own or (what == "error" and not own.isdisjoint(also_erred(scene))),
            opponent=not own.isdisjoint(opponents(scene, seat)),
            gm=_as_gm(turn, what),
        )
        turn.spent = price(turn.table, turn.call.person, what, roller, scene.secrecy, standing)
        turn.told = f"activating {roller.name}'s {what}"
        turn.note(f"activated {roller.name}'s {what}")
        return activate(turn, seat, what)

    return Move(apply, in_phase=False, after_end=True, expires=True)


def _as_gm(turn: Turn[Any], what: Activation) -> bool:
    """With no GM the starter stands in, but one who plays still pays for an opponent's error."""
    if turn.table.gms:
        return turn.table.is_gm(turn.call.person)
    return turn.runs if what == "threat" else turn.gm and not turn.own_seats
