"""Getting a token from someone who has not set one."""

import sys
from getpass import getpass

from bot.hosting import envfile
from bot.hosting.problem import Problem
from bot.hosting.settings import env_file, parse_token

HOW = (
    "To get one, open https://discord.com/developers/applications, create or choose an "
    "application, and press Reset Token on its Bot page."
)


class Rejected(Problem):
    def __init__(self) -> None:
        super().__init__(
            f"Discord rejected the token. {HOW} Then set DISCORD_TOKEN to it, in .env or in the "
            "environment, which comes first."
        )


def ask() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise _missing()
    print(f"Leadline needs a bot token. {HOW}")
    try:
        typed = getpass("Paste it here (it will not show): ")
    except EOFError:
        typed = ""
    if not typed.strip():
        raise _missing()
    token = parse_token(typed)
    envfile.write(env_file(), "DISCORD_TOKEN", token)
    print(f"Saved in {env_file()}")
    return token


def forget() -> None:
    envfile.write(env_file(), "DISCORD_TOKEN", "")


def _missing() -> Problem:
    misnamed = env_file().with_name(".env.txt")  # as Notepad saves it
    if misnamed.exists():
        return Problem(f"DISCORD_TOKEN is not set. Rename {misnamed} to .env.")
    return Problem(
        f"DISCORD_TOKEN is not set. {HOW} Then put the line DISCORD_TOKEN=your-token in a file "
        "named .env, or set it in the environment. `leadline demo` needs no token."
    )
