"""SQLite files: copying one that is in use, checking one, and swapping one in."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.admin.diagnosis import require_writable
from bot.store.admin.versions import require_known
from bot.store.engine import PATIENCE_SECONDS
from bot.store.problems import Unusable

_STEP = 1024  # pages between flushes; a whole copy flushed at once holds up the bot's commits


def backups_of(file: Path) -> Path:
    return file.parent / "backups"


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """A name on the same disk as `beside`, which is gone afterwards."""
    require_writable(beside)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=beside.parent) as folder:
        yield Path(folder, "copy.db")


def copy(source: Path, target: Path) -> None:
    """The source as it stood at one moment. The target appears whole or not at all."""
    with scratch(target) as partial:
        with closing(_open(source)) as reading, closing(sqlite3.connect(partial)) as writing:
            # The open transaction pins the moment, or each new commit would start the copy again.
            reading.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchall()
            with partial.open("ab") as growing:
                reading.backup(writing, pages=_STEP, progress=lambda *_: os.fsync(growing))
        finish(partial, target)


def finish(partial: Path, target: Path) -> None:
    """Check a new copy, and give it its name."""
    with closing(_open(partial)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")  # one file, readable anywhere
        _require_intact(connection)
    partial.replace(target)
    _flush(target.parent)


def has_schema(file: Path) -> bool:
    """Without an engine, which would turn another program's file to WAL."""
    with closing(_open(file)) as connection:
        query = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
        return bool(connection.execute(query).fetchone())


def check(file: Path) -> None:
    try:
        file.open("rb").close()
    except PermissionError:
        raise Unusable(
            f"{file} cannot be read by this user, so nothing was changed. Let this user into its "
            "folder, or send the file in with `leadline restore - < FILE`."
        ) from None
    except OSError:
        raise Unusable(f"There is no file at {file}. Check the path.") from None
    try:
        with closing(_open(file)) as connection:
            _require_intact(connection)
            found = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise Unusable(
            f"{file} cannot be read as a Leadline database ({error}). Nothing was changed. "
            "Choose another backup."
        ) from error
    require_known(str(found[0]), str(file))


def set_aside(file: Path, kept: Path) -> None:
    try:
        copy(file, kept)
    except sqlite3.DatabaseError:  # damaged, which is when people restore: keep it byte for byte
        for ending in "", "-wal":
            if Path(f"{file}{ending}").exists():
                shutil.copyfile(f"{file}{ending}", f"{kept}{ending}")


def swap_in(new: Path, file: Path) -> None:
    for ending in "-wal", "-shm":  # the old log would be replayed over the new file
        Path(f"{file}{ending}").unlink(missing_ok=True)
    new.replace(file)
    _flush(file.parent)


def _open(file: Path) -> sqlite3.Connection:
    """Never creates the file. SQLite falls back to reading only where it may not write."""
    uri = f"{file.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=PATIENCE_SECONDS)


def _require_intact(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("database disk image is malformed")


def _flush(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
