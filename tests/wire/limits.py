"""Discord's documented limits. Each check raises ApiError, which the server sends as a 4xx."""

import re
from collections.abc import Iterable, Iterator, Sized
from typing import Any

Json = dict[str, Any]
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
MAX_FILE_BYTES = 10 * 2**20
SELECTS = (3, 5, 6, 7, 8)


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str, **extra: Any) -> None:
        super().__init__(message)
        self.status, self.body = status, {"code": code, "message": message, **extra}


def require(ok: object, path: str, rule: str) -> None:
    if not ok:
        errors = {path: {"_errors": [{"code": "BASE_TYPE_INVALID", "message": rule}]}}
        raise ApiError(400, 50035, "Invalid Form Body", errors=errors)


def size(path: str, value: Sized | None, most: int, least: int = 0) -> None:
    length = len(value or "")
    require(least <= length <= most, path, f"Must be {least} to {most} in length, not {length}.")


def walk(components: Iterable[Json] | None) -> Iterator[Json]:
    """Every component of a tree, parents first."""
    for item in components or []:
        yield item
        yield from walk(item.get("components"))
        yield from walk([item[key] for key in ("accessory", "component") if item.get(key)])


def embed_texts(embed: Json) -> Iterator[tuple[str, str, int]]:
    """(path, text, limit) for each visible part of an embed, top to bottom."""
    yield "author.name", (embed.get("author") or {}).get("name") or "", 256
    yield "title", embed.get("title") or "", 256
    yield "description", embed.get("description") or "", 4096
    for field in embed.get("fields") or []:
        yield "field.name", field.get("name") or "", 256
        yield "field.value", field.get("value") or "", 1024
    yield "footer.text", (embed.get("footer") or {}).get("text") or "", 2048


def check_components(components: list[Json]) -> None:
    items = list(walk(components))
    ids = [item["custom_id"] for item in items if item.get("custom_id") is not None]
    require(len(ids) == len(set(ids)), "components", "Component custom id cannot be duplicated.")
    for custom_id in ids:
        size("custom_id", custom_id, 100, 1)
    for item in items:
        kind = item["type"]
        if kind == 1:
            only_buttons = all(child["type"] == 2 for child in item["components"])
            size("action_row", item["components"], 5 if only_buttons else 1, 1)
        elif kind == 2:
            size("button.label", item.get("label"), 80)
            size("button.url", item.get("url"), 512)
        elif kind in SELECTS:
            size("select.placeholder", item.get("placeholder"), 150)
            size("select.options", item.get("options"), 25, int(kind == 3))
            require(item.get("max_values", 1) <= 25, "select.max_values", "Must be 25 or less.")
            for option in item.get("options") or []:
                for key, least in ("label", 1), ("value", 1), ("description", 0):
                    size(f"select.option.{key}", option.get(key), 100, least)
        elif kind in (4, 18):
            for key, most in (
                ("label", 45),
                ("placeholder", 100),
                ("description", 100),
                ("value", 4000),
            ):
                size(f"input.{key}", item.get(key), most)


def check_message(message: Json) -> None:
    """Check a whole message, that is, after any edit has been merged in."""
    content, embeds, components = message["content"], message["embeds"], message["components"]
    size("content", content, 2000)
    size("embeds", embeds, 10)
    size("attachments", message["attachments"], 10)
    total = 0
    for embed in embeds:
        size("embed.fields", embed.get("fields"), 25)
        for path, text, most in embed_texts(embed):
            size(f"embed.{path}", text.strip(), most)
            total += len(text.strip())
    require(total <= 6000, "embeds", "Embed size exceeds maximum size of 6000.")
    if message["flags"] & COMPONENTS_V2:
        require(not content and not embeds, "content", "Cannot be used with IS_COMPONENTS_V2.")
        size("components", list(walk(components)), 40)
        size("components.text", "".join(c.get("content", "") for c in walk(components)), 4000)
    else:
        size("components", components, 5)
        require(all(c["type"] == 1 for c in components), "components", "Must be action rows.")
    check_components(components)
    if any(file["size"] > MAX_FILE_BYTES for file in message["attachments"]):
        raise ApiError(413, 40005, "Request entity too large")
    if not (content.strip() or embeds or components or message["attachments"]):
        raise ApiError(400, 50006, "Cannot send an empty message")


def check_pictures(message: Json) -> None:
    attached = {f"attachment://{file['filename']}" for file in message["attachments"]}
    for embed in message["embeds"]:
        url = (embed.get("image") or {}).get("url", "")
        require(not url.startswith("attachment://") or url in attached, "image", "No such file.")


def check_mentions(allowed: Json) -> None:
    for kind in "users", "roles":
        size(f"allowed_mentions.{kind}", allowed.get(kind), 100)
        clash = allowed.get(kind) and kind in allowed.get("parse", [])
        require(not clash, "allowed_mentions", f"parse:[{kind}] and {kind} are mutually exclusive.")


def check_modal(modal: Json) -> None:
    size("title", modal.get("title"), 45, 1)
    size("custom_id", modal.get("custom_id"), 100, 1)
    size("components", modal.get("components"), 5, 1)
    check_components(modal["components"])


def check_choices(choices: list[Json]) -> int:
    size("choices", choices, 25)
    for choice in choices:
        size("choice.name", choice["name"], 100, 1)
        size("choice.value", str(choice["value"]), 100)
    return sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)


def check_commands(commands: list[Json]) -> None:
    def weigh(node: Json) -> int:
        name, options = node["name"], node.get("options") or []
        require(re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower(), name, "Invalid name.")
        size(f"{name}.description", node.get("description"), 100, 1)
        size(f"{name}.options", options, 25)
        needed = [bool(option.get("required")) for option in options]
        require(needed == sorted(needed, reverse=True), name, "Required options must come first.")
        own = len(name) + len(node["description"]) + check_choices(node.get("choices") or [])
        return own + sum(map(weigh, options))

    chat = [command for command in commands if command.get("type", 1) == 1]
    size("commands", chat, 100)
    for command in chat:
        require(weigh(command) <= 8000, command["name"], "Command exceeds maximum size (8000).")
