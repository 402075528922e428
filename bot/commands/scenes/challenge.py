"""/challenge."""

from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.words import MAX_PROSE
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.scenes.starting import discreetly, starts_scene
from bot.model.scene import Scene
from bot.scenes.challenge import moves as challenge
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.challenge.story import Story
from bot.scenes.engine import actors, pipeline
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Move
from bot.transport.slash import flag, number, slash, text
from rules.d20.challenge import Challenge
from rules.d20.difficulty import ADVANTAGES, FAILURES, SUCCESSES, DCs
from rules.d20.duration import read_duration
from rules.refusal import Refusal

group = Group(name="challenge", description="Skill challenges: successes before failures")

_Skills = Annotated[str, text("Skills with commas between", o.MAX_LIST, suggestions.skill_list)]
_Clues = Annotated[str, text("Told one at a time, for each success; put | between them", MAX_PROSE)]
_Costs = Annotated[str, text("Told one at a time, for each failure; put | between them", MAX_PROSE)]


@slash(
    "start",
    "Start a skill challenge",
    group,
    goal="What the party is trying to do",
    dc="The moderate DC, in place of a level",
    primary="The skills that count; any by default",
    secondary="Skills that only help the next check",
    members="Who takes part; everyone by default",
)
@starts_scene("challenge start")
async def start(
    call: Call,
    goal: o.Label,
    complexity: o.Complexity = 1,
    level: Annotated[int, number("Sets the DCs; give this or a dc", 1, 30)] | None = None,
    dc: o.Dc | None = None,
    primary: _Skills = "",
    secondary: _Skills = "",
    successes: Annotated[int, number("How many are needed, by hand", 1, 100)] | None = None,
    failures: Annotated[int, number("How many end it; 0 for no limit", 0, 100)] = FAILURES,
    time_per_check: Annotated[str, text("Such as 1 hour or 10 minutes", 50)] | None = None,
    repeats: Annotated[bool, flag("Whether repeating a success is harder; yes by default")] = True,
    clues: _Clues = "",
    costs: _Costs = "",
    take_turns: Annotated[bool, flag("Nobody rolls again until everyone has")] = False,
    members: o.Cast | None = None,
) -> Answer:
    if level is not None and dc is None:
        dcs = DCs.at_level(level)
    elif dc is not None and level is None:
        dcs = DCs.around(dc)
    else:
        raise Refusal("Give either a level, from 1 to 30, or a dc.")
    terms = Challenge(
        dcs,
        needed=successes or SUCCESSES[complexity],
        failure_limit=failures or None,
        advantages=ADVANTAGES[complexity],
        primary=tuple(actors.split_list(primary)),
        secondary=tuple(actors.split_list(secondary)),
        repeats_harder=repeats,
    )
    step = read_duration(time_per_check) if time_per_check else None
    play = ChallengePlay(
        terms, step, story=Story.prepared(clues, costs, terms), take_turns=take_turns
    )
    answer = await pipeline.start(
        call, challenge.KIND, lambda table: challenge.begin(table, call.person, goal, play, members)
    )
    return discreetly(answer) if clues or costs else answer


@slash("roll", "Roll any skill in the open challenge", group)
async def roll(
    call: Call,
    skill: o.Skill,
    modifier: o.Modifier | None = None,
    character: o.Roller | None = None,
    narration: Annotated[str, text("What you do", MAX_PROSE)] = "",
) -> Answer:
    def attempt(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
        actor = actors.own(action.table, call.person, character, modifier, "d20")
        if actor.needs_modifier:
            raise Refusal("You have no sheet here, so give your modifier too.")
        return challenge.attempt(action, actor, skill, narration.strip())

    return await pipeline.command(call, challenge.KIND, Move(attempt))


@slash("end", "Stop the open challenge", group)
async def end(call: Call) -> Answer:
    return await pipeline.command(call, challenge.KIND, Move(pipeline.close, runner_only="end it"))


COMMANDS = [group]
