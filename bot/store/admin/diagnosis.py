"""Turning what a driver or the file system reports into a cause and a fix."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.store.database import StoreFault
from bot.store.engine import file_of, shown
from bot.store.problems import Unusable

_DAMAGED = "Check DATABASE_URL, or put a backup in its place with `leadline restore FILE`."
_FIXES = {
    "disk is full": "Free some space on its disk.",
    "No space left": "Free some space on its disk.",
    "disk I/O error": "Check that its disk is working and has free space.",
    "database is locked": "Close the other program that is writing to it.",
    "not a database": _DAMAGED,
    "malformed": _DAMAGED,
    "authentication failed": "Correct the user name and password in DATABASE_URL.",
    "does not exist": "Create it on the server, or correct DATABASE_URL.",
    "permission denied for": "Make the user in DATABASE_URL the owner of the database.",
}
_ON_DISK = "Check DATABASE_URL, and that the file's disk has free space."
_ON_A_SERVER = "Check that PostgreSQL is running, and that DATABASE_URL is right."


@contextmanager
def diagnosed(url: str) -> Iterator[None]:
    try:
        yield
    except Unusable:
        raise
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "asyncpg":
            raise Unusable(
                "DATABASE_URL names PostgreSQL, but its driver is not installed. Install Leadline "
                "with its postgres extra: pip install '.[postgres]' in a clone."
            ) from error
        said = cause(error)
        otherwise = _ON_DISK if file_of(url) else _ON_A_SERVER
        fix = next((fix for sign, fix in _FIXES.items() if sign in said), otherwise)
        raise Unusable(f"Cannot use the database at {shown(url)}: {said}. {fix}") from error


def cause(error: BaseException) -> str:
    """The driver's own first line, without the SQL or the rows that follow it."""
    if isinstance(error, StoreFault) and error.__cause__:
        error = error.__cause__
    if isinstance(error, DBAPIError) and error.orig:
        error = error.orig.__cause__ or error.orig
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def require_writable(file: Path) -> None:
    """Make the file's folder. SQLite needs to write there, and to the files beside its own."""
    if os.path.isdir(file):  # noqa: PTH112 - Path.is_dir raises where it may not look
        raise Unusable(f"{file} is a folder. Name a file in it, such as {file / 'leadline.db'}.")
    folder = file.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise Unusable(f"{folder} is not a folder. Choose another place.") from None
    except PermissionError:
        raise _unwritable(next(up for up in folder.parents if os.access(up, os.F_OK))) from None
    beside = (Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", ".lock"))
    for path in folder, *beside:
        if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
            raise _unwritable(path)


def _unwritable(path: Path) -> Unusable:
    if sys.platform == "win32":
        return Unusable(f"Cannot write to {path}. Give your account full control of it.")
    user, group = os.geteuid(), os.getegid()
    return Unusable(
        f"Cannot write to {path} as user id {user}. Choose another place, or hand it over with "
        f"`chown -R {user}:{group} {path}` and see that it is not read-only. "
        "Under Docker, do that on the host, to the folder that you mounted."
    )
