"""/contest."""

from dataclasses import replace
from typing import Annotated

from bot.call import Answer, Call
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes.starting import starts_scene
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.contest import moves as contest
from bot.scenes.engine import actors, pipeline
from bot.transport.slash import one_of, slash, text
from rules.d20.contest import Contest
from rules.names import MAX_NAME

_TIES = {
    "push": "push: nobody wins",
    "i-defend": "i-defend: it goes to me",
    "they-defend": "they-defend: it goes to the opponent",
    "must-decide": "must-decide: a PC beats an NPC",
}
_Opponent = Annotated[
    str,
    text("A character, or any name along with opponent_modifier", MAX_NAME, suggestions.opponents),
]
_OpponentSkill = Annotated[
    str,
    text("Their skill; the same as yours by default", MAX_NAME, suggestions.skills_of("opponent")),
]


@slash(
    "contest",
    "Roll against someone: the higher total wins",
    opponent_modifier="Added to their roll; for a one-off NPC, the whole modifier",
)
@starts_scene("contest")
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
        mine = actors.checker(table, call.person, character, skill, modifier)
        advice = "For a one-off NPC, give opponent_modifier too."
        theirs = actors.one(table, call.person, opponent, opponent_modifier, advice, call.place)
        return contest.begin(
            table, call.person, mine, replace(theirs, skill=opponent_skill), tie, hidden
        )

    return await pipeline.start(call, contest.KIND, begin, contest.open_rolls)


COMMANDS = [start_contest]
