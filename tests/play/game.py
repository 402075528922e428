"""The real bot on a simulated Discord, used as people use it."""

import random
from collections import deque

import discord

from bot.client import Leadline
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.schema import metadata
from bot.store.store import Store
from tests.play import simulation

MEI = "STR 10, DEX 16, WIS 12, Defense 14, Stealth 5 ranks +2 misc, Acrobatics +7, Perception +4"
TAM = "STR 16, DEX 8, WIS 14, Defense 15, Athletics +6, Stealth +1, Perception +8"
ORLO = "STR 14, DEX 12, Defense 12, Athletics +5, Perception +3, Sailing +9"
LIN = (
    "Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, Water 3, "
    "Mist 2, Mountain 1; Specialties: Calligraphy; Secrets: Lightfoot Technique"
)


class ScriptedDice:
    """Gives the scripted faces in order, and seeded ones when they run out."""

    def __init__(self):
        self.faces, self._random = deque(), random.Random(0)

    def __call__(self, sides):
        face = self.faces.popleft() if self.faces else self._random.randint(1, sides)
        assert 1 <= face <= sides
        return face


def make_bot(url, dice):
    return Leadline(Store(Database(open_engine(url))), dice=dice, shard_count=1)


class Shown:
    """A message as it is now: later edits show here."""

    def __init__(self, env, message):
        self._env, self.message = env, message

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def title(self):
        return self.message.embeds[0].title

    @property
    def text(self):
        """Everything written on it, as markdown, without the bold."""
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [embed.title, embed.description, embed.footer.text]
        return "\n".join(filter(None, parts)).replace("**", "").replace("\xa0", " ")

    @property
    def controls(self):
        return [item for row in self.message.components for item in row["components"]]

    @property
    def labels(self):
        return [item["label"] for item in self.controls if "label" in item]

    @property
    def files(self):
        attached = self.message.attachments
        return {each.filename: simulation.file_at(self._env, each.url) for each in attached}

    @property
    def pinged(self):
        users, everyone = simulation.pings(self.message)
        assert not everyone
        return users


class Result(Shown):
    """What came of one action. It reads as the first message, or as the one edited."""

    def __init__(self, env, raw):
        super().__init__(env, raw.response)
        self.raw, self.form = raw, raw.modal

    @property
    def followups(self):
        return [Shown(self._env, message) for message in self.raw.followups]

    @property
    def last(self):
        return [self, *self.followups][-1]

    @property
    def refused(self):
        return self.private and not self.message.embeds and not self.followups

    def question(self, label):
        return next(row["component"] for row in self.form["components"] if row["label"] == label)


class Game:
    """A server with a channel. `admin` has Manage Channels; nobody is a GM yet."""

    def __init__(self, env, url, dice):
        self.env, self.url, self.dice, self.sim = env, url, dice, env.simulation
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ada, self.bo, self.eve = map(self.member, ("GM", "Ada", "Bo", "Eve"))
        managers = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_channels=True)
        )
        self.admin = self.guild.add_member(env.create_user("Admin"), roles=[managers])

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def thread(self, parent=None, **options):
        return self.sim.thread(parent or self.channel, self.gm, **options)

    def messages(self, viewer=None, where=None):
        """What someone sees in the channel; by default, the public messages."""
        return [Shown(self.env, each) for each in self.sim.messages(where or self.channel, viewer)]

    def script(self, *faces):
        self.dice.faces = deque(faces)

    async def seat_party(self):
        """GM runs the table and the NPC Orlo; Ada plays Mei, and Bo plays Tam."""
        await self.slash(self.gm, "table gm add")
        await self.slash(self.ada, "character create", name="Mei", sheet=MEI)
        await self.slash(self.bo, "character create", name="Tam", sheet=TAM)
        await self.slash(self.gm, "character create", name="Orlo", sheet=ORLO, npc=True)

    async def slash(self, who, command, /, where=None, **options):
        return self._result(await who.slash(where or self.channel, command, **options))

    async def suggest(self, who, command, option, typed="", /, where=None, **options):
        choices = await who.autocomplete(where or self.channel, command, option, typed, **options)
        assert len(choices) <= 25
        assert all(1 <= len(each["name"]) <= 100 for each in choices)
        assert all(len(str(each["value"])) <= 100 for each in choices)
        return {each["value"]: each["name"] for each in choices}

    async def click(self, who, shown, label):
        return self._result(await who.click(shown.message, label=label))

    async def select(self, who, shown, value):
        return self._result(await who.select(shown.message, [value]))

    async def submit(self, who, opened, /, **answers):
        """Menus that are not answered keep their default, as they do in Discord."""
        assert opened.form, opened.text
        for field in (row["component"] for row in opened.form["components"]):
            key, options = field["custom_id"], field.get("options")
            if options:
                given = answers.get(key, [each["value"] for each in options if each.get("default")])
                answers[key] = [given] if isinstance(given, str) else list(given)
                if field["type"] == discord.ComponentType.radio_group.value:
                    answers[key] = next(iter(answers[key]), None)
        return self._result(await who.submit_modal(opened.raw, answers))

    async def pick(self, who, board, /, maneuver, **answers):
        form = await self.click(who, board, "Choose maneuver")
        return await self.submit(who, form, maneuver=maneuver, **answers)

    async def together(self, *actions):
        """Run `(actor method, message, keywords)` actions so that they reach the bot at once."""
        with self.sim.gateway_down():
            results = [await act(message, **keywords) for act, message, keywords in actions]
        await self.env.settle()
        return [self._result(result) for result in results]

    async def restart(self, days=0, *, down_for=0):
        """`down_for` seconds pass with no bot, and then `days` with the new one."""
        await self.env.bot.scheduler.stop()
        await self.env.bot.store.database.close()
        self.sim.pass_time_unseen(down_for)
        await self.env.restart_bot(make_bot(self.url, self.dice))
        if days:
            await self.env.advance_time(days * 86400)

    async def stored(self):
        """Every row of the database, to show that something changed nothing."""
        database = self.env.bot.store.database
        return {
            table.name: sorted(map(repr, await database.read(table.select())))
            for table in metadata.sorted_tables
        }

    def _result(self, raw):
        assert raw.acknowledged
        return Result(self.env, raw)
