"""What each member of a conflict would roll, and the odds that follow."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from cachetools import LRUCache, cached

from bot.model.actor import Actor
from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict.state import ConflictPlay, present
from bot.worker import solved
from rules.conflict import odds
from rules.conflict.deck import Deck
from rules.conflict.engine import SIDES, Conflict, Side
from rules.conflict.exchange import Load
from rules.conflict.kindred import is_trained, kindred
from rules.conflict.party import Member, Party, Rating
from rules.rolling import Part, add_up


def party(
    scene: Scene[ConflictPlay], table: Table, seats: Iterable[int], switched: str | None = None
) -> list[Member]:
    deck, found = scene.play.conflict.deck, []
    for seat in seats:
        actor = scene.cast[seat]
        best = {
            skills: _best(table, actor, deck, skills)[1]
            for skills in set(map(deck.skills_for, deck.types))
        }
        by_type = {type_: best[deck.skills_for(type_)] for type_ in deck.types}
        found.append(Member(seat, by_type, _rating(table, actor, switched) if switched else None))
    return found


def usual_skill(scene: Scene[ConflictPlay], table: Table, seat: int, type_: str) -> str:
    deck = scene.play.conflict.deck
    return _best(table, scene.cast[seat], deck, deck.skills_for(type_))[0]


def roller(conflict: Conflict, side: Side, among: Party, type_: str) -> Member:
    """Whom a type of maneuver falls to: the best at it, or on a weakest side the worst."""
    choose = min if conflict.team(side) == "weakest" else max
    return choose(among, key=lambda member: add_up(member.ratings[type_].parts))


def matchup(scene: Scene[ConflictPlay], table: Table) -> odds.Matchup:
    """It takes no notice of any pick."""
    heroes, foes = (party(scene, table, present(scene, table, side)) for side in SIDES)
    return odds.matchup(scene.play.conflict, heroes, foes)


def solution(scene: Scene[ConflictPlay], table: Table) -> odds.Solution:
    return solved(odds.solve, matchup(scene, table))


def _all_that_counts(table: Table, actor: Actor, deck: Deck, skills: tuple[str, ...]) -> Hashable:
    return actor, actor.sheet_holder(table), bool(deck.type_skills), skills


@cached(LRUCache(4096), key=_all_that_counts)  # otherwise a third of what a press costs
def _best(table: Table, actor: Actor, deck: Deck, skills: tuple[str, ...]) -> tuple[str, Rating]:
    """The skill that they roll among these, and their rating in it."""
    held = actor.sheet_holder(table)
    name = actor.skill or (held.rating(*skills).skill if held else "")
    rating = _rating(table, actor, name)
    if held is None or actor.skill or not deck.type_skills:
        return name, rating
    if not any(is_trained(held.d20, skill) for skill in skills):
        return name, replace(rating, untrained=True)
    others = [
        (other, _kindred_rating(actor, held, skill, Part(modifier, other)))
        for skill in skills
        for other, modifier in kindred(held.d20, skill).items()
    ]
    return max([(name, rating), *others], key=lambda each: add_up(each[1].parts))


def _kindred_rating(actor: Actor, held: Character, skill: str, own: Part) -> Rating:
    """A condition on Melee bears on a longsword too. An NPC's parts are summed, as ever."""
    parts = own, *held.condition_parts(skill, own.label), Part(actor.modifier or 0, "modifier")
    first, *rest = Load.of(parts).parts if actor.npc else parts
    return Rating(own.label, (first, *(part for part in rest if part.value)))


def _rating(table: Table, actor: Actor, skill: str) -> Rating:
    stand_in = actor.stand_in(table, skill)
    shown = f"{skill} (using {stand_in})" if stand_in else skill
    return Rating(shown, actor.d20_parts(table, skill, penalties_apart=True))
