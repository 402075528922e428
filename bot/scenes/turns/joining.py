"""Joining a turn order, with a roll for initiative, and leaving it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.actor import Actor
from bot.model.characters import finding
from bot.model.characters.character import EVERYONE
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from bot.scenes.turns import clock, state
from bot.scenes.turns.state import TurnsPlay
from rules import names
from rules.counters import HP, Counter
from rules.d20.check import Check
from rules.refusal import Refusal
from rules.turns import Rank, TurnOrder

_INITIATIVE = "Initiative"
_ADVICE = "For an NPC with no sheet, give its hp or its initiative modifier too."


def start(
    action: Action[TurnsPlay], typed: str, modifier: int | None, hp: int | None
) -> Scene[TurnsPlay]:
    """The party takes part as well, unless some of it is named."""
    named = _named(action, typed or EVERYONE, modifier, hp)
    party = action.table.party("d20", MAX_CAST) if all(actor.npc for actor in named) else []
    ranks = _seated(action, [*map(Actor.of, party), *named], hp)
    scene = _ordered(action.scene, TurnOrder.of(ranks))
    return clock.settled(
        action, _ordered(scene, TurnOrder.of(ranks, state.out(scene, action.table)))
    )


def add(
    action: Action[TurnsPlay], typed: str, modifier: int | None, hp: int | None
) -> Scene[TurnsPlay]:
    cast = action.scene.cast
    seated = {cast[seat].key for seat in action.scene.seats if not cast[seat].npc}
    named = [each for each in _named(action, typed, modifier, hp) if each.key not in seated]
    if not named:
        raise Refusal("They are already in the order. /board shows it.")
    if not action.gm and any(actor.user != action.user for actor in named):
        raise Refusal("Only a GM can add someone else's character, or an NPC.")
    action.welcome(named)
    order, ranks = action.scene.play.order, _seated(action, named, hp)
    for seat, rank in ranks.items():
        order = order.add(seat, rank)
    action.told = f"adding {_names(action.scene, list(ranks))}"
    return clock.settled(action, _ordered(action.scene, order))


def remove(action: Action[TurnsPlay], typed: str) -> Scene[TurnsPlay]:
    scene = action.scene
    seats = actors.seats_named(scene, typed, "member of this order")
    if not all(map(action.controls, seats)):
        raise Refusal("Only a GM can remove someone else's character, or an NPC.")
    action.told = f"removing {_names(scene, seats)}"
    action.note(f"took {_names(scene, seats)} out of the order")
    for seat in seats:
        scene = leave(scene.recast(seat, replace(scene.cast[seat], gone=True)), seat, action.table)
    return clock.settled(action, scene)


def leave(scene: Scene[TurnsPlay], seat: int, table: Table) -> Scene[TurnsPlay]:
    play = scene.play
    if seat not in play.order.members:
        return scene
    left = replace(
        play,
        order=play.order.remove(seat, state.out(scene, table)),
        hp={other: hp for other, hp in play.hp.items() if other != seat},
        conditions={other: held for other, held in play.conditions.items() if other != seat},
        fallen=tuple(other for other in play.fallen if other != seat),
    )
    return scene.played(left)


def _named(
    action: Action[TurnsPlay], typed: str, modifier: int | None, hp: int | None
) -> list[Actor]:
    """The modifier is for those with no sheet, whose hit points are enough to bring them in."""
    by_hand = 0 if modifier is None and hp else modifier
    found = actors.several(action.table, action.call.person, typed, "d20", by_hand, _ADVICE)
    known = action.table.visible(action.call.person)
    for name in (actor.name for actor in found if actor.one_off and not actor.copy):
        if meant := finding.by_word(name, known):
            raise Refusal(
                f"Is “{name}” {meant[0]}? Give the whole name, or another for someone new."
            )
    return [replace(actor, modifier=None) if actor.character else actor for actor in found]


def _seated(action: Action[TurnsPlay], joining: Sequence[Actor], hp: int | None) -> dict[int, Rank]:
    """Ties go to the better modifier, and then to a PC."""
    ranks: dict[int, Rank] = {}
    for actor in joining:
        scene, cast = action.scene, action.scene.cast
        vacated = [seat for seat, held in enumerate(cast) if held.gone]
        seat = vacated[0] if vacated and len(cast) >= MAX_CAST else len(cast)
        scene = scene.recast(seat, _numbered(scene, actor) if actor.npc else actor)
        if hp and actor.npc and not state.hp_of(scene, action.table, seat):
            scene = scene.played(
                replace(scene.play, hp={**scene.play.hp, seat: Counter(HP, hp, hp)})
            )
        action.scene = scene
        check = Check.roll(actor.d20_parts(action.table, _INITIATIVE), action.call.dice)
        action.roll_logged(seat, _INITIATIVE, check, None)
        ranks[seat] = check.total, check.modifier, int(not actor.npc)
    return ranks


def _numbered(scene: Scene[TurnsPlay], actor: Actor) -> Actor:
    """Another of an NPC that is in the scene takes the next number."""
    stem = _stem(actor)
    taken = [a.copy or 1 for a in scene.cast if a.npc and names.fold(_stem(a)) == names.fold(stem)]
    if not taken:
        return actor
    return replace(actor, name=stem).numbered(max(taken) + 1)


def _stem(actor: Actor) -> str:
    return actor.name.removesuffix(f" {actor.copy}") if actor.copy else actor.name


def _ordered(scene: Scene[TurnsPlay], order: TurnOrder) -> Scene[TurnsPlay]:
    return scene.played(replace(scene.play, order=order))


def _names(scene: Scene[TurnsPlay], seats: Sequence[int]) -> str:
    return ", ".join(scene.cast[seat].name for seat in seats)
