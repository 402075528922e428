"""A conflict's two sides: setting them up, bringing people in and taking them out."""

from dataclasses import dataclass, replace

from bot.cards.words import literal
from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.conflict import steering
from bot.scenes.conflict.state import ConflictPlay, members, side_name
from bot.scenes.conflict.story import in_words
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from rules import names
from rules.conflict.deck import Deck
from rules.conflict.engine import SIDES, Conflict, Side, threshold_size
from rules.conflict.party import DEFAULT_LIMIT, party_threshold
from rules.conflict.temper import Temper
from rules.d20.team import Mode
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]


@dataclass(frozen=True, slots=True)
class TypedSide:
    names: str
    skill: str | None = None
    modifier: int | None = None
    threshold: int | None = None  # of either sign


@dataclass(frozen=True, slots=True)
class Terms:
    """How a conflict is to be played, whoever is in it."""

    deck: Deck
    hero_role: str | None = None
    team: Mode = "strongest"
    limit: int = DEFAULT_LIMIT
    temper: Temper | None = None

    def conflict(self, heroes: int, foes: int) -> Conflict:
        """For sides of these sizes. `team` is the hero's, unless only the foe is a party."""
        for_foe = heroes == 1 < foes
        return Conflict(
            self.deck,
            hero_role=self.deck.role_named(self.hero_role) if self.hero_role else "",
            hero_team="strongest" if for_foe else self.team,
            foe_team=self.team if for_foe else "strongest",
            limit=self.limit,
            temper=self.temper,
        )


def begin(
    table: Table, person: Person, terms: Terms, hero: TypedSide, foe: TypedSide, *, autopilot: bool
) -> _Scene:
    heroes = _actors(table, person, hero, "hero_modifier")
    foes = _actors(table, person, foe, "foe_modifier")
    for actor in heroes:
        if actor.key and any(actor.key == each.key for each in foes):
            raise Refusal(f"{actor.name} cannot be on both sides. Name each side's members.")
    if len(heroes) + len(foes) > MAX_CAST:
        raise Refusal(actors.TOO_MANY)
    conflict = terms.conflict(len(heroes), len(foes))
    given = dict(zip(SIDES, (hero.threshold, foe.threshold), strict=True))
    play = ConflictPlay(
        conflict.adjust(None, *(size and abs(size) for size in given.values())),
        len(heroes),
        autopilot or terms.temper is not None,
        measured=tuple(side for side in SIDES if given[side] is None),
    )
    scene = Scene("conflict", play, person.id, cast=(*heroes, *foes))
    return scene.played(play.at(_measured(scene, table)))


def add(action: Action[ConflictPlay], typed: TypedSide, side: Side | None) -> _Scene:
    scene, table = action.scene, action.table
    newcomers = _actors(table, action.call.person, typed, "modifier")
    action.welcome(newcomers)
    side = side or _likely_side(scene, newcomers[0])
    named_skills = {scene.cast[seat].skill for seat in members(scene, side)}
    shared_skill = named_skills.pop() if len(named_skills) == 1 else None
    to_whom = side_name(scene, side)
    for actor in newcomers:
        seat = len(scene.cast)
        skilled = replace(actor, skill=actor.skill or shared_skill)
        scene = scene.recast(seat, _told_apart(scene, skilled))
        scene = scene.played(replace(scene.play, joined={**scene.play.joined, seat: side}))
    who = in_words([actor.name for actor in scene.cast[-len(newcomers) :]])
    action.told = f"adding {who}"
    return _changed(action, scene, f"brought in {who}, to join {to_whom}")


def remove(action: Action[ConflictPlay], typed: str) -> _Scene:
    scene, seats = action.scene, actors.seats_named(action.scene, typed, "member of this conflict")
    for seat in seats:
        play, side = scene.play, scene.play.side_of(seat)
        if members(scene, side) == [seat]:
            raise Refusal(
                "That would leave a side with nobody. Press Concede, or use /conflict end."
            )
        if (pick := play.conflict.picks.get(side)) and pick.who == seat:
            play = play.set_aside(side)
        play = play.at(play.conflict.unclaim(side, seat))
        scene = scene.recast(seat, replace(scene.cast[seat], gone=True)).played(play)
    who = in_words([scene.cast[seat].name for seat in seats])
    action.told = f"removing {who}"
    return _changed(action, scene, f"took {who} out of the conflict")


def _changed(action: Action[ConflictPlay], scene: _Scene, deed: str) -> _Scene:
    conflict = scene.play.conflict
    if conflict.takes_new_thresholds:
        conflict = _measured(scene, action.table)
    action.note(deed, conflict.lead)
    action.remark = literal(f"{action.call.person.name} {deed}.")
    return steering.moved(action, scene, conflict)


def _measured(scene: _Scene, table: Table) -> Conflict:
    """With the thresholds that the sides' present members give them."""
    conflict = scene.play.conflict

    def threshold(side: Side) -> int | None:
        if side not in scene.play.measured:
            return None
        holders = (scene.cast[seat].sheet_holder(table) for seat in members(scene, side))
        sizes = [threshold_size(held.d20.defense if held else None) for held in holders]
        return party_threshold(conflict.team(side), sizes)

    return conflict.adjust(None, threshold("hero"), threshold("foe"))


def _actors(table: Table, person: Person, typed: TypedSide, option: str) -> list[Actor]:
    advice = f"For a one-off NPC, give {option} too."
    found = actors.several(table, person, typed.names, "d20", typed.modifier, advice)
    if any(actor.needs_modifier for actor in found):
        raise Refusal(f"A player you named has no character. Give {option} for them.")
    if any(actor.one_off for actor in found):  # the guards' modifier is no bonus for their captain
        found = [replace(each, modifier=None) if each.character else each for each in found]
    skill = typed.skill and actors.skill(table, person, typed.skill, found)
    return [replace(actor, skill=skill) for actor in found]


def _likely_side(scene: _Scene, newcomer: Actor) -> Side:
    """Players join the players, and NPCs the NPCs."""
    usual_first = SIDES[::-1] if newcomer.npc else SIDES
    for side in usual_first:
        if any(scene.cast[seat].npc == newcomer.npc for seat in members(scene, side)):
            return side
    return usual_first[0]


def _told_apart(scene: _Scene, newcomer: Actor) -> Actor:
    """Another guard takes the next number. Anyone else can be in a conflict only once."""
    name = _unnumbered(newcomer)
    alike = [
        actor
        for actor in scene.cast
        if actor.key == newcomer.key and names.fold(_unnumbered(actor)) == names.fold(name)
    ]
    if not any(actor.copy or not actor.gone for actor in alike):
        return newcomer
    if not (newcomer.one_off or any(actor.copy for actor in (newcomer, *alike))):
        raise Refusal(f"{name} is in this conflict already. Name only those who are joining it.")
    copy = max(actor.copy or 1 for actor in alike) + 1
    return replace(newcomer, name=f"{name} {copy}", copy=copy)


def _unnumbered(actor: Actor) -> str:
    return actor.name.removesuffix(f" {actor.copy}") if actor.copy else actor.name
