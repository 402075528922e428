"""Markdown tables, and the verdict on each target."""

from collections.abc import Iterable, Sequence
from typing import Literal

Bound = Literal["at least", "at most", "under"]


class Invalid(Exception):
    """The run measured something other than what it says, so its figures mean nothing."""


def figure(value: float) -> str:
    """Three significant digits, or all of the whole ones."""
    return f"{value:,.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"


def times(value: float) -> str:
    return f"{figure(value)}×"


class Report:
    def __init__(self) -> None:
        self._verdicts: list[tuple[str, str, str, str]] = []

    def heading(self, title: str) -> None:
        self.say(f"### {title}")

    def say(self, paragraph: str) -> None:
        print(paragraph, end="\n\n", flush=True)

    def table(self, head: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
        cells = ([c if isinstance(c, str) else figure(c) for c in row] for row in rows)
        lines = [f"| {' | '.join(row)} |" for row in (head, *cells)]
        self.say("\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]]))

    def target(self, what: str, value: float, bound: Bound, limit: float, unit: str = "×") -> None:
        met = {"at least": value >= limit, "at most": value <= limit, "under": value < limit}[bound]
        shown = str(value) if isinstance(value, int) else figure(value)
        verdict = "met" if met else "**missed**"
        self._verdicts.append((what, f"{bound} {limit:g}{unit}", shown + unit, verdict))

    def skip(self, what: str, why: str) -> None:
        self.say(f"Not measured: {why}.")
        self._verdicts.append((what, "", "", f"not measured: {why}"))

    def conclude(self) -> None:
        if self._verdicts:
            self.heading("Targets")
            self.table(["What", "Target", "Measured", "Verdict"], self._verdicts)
