"""An interaction that records what is sent through it, so that a test can order or fail it."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.call import Call
from bot.model.people import Person, Place
from bot.transport.dispatcher import Dispatcher


class Interaction:
    def __init__(self, message=None, picture=None):
        self.id, self.sent, self.failures = (
            discord.utils.time_snowflake(discord.utils.utcnow()) + 0xABC,
            [],
            [],
        )
        self.message = message and SimpleNamespace(
            id=message,
            flags=discord.MessageFlags(),
            embeds=[discord.Embed().set_image(url=picture)],
        )
        self.data = {}
        self.gate = None  # an event that holds each request back
        self.asked = asyncio.Event()
        self.response = SimpleNamespace(
            **{
                name: self._route(name)
                for name in ("send_message", "edit_message", "defer", "send_modal")
            }
        )
        self.followup = SimpleNamespace(
            send=self._route("followup"), edit_message=self._route("edit_followup")
        )
        self.edit_original_response = self._route("edit_original")

    @property
    def routes(self):
        return [request.route for request in self.sent]

    def fail_next(self, code=0):
        response = SimpleNamespace(status=400, reason="Bad Request")
        self.failures.append(discord.HTTPException(response, {"code": code, "message": "No"}))

    def _route(self, route):
        async def send(*_, ephemeral=False, content=None, embed=None, **rest):
            self.asked.set()
            if self.gate:
                await self.gate.wait()
            if self.failures:
                raise self.failures.pop(0)
            text = " ".join(filter(None, [content, embed and embed.title]))
            self.sent.append(SimpleNamespace(route=route, private=ephemeral, text=text, **rest))
            return SimpleNamespace(id=99, message_id=99)

        return send


@pytest.fixture
def interaction():
    """Call with a message's id for a press, or with nothing for a command."""
    return Interaction


@pytest.fixture
def dispatcher(monkeypatch):
    made = Dispatcher(store=None, dice=None, channels=None)
    monkeypatch.setattr(
        made, "call", lambda each: Call(each.id, Person(1, "Ada"), Place(1, 2, 2), None, None)
    )
    return made


@pytest.fixture
def serve(dispatcher):
    def start(interaction, outcome, after=None):
        """The handler returns or raises `outcome`, once the event `after` is set."""

        async def handler(_call):
            await (after.wait() if after else asyncio.sleep(0))
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        return asyncio.create_task(dispatcher.serve(interaction, handler))

    return start


@pytest.fixture
def serve_late(serve, monkeypatch):
    """The handler ends only once the deferral is on its way."""
    monkeypatch.setattr("bot.transport.dispatcher.DEFER_AFTER_SECONDS", 0)
    return lambda interaction, outcome: serve(interaction, outcome, after=interaction.asked)
