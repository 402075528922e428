"""The `leadline` command. Each part imports what it needs, so that `health` stays quick."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bot.hosting import health, logs, settings, token
from bot.hosting.problem import Problem
from bot.store.problems import Unusable

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    os.umask(0o077)  # the database and its backups hold people's secrets, wherever they are put
    try:
        (_version if arguments.version else arguments.action)(arguments)
    except (Problem, Unusable) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:  # through the log, which hides secrets
        logging.getLogger(__name__).exception("Stopped by an unexpected error")
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="leadline",
        description="A Discord bot for skill checks, team rolls, challenges and conflicts.",
        epilog=f"Settings, from the environment or .env: {', '.join(settings.NAMES)}.",
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.set_defaults(action=_run)
    add = parser.add_subparsers(title="commands", metavar="COMMAND").add_parser
    add("run", help="run the bot on Discord (the default)").set_defaults(action=_run)
    add("demo", help="play at a local table in the browser").set_defaults(action=_demo)
    add("health", help="exit 0 if the running bot is well").set_defaults(action=_health)

    backup = add("backup", help="copy the database to a file; safe while the bot runs")
    backup.add_argument("target", nargs="?", help="a file or folder (default: the backups folder)")
    backup.set_defaults(action=_backup)

    restore = add("restore", help="put a backup in place, keeping what it replaces")
    restore.add_argument("file", type=Path, help="or - for standard input")
    restore.set_defaults(action=_restore)

    move = add("move", help="copy a SQLite database to the PostgreSQL one in DATABASE_URL")
    move.add_argument("file", type=Path, nargs="?", help="default: the one in the data folder")
    move.set_defaults(action=_move)

    purge = add("purge", help="delete what is kept about a user or a server")
    once = partial(purge.add_argument, action=_Once)
    once("--user", type=_whole, metavar="ID", help="everywhere, or in --server")
    once("--server", type=_whole, metavar="ID", help="all of it, unless --user")
    once("--left-days", type=_whole, metavar="N", help="servers left N+ days ago")
    purge.add_argument("--yes", action="store_true", help="do not ask first")
    purge.set_defaults(action=_purge)
    return parser


class _Once(argparse.Action):
    """argparse keeps only the last of a repeated option, which would pass for both being done."""

    def __call__(self, _parser: object, into: object, value: object, _name: object = None) -> None:
        if getattr(into, self.dest) is not None:
            raise argparse.ArgumentError(self, "give it once, and run the command again for more")
        setattr(into, self.dest, value)


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    if int(text) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text!r} is too large")
    return int(text)


def _settings() -> settings.Settings:
    loaded = settings.load()
    logs.configure(loaded.log_level, loaded.secrets)
    for warning in loaded.warnings:
        logging.getLogger(__name__).warning(warning)
    return loaded


def _version(_: argparse.Namespace) -> None:
    from importlib.metadata import distributions

    installed = next(iter(distributions(name="leadline")), None)
    print("leadline", installed.version if installed else "(run from source)")


def _run(_: argparse.Namespace) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # until there is work to finish
    loaded = _settings()
    secret = loaded.token or token.ask()
    logs.configure(loaded.log_level, [secret, *loaded.secrets])
    from bot.hosting import service

    try:
        service.run(loaded, secret)
    except token.Rejected:
        if loaded.token is None:  # a bad paste: ask again next time
            token.forget()
        raise


def _demo(_: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise Problem(
            "The demo is not installed. In a clone of Leadline, run `make demo`, "
            "or `pip install '.[demo]'` and then this again."
        )
    from bot import demo

    demo.main()


def _health(_: argparse.Namespace) -> None:
    health.check(health.status_file(settings.load()))
    print("Healthy: connected to Discord, and the database answers.")


def _backup(arguments: argparse.Namespace) -> None:
    from bot.hosting import upkeep

    upkeep.back_up(_settings(), arguments.target)


def _restore(arguments: argparse.Namespace) -> None:
    from bot.hosting import upkeep

    upkeep.restore(_settings(), arguments.file)


def _move(arguments: argparse.Namespace) -> None:
    from bot.hosting import upkeep

    upkeep.move(_settings(), arguments.file)


def _purge(arguments: argparse.Namespace) -> None:
    named = arguments.user is not None or arguments.server is not None
    if named == (arguments.left_days is not None):
        raise Problem("Say what to delete: --user ID, --server ID, both, or else --left-days N.")
    import asyncio

    from bot.hosting.purge import Request, purge

    request = Request(arguments.user, arguments.server, arguments.left_days, arguments.yes)
    asyncio.run(purge(_settings(), request))
