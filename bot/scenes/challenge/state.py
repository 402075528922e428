"""The state of a skill challenge, beyond what the rules hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.scenes.challenge.story import Story
from rules.d20.challenge import Challenge
from rules.d20.duration import Duration


@dataclass(frozen=True, slots=True)
class ChallengePlay:
    challenge: Challenge
    time_per_check: Duration | None = None
    typical_modifier: int = 0  # the party's, for the odds
    rolled_at: Mapping[int, int] = field(default_factory=dict)  # checks made by then, by seat
    from_sheets: bool = False  # so a typical modifier of 0 is a real one
    stand_in: str | None = None  # the skill that the last check fell back on
    story: Story = field(default_factory=Story)
    take_turns: bool = False
    round: int = 1
    acted: tuple[int, ...] = ()  # seats, in this round
