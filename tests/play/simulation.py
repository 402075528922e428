"""The one place that reaches into simcord, and what it is taught of Discord's real behaviour."""

import copy
import re
from contextlib import contextmanager

import discord
from simcord.backend.errors import BackendError, SetupError
from simcord.backend.models.channel import Overwrite
from simcord.builders import ChannelHandle
from simcord.env import Env
from simcord.http import router
from simcord.interactions import command_leaves
from simcord.results import ResponseMessage

_SELECT = discord.ComponentType.select.value
_UPDATE = discord.InteractionResponseType.message_update.value


def be_patient(monkeypatch):
    """Look often for the bot to go quiet, and allow a worker process time to start."""
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)
    monkeypatch.setitem(Env.__init__.__kwdefaults__, "settle_timeout", 60.0)
    monkeypatch.setattr("bot.transport.dispatcher.DEFER_AFTER_SECONDS", 600.0)


def file_at(env, url):
    return env.backend.cdn.get(url)


def pings(message):
    """The users whom a message notified, and whether it notified everyone."""
    return set(message._message.ping_user_ids), message._message.mention_everyone


class Simulation:
    def __init__(self, env, monkeypatch):
        self._env, self._backend = env, env.backend
        self.locale = "en-US"
        self.strict_follow_ups = False  # whether Embed Links and Attach Files bear on them
        self.strict_responses = False  # and on first responses, as Discord says they do not
        self._resets, self._held = [], None
        self._forms, self._chosen = {}, {}
        self._emit, self._dispatch = self._backend.emit, router.dispatch
        monkeypatch.setattr(self._backend, "emit", self._on_event)
        monkeypatch.setattr(router, "dispatch", self._on_request)

    # Looking

    def messages(self, channel, viewer=None):
        """What someone sees in a channel, oldest first; by default, the public messages."""
        held = self._backend.messages.get(channel.id, {})
        found = (held[id_] for id_ in sorted(held))
        seen = (m for m in found if not m.is_ephemeral or (viewer and m.visible_to(viewer.id)))
        return [ResponseMessage(self._env, message) for message in seen]

    def every_message(self, channel):
        """Public and private, whoever they are for."""
        held = self._backend.messages.get(channel.id, {})
        return [ResponseMessage(self._env, message) for message in held.values()]

    def commands(self):
        """The global commands, as Discord holds them."""
        return list(self._backend.commands[None].values())

    def command_scopes(self):
        return [scope for scope, held in self._backend.commands.items() if held]

    def command_options(self):
        """The options of each command that can be run, by its whole name."""
        return {
            " ".join(path): leaf.get("options") or []
            for command in self.commands()
            for path, leaf in command_leaves(command)
        }

    # Changing the server

    def thread(self, parent, owner, **options):
        made = self._backend.create_thread(parent.id, "thread", owner.id, **options)
        return ChannelHandle(self._env, parent.guild, made)

    def add_to_thread(self, thread, who=None):
        """A member, or else the bot."""
        self._backend.add_thread_member(thread.id, (who or self._backend.bot_user).id)

    def archive(self, thread, *, locked=False):
        metadata = self._backend.get_channel(thread.id).thread_metadata
        metadata.archived, metadata.locked = True, locked
        self._backend.announce_channel_update(thread.id)

    def unarchive(self, thread):
        metadata = self._backend.get_channel(thread.id).thread_metadata
        metadata.archived = metadata.locked = False
        self._backend.announce_channel_update(thread.id)

    def overwrite(self, channel, who=None, **permissions):
        """Replace what a channel allows (True) and denies (False) a member, or else the bot."""
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        target = (who or self._backend.bot_user).id
        overwrite = Overwrite(target, 1, allow=allow.value, deny=deny.value)
        self._backend.set_overwrite(channel.id, overwrite)

    def delete_channel(self, channel):
        self._backend.delete_channel(channel.id)

    def delete_message(self, message):
        self._backend.delete_message(message._message.channel_id, message.id)

    def forget_bot_user(self, guild):
        """As in a server that has the commands alone, until the next restart."""
        self._env.bot._connection._guilds.pop(guild.id)

    # The connection

    @contextmanager
    def gateway_down(self):
        """Events wait, and reach the bot together afterwards, as they do on a resume."""
        self._held = held = []
        try:
            yield
        finally:
            self._held = None
        for event, payload in held:
            self._emit(event, payload)

    def pass_time_unseen(self, seconds):
        """Move Discord's clock without firing any of the bot's timers."""
        self._backend.advance_clock(seconds)

    def announce(self, event, *arguments):
        """One of the library's own events, such as those of a shard's connection."""
        with self._env._bot_scope():
            self._env.bot.dispatch(event, *arguments)

    def reset_next(self, pattern, *, after=False):
        """Reset the connection of the next such request, before or after Discord acts on it."""
        self._resets.append((pattern, after))

    def _on_event(self, event, payload):
        if event == "INTERACTION_CREATE":
            payload = self._as_discord_sends(copy.deepcopy(payload))
        elif event == "MESSAGE_UPDATE":
            self._chosen.pop(int(payload["id"]), None)
        if self._held is None:
            self._emit(event, payload)
        else:
            self._held.append((event, payload))

    def _as_discord_sends(self, payload):
        held = self._backend.messages.get(int(payload["channel_id"]), {})
        last = max((id_ for id_, each in held.items() if not each.is_ephemeral), default=None)
        payload["channel"]["last_message_id"] = last and str(last)
        payload["locale"] = self.locale
        if payload["data"].get("component_type") == _SELECT and self._held is None:
            user = (payload.get("member") or payload)["user"]["id"]
            chosen = self._chosen.setdefault(int(payload["message"]["id"]), {})
            menu, values = (user, payload["data"]["custom_id"]), payload["data"]["values"]
            if chosen.get(menu) == values:
                raise SetupError("a client sends a menu's same entry only after an edit")
            chosen[menu] = values
        return payload

    def _on_request(self, backend, method, path, **request):
        line = f"{method} {path}"
        reset = next((each for each in self._resets if re.search(each[0], line)), None)
        if reset:
            self._resets.remove(reset)
            if reset[1]:
                self._on_request(backend, method, path, **request)
            raise ConnectionResetError(104, "Connection reset by peer")
        body = request.get("json")
        if method in ("POST", "PATCH") and isinstance(body, dict):
            self._check(method, path.strip("/").split("/"), body, request.get("files"))
        return self._dispatch(backend, method, path, **request)

    def _check(self, method, path, body, files):
        backend = self._backend
        if path[0] == "channels" and path[2:3] == ["messages"]:
            channel, strict = backend.get_channel(int(path[1])), True
        elif path[0] in ("interactions", "webhooks") and path[2] in backend.interaction_tokens:
            record = backend.interactions[backend.interaction_tokens[path[2]]]
            channel, strict = backend.get_channel(record.channel_id), self.strict_follow_ups
            if path[0] == "interactions":
                self._remember_response(record, body)
                body, strict = body.get("data") or {}, self.strict_responses
        else:
            return
        thread = channel.thread_metadata
        if thread and thread.archived:
            if thread.locked:
                raise BackendError(403, 160005, "Thread is locked")
            if method == "PATCH":
                raise BackendError(400, 50083, "Thread is archived")
            thread.archived = False
        if strict and channel.guild_id:
            bits = backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
            held = discord.Permissions(bits)
            if (body.get("embeds") and not held.embed_links) or (files and not held.attach_files):
                raise BackendError(403, 50013, "Missing Permissions")

    def _remember_response(self, record, body):
        if body["type"] == _UPDATE:
            self._chosen.pop(record.source_message_id, None)
        elif body["type"] == discord.InteractionResponseType.modal.value:
            # A phone shows a form as it first was for that custom_id.
            key = record.user_id, body["data"]["custom_id"]
            body["data"] = self._forms.setdefault(key, body["data"])
