"""Who sees what. Every card of a scene is drawn here, from a view without its secrets."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.call import Call, Post
from bot.cards.card import Card
from bot.cards.checks import PEEK, REVEAL
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine.kinds import KINDS
from rules.refusal import Refusal

ROUTE = "s"
_ON_A_PEEK = "activate", "again"


def address(scene: Scene[Any]) -> str:
    return f"{ROUTE}:{scene.id}:{scene.undos}:{KINDS[scene.kind].phase(scene)}"


def public(scene: Scene[Any]) -> Scene[Any]:
    return _veiled(scene, range(len(scene.cast)))


def sees_all(scene: Scene[Any], table: Table, person: Person) -> bool:
    """Whoever does may reveal it, so a roller qualifies only once nobody else can still roll."""
    secrecy = scene.secrecy
    if secrecy.trusts(person, table):
        return True
    if secrecy.dice == "blind":
        return False
    if person.id == scene.starter:
        return True
    if secrecy.target or KINDS[scene.kind].is_open(scene) or not _takes_part(scene, person):
        return False
    return bool(_own_view(scene, person).play == scene.play)


def board(scene: Scene[Any], table: Table) -> Card:
    kind, view = KINDS[scene.kind], public(scene)
    if not kind.hosted and table.gms and scene.starter not in table.gms:
        # Cards call on the starter to act for an NPC, which a player cannot do.
        view = replace(view, starter=table.gms[0])
    card = kind.draw(view, table)
    if scene.secrecy:
        card.controls = [*card.controls, PEEK, REVEAL]
    return card.addressed(address(view))


def record(scene: Scene[Any]) -> Card | None:
    card = KINDS[scene.kind].record(public(scene))
    return card.addressed(address(scene)) if card else None


def peek(scene: Scene[Any], table: Table, person: Person) -> Card:
    secrecy = scene.secrecy
    if not secrecy:
        raise Refusal("That has been revealed. /board or /history shows it.")
    whole = sees_all(scene, table, person)
    if not whole and not (secrecy.dice == "gm" and _takes_part(scene, person)):
        raise Refusal("That is hidden from you. It can be revealed by whoever may peek.")
    view = replace(scene, secrecy=Secrecy()) if whole else _own_view(scene, person)
    card = KINDS[scene.kind].draw(view, table)
    # Where only the target is hidden, the board has these controls already.
    kept = [each for each in card.controls if secrecy.dice and each.action.startswith(_ON_A_PEEK)]
    if whole and secrecy.dice != "self":
        kept.append(REVEAL)
    return replace(card, controls=kept, message="", ping=()).addressed(address(scene))


def reposted(call: Call, scene: Scene[Any], card: Card) -> Post:
    """A new board. Once it is delivered, older ones point to it."""

    async def posted(message: int) -> Card | None:
        async with call.store.open(call.place) as work:
            now, standing = await work.scene(KINDS, scene.id) or (scene, message)
            if message <= standing:
                return None
            work.set_board(now, message)
        # A move made on the old board while this one was on its way is missing from it.
        return None if now.revision == scene.revision else board(now, work.table)

    return Post(card, posted=posted)


def afresh(call: Call, scene: Scene[Any], card: Card) -> list[Post]:
    """A new board, with the last round's record if something on that can still be activated."""
    posts = [reposted(call, scene, card)]
    if (last := record(scene)) and last.controls:
        posts.append(Post(last))
    return posts


def _takes_part(scene: Scene[Any], person: Person) -> bool:
    return any(actor.user == person.id for actor in scene.cast)


def _veiled(scene: Scene[Any], seats: Collection[int]) -> Scene[Any]:
    """Without a hidden target and, if dice are hidden, without those of these seats."""
    secrecy = scene.secrecy
    play = KINDS[scene.kind].veil(scene.play, secrecy.target, seats if secrecy.dice else ())
    return scene if play is scene.play else scene.played(play)


def _own_view(scene: Scene[Any], person: Person) -> Scene[Any]:
    others = [seat for seat, actor in enumerate(scene.cast) if actor.user != person.id]
    return _veiled(scene, others)
