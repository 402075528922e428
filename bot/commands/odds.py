"""/odds."""

import re
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards import odds as cards
from bot.commands import options as o
from bot.commands.rolls import read_dice
from bot.heavy import heavy
from bot.model.scene import MAX_CAST
from bot.scenes.conflict import decks, odds_card
from bot.scenes.engine.action import read_number
from bot.transport.slash import slash, text
from rules.conflict.engine import Conflict
from rules.conflict.track import DEFAULT_THRESHOLD
from rules.dice.odds import distribution
from rules.refusal import Refusal

group = Group(name="odds", description="Exact chances, before you roll")

_WHOLE = "Everything added to the d20"


@slash("check", "The chance of a d20 check", group, modifier=_WHOLE)
async def check(_call: Call, modifier: o.Modifier, dc: o.Dc) -> Answer:
    return Answer.private(cards.check(modifier, dc))


@slash("xia", "The chance of a Xia test", group, rating="Trait plus trigram")
async def xia(_call: Call, rating: o.Rating, difficulty: o.Difficulty = 0) -> Answer:
    return Answer.private(cards.xia(rating, difficulty))


@slash(
    "contest",
    "The chances in a contest",
    group,
    modifier=_WHOLE,
    opponent_modifier="The same for the opponent",
)
async def contest(_call: Call, modifier: o.Modifier, opponent_modifier: o.Modifier) -> Answer:
    return Answer.private(cards.contest(modifier, opponent_modifier))


@slash("team", "The chance of a team roll", group)
async def team(
    _call: Call,
    modifiers: Annotated[str, text("Each member's, as 1, 5, 8", 200)],
    dc: o.Dc,
    mode: o.Mode,
) -> Answer:
    typed = re.findall(r"(?:[-+−–]\s*)?[^\s,;]+", modifiers)
    if not 1 <= len(typed) <= MAX_CAST:
        raise Refusal(f"Give from 1 to {MAX_CAST} modifiers, as in 1, 5, 8.")
    return Answer.private(cards.team([read_number(each) for each in typed], dc, mode))


@slash("challenge", "The chance of a skill challenge", group, modifier=_WHOLE)
async def challenge(
    _call: Call, modifier: o.Modifier, dc: o.Dc, complexity: o.Complexity = 1
) -> Answer:
    return Answer.private(cards.challenge(modifier, dc, complexity))


@slash(
    "conflict",
    "The chances in a conflict, and its length",
    group,
    hero_modifier="The hero's whole modifier",
    foe_modifier="The foe's",
)
async def conflict(
    call: Call,
    hero_modifier: o.Modifier,
    foe_modifier: o.Modifier,
    hero_threshold: o.Threshold = DEFAULT_THRESHOLD,
    foe_threshold: o.Threshold = DEFAULT_THRESHOLD,
    kind: o.ConflictKind = "standard",
) -> Answer:
    deck = await decks.named(call.store, await call.store.table(call.place), kind)
    state = Conflict(deck, abs(hero_threshold), abs(foe_threshold))
    return Answer.private(await heavy(odds_card.card, state, hero_modifier, foe_modifier))


@slash("roll", "The spread of any roll, and the chance of its target", group)
async def roll(call: Call, dice: o.Dice) -> Answer:
    request = await read_dice(call, dice)
    target = request.lines[0].target
    card = await heavy(lambda: cards.roll(distribution(request), target.holds if target else None))
    return Answer.private(card)


COMMANDS = [group]
