"""Starting scenes, and looking at what came of them."""

import re
from contextlib import asynccontextmanager

from bot.store import tables
from tests.play.game import LIN

WU = LIN.partition(";")[0].replace("Physical 3, Social 1", "Physical 1, Social 3")


async def contest(g, who=None, **options):
    options = {"opponent": "Tam", "skill": "Stealth", **options}
    return await g.slash(who or g.ada, "contest", **options)


async def team(g, who=None, **options):
    options = {"skill": "Stealth", "dc": 15, "mode": "weakest", **options}
    return await g.slash(who or g.gm, "team", **options)


async def ask(g, who=None, **options):
    return await g.slash(who or g.gm, "ask check", **{"skill": "Perception", "dc": 15, **options})


async def ask_xia(g, who=None, **options):
    options = {"trait": "physical", "trigram": "wind", "difficulty": 2, **options}
    return await g.slash(who or g.gm, "ask xia", **options)


async def challenge(g, who=None, **options):
    options = {"goal": "Cross the marsh", "dc": 15, **options}
    return await g.slash(who or g.gm, "challenge start", **options)


async def conflict(g, who=None, **options):
    """By default Mei rolls Stealth +10 and Orlo Athletics +5."""
    options = {"kind": "standard", "stakes": "The ledger", "hero": "Mei", "foe": "Orlo", **options}
    return await g.slash(who or g.gm, "conflict start", **options)


async def play_round(g, board, *faces, hero="Press", foe="Press"):
    """Ada against the GM. Returns the next board; the old one is now the record."""
    await g.pick(g.ada, board, hero)
    g.script(*faces)
    return (await g.pick(g.gm, board, foe)).last


async def seat_xia(g):
    """Ada's Lin has a rating of 6 for physical wind and a secret; Bo's Wu has 4 and none."""
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    await g.slash(g.bo, "character create", name="Wu", sheet=WU)


def pinged(shown):
    return set(shown.pinged)


def messages(g, viewer=None, where=None):
    return g.messages(viewer, where)


async def reveal(g, who, shown):
    """Press Reveal and say yes. Returns the public card."""
    return (await g.click(who, await g.click(who, shown, "Reveal"), "Reveal")).followups[0]


async def delete(g, who, name):
    """Saying yes, if that is asked."""
    asked = await g.slash(who, "character delete", name=name)
    return await g.click(who, asked, "Delete") if "Delete" in asked.labels else asked


def without_channel_access(g):
    """The bot can answer here, but cannot go back to its old cards."""
    g.sim.overwrite(g.channel, view_channel=False)


def whole(shown):
    """All that a client receives of a message, short of its ids and file addresses."""
    message = shown.message
    embeds = [{**embed.to_dict(), "image": None} for embed in message.embeds]
    return message.content, embeds, message.components, shown.files, sorted(pinged(shown))


def button(shown, beginning):
    return next(label for label in shown.labels if label.startswith(beginning))


def options_of(opened, label):
    return [option["value"] for option in opened.question(label)["options"]]


def lead(shown):
    return int(re.search(r"Lead ([+−]?\d+)", shown.text)[1].replace("−", "-"))


async def points(g, who):
    return (await table_of(g)).points(who.id)


async def table_of(g):
    """As stored, not as cached."""
    return await tables.load(g.env.bot.store.database, g.guild.id, g.channel.id)


async def history(g):
    return (await g.slash(g.eve, "history")).text


async def refused(g, action):
    """Run an action that must be turned down in private and change nothing. Returns why."""
    async with unchanged(g):
        result = await action
    assert result.refused, result.text
    return result.text


@asynccontextmanager
async def unchanged(g):
    before = await g.stored(), [whole(shown) for shown in messages(g)]
    yield
    assert (await g.stored(), [whole(shown) for shown in messages(g)]) == before


async def twice(g, who, shown, label):
    """A double press: the second is sent before the first has been answered."""
    press = (who.click, shown.message, {"label": label})
    return await g.together(press, press)
