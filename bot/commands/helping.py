"""/help."""

from typing import Annotated

from bot.call import Answer, Call
from bot.commands import suggestions
from bot.help import cards as help_pages
from bot.transport.slash import slash, text
from rules import names

_Topic = Annotated[str, text("What to read about", 100, suggestions.topics)]


@slash("help", "How to play, and the rules")
async def show_help(call: Call, topic: _Topic = "") -> Answer:
    return await help_page(call, topic)


async def help_page(call: Call, typed: str) -> Answer:
    return Answer.page(
        call, help_pages.page(_topic(call.answers.get("choice") or typed or "start"))
    )


def _topic(typed: str) -> str:
    """By its own name, or else by any words of its title."""
    titles = help_pages.topics()
    known = names.index(titles)
    in_title = names.suggest(typed, {names.fold(title): key for key, title in titles.items()})
    if in_title and not names.find(typed, known):
        return in_title[0]
    return names.match(typed, known, "topic", "Plain /help has a menu of them.")


COMMANDS = [show_help]
ROUTES = {"help": help_page}
