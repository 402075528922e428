"""A checked backup each day, of which the newest few are kept."""

import asyncio
import logging
import os
import shutil
import sys
from datetime import UTC, date, datetime
from pathlib import Path

from bot.hosting.problem import Problem
from bot.hosting.settings import Settings
from bot.store.admin.backup import size_of
from bot.store.admin.diagnosis import cause
from bot.store.database import Database, StoreFault
from bot.store.engine import name_of

log = logging.getLogger(__name__)

_FIRST_SECONDS = 30  # so that a bot which keeps restarting does not keep copying
_EVERY_SECONDS = 600
_SPARE_BYTES = 100 * 2**20
_DAILY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


class DailyBackups:
    """They have a folder of their own, and nothing else in it is ever removed."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database
        self.folder = settings.backups / f"{name_of(settings.database_url)}-daily"
        self.trouble: str | None = None

    async def keep(self) -> None:
        """Of several processes, the one with shard 0 does it."""
        most = self._settings.daily_backups
        if not most or 0 not in (self._settings.shard_ids or [0]):
            await asyncio.Event().wait()
        log.info("The last %d daily backups are kept in %s", most, self.folder)
        await asyncio.sleep(_FIRST_SECONDS)
        while True:
            await self.attend(datetime.now(UTC).date())
            await asyncio.sleep(_EVERY_SECONDS)

    async def attend(self, today: date) -> None:
        """Make today's backup if there is none. Old ones go only once it is whole."""
        target = self.folder / f"{today}.db"
        try:
            if not target.exists():
                await self._make_room()
                await self._copy(target)
                log.info("Backed up to %s", target)
            older = [file for file in self._kept() if file != target]
            for file in older[: max(len(older) + 1 - self._settings.daily_backups, 0)]:
                file.unlink()
        except (Problem, OSError, StoreFault) as error:
            self.trouble = f"the daily backup failed: {cause(error)}"
            log.error("The daily backup failed: %s", cause(error))
        else:
            self.trouble = None

    def _kept(self) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(_DAILY))

    async def _make_room(self) -> None:
        """As much again must stay free for play. Old backups give way, but never the newest."""
        for folder in self._settings.backups, self.folder:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for unfinished in self.folder.glob(".partial-*"):
            shutil.rmtree(unfinished)
        size = await size_of(self._database)
        needed = size + max(size, _SPARE_BYTES)
        lacking, doomed = needed - shutil.disk_usage(self.folder).free, []
        for file in self._kept()[:-1]:
            if lacking > 0:
                doomed.append(file)
                lacking -= file.stat().st_size
        if lacking > 0:
            raise Problem(f"it needs {needed >> 20:,} MB free in {self.folder}. Free some space.")
        for file in doomed:
            log.warning("Removing %s early, to make room for today's backup", file)
            file.unlink()

    async def _copy(self, target: Path) -> None:
        """In a process of its own, so that play goes on and a stop need not wait."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "backup", str(target)),
            env=os.environ | {"DATABASE_URL": self._settings.database_url},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            _, said = await process.communicate()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode:
            last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
            raise Problem(last_line or f"it ended with status {process.returncode}")
