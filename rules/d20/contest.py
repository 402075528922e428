"""A contested check between two sides, numbered 0 and 1."""

from dataclasses import dataclass, replace
from typing import Self

from rules.d20.check import Activation, Check
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Contest:
    checks: tuple[Check | None, Check | None] = (None, None)
    defender: int | None = None
    must_decide: bool = False
    npcs: tuple[bool, bool] = (False, False)
    pushes: int = 0  # that were rolled again

    @property
    def rolled(self) -> bool:
        return None not in self.checks

    @property
    def tie_winner(self) -> int | None:
        if self.defender is not None:
            return self.defender
        if self.must_decide and self.npcs[0] != self.npcs[1]:
            return self.npcs.index(False)
        return None

    @property
    def winner(self) -> int | None:
        """None for a push, and until both have rolled."""
        first, second = self.checks
        if first is None or second is None:
            return None
        ranks = [(check.critical, check.total) for check in (first, second)]
        return self.tie_winner if ranks[0] == ranks[1] else ranks.index(max(ranks))

    @property
    def critical(self) -> bool:
        """Whether an activation decided it."""
        first, second = self.checks
        return first is not None and second is not None and first.critical != second.critical

    def enter(self, side: int, check: Check) -> Self:
        if self.checks[side] is not None:
            raise Refusal("That side has already rolled.")
        return self._with(side, check)

    def activate(self, side: int, what: Activation) -> Self:
        check = self.checks[side]
        if check is None or not self.rolled:
            raise Refusal("Wait until both sides have rolled.")
        return self._with(side, check.activate(what))

    def again(self) -> Self:
        if not self.rolled or self.winner is not None:
            raise Refusal("Only a push can be rolled again.")
        return replace(self, checks=(None, None), pushes=self.pushes + 1)

    def _with(self, side: int, check: Check) -> Self:
        return replace(self, checks=(self.checks[0], check) if side else (check, self.checks[1]))
