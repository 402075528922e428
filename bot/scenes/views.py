"""Who sees what. Every card of a scene is drawn here, from a view without its secrets."""

from dataclasses import replace
from typing import Any

from bot.call import Call, Post
from bot.cards.card import Card
from bot.cards.solo import PEEK, REVEAL
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.kinds import KINDS
from rules.refusal import Refusal

ROUTE = "s"
_ON_A_PEEK = "activate", "again"


def address(scene: Scene[Any]) -> str:
    return f"{ROUTE}:{scene.id}:{scene.undos}:{KINDS[scene.kind].phase(scene)}"


def public(scene: Scene[Any]) -> Scene[Any]:
    return _veiled(scene, scene.secrecy.target, range(len(scene.cast) * bool(scene.secrecy.dice)))


def sees_all(scene: Scene[Any], table: Table, person: Person) -> bool:
    if scene.secrecy.trusts(person, table):
        return True
    if scene.secrecy.dice == "blind":
        return False
    return (
        person.id == scene.starter
        or _own_view(scene, person).play == scene.play != public(scene).play
    )


async def board(scene: Scene[Any], table: Table) -> Card:
    if scene.secrecy.dice == "self":
        return await _private(replace(scene, secrecy=Secrecy()), scene, table, reveal=False)
    card = await KINDS[scene.kind].draw(public(scene), table)
    if scene.secrecy:
        card.controls = [*card.controls, PEEK, REVEAL]
    return card.addressed(address(scene))


async def peek(scene: Scene[Any], table: Table, person: Person) -> Card:
    if not scene.secrecy:
        raise Refusal("That has been revealed. /board or /history shows it.")
    if sees_all(scene, table, person):
        whole = replace(scene, secrecy=Secrecy())
        return await _private(whole, scene, table, reveal=scene.secrecy.dice != "self")
    if scene.secrecy.dice != "gm" or all(actor.user != person.id for actor in scene.cast):
        raise Refusal("That is hidden from you. It can be revealed by whoever may peek.")
    return await _private(_own_view(scene, person), scene, table, reveal=False)


def reposted(call: Call, scene: Scene[Any], card: Card) -> Post:
    """A new board. Once it is delivered, older ones point to it."""

    async def posted(message: int) -> Card | None:
        async with call.store.open(call.place) as work:
            now, standing = await work.scene(scene.id) or (scene, message)
            if message <= standing:
                return None
            work.set_board(now, message)
        # A move made on the old board while this one was on its way is missing from it.
        kind = KINDS[scene.kind]
        replaced = kind.alone and address(now) != address(scene)
        return None if now.revision == scene.revision or replaced else await board(now, work.table)

    return Post(card, posted=posted)


def _veiled(scene: Scene[Any], target: bool, seats: Any) -> Scene[Any]:
    play = KINDS[scene.kind].veil(scene.play, target, seats)
    return scene if play is scene.play else scene.played(play)


def _own_view(scene: Scene[Any], person: Person) -> Scene[Any]:
    others = [seat for seat, actor in enumerate(scene.cast) if actor.user != person.id]
    return _veiled(scene, scene.secrecy.target, others if scene.secrecy.dice else ())


async def _private(view: Scene[Any], scene: Scene[Any], table: Table, *, reveal: bool) -> Card:
    card = await KINDS[scene.kind].draw(view, table)
    kept = [each for each in card.controls if each.action.startswith(_ON_A_PEEK)]
    card.controls = [*(kept if scene.secrecy.dice else []), *[REVEAL] * reveal]
    card.message, card.ping = "", ()
    return card.addressed(address(scene))
