"""The pieces of a person's export, each written in a worker."""

import gzip
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from bot.cards.history import moment
from bot.model import codec, visibility
from bot.model.people import Person, Place
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store.deleting.personal_data import Filed, Snapshot
from bot.transfer.document import VERSION, ExportedCharacter, plain
from bot.transfer.files import as_json
from rules.rolling import Part

Piece = tuple[bytes, int]
"""Packed JSON, and its length when unpacked."""

_OF_A_SCENE = {"kind", "title", "starter", "cast", "play", "closed"}
_OF_A_PART = {each.name for each in fields(Part)}


def packed(text: bytes) -> Piece:
    return gzip.compress(text, 6, mtime=0), len(text)


def _items(content: Sequence[Any] | Mapping[str, Any]) -> Piece:
    """Without the brackets, so that more can follow."""
    return packed(as_json(content)[1:-1].strip(b"\n"))


def _summed(value: Any) -> Any:
    """Each modifier as one number, as cards give an NPC's. The history itemises a person's own."""
    if isinstance(value, dict):
        return {key: _summed(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if value and all(isinstance(item, dict) and item.keys() == _OF_A_PART for item in value):
        return [sum(item["value"] for item in value)]
    return [*map(_summed, value)]


@dataclass(frozen=True)
class Reader:
    """Whose export it is, and where they asked for it."""

    person: Person
    place: Place

    def heading(self, macros: Mapping[str, str]) -> bytes:
        """The start of the file, left open."""
        whose = {"user": str(self.person.id), "server": str(self.place.server)}
        content = {"format": "leadline-personal", "version": VERSION, **whose, "macros": macros}
        return as_json(content)[:-1].rstrip()

    def table(self, table: Table, sessions: Sequence[Any]) -> Piece:
        user, roster = self.person.id, table.roster
        if table.without_user(user) == table and not sessions:
            return _items([])
        active, owned = table.active(user), roster.by_owner.get(user, ())
        kept = {
            "channel": str(table.id),
            "gm": user in table.gms,
            "action_points": table.points(user),
            "active_character": active and active.name,
            "characters": [plain(ExportedCharacter, ExportedCharacter.of(each)) for each in owned],
            "borrowing": [each.name for each in roster.by_borrower.get(user, ())],
            "sessions": sessions,
        }
        return _items([kept])

    def history(self, page: Sequence[Filed], own_moves: Collection[tuple[int, int]]) -> Piece:
        """`own_moves` tells who made those entries that are too old to say so themselves."""
        lines = []
        for entry, channel, snapshot in page:
            maker = entry.by or (self.person.id if snapshot in own_moves else None)
            text = entry.text if self._has_seen(channel, maker) else "(made elsewhere by another)"
            lines.append(
                {
                    "channel": str(channel),
                    "at": moment(entry.id).isoformat(timespec="seconds"),
                    "name": entry.name,
                    "text": "(hidden)" if entry.hidden and entry.kind != "mark" else text,
                    "undone": entry.struck,
                }
            )
        return _items(lines)

    def scenes(self, snapshots: Sequence[Snapshot]) -> Piece:
        """Public views, and their own words. Another's hidden move changes neither."""
        user = self.person.id
        found: dict[str, list[Any]] = {}
        for id_, channel, kind, state, constants in snapshots:
            scene = saving.parse(kind, state, constants)
            took_part = user in (scene.step.by, *(actor.user for actor in scene.cast))
            # A GM is named in every hidden scene, even in a thread that they cannot see.
            if user != scene.starter and (scene.secrecy.dice == "self" or not took_part):
                continue
            shown = found.setdefault(str(id_), [])
            if self._has_seen(channel, scene.step.by):
                view = codec.adapter(saving.shape(kind)).dump_python(
                    views.public(scene),
                    mode="json",
                    include=_OF_A_SCENE,
                    exclude=KINDS[kind].constants,
                )
                view = _summed(view)
                if untold := KINDS[kind].untold(scene.play, user):
                    view["your_untold_words"] = list(untold)
                shown += [] if view in shown[-1:] else [view]
        return _items(found)

    def _has_seen(self, channel: int, maker: int | None) -> bool:
        return visibility.has_seen(self.person, self.place, channel, maker)
