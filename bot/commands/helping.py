"""/help."""

from typing import Annotated

from bot.call import Answer, Call
from bot.commands import suggestions
from bot.help import cards as help_pages
from bot.transport.slash import slash, text
from rules.refusal import Refusal

_Topic = Annotated[str, text("A command, or any word", 100, suggestions.topics)]


@slash("help", "How to play, and the rules")
async def show_help(call: Call, topic: _Topic = "") -> Answer:
    return await help_page(call, topic)


async def help_page(call: Call, typed: str) -> Answer:
    return Answer.page(
        call, help_pages.page(_topic(call.answers.get("choice") or typed or "start"))
    )


def _topic(typed: str) -> str:
    for topic in help_pages.matching(typed):
        return topic
    raise Refusal(f"No page has “{typed}” on it. Plain /help has a menu of them.")


COMMANDS = [show_help]
ROUTES = {"help": help_page}
