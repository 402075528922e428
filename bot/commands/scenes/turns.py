"""/turns."""

from typing import Annotated

from discord.app_commands import Group, Namespace

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes.starting import discreetly, starts_scene
from bot.model.scene import Scene
from bot.scenes.engine import pipeline, saving
from bot.scenes.engine.kind import Move
from bot.scenes.turns import clock, joining
from bot.scenes.turns.moves import KIND
from bot.scenes.turns.state import TurnsPlay
from bot.transport.slash import Choices, number, slash, text
from rules import names
from rules.turns import TurnOrder

group = Group(name="turns", description="Turn order: initiative, hit points and conditions")


async def _in_the_order(call: Call, typed: str, _options: Namespace) -> Choices:
    async with call.store.open(call.place) as work:
        here = await saving.open_scenes(work, call.place.channel)
    held = (each.cast[seat].name for each in here if each.kind == KIND.name for seat in each.seats)
    return [(name, name) for name in names.suggest(typed, names.index(held))]


_Hp = Annotated[int, number("Hit points for each NPC that has none on a sheet", 1, 99_999)]
_Leaving = Annotated[
    str, text("Names with commas between", o.MAX_LIST, suggestions.in_a_list(_in_the_order))
]
_MODIFIER = "The initiative modifier of each NPC with no sheet"


@slash(
    "start",
    "Roll initiative, and keep the order",
    group,
    members="Such as Guard x3; the whole party joins unless you name some of it",
    modifier=_MODIFIER,
    stakes="What the fight is about",
)
@starts_scene("turns start")
async def start(
    call: Call,
    members: o.Cast = "",
    stakes: o.Label = "",
    hp: _Hp | None = None,
    modifier: o.Modifier | None = None,
) -> Answer:
    answer = await pipeline.start(
        call,
        KIND,
        lambda _table: Scene(KIND.name, TurnsPlay(TurnOrder(())), call.person.id, stakes),
        lambda action: joining.start(action, members, modifier, hp),
    )
    return discreetly(answer) if hp else answer


@slash("add", "Bring someone into the order", group, members="Such as Guard x2", modifier=_MODIFIER)
async def add(
    call: Call, members: o.Cast, hp: _Hp | None = None, modifier: o.Modifier | None = None
) -> Answer:
    move: Move[TurnsPlay] = Move(lambda action: joining.add(action, members, modifier, hp))
    answer = await pipeline.command(call, KIND, move)
    return discreetly(answer) if hp else answer


@slash("remove", "Take someone out of the order", group)
async def remove(call: Call, members: _Leaving) -> Answer:
    move: Move[TurnsPlay] = Move(lambda action: joining.remove(action, members))
    return await pipeline.command(call, KIND, move)


@slash("end", "End the turn order", group)
async def end(call: Call) -> Answer:
    return await pipeline.command(call, KIND, Move(clock.end, runner_only="end it"))


COMMANDS = [group]
