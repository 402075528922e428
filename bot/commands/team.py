"""/team."""

from typing import Annotated

from bot.call import Answer, Call
from bot.commands import options as o
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import pipeline
from bot.scenes.team import moves as team
from bot.transport.slash import number, slash
from rules.d20.team import TeamRoll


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
        secrecy = o.hiding(call, table, None, blind=blind, target=hide_target)
        return team.begin(table, call.person, skill, TeamRoll(mode, dc, limit), members, secrecy)

    return await pipeline.start(call, team.KIND, begin)


COMMANDS = [start_team]
