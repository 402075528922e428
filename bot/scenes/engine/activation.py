"""Activating a threat or an error, on a lone check or in any scene."""

from collections.abc import Callable, Iterable
from typing import Any

from bot.model import visibility
from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import P, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine.action import NOT_ON_RECORD, Action
from bot.scenes.engine.kind import Move
from rules.d20.activation import Relation, cost
from rules.d20.check import Activation
from rules.refusal import Refusal

Activate = Callable[[Action[P], int, Activation], Scene[P]]


def named(word: str) -> Activation:
    return "threat" if word == "threat" else "error"


def price(
    table: Table,
    person: Person,
    what: Activation,
    roller: Actor,
    secrecy: Secrecy,
    relation: Relation,
) -> int:
    blind = secrecy.dice == "blind"
    if blind:
        relation = Relation(gm=visibility.keeps_secret(table, person, secrecy))
    return table.price(cost(what, relation, npc=roller.npc, blind=blind))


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

    def apply(action: Action[P]) -> Scene[P]:
        seat, what = int(action.args[0]), named(action.args[1])
        scene, roller, own = action.scene, action.actor(seat), set(action.own_seats)
        relation = Relation(
            player=seat in own or (what == "error" and not own.isdisjoint(also_erred(scene))),
            opponent=not own.isdisjoint(opponents(scene, seat)),
            gm=_as_gm(action, what),
        )
        action.spent = price(
            action.table, action.call.person, what, roller, scene.secrecy, relation
        )
        action.told = f"activating {roller.name}'s {what}"
        action.note(f"activated {roller.name}'s {what}", about=roller.key)
        try:
            return activate(action, seat, what)
        except LookupError:  # the card is newer than a backup that has been restored
            raise Refusal(NOT_ON_RECORD) from None

    return Move(apply, in_phase=False, after_end=True, expires=True)


def _as_gm(action: Action[Any], what: Activation) -> bool:
    """With no GM the starter stands in, but one who plays still pays for an opponent's error."""
    if action.table.gms:
        return action.table.is_gm(action.call.person)
    return action.runs if what == "threat" else action.gm and not action.own_seats
