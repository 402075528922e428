"""A team roll. Members are whatever numbers the caller gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.d20.check import Activation, Check, Verdict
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

    @property
    def assist_dc(self) -> int | None:
        return None if self.dc is None else self.dc // 2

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
        if self.check is None or not self.bonus:
            return self.check
        return replace(self.check, parts=(*self.check.parts, Part(self.bonus, "assists", True)))

    @property
    def verdict(self) -> Verdict | None:
        check = self.assisted_check
        return check.verdict(self.dc) if check else None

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
        carried = any(check.error for check in self.assists.values())
        return replace(self, check=replace(Check.roll(parts, dice), carried_error=carried))

    def activate(self, what: Activation) -> Self:
        if self.check is None:
            raise Refusal("Wait until the primary check has been rolled.")
        return replace(self, check=self.check.activate(what))
