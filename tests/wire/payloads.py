"""Building the interactions that a Discord client would send, and refusing the rest."""

import re
from collections.abc import Sequence
from typing import Any

from tests.wire.limits import Json, walk
from tests.wire.model import Channel, Guild, Perm, Role, User, WireError
from tests.wire.reply import File, Message, Reply
from tests.wire.server import Server

OPTION_TYPES: dict[int, tuple[type, ...]] = {
    3: (str,),
    4: (int,),
    5: (bool,),
    6: (User,),
    7: (Channel,),
    8: (Role,),
    9: (User, Role),
    10: (float, int),
    11: (File,),
}


class Payloads(Server):
    def _command(
        self, user: User, channel: Channel, path: str, values: Json, focus: str | None = None
    ) -> Json:
        guild = channel.guild
        known = self.commands.get(None, []) + (self.commands.get(guild.id, []) if guild else [])
        node: Json = {"options": [command for command in known if command["type"] == 1]}
        chain: list[Json] = []
        for word in path.removeprefix("/").split():
            children = {c["name"]: c for c in node.get("options") or [] if c["type"] in (1, 2)}
            if word not in children:
                raise WireError(f"/{path}: no command {word!r}; registered: {sorted(children)}")
            chain.append(node := children[word])
        root, specs = chain[0], {spec["name"]: spec for spec in node.get("options") or []}
        if any(spec["type"] in (1, 2) for spec in specs.values()):
            raise WireError(f"/{path} needs a subcommand: {sorted(specs)}")
        if unknown := values.keys() - specs.keys():
            raise WireError(f"/{path}: no option {sorted(unknown)}; registered: {sorted(specs)}")
        missing = [
            name for name, spec in specs.items() if spec.get("required") and name not in values
        ]
        if missing and not focus:
            raise WireError(f"/{path}: missing required {missing}")
        if focus and not specs[focus].get("autocomplete"):
            raise WireError(f"/{path}: {focus!r} has no autocomplete")
        _check_offered(root, user, guild, path)
        resolved: Json = {}
        options: list[Json] = []
        for name, value in values.items():
            if name != focus:
                _check_option(specs[name], value)
            option = {"name": name, "type": specs[name]["type"]}
            option["value"] = self._resolve(value, channel, resolved)
            options.append(option | {"focused": True} if name == focus else option)
        for link in reversed(chain[1:]):
            options = [{"name": link["name"], "type": link["type"], "options": options}]
        data = {key: root[key] for key in ("id", "name", "type", "guild_id") if key in root}
        return data | {"options": options, "resolved": resolved}

    def _resolve(self, value: Any, channel: Channel, resolved: Json) -> Any:
        """Return the wire form of a value, and describe in `resolved` whatever it refers to."""
        if isinstance(value, File):
            kind, data = "attachments", self._attach(value)
        elif isinstance(value, Channel):
            kind, data = "channels", value.json() | {"permissions": str(int(value.bot_permissions))}
        elif isinstance(value, Role):
            kind, data = "roles", value.json()
        elif isinstance(value, User):
            kind, data = "users", value.json()
            if channel.guild and value in channel.guild.members:
                member = channel.guild.member_json(value)
                resolved.setdefault("members", {})[member.pop("user")["id"]] = member
        else:
            return value
        resolved.setdefault(kind, {})[data["id"]] = data
        return data["id"]

    def _picks(
        self, menu: Json, picks: Sequence[Any], channel: Channel, resolved: Json
    ) -> list[str]:
        if not menu.get("min_values", 1) <= len(picks) <= menu.get("max_values", 1):
            raise WireError(f"the menu does not accept {len(picks)} picks")
        if "options" not in menu:
            return [self._resolve(pick, channel, resolved) for pick in picks]
        named = [(option["label"], option) for option in menu["options"]]
        return [the_one(named, pick, "value")["value"] for pick in picks]

    def _component(
        self, user: User, target: Message | Reply, kinds: Sequence[int], pattern: str
    ) -> tuple[Message, Json]:
        message = self.messages.get(int(target.data.get("id", 0)))
        if message is None or message.deleted or message.only_for not in (None, user):
            raise WireError(f"{user.name} cannot see that message")
        items = [c for c in walk(message.data["components"]) if c["type"] in kinds]
        named = [
            (c.get("label") or c.get("placeholder") or (c.get("emoji") or {}).get("name", ""), c)
            for c in items
        ]
        item = the_one(named, pattern, "custom_id")
        if item.get("disabled") or "custom_id" not in item:
            raise WireError(f"{pattern!r} is disabled or is a link")
        return message, item


def the_one(named: list[tuple[str, Json]], pattern: str, key: str) -> Json:
    """The item whose `key` equals the pattern or, failing that, whose name matches it."""
    found = [item for _, item in named if item.get(key) == pattern]
    found = found or [item for name, item in named if re.search(pattern, name)]
    if len(found) != 1:
        raise WireError(f"{pattern!r} matches {len(found)} of {[name for name, _ in named]}")
    return found[0]


def _check_option(spec: Json, value: Any) -> None:
    """Refuse what the Discord client would not send."""
    name, accepted = spec["name"], OPTION_TYPES[spec["type"]]
    if type(value) not in accepted:
        raise WireError(f"option {name!r} takes {accepted[0].__name__}, not {value!r}")
    choices = [choice["value"] for choice in spec.get("choices") or []]
    if choices and value not in choices:
        raise WireError(f"option {name!r} must be one of {choices}")
    if spec["type"] == 3:
        amount, low, high = len(value), spec.get("min_length"), spec.get("max_length") or 6000
    else:
        amount, low, high = value, spec.get("min_value"), spec.get("max_value")
    if (low is not None and amount < low) or (high is not None and amount > high):
        raise WireError(f"option {name!r}: {amount} is outside {low} to {high}")


def _check_offered(root: Json, user: User, guild: Guild | None, path: str) -> None:
    contexts = root.get("contexts") or ([0] if root.get("dm_permission") is False else [0, 1])
    if (0 if guild else 1) not in contexts:
        raise WireError(f"/{path} is not offered {'in guilds' if guild else 'in DMs'}")
    if guild and root.get("default_member_permissions") is not None:
        needs = int(root["default_member_permissions"]) or Perm.ADMINISTRATOR
        if int(guild.member_json(user)["permissions"]) & needs != needs:
            raise WireError(f"/{path} is hidden from {user.name} by its default permissions")
