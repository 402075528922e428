"""The options that /conflict and /odds conflict share, and their suggestions."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from discord.app_commands import Namespace

from bot.call import Call, time_of
from bot.cards.words import clip, dotted, percent
from bot.commands import suggestions
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import decks, moves, ratings, sides
from bot.scenes.conflict.sides import Terms, TypedSide
from bot.scenes.conflict.state import ConflictPlay, members, side_name
from bot.scenes.engine import saving
from bot.scenes.engine.action import MAX_MODIFIER
from bot.scenes.engine.kinds import like
from bot.store.campaign import stories
from bot.transport.slash import Choices, number, one_of, text
from bot.worker import until_solved
from rules import names
from rules.conflict import temper
from rules.conflict.deck import Deck
from rules.conflict.engine import SIDES
from rules.conflict.party import DEFAULT_LIMIT, LIMITS
from rules.d20.team import Mode
from rules.refusal import Refusal
from rules.rolling import add_up, signed
from rules.xia.sheet import TRAITS

MAX_PAST = 500  # conflicts of a channel that are searched by their stakes
_SECONDS_FOR_CHANCES = 2  # of the three that Discord waits for suggestions
_AROUND_THE_HERO = 0, -2, 2, -4, 4, -6, 6
_AROUND_THE_TYPED = 0, -1, 1, -2, 2


async def past_conflicts(call: Call, most: int = MAX_PAST) -> dict[int, str]:
    """Their stakes by id, the last played first."""
    table, here = await call.store.table(call.place), call.place.channel
    return await stories.titles(call.store.database, table, here, like(moves.KIND), most)


async def _past(call: Call, typed: str, _options: Namespace) -> Choices:
    def label(id_: int, stakes: str) -> str:
        return dotted(clip(stakes, 75), f"{datetime.fromtimestamp(time_of(id_), UTC):%d %b %Y}")

    key = names.fold(typed)
    labels = ((label(*each), str(each[0])) for each in (await past_conflicts(call)).items())
    return (each for each in labels if key in names.fold(each[0]))


async def members_here(call: Call, typed: str, _options: Namespace) -> Choices:
    """Of the open conflict."""
    async with call.store.open(call.place) as work:
        here = await saving.open_scenes(work, call.place.channel)
    conflicts = (scene for scene in here if scene.kind in like(moves.KIND))
    known = names.index(scene.cast[seat].name for scene in conflicts for seat in scene.seats)
    return [(name, name) for name in names.suggest(typed, known)]


async def _kinds(call: Call, typed: str, options: Namespace) -> Choices:
    """Xia's come first at a table with Xia characters."""
    table = await call.store.table(call.place)
    xia = names.suggest(typed, names.index(TRAITS)) if table.party("xia", 1) else ()
    return [*((kind, kind) for kind in xia), *await suggestions.kinds(call, typed, options)]


async def _typed_deck(call: Call, table: Table, options: Namespace) -> Deck:
    kind = options.kind or "standard"
    return await until_solved(call.place.server, lambda: decks.named(call.store, table, kind))


async def _roles(call: Call, typed: str, options: Namespace) -> Choices:
    deck = await _typed_deck(call, await call.store.table(call.place), options)
    return [(role, role) for role in names.suggest(typed, names.index(deck.roles))]


async def foe_modifiers(call: Call, typed: str, options: Namespace) -> Choices:
    """The hero's chance against each of a few modifiers, given the options filled in so far."""
    exact = int(typed) if re.fullmatch(r"[-+]?[0-9]{1,3}", typed) else None
    labels = {} if exact is None else {exact: signed(exact)}
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_CHANCES):
            await _add_chances(call, options, exact, labels)
    # What is typed comes first, so that Enter never swaps it for something else.
    return [(labels[n], n) for n in sorted(labels, key=lambda n: (n != exact, n))]


async def _add_chances(
    call: Call, options: Namespace, typed: int | None, labels: dict[int, str]
) -> None:
    table = await call.store.table(call.place)
    table.require_gm(call.person, "start a conflict", if_any=True)
    deck, limit = await _typed_deck(call, table, options), options.limit or DEFAULT_LIMIT
    terms = Terms(deck, options.hero_role, options.team or "strongest", limit, options.temper)
    hero = TypedSide(
        options.hero or "", options.hero_skill, options.hero_modifier, options.hero_threshold
    )

    def against(modifier: int) -> Scene[ConflictPlay]:
        foe = TypedSide(options.foe or "A foe", options.foe_skill, modifier, options.foe_threshold)
        return sides.begin(table, call.person, terms, hero, foe, autopilot=False)

    async def label(modifier: int) -> str:
        scene = against(modifier)
        chance = ratings.solution(scene, table).outlook(scene.play.conflict).hero_wins
        return f"{signed(modifier)} · {side_name(scene, 'hero')} wins {percent(chance)}"

    middle = _even_match(against(0), table) if typed is None else typed
    for step in _AROUND_THE_HERO if typed is None else _AROUND_THE_TYPED:
        if abs(modifier := middle + step) <= MAX_MODIFIER:
            labels[modifier] = await until_solved(call.place.server, partial(label, modifier))


def _even_match(scene: Scene[ConflictPlay], table: Table) -> int:
    """The modifier that would bring the foe's best roll up to the hero's."""
    hero, foe = (
        max(
            add_up(rating.parts)
            for member in ratings.party(scene, table, members(scene, side))
            for rating in member.ratings.values()
        )
        for side in SIDES
    )
    return hero - foe


Kind = Annotated[
    str, text("A deck, such as chase; for Xia, physical, social or mental", names.MAX_NAME, _kinds)
]
Past = Annotated[str, text("Its stakes; the latest conflict here by default", 200, _past)]
HeroRole = Annotated[
    str,
    text("The hero's role, such as quarry; the deck's first by default", names.MAX_NAME, _roles),
]
Team = Annotated[
    Mode,
    one_of(
        "How a party rolls",
        {
            "strongest": "strongest: whoever picks rolls (the default)",
            "weakest": "weakest: all must get through, so the weakest rolls",
        },
    ),
]
Limit = Annotated[
    int, number("How many contribute to a round, with the roller; 3 by default", 1, LIMITS[-1])
]
Temper = Annotated[
    temper.Temper,
    one_of(
        "The bot plays the foe, in this way",
        {
            "bold": "bold: favours Force",
            "wary": "wary: favours Guard",
            "sly": "sly: favours Guile",
            "master": "master: plays as well as can be played",
        },
    ),
]
