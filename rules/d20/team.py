"""A team roll. Members are whatever numbers the caller gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.d20.check import Activation, Check, Verdict
from rules.d20.contest import Contest
from rules.refusal import Refusal
from rules.rolling import Dice, Part

ASSIST_BONUS = 2

Mode = Literal["weakest", "strongest"]


@dataclass(frozen=True, slots=True)
class TeamRoll:
    mode: Mode
    dc: int | None  # None where it is kept from the reader
    limit: int | None = None  # on contributors, of whom the primary is one
    members: tuple[int, ...] = ()
    primary: int | None = None
    assists: Mapping[int, Check] = field(default_factory=dict)
    check: Check | None = None
    opposition: Check | None = None  # an opponent's roll, from which the DC comes

    @property
    def assist_dc(self) -> int | None:
        if self.dc is None:
            return None
        return (self.opposition.total if self.opposition else self.dc) // 2

    @property
    def bonus(self) -> int:
        return ASSIST_BONUS * sum(check.succeeds(self.assist_dc) for check in self.assists.values())

    @property
    def full(self) -> bool:
        return self.limit is not None and len(self.assists) + 1 >= self.limit

    @property
    def may_assist(self) -> list[int]:
        if self.primary is None or self.check or self.full:
            return []
        return [who for who in self.members if who != self.primary and who not in self.assists]

    @property
    def assisted_check(self) -> Check | None:
        """The primary check with the assists added. `check` holds the primary's own roll."""
        return self.check and self.assisted(self.check)

    @property
    def verdict(self) -> Verdict | None:
        check = self.assisted_check
        if check is None or self.opposition is None or self.dc is None:
            return check.verdict(self.dc) if check else None
        contest = Contest((check, self.opposition), defender=1)
        if contest.winner == 0:
            return Verdict.CRITICAL_SUCCESS if contest.critical else Verdict.SUCCESS
        return Verdict.CRITICAL_FAILURE if contest.critical else Verdict.FAILURE

    def assisted(self, check: Check) -> Check:
        """A check with what the assistants bring to it: their bonus, and any error."""
        bonus = (Part(self.bonus, "assists", True),) if self.bonus else ()
        error = check.carried_error or self._erred
        return replace(check, parts=check.parts + bonus, carried_error=error)

    @property
    def _erred(self) -> bool:
        return any(check.error for check in self.assists.values())

    def oppose(self, parts: tuple[Part, ...], dice: Dice) -> Self:
        """Roll for an opponent, who defends and so takes a tie."""
        if self.opposition or self.assists or self.check:
            raise Refusal("The opponent rolls once, before anyone on the team.")
        opposition = Check.roll(parts, dice)
        return replace(self, opposition=opposition, dc=opposition.total + 1)

    def join(self, member: int) -> Self:
        if self.primary is not None:
            raise Refusal("The team is already set.")
        if member in self.members:
            raise Refusal("You have already joined.")
        return replace(self, members=(*self.members, member))

    def leave(self, member: int) -> Self:
        """Drop a member and their assist. A team that loses its primary must be readied again."""
        if self.check:
            return self
        return replace(
            self,
            members=tuple(who for who in self.members if who != member),
            primary=None if self.primary == member else self.primary,
            assists={who: check for who, check in self.assists.items() if who != member},
        )

    def ready(self, modifiers: Mapping[int, int]) -> Self:
        """Fix the primary. Between equals it is the first to have joined."""
        if self.primary is not None:
            raise Refusal("The team is already set.")
        if not self.members:
            raise Refusal("Nobody has joined yet. Press Join first.")
        choose = min if self.mode == "weakest" else max
        primary = choose(self.members, key=modifiers.__getitem__)
        assists = {who: check for who, check in self.assists.items() if who != primary}
        return replace(self, primary=primary, assists=assists)

    def assist(self, member: int, parts: tuple[Part, ...], dice: Dice) -> Self:
        if member == self.primary:
            raise Refusal("You make the check itself. Press Roll when the others have assisted.")
        if member in self.assists:
            raise Refusal("You have already assisted.")
        if self.full:
            raise Refusal(f"Only {self.limit} can contribute, and those places are taken.")
        if member not in self.may_assist:
            raise Refusal("Only a member of the team can assist, between Ready and Roll.")
        return replace(self, assists={**self.assists, member: Check.roll(parts, dice)})

    def roll(self, parts: tuple[Part, ...], dice: Dice) -> Self:
        if self.primary is None or self.check:
            raise Refusal("The check is rolled once, after Ready.")
        return replace(self, check=replace(Check.roll(parts, dice), carried_error=self._erred))

    def activate(self, what: Activation) -> Self:
        if self.check is None:
            raise Refusal("Wait until the primary check has been rolled.")
        return replace(self, check=self.check.activate(what))

    def activate_opposition(self, what: Activation) -> Self:
        if self.check is None or self.opposition is None:
            raise Refusal("Wait until both sides have rolled.")
        return replace(self, opposition=self.opposition.activate(what))
