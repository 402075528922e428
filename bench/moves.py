"""What players do, each checked to have given a result."""

import random
import re

from bench import world
from bench.report import Invalid
from bench.stage import Stage
from bench.world import Table
from tests.wire import Channel, File, Message, Reply, User
from tests.wire.limits import Json, walk

CHECK = {"skill": "Stealth", "dc": 15}
# Seeded modifiers are equal, so the first member is the primary and every player may assist.
TEAM = {**CHECK, "mode": "weakest", "members": ", ".join([world.FOE, *world.PARTY])}
ENDLESS_CHALLENGE = {"goal": "Cross the pass", "dc": 20, "successes": 100, "failures": 0}
CONFLICT = {"kind": "chase", "stakes": "The ledger", "hero": world.PARTY[0], "foe": world.FOE}
TURNS = {"members": ", ".join([*world.PARTY, "Guard x3"]), "hp": 900}
XIA_TEST = {"trait": "physical", "trigram": "wind", "difficulty": -2}
XIA_FIGHT = {"kind": "physical", "stakes": "The teahouse", "hero": world.XIA_HERO, "foe": "Mook x3"}
DICE = "1d20+5"
CHOOSE = "Choose maneuver"
NARRATION = "Over the fish stalls and up the drainpipe, without looking back."


def shown(reply: Reply, words: str = "") -> Reply:
    """A refusal is private, so a public card is a result."""
    if reply.ephemeral or not reply.embeds or not re.search(words, reply.text):
        raise Invalid(f"Expected a result, and got: {reply.text[:200]}")
    return reply


def card(reply: Reply, label: str = "") -> Message:
    """The last message that an interaction left, of those with that button if one is named."""
    for message in reversed([reply.message, *reply.followups]):
        if message and (not label or offers(message, label)):
            return message
    raise Invalid(f"Expected a card {label}, and got: {reply.text[:200]}")


def controls(message: Message) -> list[Json]:
    return [item for item in walk(message.data["components"]) if "custom_id" in item]


def offers(message: Message, label: str) -> bool:
    return any(re.search(label, item.get("label", "")) for item in controls(message))


def first_option(form: Reply, key: str) -> str:
    return str(_options(form, key)[0]["value"])


def maneuver(form: Reply) -> dict[str, str]:
    """Never a finisher, so that the conflict goes on."""
    plain = [each["value"] for each in _options(form, "maneuver") if "⭐" not in each["label"]]
    return {"maneuver": random.choice(plain), "narration": NARRATION}


def _options(form: Reply, key: str) -> list[Json]:
    menus = [item for item in form.components if item.get("custom_id") == key]
    if not menus:
        raise Invalid(f"Expected a form, and got: {form.text[:200]}")
    return list(menus[0]["options"])


async def check(stage: Stage, table: Table) -> Reply:
    reply = await stage.slash(table.players[0], table.channel, "check", **CHECK)
    return shown(reply, "Success|Failure")


async def roll(stage: Stage, table: Table) -> Reply:
    return shown(await stage.slash(table.players[0], table.channel, "roll", dice=DICE))


async def start(stage: Stage, table: Table, command: str, options: Json) -> Message:
    reply = await stage.slash(table.gm, table.channel, command, **options)
    if "hp" in options:  # which is a secret, so the board follows a private answer
        return await stage.followed(reply, "Next")
    return card(shown(reply))


async def end(stage: Stage, table: Table, kind: str) -> None:
    shown(await stage.slash(table.gm, table.channel, f"{kind} end"))


def sides(table: Table) -> tuple[User, User]:
    return table.players[0], table.gm


async def next_board(stage: Stage, picked: Reply) -> Message:
    return await stage.followed(shown(picked), CHOOSE)


async def play_round(stage: Stage, table: Table, board: Message) -> Message:
    """Returns the next board."""
    for user in sides(table):
        form = await stage.click(user, board, label=CHOOSE)
        picked = await stage.submit_modal(form, maneuver(form))
    return await next_board(stage, picked)


async def import_table(stage: Stage, gm: User, channel: Channel, file: File) -> None:
    """Agrees to open the file's scenes, if it has any."""
    reply = await stage.slash(gm, channel, "table import", file=file)
    card = await stage.followed(await stage.answered(reply))
    if any(each.get("label") == "Open here" for each in controls(card)):
        reply = await stage.click(gm, card, label="^Open here")
    await stage.followed(reply, "Imported")


async def play_conflict(stage: Stage, table: Table, rounds: int) -> Message:
    board = await start(stage, table, "conflict start", CONFLICT)
    for _ in range(rounds):
        board = await play_round(stage, table, board)
    return board
