"""/table show: what is going on at a table and, for a GM, the next things to do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.call import Answer, Call
from bot.campaign import panel
from bot.cards import table as cards
from bot.cards.card import Button, Card, Tone
from bot.cards.words import clip, counted, dotted, listed, literal
from bot.commands.scenes import boards
from bot.commands.table.group import group
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store import scenes, tables
from bot.transport.slash import slash

_MOST_SCENES = 5
_MOST_CHANNELS = 10  # since Discord may have to be asked about each


class _Open(NamedTuple):
    scene: Scene[Any]
    board: int


@slash("show", "Show this table: its GMs, rules and open scenes, and what to do next", group)
async def show(call: Call) -> Answer:
    table = await call.store.table(call.place)
    shown, more = await _open_scenes(call, table)
    linked = await tables.linked_channels(call.store.database, table)
    players = await call.directory.names(cards.spenders(table, call.person))
    lines = [line for each in shown for line in _scene_lines(call, table, each)]
    lines += [f"And {counted(more, 'more scene')}: see `/waiting`."] if more else []
    campaign, steps = await panel.parts(call) if table.is_gm(call.person) else ([], [])
    lines = [*(lines or ["No scene is open."]), *campaign, ""]
    lines += cards.summary(table, call.person, linked, players)
    controls = [*_buttons(call, table, shown), *steps]
    if table.is_gm(call.person) and (hindrance := call.directory.hindrance()):
        lines.append(f"⚠️ {hindrance}")
    footer = "Threads and forum posts share their channel's table."
    card = Card("🎲 This table", lines, Tone.OPEN, footer, controls, message=cards.gms_line(table))
    return Answer.private(card)


async def _open_scenes(call: Call, table: Table) -> tuple[list[_Open], int]:
    """Those that the caller can see, with this channel's and the long ones first; and the rest."""
    rows = sorted(
        await scenes.open_rows(call.store.database, table),
        key=lambda row: (row.channel_id != call.place.channel, not KINDS[row.kind].alone, -row.id),
    )
    channels = list(dict.fromkeys(row.channel_id for row in rows))[:_MOST_CHANNELS]
    readable = {channel for channel in channels if await call.directory.can_read(channel)}
    ids = [row.id for row in rows if row.channel_id in readable]
    async with call.store.open(call.place) as work:
        shown = [_Open(*await saving.load(work, id_)) for id_ in ids[:_MOST_SCENES]]
    return shown, len(ids) - len(shown)


def _scene_lines(call: Call, table: Table, shown: _Open) -> list[str]:
    scene, kind = views.public(shown.scene), KINDS[shown.scene.kind]
    noun = f"**{kind.noun.capitalize()}**"
    if shown.board:
        noun = f"[{noun}]({replace(call.place, channel=scene.channel).link(shown.board)})"
    where = f"<#{scene.channel}>" if scene.channel != call.place.channel else ""
    lines = [dotted(noun, literal(clip(scene.title, 50)), where)]
    if awaited := [scene.cast[seat].name for seat in kind.awaited(scene, table)]:
        lines.append(f"⏳ {listed(awaited, 110)}")
    return lines


def _buttons(call: Call, table: Table, shown: Sequence[_Open]) -> list[Button]:
    here = any(each.scene.channel == call.place.channel for each in shown)
    spent = table.settings.spent and table.is_gm(call.person)
    wanted = [
        (here, Button("Post the boards", "boards", "primary")),
        (not table.settings.had_gm, Button("Be the GM", "gm", "primary")),
        (spent, Button("Refresh action points", "refresh")),
        (table.visible(call.person), Button("Characters", "characters")),
    ]
    return [button for fits, button in wanted if fits]


ROUTES = {"boards": lambda call, _address: boards.post_boards(call)}
