"""Who is in a Xia conflict: its start, joining and leaving."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.words import clip, literal
from bot.model.actor import Actor
from bot.model.characters import finding
from bot.model.characters.character import EVERYONE, System
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import actors
from bot.scenes.xia_conflict import fighters, flow
from bot.scenes.xia_conflict.flow import XiaAction
from bot.scenes.xia_conflict.state import XiaPlay
from rules import names
from rules.refusal import Refusal
from rules.xia.conflict import Conflict
from rules.xia.fighter import Side
from rules.xia.sheet import POOL_NAMES, Trait

NAME = "xia-conflict"
MAX_TRAIT = 20  # of an NPC with no sheet
_MOOK = re.compile(r"mooks?(?: \d+)?", re.IGNORECASE)


def named(table: Table, person: Person, typed: str, modifier: int | None) -> list[Actor]:
    """Of either system. With no modifier, a name like no character's is still taken as it is."""
    system: System | None = "xia" if names.fold(typed).removeprefix("@") == EVERYONE else None
    found = actors.several(table, person, typed, system, modifier or 1)
    for index, actor in enumerate(found):
        begun = actor.one_off and modifier is None and not _MOOK.fullmatch(actor.name)
        if begun and (held := finding.find(_unnumbered(actor), table.visible(person))):
            name = f"{held} {actor.copy}" if actor.copy and held.npc else held.name
            found[index] = replace(Actor.of(held), name=name, copy=actor.copy * held.npc)
    return found


def read(table: Table, person: Person, typed: str, modifier: int | None) -> list[Actor]:
    """A name with no sheet has the modifier for its traits. A Mook's are always 1."""
    if modifier is not None and not 1 <= modifier <= MAX_TRAIT:
        raise Refusal(f"In Xia a modifier is a one-off NPC's trait, from 1 to {MAX_TRAIT}.")
    found = named(table, person, typed, modifier)
    for actor in found:
        held = actor.sheet_holder(table)
        if held and held.system != "xia":
            raise Refusal(
                f"{held} is a d20 character, and this is Xia's conflict. The two systems have no "
                "rules for meeting. Name only Xia characters, or only d20 ones with a kind such "
                "as duel or chase."
            )
        if actor.one_off and modifier is None and not _MOOK.fullmatch(actor.name):
            advice = "For a one-off NPC, give its trait as that side's modifier."
            finding.match(_unnumbered(actor), table.visible(person), advice)
        if held is None and not actor.npc:
            raise Refusal("Every player in it needs a Xia character. See /character create.")
    cast = [_with_own_traits(actor) for actor in found]
    if modifier is not None and all(actor.modifier != modifier for actor in cast):
        raise Refusal(
            "In Xia a modifier is only for an NPC with no sheet, other than a Mook, whose traits "
            "are 1. Leave it out, or use another name, such as Bandit."
        )
    return cast


def _with_own_traits(actor: Actor) -> Actor:
    """A side's modifier is not for a Mook, or for anyone with a sheet."""
    if not actor.one_off:
        return replace(actor, modifier=None)
    return replace(actor, modifier=1) if _MOOK.fullmatch(actor.name) else actor


def begin(
    table: Table,
    person: Person,
    trait: Trait,
    stakes: str,
    sides: Mapping[Side, Sequence[Actor]],
    *,
    autopilot: bool,
) -> Scene[XiaPlay]:
    cast: list[Actor] = []
    seated = {}
    for side, members in sides.items():
        for member in members:
            actor = _distinct(cast, cast, member)
            seated[len(cast)] = fighters.new(table, actor, side, trait)
            cast.append(actor)
    if len(cast) > MAX_CAST:
        raise Refusal(actors.TOO_MANY)
    for side in sides:
        own = [seat for seat, fighter in seated.items() if fighter.side == side]
        if all(seated[seat].defeated for seat in own):
            raise Refusal(
                f"{_spent([cast[seat] for seat in own], trait)}, so that side cannot fight. "
                "Heal them with /counter change, or name someone else."
            )
    automatic = tuple(seat for seat, actor in enumerate(cast) if autopilot and actor.npc)
    play = XiaPlay(Conflict.begin(trait, seated), automatic)
    return Scene(NAME, play, person.id, stakes, tuple(cast))


def opening(action: XiaAction) -> Scene[XiaPlay]:
    _warn_of_defeated(action, action.scene.seats)
    return flow.go_on(action)


def add(action: XiaAction, typed: str, side: Side | None, modifier: int | None) -> Scene[XiaPlay]:
    return _seat(action, read(action.table, action.call.person, typed, modifier), side)


def remove(action: XiaAction, typed: str) -> Scene[XiaPlay]:
    return _unseat(action, actors.seats_named(action.scene, typed, "one in this conflict"))


def join_or_leave(action: XiaAction) -> Scene[XiaPlay]:
    """A player's own press."""
    conflict, own = action.scene.play.conflict, action.own_seats
    active = action.table.active(action.user, "xia")
    if own:
        seat = next((s for s in own if active and action.scene.cast[s].key == active.id), own[0])
        last = conflict.standing(conflict.fighters[seat].side) == [seat]
        then = " Nobody else is left on that side, so it loses." if last else ""
        name = literal(action.scene.cast[seat].name)
        action.confirm(f"Take {name} out of the conflict?{then}", "Leave")
        return _unseat(action, [seat])
    if active is None or active.npc or active.system != "xia":
        gm = "Use /conflict add or /conflict remove."
        raise Refusal(gm if action.gm else "You need a Xia character. See /character create.")
    action.confirm(f"Bring {literal(active.name)} in, on the heroes' side?", "Join")
    return _seat(action, [Actor.of(active)], "hero")


def without(scene: Scene[XiaPlay], seat: int) -> Scene[XiaPlay]:
    play = scene.play
    if seat not in play.conflict.fighters:
        return scene
    conflict = play.conflict.leave(seat)
    return scene.played(
        replace(
            play,
            conflict=conflict,
            beats=(),  # which may hold their narration
            narration=play.narration if conflict.attack else "",
            performers=tuple(each for each in play.performers if each[0] != seat),
            automatic=tuple(each for each in play.automatic if each != seat),
            stood_in_for=tuple(each for each in play.stood_in_for if each != seat),
        )
    )


def _seat(action: XiaAction, newcomers: Sequence[Actor], side: Side | None) -> Scene[XiaPlay]:
    """By default a PC joins the heroes and an NPC the foes, left to the bot if all others are."""
    action.welcome(newcomers)
    joined = []
    for newcomer in newcomers:
        scene, play = action.scene, action.scene.play
        actor = _distinct(scene.cast, [scene.cast[seat] for seat in scene.seats], newcomer)
        old = (s for s, each in enumerate(scene.cast) if not actor.npc and each.key == actor.key)
        seat = next(old, len(scene.cast))
        npcs = [each for each in scene.seats if scene.cast[each].npc]
        if actor.npc and npcs and set(npcs) <= set(play.automatic):
            play = replace(play, automatic=(*play.automatic, seat))
        action.scene = scene.recast(seat, actor).played(play)
        own_side = side or ("foe" if actor.npc else "hero")
        fighter = fighters.new(action.table, actor, own_side, play.conflict.trait)
        flow.change(action, play.conflict.join(seat, fighter))
        joined.append(seat)
    _warn_of_defeated(action, joined)
    return _announce(action, [action.scene.cast[seat].name for seat in joined], "join")


def _warn_of_defeated(action: XiaAction, arrivals: Sequence[int]) -> None:
    scene, conflict = action.scene, action.scene.play.conflict
    if down := [scene.cast[seat] for seat in arrivals if conflict.fighters[seat].defeated]:
        cure = "which counts as defeated. A GM can heal them with **Set pools**, in **GM view**."
        action.notices.append(Card(message=f"⚠️ {literal(_spent(down, conflict.trait))}, {cure}"))


def _spent(who: Sequence[Actor], trait: Trait) -> str:
    have = "has" if len(who) == 1 else "have"
    return f"{clip(', '.join(each.name for each in who), 600)} {have} no {POOL_NAMES[trait]} left"


def _unseat(action: XiaAction, seats: Sequence[int]) -> Scene[XiaPlay]:
    for seat in seats:
        # While they are still in it, so that chi which comes back reaches their sheet.
        flow.change(action, action.scene.play.conflict.disengaged(seat))
        scene = action.scene
        left = without(scene.recast(seat, replace(scene.cast[seat], gone=True)), seat)
        action.scene = left.played(replace(left.play, conflict=scene.play.conflict))
        flow.change(action, left.play.conflict)
    return _announce(action, [action.scene.cast[seat].name for seat in seats], "leave")


def _announce(action: XiaAction, who: Sequence[str], verb: str) -> Scene[XiaPlay]:
    words = f"{', '.join(who)} {verb}{'s' * (len(who) == 1)} the conflict."
    flow.announce(action, f"{who[0]}'s {'arrival' if verb == 'join' else 'leaving'}", "🚪", words)
    action.summons = verb == "leave"
    return flow.go_on(action)


def _distinct(cast: Sequence[Actor], present: Sequence[Actor], actor: Actor) -> Actor:
    """Another of an NPC who is already here gets the next number."""
    if not actor.npc:
        if any(each.key == actor.key for each in present):
            raise Refusal(f"{actor.name} is in the conflict already, and can be in it only once.")
        return actor
    here = {names.fold(name) for each in present for name in (each.name, _unnumbered(each))}
    if names.fold(actor.name) not in here:
        return actor
    base, taken = _unnumbered(actor), names.index(a.name for a in cast)
    copy = next(n for n in range(2, len(cast) + 3) if names.fold(f"{base} {n}") not in taken)
    return replace(actor, name=f"{base} {copy}", copy=copy)


def _unnumbered(actor: Actor) -> str:
    return actor.name.removesuffix(f" {actor.copy}")
