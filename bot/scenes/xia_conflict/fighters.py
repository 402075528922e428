"""Fighters in step with the table's characters, whose counters are their pools.

One of several numbered NPCs, or one with no sheet, keeps its pools in the scene alone.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from bot.model.actor import Actor
from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.xia_conflict.state import XiaPlay
from rules import names
from rules.counters import Counter
from rules.rolling import Part
from rules.xia import tactics
from rules.xia.attack import Blow, Effects, Effort
from rules.xia.fighter import Fighter, Side
from rules.xia.secrets import Stance, Technique
from rules.xia.sheet import POOL_NAMES, TRAITS, TRIGRAMS, Pool, Sheet, Trait, Trigram


def character_of(table: Table, actor: Actor) -> Character | None:
    held = actor.sheet_holder(table)
    return held if held and held.system == "xia" else None


def pool_holder(table: Table, actor: Actor) -> Character | None:
    return None if actor.copy else character_of(table, actor)


def new(table: Table, actor: Actor, side: Side, trait: Trait) -> Fighter:
    """With no sheet, the actor's modifier is each of its traits."""
    ordinary = Sheet(dict.fromkeys(TRAITS, actor.modifier or 0))
    return _refreshed(table, actor, Fighter(side, ordinary, trait, npc=actor.npc))


def current(scene: Scene[XiaPlay], table: Table) -> Scene[XiaPlay]:
    """With the sheets, pools and conditions that the characters have now."""
    play = scene.play
    if play.ended:
        return scene
    known = play.conflict.fighters.items()
    fighters = {seat: _refreshed(table, scene.cast[seat], fighter) for seat, fighter in known}
    conflict = replace(play.conflict, fighters=fighters).settled()
    if conflict != play.conflict:
        scene = scene.played(replace(play, conflict=conflict))
    stalled = _needs_nobody(scene, table)
    return scene if stalled == play.stalled else scene.played(replace(scene.play, stalled=stalled))


def with_pools(table: Table, scene: Scene[XiaPlay]) -> Table:
    """The table, with each character's counters as the conflict has left them."""
    for seat, fighter in scene.play.conflict.fighters.items():
        pools: tuple[Pool, ...] = ("yang", "yin", fighter.trait)
        table = set_pools(table, scene.cast[seat], {pool: fighter.left(pool) for pool in pools})
    return table


def set_pools(table: Table, actor: Actor, values: dict[Pool, int | None]) -> Table:
    """None fills a pool."""
    if (before := pool_holder(table, actor)) is None:
        return table
    held = before
    for pool, value in values.items():
        size = held.xia.pool(pool)
        if left(held, pool) != (wanted := size if value is None else value):
            held = held.with_counter(Counter(POOL_NAMES[pool], wanted, size))
    return table if held is before else table.put(held)


def left(character: Character, pool: Pool) -> int:
    counter = character.counter(POOL_NAMES[pool])
    return counter.value if counter else 0


def remembered(character: Character, secret: str, stance: Stance) -> Technique | None:
    fits = (t for t in character.techniques if t.stance == stance)
    found = next((t for t in fits if names.fold(t.secret) == names.fold(secret)), None)
    return found and replace(found, secret=secret)


def remembering(character: Character, technique: Technique) -> Character:
    """Forgetting any secret that is no longer on the sheet."""
    known, used = names.index(character.xia.secrets), (technique.secret, technique.stance)
    kept = (
        each
        for each in character.techniques
        if (secret := known.get(names.fold(each.secret))) and (secret, each.stance) != used
    )
    return replace(character, techniques=(*kept, technique))


def unasked_defence(scene: Scene[XiaPlay], table: Table) -> Effects | None:
    """The defence against the declared attack, unless its target has a choice to make."""
    play, attack = scene.play, scene.play.conflict.attack
    if attack is None:
        return None
    defender = play.conflict.fighters[attack.target]
    best = tactics.best_defence(attack.effort, defender, TRIGRAMS)
    if defender.standing_defence is not None:
        return tactics.best_defence(attack.effort, defender, defender.standing_defence)
    if is_automatic(play, attack.target):
        return best if defender.npc else Effects()
    held = character_of(table, scene.cast[attack.target])
    has_choice = best.channelled or (held and _may_use_a_secret(held, defender, attack.effort))
    return None if has_choice and not defender.away else Effects()


def is_automatic(play: XiaPlay, seat: int | None) -> bool:
    if seat is None:
        return False
    return seat in (play.automatic if play.conflict.fighters[seat].npc else play.stood_in_for)


def _needs_nobody(scene: Scene[XiaPlay], table: Table) -> bool:
    conflict = scene.play.conflict
    if conflict.attack and not conflict.over:
        return unasked_defence(scene, table) is not None
    return conflict.over or conflict.held_up or is_automatic(scene.play, conflict.awaited)


def _may_use_a_secret(character: Character, fighter: Fighter, attack: Effort) -> bool:
    """One never used in defence is taken to cost Yin chi, and to be kept for more than a graze."""
    yang, yin = fighter.left("yang"), fighter.left("yin")
    worth_a_try = yin > 0 and max(Blow.of(attack, fighter.effort("defence", Effects())).numbers) > 1
    uses = (remembered(character, secret, "defence") for secret in character.xia.secrets)
    return any(use.yang <= yang and use.yin <= yin if use else worth_a_try for use in uses)


def _refreshed(table: Table, actor: Actor, fighter: Fighter) -> Fighter:
    if (held := character_of(table, actor)) is None:
        return fighter
    own = _as_on_sheet(held, fighter.trait)
    lost = fighter.lost if actor.copy else own.lost
    return replace(
        fighter, sheet=own.sheet, lost=lost, conditions=own.conditions, npc=actor.npc, away=own.away
    )


@lru_cache(maxsize=1024)  # asked several times in a press, and a tenth of its cost
def _as_on_sheet(held: Character, trait: Trait) -> Fighter:
    sheet = replace(held.xia, specialties=(), secrets=())
    pools: tuple[Pool, ...] = ("yang", "yin", trait)
    lost = {pool: sheet.pool(pool) - left(held, pool) for pool in pools}
    return Fighter("hero", sheet, trait, lost, _conditions(held), away=held.away)


def _conditions(held: Character) -> dict[Trait | Trigram | Literal["accuracy"], tuple[Part, ...]]:
    """One on every roll bears on Accuracy, which is what the dice are rolled against."""
    if not held.conditions:
        return {}
    on_all = held.condition_parts()
    scores: tuple[Trait | Trigram, ...] = (*TRAITS, *TRIGRAMS)
    found: dict[Trait | Trigram | Literal["accuracy"], tuple[Part, ...]] = {"accuracy": on_all}
    for name in scores:
        found[name] = tuple(part for part in held.condition_parts(name) if part not in on_all)
    return {name: parts for name, parts in found.items() if parts}
