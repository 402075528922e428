"""/contest, /team and /ask."""

from dataclasses import replace
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.model.plays import CheckRequest, XiaRequest
from bot.model.scene import MAX_CAST, Scene
from bot.model.secrecy import Hidden, Secrecy
from bot.model.table import Table
from bot.scenes import casting, check_request, contest, pipeline, team, xia_request
from bot.transport.slash import number, one_of, slash, text
from rules.d20.contest import Contest
from rules.d20.team import TeamRoll
from rules.names import MAX_NAME

ask = Group(name="ask", description="Ask the players for a roll")

_TIES = {
    "push": "push: nobody wins",
    "i-defend": "i-defend: it goes to me",
    "they-defend": "they-defend: it goes to the opponent",
    "must-decide": "must-decide: a PC beats an NPC",
}
_Opponent = Annotated[
    str,
    text("A character, or any name along with opponent_modifier", MAX_NAME, suggestions.characters),
]
_OpponentSkill = Annotated[
    str,
    text("Their skill; the same as yours by default", MAX_NAME, suggestions.skills_of("opponent")),
]
_ASKING = {"character": "Ask one character", "players": "Who is asked; everyone by default"}


@slash(
    "contest",
    "Roll against someone: the higher total wins",
    opponent_modifier="Added to their roll; for a one-off NPC, the whole modifier",
)
async def start_contest(
    call: Call,
    opponent: _Opponent,
    skill: o.Skill | None = None,
    opponent_skill: _OpponentSkill | None = None,
    modifier: o.Modifier | None = None,
    opponent_modifier: o.Modifier | None = None,
    tie: Annotated[contest.Tie, one_of("What a tie means", _TIES)] = "push",
    character: o.Roller | None = None,
    hidden: o.Hidden | None = None,
) -> Answer:
    def begin(table: Table) -> Scene[Contest]:
        mine = casting.checker(table, call.person, character, skill, modifier)
        advice = "For a one-off NPC, give opponent_modifier too."
        theirs = casting.one(table, call.person, opponent, opponent_modifier, advice)
        return contest.begin(
            table, call.person, mine, replace(theirs, skill=opponent_skill), tie, hidden
        )

    return await pipeline.start(call, contest.KIND, begin, contest.open_rolls)


@slash(
    "team",
    "One check for the whole team, with assists",
    members="Names, or everyone; otherwise players press Join",
)
async def start_team(
    call: Call,
    skill: o.PartySkill,
    dc: o.Dc,
    mode: o.Mode,
    members: o.Cast | None = None,
    limit: Annotated[int, number("How many may contribute, with the roller", 1, MAX_CAST)]
    | None = None,
    hide_target: o.HideTarget = False,
    blind: o.Blind = False,
) -> Answer:
    def begin(table: Table) -> Scene[TeamRoll]:
        secrecy = _secrecy(call, table, None, blind=blind, target=hide_target)
        return team.begin(table, call.person, skill, TeamRoll(mode, dc, limit), members, secrecy)

    return await pipeline.start(call, team.KIND, begin)


@slash(
    "check",
    "Ask for a d20 check from each player",
    ask,
    modifier="Added to everyone's roll",
    **_ASKING,
)
async def ask_check(
    call: Call,
    skill: o.PartySkill | None = None,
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
        secrecy = _secrecy(call, table, hidden, blind=blind, target=hide_target)
        return check_request.begin(table, call.person, asked, label or "", who, secrecy)

    return await pipeline.start(call, check_request.KIND, begin)


@slash(
    "xia",
    "Ask for a Xia test from each player",
    ask,
    rating="One rating for everyone, in place of their sheets",
    **_ASKING,
)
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
    asked = XiaRequest(task, trait, o.trigram_named(trigram), rating)
    who = _named(players, character)

    def begin(table: Table) -> Scene[XiaRequest]:
        secrecy = _secrecy(call, table, hidden, blind=blind, target=hide_target)
        return xia_request.begin(table, call.person, asked, label or "", who, secrecy)

    return await pipeline.start(call, xia_request.KIND, begin)


def _named(players: str | None, character: str | None) -> str:
    return ", ".join(filter(None, (players, character)))


def _secrecy(
    call: Call, table: Table, hidden: Hidden | None, *, blind: bool, target: bool
) -> Secrecy:
    return Secrecy.at(table, "blind" if blind else hidden, target=target, host=call.person)
