"""/prep."""

from typing import Annotated

from discord.app_commands import Group, Namespace

from bot.call import Answer, Call
from bot.campaign import prep
from bot.commands.scenes.starting import STARTERS, discreetly
from bot.model.campaign import Prep
from bot.transport.slash import Choices, accepts, slash, text
from rules import names
from rules.refusal import Refusal

group = Group(name="prep", description="Scenes prepared with save_as, for GMs")


async def _prepared(call: Call, typed: str, _options: Namespace) -> Choices:
    async with call.store.open(call.place) as work:
        saved = await prep.readable(call, work)
    return [(each.name, each.name) for each in names.suggest(typed, saved)]


_Name = Annotated[str, text("A prepared scene", names.MAX_NAME, _prepared)]


@slash("run", "Start a prepared scene here", group)
async def run(call: Call, name: _Name) -> Answer:
    return discreetly(await _started(call, await prep.named(call, name)))


@slash("list", "List the prepared scenes", group)
async def list_prep(call: Call) -> Answer:
    return await _page(call, 0)


@slash("show", "Show a prepared scene", group)
async def show(call: Call, name: _Name) -> Answer:
    return Answer.private(prep.card(await prep.named(call, name)))


@slash("delete", "Delete a prepared scene, after asking", group)
async def delete(call: Call, name: _Name) -> Answer:
    return Answer.private(prep.deleting(await prep.named(call, name)))


async def _press(call: Call, address: str) -> Answer:
    move, _, wanted = address.partition(":")
    if move == "page":
        return await _page(call, int(wanted))
    if move == "delete":
        return await prep.delete(call, wanted)
    async with call.store.open(call.place) as work:
        saved = await prep.tagged(call, work, call.answers.get("choice") or wanted)
    return Answer.private(prep.deleting(saved)) if move == "ask" else await _started(call, saved)


async def _page(call: Call, page: int) -> Answer:
    async with call.store.open(call.place) as work:
        return Answer.page(call, prep.listing(await prep.readable(call, work), page))


async def _started(call: Call, saved: Prep) -> Answer:
    """Prep can come from a file, so its options have not always been checked by Discord."""
    starter = STARTERS.get(saved.command)
    if starter is None or "save_as" in saved.options or not accepts(starter, saved.options):
        raise Refusal(f"“{saved.name}” is not a command that I take. See it with /prep show.")
    return await starter(call, **saved.options)


COMMANDS = [group]
ROUTES = {prep.ROUTE: _press}
