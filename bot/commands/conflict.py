"""/conflict."""

from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.heavy import heavy
from bot.scenes.conflict import decks, picks, rounds, sides
from bot.scenes.conflict import moves as conflict
from bot.scenes.conflict.sides import TypedSide
from bot.scenes.conflict.state import ConflictPlay
from bot.scenes.engine import pipeline, saving, views
from bot.scenes.engine.kind import Move
from bot.store import history, scenes
from bot.transport.slash import flag, number, one_of, slash, text
from rules.conflict.engine import Side
from rules.names import MAX_NAME
from rules.refusal import Refusal

group = Group(name="conflict", description="Dramatic conflicts: secret maneuvers pull a lead")

_SKILL = "The skill rolled; the best of the deck's by default"
_HeroSkill = Annotated[str, text(_SKILL, MAX_NAME, suggestions.skills_of("hero"))]
_FoeSkill = Annotated[str, text(_SKILL, MAX_NAME, suggestions.skills_of("foe"))]
_Side = Annotated[
    Side, one_of("The side; the one yet to pick by default", {"hero": "hero", "foe": "foe"})
]
_MODIFIER = "Added to their rolls; for a one-off NPC, the whole modifier"
_THRESHOLD = "Their breaking point, from 1 to 12; from Defense by default"


@slash(
    "start",
    "Start a chase, duel, debate or other conflict",
    group,
    stakes="What the winner gets",
    hero="A name, several with commas between, or everyone",
    foe="A name or several; any name will do along with foe_modifier",
    hero_modifier=_MODIFIER,
    foe_modifier=_MODIFIER,
    hero_threshold=_THRESHOLD,
    foe_threshold=_THRESHOLD,
)
async def start(
    call: Call,
    kind: o.ConflictKind,
    stakes: o.Label,
    hero: o.Cast,
    foe: o.Cast,
    hero_skill: _HeroSkill | None = None,
    foe_skill: _FoeSkill | None = None,
    hero_modifier: o.Modifier | None = None,
    foe_modifier: o.Modifier | None = None,
    hero_threshold: o.Threshold | None = None,
    foe_threshold: o.Threshold | None = None,
    autopilot: Annotated[bool, flag("The foe picks at random, and finishes when it may")] = False,
) -> Answer:
    deck = await decks.named(call.store, await call.store.table(call.place), kind)
    typed = (
        TypedSide("hero", hero, hero_skill, hero_modifier, hero_threshold),
        TypedSide("foe", foe, foe_skill, foe_modifier, foe_threshold),
    )
    return await pipeline.start(
        call,
        conflict.KIND,
        lambda table: sides.begin(table, call.person, deck, stakes, typed, autopilot=autopilot),
    )


@slash("pick", "Pick a maneuver for an absent side", group)
async def pick(call: Call, side: _Side | None = None) -> Answer:
    move: Move[ConflictPlay] = Move(
        lambda action: picks.choose_for(action, side), runner_only="pick for another side"
    )
    return await pipeline.command(call, conflict.KIND, move)


@slash("set", "Move the lead or a threshold", group)
async def set_lead(
    call: Call,
    lead: Annotated[int, number("Below 0 the hero is ahead; above 0 the foe is", -15, 15)]
    | None = None,
    hero_threshold: o.Threshold | None = None,
    foe_threshold: o.Threshold | None = None,
) -> Answer:
    if lead is None and hero_threshold is None and foe_threshold is None:
        raise Refusal("Give a lead, a hero_threshold or a foe_threshold.")
    move: Move[ConflictPlay] = Move(
        lambda action: conflict.adjust(action, lead, hero_threshold, foe_threshold),
        runner_only="move the lead or a threshold",
    )
    return await pipeline.command(call, conflict.KIND, move)


@slash("end", "Stop the open conflict, with no winner", group)
async def end(call: Call) -> Answer:
    return await pipeline.command(call, conflict.KIND, Move(conflict.stop, runner_only="end it"))


@slash("recap", "Tell the latest conflict here, round by round", group)
async def recap(call: Call) -> Answer:
    database = call.store.database
    async with call.store.open(call.place) as work:
        id_ = await scenes.latest_id(database, work.table, call.place.channel, conflict.KIND.name)
        if id_ is None:
            raise Refusal("There has been no conflict here. A GM starts one with /conflict start.")
        scene, _ = await saving.load(work, id_)
        story = await history.story(database, id_)
    return Answer.public(await heavy(rounds.recap, views.public(scene), story))


COMMANDS = [group]
