"""What the tests of the commands share."""

import gzip
import json
import re

from tests.play.game import LIN, Result

DECK = (
    b'kind = "sea battle"\naliases = ["naval"]\nskills = ["Sailing"]\ntwists = ["Fog comes in."]\n'
)


async def refusal(game, acting):
    """The words of a private refusal, having checked that it changed nothing."""
    before = await game.stored()
    result = await acting
    assert result.refused, result.text
    assert await game.stored() == before
    return result.text


def file_of(shown):
    """A card's one download, as an upload. A picture is not a download."""
    (file,) = (each for each in shown.files.items() if not each[0].endswith(".png"))
    return file


def read_json(file):
    name, data = file
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


def as_file(content):
    return "edited.json", json.dumps(content).encode()


def rendered(shown):
    """The text as Discord shows it, if its markup was escaped."""
    return re.sub(r"\\(.)", r"\1", shown.text)


def appearance(shown):
    """All that can be seen of a message, short of the ids that differ from one to the next."""
    message = shown.message
    seen = [message.content, [each.to_dict() for each in message.embeds], message.components]
    return re.sub(r"\d{17,}", "ID", json.dumps([*seen, repr(list(shown.files.items()))]))


def public_messages(game, channel=None):
    return game.sim.messages(channel or game.channel)


def deny(game, who=None, channel=None, **permissions):
    """Replace what is denied to a member, or to the bot, in a channel."""
    game.sim.overwrite(channel or game.channel, who, **dict.fromkeys(permissions, False))


async def in_dm(game, user, command, /, **options):
    raw = await user.slash(command, **options)
    assert raw.acknowledged
    return Result(game.env, raw)


async def new_table(game, name="other"):
    """Another channel, with the same GM."""
    channel = game.guild.create_text_channel(name)
    await game.slash(game.gm, "table gm add", channel)
    return channel


async def import_table(game, where=None, *, file, who=None):
    """Agrees to open the file's scenes, if it has any."""
    who = who or game.gm
    shown = await game.slash(who, "table import", where, file=file)
    return await game.click(who, shown, "Open here") if "Open here" in shown.labels else shown


async def play_everything(g):
    """Leaves a deck, and every kind of scene in mid-play. Returns the conflict's board."""
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    await g.slash(g.gm, "deck add", file=("sea.toml", DECK))
    await g.slash(g.gm, "table rules", action_points=4)
    await g.slash(g.gm, "character condition", name="Mei", condition="Wounded", modifier=-2)
    await g.slash(g.gm, "character use", name="Orlo")
    g.script(2, 12)
    await g.slash(g.ada, "contest", opponent="Tam", skill="Stealth")
    team = await g.slash(g.gm, "team", skill="Stealth", dc=15, mode="weakest", members="everyone")
    await g.click(g.ada, team, "Assist")
    asked = await g.slash(g.gm, "ask check", skill="Perception", dc=12)
    g.script(20)
    await g.click(g.ada, asked, "Roll")
    await g.click(g.ada, asked, "Activate threat")
    await g.slash(g.gm, "ask xia", trait="physical", trigram="wind", difficulty=-2)
    await g.slash(g.gm, "challenge start", goal="Find the map", dc=12, time_per_check="1 day")
    g.script(15)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    board = await g.slash(
        g.gm, "conflict start", kind="sea battle", stakes="Mei keeps the ship", hero="Mei, Tam",
        foe="Orlo",
    )  # fmt: skip
    await g.pick(g.ada, board, "Press", narration="Hard to port")
    g.script(15, 5)
    board = (await g.pick(g.gm, board, "Press")).last
    board = await g.slash(g.gm, "conflict set", lead=-2)
    await g.pick(g.ada, board, "Feint", narration="False colours")
    return board


def registered(game):
    """The commands as Discord holds them."""
    return game.sim.commands()


def leaves(game):
    """The options of each command that can be run, by its whole name."""
    return game.sim.command_options()
