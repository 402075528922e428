"""The small file through which a running bot tells `leadline health` how it is."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from bot.hosting.problem import Problem
from bot.hosting.settings import Settings

BEAT_SECONDS = 2
_STALE_SECONDS = 30
_BYTES = 1000


def status_file(settings: Settings) -> Path:
    if settings.database_file:
        return Path(f"{settings.database_file}.health")
    return settings.folder / f"shard-{(settings.shard_ids or [0])[0]}.health"


def report(file: Path, trouble: str | None) -> None:
    """Overwrites in place at one size, which still works when the disk is full."""
    status = json.dumps({"pid": os.getpid(), "at": time.time(), "trouble": trouble})
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file.open("r+b" if file.exists() else "wb") as stream:
        stream.write(status.encode().ljust(_BYTES))


def withdraw(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def check(file: Path) -> None:
    try:
        status = json.loads(file.read_bytes())
    except (OSError, ValueError):
        raise Problem(f"Unhealthy: the bot is not running (no status in {file}).") from None
    if not _alive(status["pid"]):
        raise Problem("Unhealthy: the bot is not running.")
    if (silence := time.time() - status["at"]) > _STALE_SECONDS:
        raise Problem(f"Unhealthy: the bot has not reported for {silence:.0f} seconds.")
    if status["trouble"]:
        raise Problem(f"Unhealthy: {status['trouble']}.")


def _alive(pid: int) -> bool:
    if os.name != "posix":  # there, os.kill would end the process
        return True
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:  # another user's
        pass
    return True
