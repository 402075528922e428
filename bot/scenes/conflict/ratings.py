"""What each member of a conflict would roll, and the odds that follow."""

from collections.abc import Iterable

from bot.model.actor import Actor
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict.state import ConflictPlay, present
from bot.worker import solved
from rules.conflict import odds
from rules.conflict.engine import SIDES, Conflict, Side
from rules.conflict.party import Member, Party, Rating
from rules.rolling import add_up


def party(
    scene: Scene[ConflictPlay], table: Table, seats: Iterable[int], switched: str | None = None
) -> list[Member]:
    deck, found = scene.play.conflict.deck, []
    for seat in seats:
        actor = scene.cast[seat]
        best = {
            skills: _rating(table, actor, actor.skill or _best_skill(table, actor, skills))
            for skills in set(map(deck.skills_for, deck.types))
        }
        by_type = {type_: best[deck.skills_for(type_)] for type_ in deck.types}
        found.append(Member(seat, by_type, _rating(table, actor, switched) if switched else None))
    return found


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


def _best_skill(table: Table, actor: Actor, skills: tuple[str, ...]) -> str:
    held = actor.sheet_holder(table)
    return held.rating(*skills).skill if held else ""


def _rating(table: Table, actor: Actor, skill: str) -> Rating:
    stand_in = actor.stand_in(table, skill)
    shown = f"{skill} (using {stand_in})" if stand_in else skill
    return Rating(shown, actor.d20_parts(table, skill, penalties_apart=True))
