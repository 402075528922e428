"""The state of a skill challenge, beyond what the rules hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.d20.challenge import Challenge
from rules.d20.duration import Duration


@dataclass(frozen=True, slots=True)
class ChallengePlay:
    challenge: Challenge
    time_per_check: Duration | None = None
    typical_modifier: int = 0  # for the odds, until someone has rolled
    rolled_at: Mapping[int, int] = field(default_factory=dict)  # checks made by then, by seat
