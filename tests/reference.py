"""Write docs/commands.md from the registered commands: `make docs`."""

from pathlib import Path

from discord import AppCommandOptionType as Type
from discord.app_commands import Group

from bot.commands.registry import COMMANDS

PAGE = Path(__file__).parent.parent / "docs/commands.md"

_HEAD = """# Commands

Generated from the bot's own definitions by `make docs`. Options in brackets are optional, and
those marked ✦ make suggestions as you type.
"""
_TAKES = {
    Type.boolean: "yes or no",
    Type.attachment: "a file",
    Type.user: "a member",
    Type.channel: "a channel",
}


def takes(option):
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.type is Type.integer:
        return f"{option.min_value} to {option.max_value}"
    return _TAKES.get(option.type) or f"up to {option.max_value:,} characters"


def section(command):
    lines = [f"### `/{command.qualified_name}`", "", f"{command.description}.", ""]
    if command.parameters:
        lines += ["| Option | Takes | Meaning |", "|---|---|---|"]
        for option in command.parameters:
            name = f"`{option.name}`" if option.required else f"[`{option.name}`]"
            mark = " ✦" if option.autocomplete else ""
            meaning = option.description.replace("|", r"\|")
            lines.append(f"| {name}{mark} | {takes(option)} | {meaning} |")
        lines.append("")
    return lines


def page():
    lines = [_HEAD, "| Command | For |", "|---|---|"]
    lines += [f"| [`/{top.name}`](#{top.name}) | {top.description} |" for top in COMMANDS]
    lines.append("")
    for top in COMMANDS:
        if isinstance(top, Group):
            lines += [f"## `/{top.name}`", ""]
            for command in top.walk_commands():
                lines += [] if isinstance(command, Group) else section(command)
        else:
            heading, *rest = section(top)
            lines += [heading.removeprefix("#"), *rest]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
