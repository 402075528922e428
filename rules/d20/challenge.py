"""A skill challenge. Characters are whatever numbers the caller gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.d20.check import Activation, Check, chance
from rules.d20.difficulty import FAILURES, DCs
from rules.d20.sheet import family, skill_key
from rules.refusal import Refusal
from rules.rolling import Dice, Part

SECONDARY_SUCCESS, SECONDARY_FAILURE = 2, -1

Advantage = Literal["double", "mend", "easy", "moderate"]
ADVANTAGE_EFFECTS: Mapping[Advantage, str] = {
    "double": "the hard success counts twice",
    "mend": "the hard success removes a failure instead",
    "easy": "the failure met the easy DC, so it succeeds",
    "moderate": "the repeated skill is judged at the moderate DC",
}


@dataclass(frozen=True, slots=True)
class Attempt:
    who: int
    skill: str
    check: Check
    dc: int
    primary: bool = True
    hard: bool = False
    repeated: bool = False
    advantage: Advantage | None = None
    bonus: int = 0  # the part of the check's modifier that came from secondary checks

    @property
    def succeeded(self) -> bool:
        return self.advantage is not None or self.check.succeeds(self.dc)

    @property
    def score(self) -> tuple[int, int]:
        """The successes and failures that it counts as."""
        if not self.primary:
            return 0, 0
        if self.check.critical > 0 or self.advantage == "double":
            return 2, -1 if self.advantage == "mend" else 0
        if self.check.critical < 0:
            return 0, 2
        if self.advantage == "mend":
            return 0, -1
        return (1, 0) if self.succeeded else (0, 1)


@dataclass(frozen=True, slots=True)
class Challenge:
    """Only checks that can still change are kept, so a long challenge does not grow."""

    dcs: DCs
    needed: int
    failure_limit: int | None = FAILURES
    advantages: int = 0  # left to spend
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    repeats_harder: bool = True
    successes: int = 0
    failures: int = 0
    checks_made: int = 0
    bonus: int = 0  # from secondary checks, for the next primary one
    hard_next: bool = False
    latest: Mapping[int, Attempt] = field(default_factory=dict)  # each one's last primary check
    used: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # the keys of earlier skills
    last: Attempt | None = None
    idle_mends: int = 0  # whose failure has since been turned into a success

    @property
    def won(self) -> bool | None:
        """None while the challenge goes on."""
        if self.successes >= self.needed:
            return True
        if self.failure_limit is not None and self.failures >= self.failure_limit:
            return False
        return None

    @property
    def amendable(self) -> list[Attempt]:
        """The checks open to an activation or advantage: once it has ended, only the last."""
        attempts = list(self.latest.values())
        return attempts if self.won is None else attempts[-1:]

    def is_primary(self, skill: str) -> bool:
        """A listed `Knowledge` covers `Knowledge (arcana)`, unless that is listed itself."""
        for spelling in skill_key(skill), skill_key(family(skill)):
            if spelling in map(skill_key, self.primary):
                return True
            if spelling in map(skill_key, self.secondary):
                return False
        return not self.primary

    def has_used(self, who: int, skill: str) -> bool:
        """Whether they have succeeded with this primary skill, or tried this secondary one."""
        return skill_key(skill) in self._used_by(who)

    def dc_for(self, who: int, skill: str) -> int:
        """Of a primary check made now."""
        hard = self.hard_next or (self.repeats_harder and self.has_used(who, skill))
        return self.dcs.hard if hard else self.dcs.moderate

    def chance(self, modifier: int, unrepeated: int | None = None) -> float:
        """Of winning from here with primary checks alone, and nothing activated or spent.

        Successes beyond the next `unrepeated` are taken to be repeats, at the hard DC.
        """
        if self.won is not None:
            return float(self.won)
        to_go = self.needed - self.successes
        easier = to_go if unrepeated is None or not self.repeats_harder else unrepeated
        dcs = [self.dcs.moderate if made < easier else self.dcs.hard for made in range(to_go)]
        odds = {dc: float(chance(modifier, dc)) for dc in set(dcs)}
        first = float(chance(modifier + self.bonus, self.dcs.hard if self.hard_next else dcs[0]))
        if self.failure_limit is None:  # only a check that cannot be made stands in the way
            return first * all(map(odds.get, set(dcs[1:]))) + (1 - first) * all(odds.values())
        spare = self.failure_limit - self.failures
        after_success = wins = [0.0] + [1.0] * spare  # by the failures that would end it
        for dc in reversed(dcs):
            each, after_success, wins = odds[dc], wins, [0.0]
            for onward in after_success[1:]:
                wins.append(each * onward + (1 - each) * wins[-1])
        return first * after_success[-1] + (1 - first) * wins[-2]

    def attempt(self, who: int, skill: str, parts: tuple[Part, ...], dice: Dice) -> Self:
        if self.won is not None:
            raise Refusal("This challenge is over.")
        step = self._primary if self.is_primary(skill) else self._secondary
        return replace(step(who, skill, parts, dice), checks_made=self.checks_made + 1)

    def call_hard_check(self) -> Self:
        """Set the next primary check at the hard DC, or take that back."""
        return replace(self, hard_next=not self.hard_next)

    def advantages_for(self, attempt: Attempt) -> list[Advantage]:
        if not self.advantages or attempt.advantage or attempt.check.critical:
            return []
        total = attempt.check.total
        failed = not attempt.succeeded
        fits: dict[Advantage, bool] = {
            "double": attempt.hard and not failed,
            "mend": attempt.hard and not failed and self.failures > 0,
            "easy": failed and total >= self.dcs.easy,
            "moderate": failed and attempt.repeated and total >= self.dcs.moderate,
        }
        return [advantage for advantage, fitting in fits.items() if fitting]

    def spend_advantage(self, who: int, advantage: Advantage) -> Self:
        attempt = self._open_attempt(who)
        if advantage not in self.advantages_for(attempt):
            raise Refusal("That advantage does not fit that check, or none is left.")
        amended = self._amend(attempt, replace(attempt, advantage=advantage))
        return replace(amended, advantages=self.advantages - 1)

    def activate(self, who: int, what: Activation) -> Self:
        """A critical replaces whatever the check counted as, so its advantage is handed back."""
        attempt = self._open_attempt(who)
        critical = replace(attempt, check=attempt.check.activate(what))
        # Except that a threat must never bring back a failure, which could lose the challenge.
        if attempt.advantage is None or (what, attempt.advantage) == ("threat", "mend"):
            return self._amend(attempt, critical)
        amended = self._amend(attempt, replace(critical, advantage=None))
        return replace(amended, advantages=self.advantages + 1)

    def _used_by(self, who: int) -> tuple[str, ...]:
        used, before = tuple(map(skill_key, self.used.get(who, ()))), self.latest.get(who)
        if before and before.succeeded and skill_key(before.skill) not in used:
            return (*used, skill_key(before.skill))
        return used

    def _primary(self, who: int, skill: str, parts: tuple[Part, ...], dice: Dice) -> Self:
        used = self._used_by(who)
        repeated = self.repeats_harder and skill_key(skill) in used
        hard = repeated or self.hard_next
        if self.bonus:
            parts = (*parts, Part(self.bonus, "secondary skills", conditional=True))
        check, dc = Check.roll(parts, dice), self.dc_for(who, skill)
        attempt = Attempt(who, skill, check, dc, hard=hard, repeated=repeated, bonus=self.bonus)
        others = {other: made for other, made in self.latest.items() if other != who}
        return replace(
            self,
            successes=self.successes + attempt.score[0],
            failures=self.failures + attempt.score[1],
            bonus=0,
            hard_next=False,
            latest={**others, who: attempt},
            used={**self.used, who: used},
            last=attempt,
        )

    def _secondary(self, who: int, skill: str, parts: tuple[Part, ...], dice: Dice) -> Self:
        used = self._used_by(who)
        if skill_key(skill) in used:
            raise Refusal(f"{skill} is a secondary skill here: it works once each. Try another.")
        attempt = Attempt(who, skill, Check.roll(parts, dice), self.dcs.moderate, primary=False)
        return replace(
            self,
            bonus=self.bonus + (SECONDARY_SUCCESS if attempt.succeeded else SECONDARY_FAILURE),
            used={**self.used, who: (*used, skill_key(skill))},
            last=attempt,
        )

    def _open_attempt(self, who: int) -> Attempt:
        for attempt in self.amendable:
            if attempt.who == who:
                return attempt
        raise Refusal("That check can no longer be changed.")

    def _amend(self, old: Attempt, new: Attempt) -> Self:
        # Taking back an idle mend has no failure to restore.
        idle = old.advantage == "mend" and new.advantage is None and self.idle_mends > 0
        failures = self.failures - old.score[1] + new.score[1] - idle
        return replace(
            self,
            successes=self.successes - old.score[0] + new.score[0],
            failures=max(failures, 0),
            idle_mends=self.idle_mends - idle + (failures < 0),
            latest={**self.latest, new.who: new},
            last=new if self.last == old else self.last,
        )
