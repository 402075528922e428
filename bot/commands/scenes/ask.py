"""/ask."""

from typing import Annotated

from discord.app_commands import Group, Namespace

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes.starting import starts_scene
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import pipeline
from bot.scenes.request import d20 as d20_request
from bot.scenes.request import skills
from bot.scenes.request import xia as xia_request
from bot.scenes.request.state import CheckRequest, XiaRequest
from bot.transport.slash import Choices, slash, text
from rules import names
from rules.xia import guide

ask = Group(name="ask", description="Ask the players for a roll")

_ASKING = {"character": "Ask one character", "players": "Who is asked; everyone by default"}


async def _skills(call: Call, typed: str, options: Namespace) -> Choices:
    """Completes the last of several alternatives. A GM is offered the NPCs' skills too."""
    *before, last = skills.BETWEEN.split(typed)
    found = [str(value) for _, value in await suggestions.party_skills(call, last, options)]
    if last.strip():
        table = await call.store.table(call.place)
        found += names.suggest(last, names.index(skills.of_npcs(table, call.person)))
    return [(" or ".join([*before, name]),) * 2 for name in dict.fromkeys(found)]


_Skills = Annotated[
    str, text("A skill or a stat, or several: Athletics or Acrobatics", 100, _skills)
]


@slash(
    "check",
    "Ask for a d20 check from each player",
    ask,
    modifier="Added to everyone's roll",
    **_ASKING,
)
@starts_scene("ask check")
async def ask_check(
    call: Call,
    skill: _Skills | None = None,
    dc: o.Dc | None = None,
    modifier: o.Modifier = 0,
    players: o.Cast | None = None,
    hide_target: o.HideTarget = False,
    blind: o.Blind = False,
    character: o.Anyone | None = None,
    hidden: o.HiddenFromOthers | None = None,
    label: o.Label | None = None,
) -> Answer:
    asked, who = CheckRequest(skill, dc, modifier), _named(players, character)

    def begin(table: Table) -> Scene[CheckRequest]:
        secrecy = o.hiding(call, table, hidden, blind=blind, target=hide_target)
        return d20_request.begin(table, call.person, asked, label or "", who, secrecy)

    return await pipeline.start(call, d20_request.KIND, begin)


@slash(
    "xia",
    "Ask for a Xia test from each player",
    ask,
    rating="One rating for everyone, in place of their sheets",
    **_ASKING,
)
@starts_scene("ask xia")
async def ask_xia(
    call: Call,
    trait: o.Trait | None = None,
    trigram: o.Trigram | None = None,
    difficulty: o.Difficulty = 0,
    players: o.Cast | None = None,
    hide_target: o.HideTarget = False,
    blind: o.Blind = False,
    rating: o.Rating | None = None,
    specialty: o.Specialty | None = None,
    specialty_required: o.SpecialtyRequired = False,
    secret: o.Secret | None = None,
    secret_succeeds: o.SecretSucceeds = False,
    character: o.Anyone | None = None,
    hidden: o.HiddenFromOthers | None = None,
    label: o.Label | None = None,
) -> Answer:
    task = o.task(difficulty, specialty, specialty_required, secret, secret_succeeds)
    asked = XiaRequest(task, trait, guide.trigram_for(trigram) if trigram else None, rating)
    who = _named(players, character)

    def begin(table: Table) -> Scene[XiaRequest]:
        secrecy = o.hiding(call, table, hidden, blind=blind, target=hide_target)
        return xia_request.begin(table, call.person, asked, label or "", who, secrecy)

    return await pipeline.start(call, xia_request.KIND, begin, xia_request.settle_the_certain)


def _named(players: str | None, character: str | None) -> str:
    return ", ".join(filter(None, (players, character)))


COMMANDS = [ask]
