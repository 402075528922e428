"""/team."""

from dataclasses import replace
from typing import Annotated

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes.starting import starts_scene
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import actors, pipeline
from bot.scenes.team import moves as team
from bot.transport.slash import number, slash, text
from rules.d20.team import TeamRoll
from rules.names import MAX_NAME
from rules.refusal import Refusal

_Opponent = Annotated[
    str,
    text(
        "In place of a dc; any name will do with opponent_modifier",
        MAX_NAME,
        suggestions.characters,
    ),
]
_OpponentSkill = Annotated[
    str, text("Their skill; the team's by default", MAX_NAME, suggestions.skills_of("opponent"))
]


@slash(
    "team",
    "One check for the whole team, with assists",
    members="Names, or everyone; otherwise players press Join",
    opponent_modifier="Added to their roll; for a one-off NPC, the whole modifier",
)
@starts_scene("team")
async def start_team(
    call: Call,
    skill: o.PartySkill,
    mode: o.Mode,
    dc: o.Dc | None = None,
    members: o.Cast | None = None,
    opponent: _Opponent | None = None,
    opponent_skill: _OpponentSkill | None = None,
    opponent_modifier: o.Modifier | None = None,
    limit: Annotated[int, number("How many may contribute, with the roller", 1, MAX_CAST)]
    | None = None,
    hide_target: o.HideTarget = False,
    blind: o.Blind = False,
) -> Answer:
    if (dc is None) == (not opponent):
        raise Refusal("Give either a dc or an opponent.")
    if not opponent and (opponent_skill or opponent_modifier is not None):
        raise Refusal("That skill or modifier needs an opponent. Name one in place of the dc.")

    def begin(table: Table) -> Scene[TeamRoll]:
        secrecy = o.hiding(call, table, None, blind=blind, target=hide_target)
        roll, rival = TeamRoll(mode, dc, limit), None
        if opponent:
            advice = "For a one-off NPC, give opponent_modifier too."
            named = actors.one(table, call.person, opponent, opponent_modifier, advice)
            rival = replace(named, skill=opponent_skill)
        return team.begin(table, call.person, skill, roll, members, secrecy, rival)

    if opponent:
        return await pipeline.start(call, team.KIND, begin, team.roll_opponent)
    return await pipeline.start(call, team.KIND, begin)


COMMANDS = [start_team]
