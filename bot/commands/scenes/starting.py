"""What every command that starts a scene shares: it can be given a deadline, or saved as prep."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, Any

from bot.call import Answer, Call, Post, StartOptions
from bot.campaign import prep
from bot.cards.card import Card
from bot.commands.scenes.deadlines import DeadlineOption
from bot.model.campaign import Prep
from bot.model.deadline import read_deadline
from bot.transport.slash import text
from rules import names

Handler = Callable[..., Awaitable[Answer]]

STARTERS: dict[str, Handler] = {}
"""By the command's full name."""

_SaveAs = Annotated[str, text("Keep it as prep under this name, for /prep run", names.MAX_NAME)]
_ADDED = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option | None)
    for name, option in (("deadline", DeadlineOption), ("save_as", _SaveAs))
]


def starts_scene(command: str) -> Callable[[Handler], Handler]:
    """Goes under `@slash`. The handler must change nothing except through `pipeline.start`."""

    def wrap(handler: Handler) -> Handler:
        async def run(call: Call, options: dict[str, Any], *, rehearsal: bool) -> Answer:
            typed = options.get("deadline")
            start = StartOptions(rehearsal, read_deadline(typed) if typed else None)
            own = {name: value for name, value in options.items() if name != "deadline"}
            dice = _loaded_dice if rehearsal else call.dice
            return await handler(replace(call, start=start, dice=dice), **own)

        @functools.wraps(handler)
        async def start(call: Call, *, save_as: str | None = None, **options: Any) -> Answer:
            if save_as is None:
                return await run(call, options, rehearsal=False)
            prep.require_gm(await call.store.table(call.place), call.person)
            given = _without_defaults(signature, options)
            saved = Prep(names.tidy(save_as), command, given)
            await run(call, given, rehearsal=True)
            return await prep.save(call, saved)

        own = inspect.signature(handler)
        signature = own.replace(parameters=[*own.parameters.values(), *_ADDED])
        start.__signature__ = signature  # type: ignore[attr-defined]
        STARTERS[command] = start
        return start

    return wrap


def discreetly(answer: Answer) -> Answer:
    """Anyone can read the options of a command that is first answered in public."""
    if answer.posts and not answer.posts[0].private:
        receipt = Card(message="🔒 Done. Only you can see what you typed.")
        answer.posts = [Post(receipt, private=True), *answer.posts]
    return answer


def _loaded_dice(sides: int) -> int:
    return (sides + 1) // 2


def _without_defaults(signature: inspect.Signature, options: dict[str, Any]) -> dict[str, Any]:
    """In the command's own order."""
    return {
        name: options[name]
        for name, parameter in signature.parameters.items()
        if options.get(name, parameter.default) != parameter.default
    }
