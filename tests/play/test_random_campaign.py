"""The same random campaign in two servers, with other secrets. Ada must see the same in both.

For a longer search: TEST_SEEDS=50 pytest tests/play/test_random_campaign.py
"""

import os
import random
import re

import pytest

from tests.play.commands.helpers import file_of, import_table, new_table
from tests.play.game import LIN, Game
from tests.play.scenes import helpers as h

SEEDS = range(int(os.environ.get("TEST_SEEDS", "2")))
_IDS_AND_TIMES = re.compile(r"\d{15,20}|<t:\d+|\d{4}-\d\d-\d\d([T ][\d:]+)?")
_LOOKS = (
    "board", "history", "stats", "table show", "character list", "counter list", "prep list",
    "waiting", "session recap", "conflict recap", "privacy export", "table export",
)  # fmt: skip


class Campaign:
    """`plot` decides what happens, alike in both servers. `secret` decides only what is hidden."""

    def __init__(self, g, seed, world):
        self.g, self.plot, self.secret = g, random.Random(seed), random.Random(f"{seed} {world}")
        self.suggested = []

    async def set_up(self):
        g = self.g
        await g.seat_party()
        await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
        closed = g.guild.create_text_channel("behind-the-screen")
        g.sim.overwrite(closed, g.ada, view_channel=False)
        g.sim.overwrite(closed, g.gm, manage_channels=True)
        assert not (await g.slash(g.gm, "table link", closed, channel=g.channel)).refused
        self.out_of_sight = [closed, g.thread(closed), g.thread(type=12)]
        await g.slash(g.gm, "session start")

    async def play(self):
        episodes = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        for episode in self.plot.sample(episodes * 2, len(episodes) * 2):
            self.load(self.plot)
            await episode()
        await self.g.slash(self.g.gm, "session end")
        await self.do_look()
        await self.do_export()
        shown = [*self.suggested, *map(h.whole, h.messages(self.g, self.g.ada))]
        return [_IDS_AND_TIMES.sub("#", repr(each)) for each in shown]

    def load(self, source):
        """Faces that any die has."""
        self.g.script(*(source.randint(1, 6) for _ in range(60)))

    def words(self):
        return f"secret {self.secret.randrange(10**6)}"

    def behind_the_screen(self):
        self.load(self.secret)
        return self.plot.choice(self.out_of_sight)

    async def do_open_roll(self):
        await self.g.slash(self.plot.choice([self.g.ada, self.g.bo]), "check", dc=10)

    async def do_roll_out_of_sight(self):
        options = {"character": "Mei", "dc": self.secret.randint(1, 20), "label": self.words()}
        await self.g.slash(self.g.gm, "check", self.behind_the_screen(), **options)

    async def do_request_out_of_sight(self):
        card = await h.ask(self.g, where=self.behind_the_screen(), label=self.words())
        if self.plot.random() < 0.7:
            await self.g.click(self.g.gm, card, "Roll for the rest")

    async def do_contest_out_of_sight(self):
        sides = {"character": "Mei", "opponent": self.words(), "opponent_modifier": 30}
        await h.contest(self.g, self.g.gm, where=self.behind_the_screen(), **sides)

    async def do_fight_out_of_sight(self):
        g, where = self.g, self.behind_the_screen()
        await g.slash(g.gm, "turns start", where, members="Mei, Orlo x2")
        await g.slash(g.gm, "turns end", where)

    async def do_hidden_roll(self):
        g = self.g
        who, options = self.plot.choice(
            [
                (g.bo, {"hidden": self.plot.choice(["self", "gm"])}),
                (g.ada, {"hidden": "blind"}),
                (g.gm, {"hidden": "gm", "character": "Mei"}),
            ]
        )
        self.load(self.secret)
        await g.slash(who, "check", label=self.words(), **options)

    async def do_hidden_request(self):
        g = self.g
        card = (await h.ask(g, dc=self.secret.randint(1, 20), hide_target=True, blind=True)).last
        self.load(self.secret)
        await g.click(g.ada, card, "Roll")

    async def do_secret_pick(self):
        g = self.g
        board = await h.conflict(g)
        await g.pick(g.gm, board, self.secret.choice(["Press", "Feint"]), narration=self.words())
        await self.do_look()
        await g.slash(g.gm, "conflict end")

    async def do_prepare(self):
        g = self.g
        await h.challenge(g, goal=self.words(), save_as=self.words())
        await g.submit(
            g.gm, await g.slash(g.gm, "character notes", name="Orlo"), notes=self.words()
        )
        await g.slash(
            g.gm, "counter set", character="Orlo", name="Gold", value=self.secret.randint(1, 99)
        )

    async def do_gms_come_and_go(self):
        g, passing = self.g, self.plot.choice([self.g.ada, self.g.eve])
        await g.slash(g.admin, "table gm add", user=passing)
        await g.slash(g.admin, "table gm remove", user=g.gm)
        await g.slash(g.admin, "table gm add", user=g.gm)
        await g.slash(g.admin, "table gm remove", user=passing)

    async def do_gift(self):
        g = self.g
        await g.slash(g.bo, "character give", name="Tam", user=g.ada)
        await self.do_look()
        await g.slash(g.ada, "character give", name="Tam", user=g.bo)

    async def do_deletion(self):
        g = self.g
        sheet = file_of(await g.slash(g.bo, "character export", name="Tam"))
        await h.delete(g, g.bo, "Tam")
        await (
            g.slash(g.bo, "undo")
            if self.plot.random() < 0.5
            else g.slash(g.bo, "character import", file=sheet)
        )
        assert not (await g.slash(g.bo, "character show", name="Tam")).refused

    async def do_look(self):
        g = self.g
        for card in h.messages(g)[-8:]:
            for label in sorted({"Peek", "Reveal"}.intersection(card.labels)):
                await g.click(g.ada, card, label)
        for command in _LOOKS:
            await g.slash(g.ada, command)
        await g.slash(g.ada, "history", hidden=True)
        for command, option in ("undo", "scene"), ("contest", "opponent"), ("roll", "dice"):
            self.suggested.append(await g.suggest(g.ada, command, option))

    async def do_export(self):
        g = self.g
        file = file_of(
            await g.slash(g.gm, "table export", self.plot.choice([g.channel, *self.out_of_sight]))
        )
        elsewhere = await new_table(g)
        imported = await import_table(g, elsewhere, file=file)
        assert "Imported 4 characters" in imported.title, imported.text


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_outsiders_view_depends_on_a_secret_and_every_export_imports(game, seed):
    views = []
    for world, g in enumerate((game, Game(game.env, game.url, game.dice))):
        campaign = Campaign(g, seed, world)
        await campaign.set_up()
        views.append(await campaign.play())
    for first, second in zip(*views, strict=True):
        assert first == second
    assert "secret " not in str(views[0]).replace("secret picks", "").replace("in secret ", "")
