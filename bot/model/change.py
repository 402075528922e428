"""What one move or command changed at a table, in a form that can be taken back."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bot.model import codec
from bot.model.characters.character import Character
from bot.model.table import Table, TableSettings
from rules.refusal import Refusal

_SETTINGS = 0
_ABSENT = object()
_Fields = dict[str, Any]


class _Clash(Exception):
    """One value has been changed twice."""


@dataclass(frozen=True, slots=True)
class Edit:
    """The fields that differ. A character who is added or deleted is None on the other side."""

    character: int  # or 0 for the table's settings
    before: _Fields | None
    after: _Fields | None


@dataclass(frozen=True, slots=True)
class Change:
    edits: tuple[Edit, ...] = ()

    @classmethod
    def between(cls, before: Table, after: Table) -> Self:
        if before is after:
            return cls()
        old, new = before.roster.by_id, after.roster.by_id
        pairs: list[tuple[int, Any, Any]] = [
            (id_, old.get(id_), new.get(id_)) for id_ in {**old, **new}
        ]
        pairs.append((_SETTINGS, before.settings, after.settings))
        return cls(
            tuple(_edit(id_, was, now) for id_, was, now in pairs if was is not now and was != now)
        )

    @property
    def characters(self) -> list[int]:
        return [edit.character for edit in self.edits if edit.character != _SETTINGS]

    def inverse(self) -> "Change":
        return Change(tuple(Edit(each.character, each.after, each.before) for each in self.edits))

    def reverted(self, table: Table) -> Table:
        """The table without this change, but with whatever else has happened to it since."""
        for edit in self.edits:
            held = table.roster.by_id.get(edit.character)
            if edit.character == _SETTINGS:
                table = replace(table, settings=_reverted(table.settings, edit, "The table"))
            elif edit.before is None:
                if held and _fields(held) != edit.after:
                    raise Refusal(f"{held} has changed since, so that cannot be taken back.")
                table = table.without([edit.character])
            elif edit.after is None:
                table = table.put(held or codec.adapter(Character).validate_python(edit.before))
            elif held:
                table = table.put(_reverted(held, edit, held.name))
        return table


def _fields(value: Character | TableSettings) -> _Fields:
    fields: _Fields = codec.adapter(type(value)).dump_python(value, mode="json")
    return fields


def _edit(id_: int, was: Any, now: Any) -> Edit:
    if was is None or now is None:
        return Edit(id_, was and _fields(was), now and _fields(now))
    before, after = _fields(was), _fields(now)
    differing = [name for name in before if before[name] != after[name]]
    return Edit(
        id_, {name: before[name] for name in differing}, {name: after[name] for name in differing}
    )


def _reverted(value: Any, edit: Edit, name: str) -> Any:
    try:
        merged = _merged(_fields(value), edit.after, edit.before)
    except _Clash:
        raise Refusal(
            f"{name} has been changed again since, here or in another of the table's channels. "
            "Take back the later change first."
        ) from None
    return codec.adapter(type(value)).validate_python(merged)


def _merged(current: Any, after: Any, before: Any, key: str = "") -> Any:
    """A three-way merge of JSON. Items of a list are matched by name."""
    if after == before:
        return current
    if current == after:
        return before
    sides = current, after, before
    if key == "value" and all(isinstance(side, int) for side in sides):  # of a counter
        return current - (after - before)
    if all(isinstance(side, dict) for side in sides):
        merged = {}
        for name in {**before, **current}:
            now, then, earlier = (side.get(name, _ABSENT) for side in sides)
            merged[name] = _merged(now, then, earlier, name)
        if isinstance(most := merged.get("max"), int) and "value" in merged:  # as in any healing
            merged["value"] = min(merged["value"], max(most, current["value"], before["value"]))
        return {name: value for name, value in merged.items() if value is not _ABSENT}
    if all(isinstance(side, list) for side in sides):
        now, then, earlier = ({_identity(item): item for item in side} for side in sides)
        return list(_merged(now, then, earlier).values())
    if current is _ABSENT or current == before:  # it has been removed, or put back, by hand
        return current
    raise _Clash


def _identity(item: Any) -> str:
    return str(item.get("name", item) if isinstance(item, dict) else item)
