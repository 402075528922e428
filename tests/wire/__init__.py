"""A loopback stand-in for Discord, which runs the bot as an ordinary process (Linux only).

    async with Wire([sys.executable, "-m", "bot"], {"DATABASE_URL": url}) as wire:
        guild = await wire.guild()
        table, mei = await wire.channel(guild), await wire.member(guild, "mei")
        await wire.start()
        reply = await wire.slash(mei, table, "check", modifier=5, dc=15)

The shim redirects discord.py and refuses every address but loopback. The limits are those in
Discord's documentation. TLS, compression, RESUME itself, real rate limits and token expiry are not
modelled, and nothing here has been compared with the live service.
"""

from tests.wire.model import Channel, Guild, Perm, User, WireError
from tests.wire.process import TOKEN, BotProcess
from tests.wire.reply import File, Message, NoResponse, Reply
from tests.wire.wire import Wire

__all__ = [
    "TOKEN",
    "BotProcess",
    "Channel",
    "File",
    "Guild",
    "Message",
    "NoResponse",
    "Perm",
    "Reply",
    "User",
    "Wire",
    "WireError",
]
