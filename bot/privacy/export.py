"""Everything kept about one person in one server, short of what is hidden."""

from typing import Any

from bot.call import Call
from bot.cards.card import Download
from bot.cards.history import moment
from bot.heavy import heavy
from bot.model import codec
from bot.model.people import Place
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store import personal_data
from bot.transfer.document import VERSION, ExportedCharacter, plain
from bot.transfer.files import as_json, json_file

_OF_A_SCENE = {"kind", "title", "starter", "cast", "play", "closed"}


async def export(call: Call) -> Download:
    store, server, user = call.store, call.place.server, call.person.id
    tables: list[Table] = []
    entries: list[personal_data.Told] = []
    snapshots: list[personal_data.Snapshot] = []
    for id_ in await personal_data.tables_naming(store.database, server, user):
        async with store.open(Place(server, id_, id_), follow_link=False) as work:
            tables.append(work.table)
        entries += await personal_data.entries_of(store.database, work.table, user)
        snapshots += await personal_data.snapshots_naming(store.database, work.table, user)
    macros = await store.macros(server, user)

    def write() -> Download:
        content = {
            "format": "leadline-personal",
            "version": VERSION,
            "user": str(user),
            "server": str(server),
            "tables": [kept for table in tables if (kept := _at_table(table, user))],
            "macros": macros.dice,
            "history": [_entry(entry) for entry in sorted(entries)],
            "scenes": _scenes(snapshots, user),
        }
        return json_file("my-data", as_json(content))

    return await heavy(write)


def _at_table(table: Table, user: int) -> dict[str, Any] | None:
    owned, active = table.roster.by_owner.get(user, ()), table.active(user)
    if table.without_user(user) == table:
        return None
    return {
        "channel": str(table.id),
        "gm": user in table.gms,
        "action_points": table.points(user),
        "active_character": active and active.name,
        "characters": [plain(ExportedCharacter, ExportedCharacter.of(each)) for each in owned],
    }


def _entry(entry: personal_data.Told) -> dict[str, Any]:
    return {
        "channel": str(entry.channel_id),
        "at": moment(entry.id).isoformat(timespec="seconds"),
        "name": entry.name,
        "text": "(hidden)" if entry.hidden else entry.text,
        "undone": entry.struck,
    }


def _scenes(snapshots: list[personal_data.Snapshot], user: int) -> dict[str, list[Any]]:
    """Public views only. A hidden move leaves its view unchanged, so it does not show at all."""
    found: dict[str, list[Any]] = {}
    for id_, kind, state, constants in snapshots:
        scene = saving.parse(kind, state, constants)
        took_part = user in (scene.step.by, *(actor.user for actor in scene.cast))
        # A GM is named in every hidden scene, even in a thread that they cannot see.
        if user != scene.starter and (scene.secrecy.dice == "self" or not took_part):
            continue
        view = codec.adapter(saving.shape(scene.kind)).dump_python(
            views.public(scene),
            mode="json",
            include=_OF_A_SCENE,
            exclude=KINDS[kind].constants,
        )
        if view not in found.setdefault(str(id_), [])[-1:]:
            found[str(id_)].append(view)
    return found
