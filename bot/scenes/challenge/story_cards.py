"""A challenge's story, as it is earned and at the end."""

from collections.abc import Iterator, Sequence

from bot.cards import checks
from bot.cards.words import clip, counted, dotted, fitting, literal, prose
from bot.model.scene import Scene
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.challenge.story import Beat, Earned

_HEADINGS = 50


def earned_lines(earned: Earned, room: int) -> Sequence[str]:
    """All of them, in shorter words if need be, and then only the latest of each."""

    def versions() -> Iterator[list[str]]:
        for longest in room, 300, 150:
            yield told(earned, longest)
        for kept in range(max(len(earned.clues), len(earned.costs)), 0, -1):
            yield told(Earned(earned.clues[-kept:], earned.costs[-kept:]), 100)

    def told(shown: Earned, longest: int) -> list[str]:
        groups = {"🔎": shown.clues, "⚠️": shown.costs}
        return [
            f"{icon} {clip(literal(item), longest)}"
            for icon, items in groups.items()
            for item in items
        ]

    return fitting(room, versions())


def whole(scene: Scene[ChallengePlay], room: int) -> list[str]:
    """Every check in order, and then what the party learned and paid."""
    story, challenge = scene.play.story, scene.play.challenge
    earned = earned_lines(story.earned(challenge), room * 2 // 3)

    def versions() -> Iterator[list[str]]:
        for longest in 170, 80:
            yield told(story.beats, longest)
        for first in range(len(story.beats) + 1):
            yield told(story.beats[first:], 40)

    def told(beats: Sequence[Beat], longest: int) -> list[str]:
        earlier = challenge.checks_made - len(beats)
        opening = [f"After {counted(earlier, 'earlier check')}:"] if earlier and beats else []
        return [*opening, *(_beat(scene, beat, longest) for beat in beats)]

    beats = fitting(room - _HEADINGS - len("\n".join(earned)), versions())
    sections = {
        "How it went": beats if challenge.checks_made > 1 else (),
        "What came of it": earned,
    }
    return [
        line for name, lines in sections.items() if lines for line in ("", f"**{name}**", *lines)
    ]


def _beat(scene: Scene[ChallengePlay], beat: Beat, longest: int) -> str:
    icon = checks.LOOKS[checks.verdict_of(beat.succeeded)][0]
    skill = literal(beat.skill) + ("" if beat.primary else " (secondary)")
    words = "".join(
        f"“{line.removeprefix('> ')}”" for line in prose(" ".join(beat.words.split()), longest)
    )
    return dotted(f"{icon} **{literal(scene.cast[beat.seat].name)}**", skill, words)
