"""A challenge's story: the GM's clues and costs, and what each check was."""

from dataclasses import dataclass, replace
from typing import Self

from bot.cards.words import clip
from rules.d20.challenge import Attempt, Challenge
from rules.refusal import Refusal

MAX_BEATS = 24  # so that a long challenge does not grow
_KEPT_WORDS = 160  # of any narration but the latest; the history has it whole


@dataclass(frozen=True, slots=True)
class Beat:
    """One check, as the last card tells it."""

    seat: int
    skill: str
    succeeded: bool
    primary: bool = True
    words: str = ""
    user: int = 0  # who wrote the words


@dataclass(frozen=True, slots=True)
class Earned:
    clues: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.clues or self.costs)


@dataclass(frozen=True, slots=True)
class Story:
    clues: tuple[str, ...] = ()  # one for each success, in order
    costs: tuple[str, ...] = ()  # one for each failure
    beats: tuple[Beat, ...] = ()
    latest: Earned = Earned()  # by the last check

    @classmethod
    def prepared(cls, clues: str, costs: str, challenge: Challenge) -> Self:
        """From lists with bars between their items, since a clue may well hold a comma."""
        story = cls(_items(clues), _items(costs))
        if len(story.clues) > challenge.needed:
            raise Refusal(
                f"That is {len(story.clues)} clues for {challenge.needed} successes, so some "
                "would never be told. Give fewer, or raise the successes."
            )
        if challenge.failure_limit and len(story.costs) > challenge.failure_limit:
            raise Refusal(
                f"That is {len(story.costs)} costs for {challenge.failure_limit} failures, so some "
                "would never be told. Give fewer, or raise the failures."
            )
        return story

    def earned(self, now: Challenge, since: Challenge | None = None) -> Earned:
        successes, failures = (since.successes, since.failures) if since else (0, 0)
        return Earned(self.clues[successes : now.successes], self.costs[failures : now.failures])

    def veiled(self, now: Challenge) -> Self:
        return replace(self, clues=self.clues[: now.successes], costs=self.costs[: now.failures])

    def with_check(self, made: Attempt, earned: Earned, words: str, user: int) -> Self:
        earlier = [replace(b, words=clip(b.words, _KEPT_WORDS)) for b in self.beats[-1:]]
        beat = Beat(made.who, made.skill, made.succeeded, made.primary, words, user if words else 0)
        beats = (*self.beats[:-1], *earlier, beat)
        return replace(self, beats=beats[-MAX_BEATS:], latest=earned)

    def amended(self, made: Attempt) -> Self:
        """After an advantage or an activation on someone's latest primary check."""
        beats = list(self.beats)
        theirs = [at for at, beat in enumerate(beats) if beat.seat == made.who and beat.primary]
        for at in theirs[-1:]:
            beats[at] = replace(beats[at], succeeded=made.succeeded)
        return replace(self, beats=tuple(beats))

    def without_words_of(self, user: int) -> Self:
        beats = (replace(b, words="", user=0) if b.user == user else b for b in self.beats)
        return replace(self, beats=tuple(beats))


def _items(typed: str) -> tuple[str, ...]:
    return tuple(item for piece in typed.split("|") if (item := " ".join(piece.split())))
