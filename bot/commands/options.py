"""The options that several commands share, and reading those that need more than a type."""

from typing import Annotated

from discord import ChannelType
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.call import Call
from bot.commands import dice_suggestions, suggestions
from bot.model import secrecy
from bot.model.people import Place
from bot.model.table import Table
from bot.scenes.engine.action import MAX_MODIFIER
from bot.transport.slash import channel, flag, number, one_of, text
from rules.d20 import team
from rules.dice.limits import MAX_TYPED
from rules.names import MAX_NAME
from rules.refusal import Refusal
from rules.xia import sheet
from rules.xia.skill_test import Task

MAX_LABEL = 200
MAX_LIST = 1400  # room for a full scene's names
_WIDE = -MAX_MODIFIER, MAX_MODIFIER
_HIDDEN = {
    "self": "self: only you see it",
    "gm": "gm: you and the GMs can peek",
    "blind": "blind: only the GMs can peek",
}

Label = Annotated[str, text("What this is for", MAX_LABEL)]
Hidden = Annotated[secrecy.Hidden, one_of("Keep the result from the table", _HIDDEN)]
HiddenFromOthers = Annotated[
    secrecy.Hidden,
    one_of("Keep each result from the other players", {k: _HIDDEN[k] for k in ("gm", "blind")}),
]
HideTarget = Annotated[bool, flag("Keep the target, and so who succeeded, from the players")]
Blind = Annotated[bool, flag("Only the GMs see the dice")]
Roller = Annotated[
    str, text("Who rolls; your active character by default", MAX_NAME, suggestions.own_characters)
]
Anyone = Annotated[
    str, text("A character; your active one by default", MAX_NAME, suggestions.characters)
]
Cast = Annotated[str, text("Names with commas between, or everyone", MAX_LIST, suggestions.cast)]

Skill = Annotated[str, text("A skill or a stat", MAX_NAME, suggestions.skills_of())]
PartySkill = Annotated[str, text("A skill or a stat", MAX_NAME, suggestions.party_skills)]
Dc = Annotated[int, number("The total to reach", *_WIDE, suggestions.dcs)]
Modifier = Annotated[int, number("Added to the roll; with no sheet, the whole modifier", *_WIDE)]
Mode = Annotated[
    team.Mode,
    one_of(
        "Who makes the check",
        {"weakest": "weakest: as for sneaking", "strongest": "strongest: as for searching"},
    ),
]
Complexity = Annotated[int, number("1 to 5, for 4, 6, 8, 10 or 12 successes", 1, 5)]
Threshold = Annotated[int, number("Its size, from 1 to 12; a minus sign is ignored", -12, 12)]
ConflictKind = Annotated[
    str, text("Chase, duel, debate or another deck", MAX_NAME, suggestions.kinds)
]
Dice = Annotated[
    str, text("Such as d20+5, 4d6k3, an attack or a macro", MAX_TYPED, dice_suggestions.to_roll)
]

Trait = Annotated[sheet.Trait, one_of("The kind of task", {t: t.title() for t in sheet.TRAITS})]
Trigram = Annotated[
    str, text("A trigram, or type what you do for a suggestion", 100, suggestions.trigrams)
]
Difficulty = Annotated[
    int, number("Taken off the rating; -2 and 2 are the same", *_WIDE, suggestions.difficulties)
]
Rating = Annotated[int, number("Trait plus trigram, in place of a sheet", *_WIDE)]
Specialty = Annotated[
    str, text("A specialised skill, for +3", MAX_NAME, suggestions.knacks("specialties"))
]
SpecialtyRequired = Annotated[bool, flag("No +3: without the specialty, the test fails")]
Secret = Annotated[str, text("A kung fu secret, for +3", MAX_NAME, suggestions.knacks("secrets"))]
SecretSucceeds = Annotated[bool, flag("No +3: the secret succeeds by itself")]

Channel = Annotated[AppCommandChannel | AppCommandThread, channel("A channel of this server")]


def task(
    difficulty: int, specialty: str | None, required: bool, secret: str | None, succeeds: bool
) -> Task:
    if required and not specialty:
        raise Refusal("Name the specialty that is required.")
    if succeeds and not secret:
        raise Refusal("Name the secret that succeeds.")
    return Task(abs(difficulty), specialty or None, required, secret or None, succeeds)


def place_of(call: Call, chosen: AppCommandChannel | AppCommandThread) -> Place:
    """Another channel, in which the caller could have used a command."""
    may = chosen.permissions
    speaks = may.send_messages or may.send_messages_in_threads
    plays = may.view_channel and may.use_application_commands and speaks
    if chosen.guild_id != call.place.server or chosen.type is ChannelType.category or not plays:
        raise Refusal("Choose a channel of this server in which you can use commands.")
    home = chosen.parent_id if isinstance(chosen, AppCommandThread) else chosen.id
    return Place(call.place.server, home, chosen.id)


def hiding(
    call: Call, table: Table, hidden: secrecy.Hidden | None, *, blind: bool, target: bool
) -> secrecy.Secrecy:
    return secrecy.Secrecy.at(table, "blind" if blind else hidden, target=target, host=call.person)
