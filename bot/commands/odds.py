"""/odds."""

import re
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards import odds as cards
from bot.commands import options as o
from bot.commands.rolls import read_dice
from bot.commands.scenes import conflict_options as co
from bot.commands.scenes import xia_conflict
from bot.model.scene import MAX_CAST
from bot.scenes.conflict import decks
from bot.scenes.conflict.cards import odds as odds_card
from bot.scenes.conflict.sides import Terms
from bot.scenes.engine.action import read_number
from bot.transport.slash import number, slash, text
from bot.worker import in_worker
from rules.conflict.party import DEFAULT_LIMIT
from rules.conflict.track import DEFAULT_THRESHOLD
from rules.refusal import Refusal

group = Group(name="odds", description="Exact chances, before you roll")

_WHOLE = "Everything added to the d20"
_Allies = Annotated[str, text("The modifiers of the rest of that side, as 5, 3 x2", 200)]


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


@slash("team", "The chance of a team roll", group, opponent_modifier="In place of a dc")
async def team(
    _call: Call,
    modifiers: Annotated[str, text("Each member's, as 1, 5, 8", 200)],
    mode: o.Mode,
    dc: o.Dc | None = None,
    opponent_modifier: o.Modifier | None = None,
    limit: Annotated[int, number("How many may contribute, with the roller", 1, MAX_CAST)]
    | None = None,
) -> Answer:
    members = _modifiers(modifiers)
    if opponent_modifier is not None and dc is None:
        return Answer.private(cards.team_against(members, opponent_modifier, mode, limit))
    if dc is None or opponent_modifier is not None:
        raise Refusal("Give either a dc or an opponent_modifier.")
    return Answer.private(cards.team(members, dc, mode, limit))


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
    hero_allies: _Allies | None = None,
    foe_allies: _Allies | None = None,
    temper: co.Temper | None = None,
    hero_role: co.HeroRole | None = None,
    team: co.Team = "strongest",
    limit: co.Limit = DEFAULT_LIMIT,
) -> Answer:
    deck = await decks.named(call.store, await call.store.table(call.place), kind)
    heroes = [hero_modifier, *(_modifiers(hero_allies) if hero_allies else ())]
    foes = [foe_modifier, *(_modifiers(foe_allies) if foe_allies else ())]
    state = Terms(deck, hero_role, team, limit, temper).conflict(len(heroes), len(foes))
    state = state.adjust(None, abs(hero_threshold), abs(foe_threshold))
    return Answer.private(await in_worker(call.place.server, odds_card.card, state, heroes, foes))


@slash("roll", "The spread of any roll, and the chance of its target", group)
async def roll(call: Call, dice: o.Dice) -> Answer:
    request = await read_dice(call, dice)
    return Answer.private(await in_worker(call.place.server, cards.roll, request))


def _modifiers(typed: str) -> list[int]:
    """`3 x2` is two of 3."""
    found = re.findall(r"((?:[-+−–]\s*)?[^\s,;]+?)(?:\s*[xX×*]\s*([1-9][0-9]?))?(?![^\s,;])", typed)
    each = [modifier for modifier, count in found for _ in range(int(count or 1))]
    if not 1 <= len(each) <= MAX_CAST:
        raise Refusal(f"Give from 1 to {MAX_CAST} modifiers, as in 1, 5, 8.")
    return [read_number(modifier) for modifier in each]


group.add_command(xia_conflict.attack_odds)

COMMANDS = [group]
