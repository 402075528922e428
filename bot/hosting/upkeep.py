"""`leadline backup`, `restore` and `move`."""

import asyncio
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

from bot.hosting.problem import Problem
from bot.hosting.settings import Settings, default_database
from bot.store.admin import backup, files
from bot.store.admin.diagnosis import diagnosed
from bot.store.engine import shown


def back_up(settings: Settings, given: str | None) -> None:
    target = Path(given).expanduser() if given else settings.backups
    if not given or given.endswith(("/", "\\")) or target.is_dir():
        target = backup.unused_name(target, "leadline")
    elif target.exists():
        raise Problem(f"{target} already exists. Choose another name, or name a folder.")
    asyncio.run(backup.back_up(settings.database_url, target))
    print(f"Backed up to {target.absolute()}")


def restore(settings: Settings, source: Path) -> None:
    url = settings.database_url
    with ExitStack() as stack:
        file = source
        if piped := str(source) == "-":
            stack.enter_context(diagnosed(url))
            file = stack.enter_context(files.scratch(settings.folder / "piped"))
            with file.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        kept = asyncio.run(backup.restore(url, file, settings.backups))
    print(f"Restored {'the backup' if piped else source} to {shown(url)}")
    if kept:
        print(f"What it replaced is kept in {kept}")


def move(settings: Settings, source: Path | None) -> None:
    if settings.database_file:
        raise Problem(
            "Set DATABASE_URL to the PostgreSQL database that you are moving to, such as "
            "postgresql://user:password@host/database, and run this again."
        )
    source = source or default_database()
    rows = asyncio.run(backup.move(source, settings.database_url))
    print(f"Copied {rows:,} rows to {shown(settings.database_url)}. {source} is left as it was.")
