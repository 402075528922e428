"""Tables that keep playing, and an audit of the database against what they were shown."""

import asyncio
import random
import re
from collections import Counter
from contextlib import asynccontextmanager

from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from tests.hosting.rows import sql
from tests.wire import Reply
from tests.wire.limits import walk

_CONTROL = {"team": "^Roll$", "challenge": "^Pick a skill", "conflict": "^Choose maneuver"}


def shown(reply: Reply) -> bool:
    """Whether the table was told that a move or a roll had been made."""
    answered = reply.answer_latency is not None and reply.type != 9
    return answered and (not reply.ephemeral or reply.text.startswith("Done."))


class Table:
    """Two players in a channel, who mix single rolls with scenes of one kind."""

    def __init__(self, host, kind, channel, players):
        self.host, self.kind, self.channel, self.players = host, kind, channel, players
        self.moves, self.rolls = [], []  # places in host.sent
        self.revisions = self.audited = 0
        self._since = None  # the place of the last /board, unless another is needed

    @classmethod
    async def open(cls, host, kind, guild=None):
        guild = guild or await host.guild()
        players = [await host.member(guild, name) for name in ("Mei", "Orlo")]
        table = cls(host, kind, await host.channel(guild), players)
        for player in players:
            sheet = "DEX 14, Stealth +5, Athletics +3"
            await host.slash(
                player, table.channel, "character create", name=player.name, sheet=sheet
            )
        return table

    @property
    def sent(self) -> list[Reply]:
        return self.host.sent[self.channel]

    async def play(self):
        try:
            while True:
                await (self.check() if random.random() < 0.3 else self.move())
        finally:
            self._since = None  # the last card may never have arrived

    async def check(self):
        self.rolls.append(len(self.sent))
        return await self._slash("check", skill="Stealth", dc=15)

    async def move(self):
        if self._since is None:
            self._since = len(self.sent)
            await self._slash("board")
        board = self._board()
        reply = await (getattr(self, f"_{self.kind}")(board) if board else self._start())
        if not shown(reply) and self.kind != "team":
            self._since = None
        return reply

    def _board(self):
        """The newest public card with this kind's control on it."""
        for reply in reversed(self.sent[self._since :]):
            for message in [*reversed(reply.followups), *filter(None, [reply.message])]:
                controls = walk(message.data["components"])
                labels = [c.get("label") or c.get("placeholder") or "" for c in controls]
                if not message.only_for and any(re.search(_CONTROL[self.kind], x) for x in labels):
                    return message
        return None

    def _slash(self, command, **options):
        return self.host.slash(self.players[0], self.channel, command, **options)

    def _moving(self, action):
        self.moves.append(len(self.sent))
        return action

    def _start(self):
        command, options = {
            "team": (
                "team",
                {"skill": "Stealth", "dc": 15, "mode": "weakest", "members": "everyone"},
            ),
            "challenge": ("challenge start", {"goal": "Cross", "dc": 15, "primary": "Stealth"}),
            "conflict": (
                "conflict start",
                {"kind": "chase", "stakes": "The ledger", "hero": "Mei", "foe": "Orlo"},
            ),
        }[self.kind]
        return self._moving(self._slash(command, **options))

    def _team(self, board):
        label = "^Assist$" if re.search("^Assist$", board.text, re.MULTILINE) else "^Roll$"
        return self._moving(self.host.click(random.choice(self.players), board, label=label))

    def _challenge(self, board):
        return self._moving(self.host.select(random.choice(self.players), board, "Stealth"))

    async def _conflict(self, board):
        form = await self.host.click(random.choice(self.players), board, label="^Choose maneuver")
        if form.type != 9:
            return form
        menu = next(item for item in form.components if item.get("custom_id") == "maneuver")
        pick = random.choice(menu["options"])["value"]
        return await self._moving(self.host.submit_modal(form, {"maneuver": pick}))


async def open_tables(host, each=1, guild=None):
    return await asyncio.gather(*(Table.open(host, kind, guild) for kind in [*_CONTROL] * each))


@asynccontextmanager
async def playing(tables):
    games = [asyncio.create_task(table.play()) for table in tables]
    try:
        yield
    finally:
        for game in games:
            game.cancel()
        for outcome in await asyncio.gather(*games, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def play_on(tables, turns=3):
    """Every table can still roll, and move a scene."""

    async def at(table):
        assert shown(await table.check())
        moved = 0
        for _ in range(turns * 20):  # a press by the wrong player is refused
            if (moved := moved + shown(await table.move())) == turns:
                return
        raise AssertionError(table.sent[-1].text)

    await asyncio.gather(*map(at, tables))


async def audit(url, tables) -> int:
    """Call while nobody is playing. Returns the number of shown results, all found."""
    rolls = dict(await sql(url, "SELECT id, text FROM entries WHERE scene_id IS NULL"))
    revisions = await _whole_scenes(url)
    total = 0
    for table in tables:
        for reply in (table.sent[place] for place in table.rolls):
            if shown(reply):
                result = re.search(r"\d+ vs DC 15", reply.text)[0]
                assert result in rolls.get(reply.id, ""), f"lost: {reply.text}"
                total += 1
            elif reply.answer_latency is not None:
                assert reply.id not in rolls, f"kept, though the player was told: {reply.text}"
        moves = [table.sent[place] for place in table.moves[table.audited :]]
        seen = sum(map(shown, moves))
        unanswered = sum(reply.answer_latency is None for reply in moves)
        made = revisions[table.channel.id] - table.revisions
        assert seen <= made <= seen + unanswered, [reply.text for reply in moves[-3:]]
        table.revisions, table.audited = revisions[table.channel.id], len(table.moves)
        total += sum(shown(table.sent[place]) for place in table.moves)
    return total


async def _whole_scenes(url) -> Counter:
    """A scene's row, snapshots and history are written together, so must tell one story."""
    rows = await sql(
        url,
        "SELECT s.*, n.state,"
        " (SELECT count(*) FROM snapshots WHERE scene_id = s.id) AS snapshots,"
        " (SELECT count(*) FROM entries WHERE scene_id = s.id AND kind = 'check') AS checks"
        " FROM scenes s LEFT JOIN snapshots n ON n.scene_id = s.id AND n.revision = s.revision",
    )
    revisions = Counter()
    for row in rows:
        assert row.snapshots == row.revision
        scene = saving.parse(row.kind, row.state, row.constants)
        assert row.open == KINDS[row.kind].is_open(scene)
        assert row.checks == _checks_made(row.kind, scene.play)
        revisions[row.channel_id] += row.revision
    assert await sql(url, "SELECT count(*) FROM snapshots") == [(revisions.total(),)]
    return revisions


def _checks_made(kind, play):
    if kind == "team":
        return len(play.assists) + (play.check is not None)
    if kind == "challenge":
        return play.challenge.checks_made
    return 2 * play.conflict.last.number if play.conflict.last else 0
