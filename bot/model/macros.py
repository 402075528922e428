"""One player's saved rolls in one server."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules import names
from rules.dice import notation
from rules.dice.expression import pools
from rules.refusal import Refusal

MAX_MACROS = 100


@dataclass(frozen=True)
class Macros:
    dice: dict[str, str]  # by name

    @cached_property
    def names(self) -> dict[str, str]:
        return names.index(sorted(self.dice, key=str.casefold))

    @cached_property
    def folded(self) -> dict[str, str]:
        return {key: self.dice[name] for key, name in self.names.items()}

    def written(self, name: str, typed: str) -> str:
        """A roll as it is saved: other macros written out, and labelled with its name."""
        notation.check_macro_name(name)
        request = notation.parse(typed, self.folded)
        line, *others = request.lines
        labelled = line.label and names.fold(line.label) not in self.names
        if others or labelled or not any(pools(line.node)):  # a plain number takes no label
            return str(request)
        return str(notation.parse(str(replace(line, label=name))))

    def save(self, name: str, dice: str) -> "Macros":
        kept = self._without(self.names.get(names.fold(name)))
        if len(kept) >= MAX_MACROS:
            raise Refusal(f"You can keep {MAX_MACROS} macros. Free one with /macro delete.")
        return Macros({**kept, name: dice})

    def delete(self, name: str) -> "Macros":
        return Macros(self._without(name))

    def _without(self, name: str | None) -> dict[str, str]:
        return {kept: dice for kept, dice in self.dice.items() if kept != name}
