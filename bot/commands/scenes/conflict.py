"""/conflict."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes import conflict_options as co
from bot.commands.scenes import xia_conflict
from bot.commands.scenes.starting import starts_scene
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import decks, endings, picks, sides, steering
from bot.scenes.conflict.cards import recap
from bot.scenes.conflict.moves import KIND, mid_round
from bot.scenes.conflict.sides import Terms, TypedSide
from bot.scenes.conflict.state import ConflictPlay
from bot.scenes.engine import pipeline, saving, views
from bot.scenes.engine.action import MAX_MODIFIER, Action
from bot.scenes.engine.kind import Move
from bot.scenes.xia_conflict import record as xia_record
from bot.store.campaign import stories
from bot.transport.slash import flag, number, one_of, slash, text
from bot.worker import in_worker
from rules.conflict.engine import Side
from rules.conflict.party import DEFAULT_LIMIT
from rules.names import MAX_NAME, fold
from rules.refusal import Refusal

group = Group(name="conflict", description="Dramatic conflicts: secret maneuvers pull a lead")

_SKILL = "One skill for every maneuver; the best of the deck's by default"
_MODIFIER = "The whole modifier of any one-off NPCs named; with none, it is added to the sheets"
_THRESHOLD = "Their breaking point, 1 to 12 of either sign; from Defense by default"
_HeroSkill = Annotated[str, text(_SKILL, MAX_NAME, suggestions.skills_of("hero"))]
_FoeSkill = Annotated[str, text(_SKILL, MAX_NAME, suggestions.skills_of("foe"))]
_FoeModifier = Annotated[int, number(_MODIFIER, -MAX_MODIFIER, MAX_MODIFIER, co.foe_modifiers)]
_Side = Annotated[Side, one_of("The side", {"hero": "hero", "foe": "foe"})]
_Members = Annotated[
    str, text("Names with commas between", o.MAX_LIST, suggestions.in_a_list(co.members_here))
]
_Move = Move[ConflictPlay]


@slash(
    "start",
    "Start a chase, duel, debate or other conflict",
    group,
    stakes="What the winner gets",
    hero="A name, several with commas between, or everyone",
    foe="Names, as in Orlo, Guard x2; any name will do along with foe_modifier",
    hero_modifier=_MODIFIER,
    hero_threshold=_THRESHOLD,
    foe_threshold=_THRESHOLD,
)
@starts_scene("conflict start")
async def start(
    call: Call,
    kind: co.Kind,
    stakes: o.Label,
    hero: o.Cast,
    foe: o.Cast,
    hero_skill: _HeroSkill | None = None,
    foe_skill: _FoeSkill | None = None,
    hero_modifier: o.Modifier | None = None,
    foe_modifier: _FoeModifier | None = None,
    hero_threshold: o.Threshold | None = None,
    foe_threshold: o.Threshold | None = None,
    autopilot: Annotated[bool, flag("The foe picks at random, and finishes when it may")] = False,
    temper: co.Temper | None = None,
    hero_role: co.HeroRole | None = None,
    team: co.Team | None = None,
    limit: co.Limit | None = None,
) -> Answer:
    if await xia_conflict.applies(call, kind, hero, foe):
        _refuse_for_xia(hero_skill=hero_skill, foe_skill=foe_skill, hero_role=hero_role)
        _refuse_for_xia(hero_threshold=hero_threshold, foe_threshold=foe_threshold)
        _refuse_for_xia(temper=temper, team=team, limit=limit)
        cast = hero, foe, hero_modifier, foe_modifier
        return await xia_conflict.start(call, kind, stakes, *cast, autopilot)
    deck = await decks.named(call.store, await call.store.table(call.place), kind)
    terms = Terms(deck, hero_role, team or "strongest", limit or DEFAULT_LIMIT, temper)
    heroes = TypedSide(hero, hero_skill, hero_modifier, hero_threshold)
    foes = TypedSide(foe, foe_skill, foe_modifier, foe_threshold)

    def begin(table: Table) -> Scene[ConflictPlay]:
        scene = sides.begin(table, call.person, terms, heroes, foes, autopilot=autopilot)
        return replace(scene, title=stakes)

    return await pipeline.start(call, KIND, begin)


@slash(
    "add",
    "Bring people into the open conflict",
    group,
    names="Names, as in Tam or Guard x2; any name will do along with modifier",
    side="Their side; by default players join the players, and NPCs the NPCs",
    modifier=_MODIFIER,
)
async def add(
    call: Call,
    names: o.Cast,
    side: _Side | None = None,
    modifier: o.Modifier | None = None,
    skill: Annotated[str, text(_SKILL, MAX_NAME, suggestions.skills_of("names"))] | None = None,
) -> Answer:
    if await xia_conflict.is_open(call):
        _refuse_for_xia(skill=skill)
        return await xia_conflict.add(call, names, side, modifier)
    typed = TypedSide(names, skill, modifier)
    move = mid_round(lambda action: sides.add(action, typed, side), runner_only="bring people in")
    return await pipeline.command(call, KIND, move)


@slash("remove", "Take people out of the open conflict", group)
async def remove(call: Call, names: _Members) -> Answer:
    if await xia_conflict.is_open(call):
        return await xia_conflict.remove(call, names)
    move = mid_round(lambda action: sides.remove(action, names), runner_only="take people out")
    return await pipeline.command(call, KIND, move)


@slash(
    "pick",
    "Pick a maneuver for an absent side",
    group,
    side="The side; the one yet to pick by default",
)
async def pick(call: Call, side: _Side | None = None) -> Answer:
    if await xia_conflict.is_open(call):
        raise Refusal(xia_conflict.NO_PICKS)
    move = _Move(lambda action: picks.choose_for(action, side), runner_only="pick for another side")
    return await pipeline.command(call, KIND, move)


@slash(
    "set",
    "Move the lead or a threshold, or have the bot play a side",
    group,
    side="The side for autopilot; the foe by default",
)
async def set_(
    call: Call,
    lead: Annotated[int, number("Below 0 the hero is ahead; above 0 the foe is", -15, 15)]
    | None = None,
    hero_threshold: o.Threshold | None = None,
    foe_threshold: o.Threshold | None = None,
    temper: co.Temper | None = None,
    autopilot: Annotated[bool, flag("True: the bot picks for a side. False: it hands it back")]
    | None = None,
    side: _Side = "foe",
) -> Answer:
    if await xia_conflict.is_open(call):
        return await xia_conflict.steer(
            call, autopilot, side, lead, hero_threshold, foe_threshold, temper
        )
    numbers = lead, hero_threshold, foe_threshold
    moving = any(each is not None for each in numbers)
    if not moving and temper is None and autopilot is None:
        raise Refusal("Give a lead, a threshold, a temper or autopilot.")
    if temper and autopilot is False:
        raise Refusal("A temper has the bot play the foe. Give temper or autopilot, not both.")

    def apply(action: Action[ConflictPlay]) -> Scene[ConflictPlay]:
        before = action.scene.play
        if moving:
            action.scene = steering.adjust(action, *numbers)
        if temper or autopilot:
            action.scene = steering.hand_over(action, side, temper)
        elif autopilot is False:
            action.scene = steering.take_back(action)
        if action.scene.play == before:
            raise Refusal("That is how it stands already. /board shows it again.")
        return action.scene

    return await pipeline.command(call, KIND, mid_round(apply, runner_only="change how it stands"))


@slash("end", "Stop the open conflict, with no winner", group)
async def end(call: Call) -> Answer:
    if await xia_conflict.is_open(call):
        return await xia_conflict.end(call)
    return await pipeline.command(call, KIND, _Move(endings.stop, runner_only="end it"))


@slash("recap", "Tell the story of a conflict played here", group)
async def retell(call: Call, conflict: co.Past | None = None) -> Answer:
    id_ = await _past_conflict(call, conflict)
    async with call.store.open(call.place) as work:
        scene, _ = await saving.load(work, id_)
        story = await stories.latest_entries(call.store.database, id_, recap.MAX_ENTRIES)
    tell: Callable[..., Card] = recap.card if scene.kind == KIND.name else xia_record.recap
    return Answer.public(await in_worker(call.place.server, tell, views.public(scene), story))


def _refuse_for_xia(**options: object) -> None:
    for name, given in options.items():
        if given is not None:
            raise Refusal(f"This is a Xia conflict, and {name} is for d20 ones. Leave it out.")


async def _past_conflict(call: Call, typed: str | None) -> int:
    """A suggestion's id, or the latest whose stakes have the typed words in them."""
    past = await co.past_conflicts(call, co.MAX_PAST if typed else 1)
    if not past:
        raise Refusal("There has been no conflict here. A GM starts one with /conflict start.")
    key = fold(typed or "")
    for id_, stakes in past.items():
        if typed == str(id_) or key in fold(stakes):
            return id_
    raise Refusal("No conflict here had those stakes. Choose one from the suggestions.")


COMMANDS = [group]
