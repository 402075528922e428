"""Channels that share a table: linking, unlinking, and recovering one whose channel is gone."""

from collections.abc import Sequence
from typing import Annotated, Any

from discord.app_commands import Namespace

from bot.call import Answer, Call, Post
from bot.campaign import transfer
from bot.cards import links as cards
from bot.cards.card import Button, Card
from bot.cards.words import literal
from bot.commands import options as o
from bot.commands.table.group import group
from bot.model.characters import merging
from bot.model.people import Place
from bot.model.scene import Scene
from bot.model.table import MAX_LINKS, Table
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import tables, threads
from bot.transport.slash import Choices, slash, text
from rules import names
from rules.refusal import Refusal

_LINK, _UNLINK = "link", "unlink"
_BOTH, _THEIRS = "both", "theirs"  # which to keep, of two characters with one name
_MOST_LOOKED_UP = 25


@slash(
    "link",
    "Share another channel's characters and GMs here",
    group,
    channel="The channel whose table this one joins",
)
async def link(call: Call, channel: o.Channel) -> Answer:
    return await _join(call, await call.store.table(o.place_of(call, channel)))


async def _press_link(call: Call, address: str) -> Answer:
    id_, keep, anyway = address.split(":")
    return await _join(call, await _table(call, int(id_)), keep, anyway=anyway == "1")


async def _join(call: Call, target: Table, keep: str = "", *, anyway: bool = False) -> Answer:
    """Two steps, so that no two tables are locked at once. Cut short, it can be run again."""
    if refused := _may_not_join(call, target):
        return Answer.refusal(call, refused)
    joining = await call.store.table(call.place)
    await _require_joinable(call, joining, target)
    again = f"{_LINK}:{target.id}"
    if refusal := await _scene_in_the_way(call, f"{again}:{keep}:1", anyway=anyway):
        return refusal
    prep, _ = await transfer.exported(call.store.database, joining, {})
    async with call.store.open(_home(call, target.id)) as work:
        if work.table.id != target.id:
            raise Refusal("That channel has just moved to another table. Run this again.")
        if not keep and (clashing := merging.clashes(joining, work.table)):
            choices = (f"{again}:{each}:{int(anyway)}" for each in (_BOTH, _THEIRS))
            card = cards.clashing(call.person, joining, work.table, clashing, *choices)
            return Answer.page(call, card)
        merged = merging.merge(joining, work.table, keep_both=keep == _BOTH, now=call.id)
        work.table = merged.table
        await transfer.bring_in(work, prep, (), {})
    async with call.store.open(call.place, follow_link=False) as work:
        if left := [
            was.id for was, _ in merged.moved if work.table.roster.by_id.get(was.id) == was
        ]:
            work.table = work.table.without(left)
        await call.store.link(work, call.place, target.id)
    told = Post(cards.linked(target, merged.moved, home=call.directory.exists(target.id)))
    return Answer([told], edit=Card(message="Linked.") if call.origin else None)


def _may_not_join(call: Call, target: Table) -> str:
    """One person must speak for both channels, so each refusal names somebody who can."""
    anyone = f"Anyone with Manage Channels both here and in <#{target.id}> can run this command."
    if not call.person.manages(call.place.home):
        return f"Linking takes Manage Channels here. {anyone} They need not be a GM."
    if not (target.is_gm(call.person) or target.managed_by(call.person)):
        return (
            f"You are neither a GM nor a manager of that table. {anyone} "
            "Or a GM can add you there with `/table gm add`, and then you can."
        )
    return ""


async def _require_joinable(call: Call, joining: Table, target: Table) -> None:
    if joining.id == target.id:
        raise Refusal("This channel is already at that table.")
    if joining.id != call.place.home:
        raise Refusal("This channel is linked to another table. Use /table unlink first.")
    if await tables.linked_channels(call.store.database, joining):
        raise Refusal("Other channels are linked to this one. Unlink them first.")
    linked = await tables.linked_channels(call.store.database, target)
    if sum(map(call.directory.exists, linked)) >= MAX_LINKS:
        raise Refusal(f"A table has at most {MAX_LINKS} linked channels. Unlink one first.")


@slash("unlink", "Give this channel its own table again", group)
async def unlink(call: Call) -> Answer:
    return await _unlink(call, "")


async def _unlink(call: Call, anyway: str) -> Answer:
    table = await call.store.table(call.place)
    if table.id == call.place.home:
        raise Refusal("This channel is not linked to another. Run this in one that is.")
    if not (table.is_gm(call.person) or call.person.manages(call.place.home)):
        raise Refusal("Only a GM, or a member with Manage Channels here, can unlink this channel.")
    if refusal := await _scene_in_the_way(call, f"{_UNLINK}:1", anyway=bool(anyway)):
        return refusal
    async with call.store.open(call.place) as work:
        await call.store.link(work, call.place, call.place.home)
    words = "This channel has its own table again, and keeps its history."
    if table.id in await _homeless(call):
        words += " The table that it left has no channel now: `/table recover` brings it back."
    return Answer.public(Card(message=words))


async def _scene_in_the_way(call: Call, insist: str, *, anyway: bool) -> Answer | None:
    """A refusal, if a scene is open in this channel or a thread of it, and would be cut off."""
    async with call.store.open(call.place) as work:
        scenes = await saving.open_scenes(work)
    database, server, home = call.store.database, call.place.server, call.place.home
    own = {call.place.channel, *await threads.channels_of(database, server, home)}
    # Discord is asked too, since threads were not always recorded, and some have been deleted.
    channels = sorted({scene.channel for scene in scenes}, key=lambda each: each not in own)
    parents = {each: await call.directory.parent(each) for each in channels[:_MOST_LOOKED_UP]}
    lost = {each for each in own - {home, call.place.channel} if parents.get(each, home) is None}
    here = [each for each in scenes if each.channel in own or parents.get(each.channel) == home]
    reachable = [scene for scene in here if scene.channel not in lost]
    if not reachable and (anyway or not here):
        return None
    words = await _in_the_way(call, reachable or here)
    if reachable:
        return Answer.refusal(call, f"{words} End or close it first; `/board` there shows it.")
    words += " I cannot find that thread. If it is deleted, go on."
    return Answer.private(Card(message=words, controls=[Button("Go on", insist, "danger")]))


async def _in_the_way(call: Call, scenes: Sequence[Scene[Any]]) -> str:
    scene = max(scenes, key=lambda each: KINDS[each.kind].alone)
    what = "A scene"
    if await call.directory.can_read(scene.channel):
        title = f" “{literal(scene.title)}”" if scene.title else ""
        what = f"The {KINDS[scene.kind].noun}{title}"
    return f"{what} is open in <#{scene.channel}>."


async def _homeless(call: Call) -> list[int]:
    """This server's tables that no channel leads to any more."""
    database, server, exists = call.store.database, call.place.server, call.directory.exists
    links = await tables.links_in(database, server)
    reached = {table for channel, table in links.items() if exists(channel)}
    stored = await tables.ids_in(database, server)
    return [id_ for id_ in stored if not (exists(id_) or id_ in reached or id_ in links)]


async def _recoverable(call: Call, typed: str, _options: Namespace | None = None) -> Choices:
    ids = [id_ for id_ in await _homeless(call) if call.person.manages(id_)]
    found = [(cards.remembered(await _table(call, id_)), str(id_)) for id_ in ids[:25]]
    key = names.fold(typed)
    return [(label, id_) for label, id_ in found if key == id_ or key in names.fold(label)]


@slash("recover", "Bring a table whose channel was deleted to this channel", group)
async def recover(
    call: Call,
    table: Annotated[str, text("Which, if there are several", 100, _recoverable)] = "",
) -> Answer:
    found = list(await _recoverable(call, table))
    if not found:
        raise Refusal(
            "There is no such table for you to recover. That takes Manage Server, and a table "
            "with no channel left. If a linked channel is left, use /table link."
        )
    if len(found) > 1:
        raise Refusal("Several tables have lost their channel. Choose one in table.")
    return await _join(call, await _table(call, int(found[0][1])))


def _home(call: Call, id_: int) -> Place:
    return Place(call.place.server, id_, id_)


async def _table(call: Call, id_: int) -> Table:
    return await call.store.table(_home(call, id_))


ROUTES = {_LINK: _press_link, _UNLINK: _unlink}
