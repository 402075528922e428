"""Typed values out of one TOML table, with refusals that name the key."""

import difflib
import re
from collections.abc import Mapping, Sequence

from rules import names
from rules.conflict.limits import quoted
from rules.refusal import Refusal

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_SPELLINGS = {"maneuver": "maneuvers", "manoeuvre": "maneuvers", "manoeuvres": "maneuvers"}


class Fields:
    """Keys match in any letter case. An unknown key is refused, since it is usually a typo."""

    def __init__(self, table: Mapping[str, object], keys: Sequence[str], where: str = "") -> None:
        self._where = where
        self._values: dict[str, object] = {}
        known = names.index(keys)
        for typed, value in table.items():
            folded = names.fold(typed)
            key = known.get(_SPELLINGS.get(folded, folded))
            if key is None:
                near = difflib.get_close_matches(folded[: names.MAX_NAME], known, n=1)
                hint = f"Did you mean {known[near[0]]}?" if near else f"Use {', '.join(keys)}."
                raise Refusal(f"{where}{quoted(typed)} is not a key. {hint}")
            if key in self._values:
                raise self.fault(key, "is written in two ways. Keep one spelling")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def fault(self, key: str, problem: str) -> Refusal:
        return Refusal(f"{self._where}{key} {problem}.")

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.fault(key, 'must be text in "quotes"')
        return " ".join(value.split())

    def texts(self, key: str, default: tuple[str, ...] | None = None) -> tuple[str, ...]:
        return texts(self._get(key, default), f"{self._where}{key}")

    def number(self, key: str, default: int | None = None) -> int:
        value = self._get(key, default)
        if isinstance(value, str) and _WHOLE.fullmatch(typed := value.strip().replace("−", "-")):
            return int(typed)
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise self.fault(key, "must be a whole number")
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self._get(key, default)
        if isinstance(value, str):
            value = _FLAGS.get(value.strip().lower())
        if not isinstance(value, bool):
            raise self.fault(key, "must be true or false")
        return value

    def table(self, key: str, example: str) -> Mapping[str, object]:
        value = self._get(key, None)
        if not isinstance(value, dict):
            raise self.fault(key, f"must be written like {example}")
        return value

    def tables(self, key: str) -> list[Mapping[str, object]]:
        value = self._get(key, None)
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.fault(key, f"must each begin with a line that says [[{key}]]")
        return value

    def _get(self, key: str, default: object) -> object:
        value = self._values.get(key, default)
        if value is None:
            raise self.fault(key, f"is missing. Add {key} = …, as in /deck template")
        return value


def texts(value: object, key: str) -> tuple[str, ...]:
    """A list of texts. One text alone is a list of one."""
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise Refusal(f'{key} must be a list of texts, like ["One", "Two"].')
    return tuple(" ".join(item.split()) for item in items)
