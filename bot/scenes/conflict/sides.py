"""A conflict's two sides: setting them up, who plays them, and what each member would roll."""

from dataclasses import dataclass, replace

from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.conflict.state import ConflictPlay, members
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from rules.conflict.deck import Deck
from rules.conflict.engine import Conflict, Side, threshold_size
from rules.refusal import Refusal
from rules.rolling import add_up

NOT_IN_IT = "You are not in this conflict. You can press Chart, or use /conflict recap."


@dataclass(frozen=True, slots=True)
class TypedSide:
    side: Side
    names: str
    skill: str | None = None
    modifier: int | None = None
    threshold: int | None = None  # of either sign


def begin(
    table: Table,
    person: Person,
    deck: Deck,
    stakes: str,
    typed: tuple[TypedSide, TypedSide],
    *,
    autopilot: bool,
) -> Scene[ConflictPlay]:
    heroes, foes = (_actors(table, person, side) for side in typed)
    for actor in heroes:
        if actor.key and any(actor.key == foe.key for foe in foes):
            raise Refusal(f"{actor.name} cannot be on both sides. Name each side's members.")
    if len(heroes) + len(foes) > MAX_CAST:
        raise Refusal(actors.TOO_MANY)
    conflict = Conflict(
        deck, _threshold(table, typed[0], heroes), _threshold(table, typed[1], foes)
    )
    play = ConflictPlay(conflict, len(heroes), autopilot)
    return Scene("conflict", play, person.id, stakes, (*heroes, *foes))


def played_by(action: Action[ConflictPlay], side: Side) -> list[int]:
    """The seats of the presser's own characters on a side, and for a GM of its NPCs."""
    cast = action.scene.cast
    return [
        seat
        for seat in members(action.scene, side)
        if cast[seat].user == action.user or (action.gm and cast[seat].npc)
    ]


def usual_skill(table: Table, actor: Actor, deck: Deck) -> str:
    """The skill named at the start, or else the best of the deck's."""
    if actor.skill or actor.character is None:
        return actor.skill or ""
    held = actor.sheet_holder(table)
    return held.rating(*deck.skills).skill if held else deck.skills[0]


def shown_skill(table: Table, actor: Actor, skill: str) -> str:
    stand_in = actor.stand_in(table, skill)
    return f"{skill} (using {stand_in})" if stand_in else skill


def rollers(scene: Scene[ConflictPlay], table: Table) -> dict[int, tuple[str, int]]:
    found = {}
    for seat in scene.seats:
        actor = scene.cast[seat]
        skill = usual_skill(table, actor, scene.play.conflict.deck)
        found[seat] = shown_skill(table, actor, skill), add_up(actor.d20_parts(table, skill))
    return found


def _actors(table: Table, person: Person, typed: TypedSide) -> list[Actor]:
    advice = f"For a one-off NPC, give {typed.side}_modifier too."
    cast = actors.several(table, person, typed.names, "d20", typed.modifier, advice)
    if any(actor.needs_modifier for actor in cast):
        raise Refusal(f"A player you named has no character. Give {typed.side}_modifier for them.")
    skill = typed.skill and actors.skill(table, person, typed.skill, cast)
    return [replace(actor, skill=skill) for actor in cast]


def _threshold(table: Table, typed: TypedSide, cast: list[Actor]) -> int:
    if typed.threshold is not None:
        return abs(typed.threshold)
    holders = [actor.sheet_holder(table) for actor in cast]
    return min(threshold_size(held.d20.defense if held else None) for held in holders)
