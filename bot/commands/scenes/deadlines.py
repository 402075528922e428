"""The `deadline` option."""

from typing import Annotated

from discord.app_commands import Namespace

from bot.call import Call
from bot.model.deadline import read_deadline, span_words
from bot.transport.slash import Choices, text
from rules.refusal import Refusal

_USUAL = "30 seconds", "2 minutes", "1 hour", "12 hours", "1 day", "2 days", "1 week", "none"


async def suggest_deadlines(_call: Call, typed: str, _options: Namespace) -> Choices:
    try:
        seconds = read_deadline(typed)
    except Refusal:
        units = (f"{typed} {unit}" for unit in ("seconds", "minutes", "hours", "days"))
        found = filter(_is_deadline, units) if typed.isdigit() else _USUAL
        return [(each, each) for each in found if typed.lower() in each]
    return [(span_words(seconds) if seconds else "none",) * 2]


def _is_deadline(words: str) -> bool:
    try:
        return bool(read_deadline(words))
    except Refusal:
        return False


DeadlineOption = Annotated[
    str, text("How long each wait may take, such as 90s or 2 days; or none", 50, suggest_deadlines)
]
