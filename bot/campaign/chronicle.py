"""Gathering what happened in a game session, from what the whole table could see."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.words import clip
from bot.model.campaign import (
    MAX_ATTENDEES,
    MAX_LINE,
    MAX_SCENES,
    MAX_STORY,
    MAX_STORY_LINES,
    Attendee,
    GameSession,
    Highlight,
    SceneRecord,
    StoryLine,
)
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store import threads
from bot.store.campaign import sessions
from bot.store.store import Work
from rules.d20.check import Verdict

_ROLLS_JUDGED = 2000
_LINES_READ = 3 * MAX_STORY_LINES
_OVERHEAD = 50  # what a line takes to store, beyond its words
_SCENES_READ = 3 * MAX_SCENES  # since some may turn out to be hidden


async def gathered(work: Work, session: GameSession) -> GameSession:
    """With all that has been played since it began."""
    database, table = work.store.database, work.table
    channels = [*session.homes, *await threads.public_in(database, table.server, session.homes)]
    played = await sessions.scenes_played(database, table, channels, session.started)
    played.sort(key=lambda each: not KINDS[each[1]].alone)
    found = [await saving.load(work, id_) for id_, _ in played[:_SCENES_READ]]
    in_the_open = [(scene, board) for scene, board in found if not scene.secrecy]
    kept = sorted(in_the_open[:MAX_SCENES], key=lambda each: each[0].id)
    cast = {Attendee(a.user, a.name): None for scene, _ in kept for a in scene.cast if a.user}
    rolls = await sessions.players_rolls(database, table, channels, session.started, _ROLLS_JUDGED)
    routine = {id_ for id_, kind in played if KINDS[kind].rolls_unasked}
    best, worst = _highlights([roll for roll in rolls if roll.scene_id not in routine])
    stories = [await sessions.story(database, s.id, session.started, _LINES_READ) for s, _ in kept]
    records = (
        _record(views.public(scene), board, story)
        for (scene, board), story in zip(kept, _within_limit(stories), strict=True)
    )
    return replace(
        session,
        scenes=tuple(records),
        more_scenes=len(in_the_open) - len(kept) + len(played) - len(found),
        cast=tuple(cast)[:MAX_ATTENDEES],
        best=best,
        worst=worst,
    )


def _within_limit(stories: Sequence[Sequence[Entry]]) -> list[tuple[StoryLine, ...]]:
    """Where room runs out, narration gives way to clues and costs."""
    lines = [(at, n, entry) for at, story in enumerate(stories) for n, entry in enumerate(story)]
    kept: list[dict[int, StoryLine]] = [{} for _ in stories]
    room = MAX_STORY
    for at, n, entry in sorted(lines, key=lambda each: each[2].kind == "speech"):
        text = clip(entry.text, MAX_LINE)
        cost = len(entry.name) + len(text) + _OVERHEAD
        if cost <= room and len(kept[at]) < MAX_STORY_LINES:
            writer = (entry.user_id or 0) if entry.kind == "speech" else None
            kept[at][n], room = StoryLine(writer, entry.name, text), room - cost
    return [tuple(story[n] for n in sorted(story)) for story in kept]


def _record(scene: Scene[Any], board: int, story: tuple[StoryLine, ...]) -> SceneRecord:
    kind = KINDS[scene.kind]
    outcome = "still under way" if kind.is_open(scene) else kind.outcome(scene) or "over"
    told = clip(scene.title, MAX_LINE), clip(outcome, MAX_LINE)
    return SceneRecord(kind.noun, *told, scene.channel, board or scene.id, kind.alone, story)


def _highlights(rolls: Sequence[Any]) -> tuple[Highlight | None, Highlight | None]:
    """From the die's better and worse half, where the result agrees. Among equals, by the odds."""

    def luck(roll: Any) -> tuple[float, float]:
        face = roll.faces[0]
        height = (6.5 - face) / 6 if roll.kind == "xia" else (face - 0.5) / 20
        return height, -(0.5 if roll.chance is None else roll.chance)

    def told(roll: Any) -> Highlight:
        return Highlight(Attendee(roll.user_id, roll.name), clip(roll.text, MAX_LINE))

    def went_well(roll: Any) -> bool:
        return roll.succeeded is not False or Verdict.CRITICAL_SUCCESS in roll.text

    high = (roll for roll in rolls if luck(roll)[0] > 0.5 and went_well(roll))
    low = (roll for roll in rolls if luck(roll)[0] < 0.5 and not roll.succeeded)
    best, worst = max(high, key=luck, default=None), min(low, key=luck, default=None)
    return best and told(best), worst and told(worst)
