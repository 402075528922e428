"""What the sections share: the databases, and a way to start each bot."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bench import moves, seed, world
from bench.report import Invalid, Report
from bench.stage import Stage
from bench.world import Size, World
from bot.store.engine import url_of

ROOT = Path(__file__).parents[1]
LEADLINE = [sys.executable, "-m", "bot"]
Scale = Literal["small", "large"]
Baseline = Literal["floor", "conventional"]

SMALL = Size(256, characters=6, skills=world.FULL_SHEET, rounds=2, rolls=100, macros=2)
# The tour adds characters and a macro, up to the limits of 500 and 100.
LARGE = Size(10_000, 497, world.LARGEST_SHEET, rounds=200, rolls=1_000_000, macros=99)
QUICK_LARGE = Size(2_000, 497, world.LARGEST_SHEET, rounds=20, rolls=50_000, macros=99)


@dataclass
class Rig:
    folder: Path
    baseline_python: str
    quick: bool
    report: Report = field(default_factory=Report)
    _worlds: dict[Scale, World] = field(default_factory=dict)
    _files: int = 0

    @property
    def rounds(self) -> int:
        return 1 if self.quick else 3

    @property
    def seconds(self) -> float:
        """For one bot's turn in a round."""
        return 1 if self.quick else 2

    def new_file(self) -> Path:
        self._files += 1
        return self.folder / f"{self._files}.db"

    async def world(self, scale: Scale) -> World:
        if scale not in self._worlds:
            size = SMALL if scale == "small" else QUICK_LARGE if self.quick else LARGE
            self._worlds[scale] = await self._populate(self.folder / f"{scale}.db", size)
        return self._worlds[scale]

    async def copy(self, scale: Scale) -> Path:
        """Each section plays on its own copy, so that none depends on another."""
        await self.world(scale)
        file = self.new_file()
        await asyncio.to_thread(shutil.copyfile, self.folder / f"{scale}.db", file)
        await asyncio.to_thread(os.sync)  # now, or a bot's commit would wait for it
        return file

    def clear(self) -> None:
        for file in self.folder.glob("[0-9]*.db*"):
            file.unlink()

    def environment(self, database: Path | str) -> dict[str, str]:
        url = url_of(database) if isinstance(database, Path) else database
        return {
            "DATABASE_URL": url,
            "PYTHONPATH": str(ROOT),
            "XDG_DATA_HOME": str(self.folder),
        }

    def leadline(
        self, made: World, database: Path | str, **env: str
    ) -> AbstractAsyncContextManager[Stage]:
        return self._running(LEADLINE, self.environment(database) | env, made, strict=True)

    def baseline(
        self, name: Baseline, made: World, **env: str
    ) -> AbstractAsyncContextManager[Stage]:
        argv = [self.baseline_python, str(ROOT / "bench" / "baselines" / f"{name}.py")]
        return self._running(argv, {"DB_PATH": str(self.new_file()), **env}, made, strict=False)

    @asynccontextmanager
    async def _running(
        self, argv: list[str], env: Mapping[str, str], made: World, *, strict: bool
    ) -> AsyncIterator[Stage]:
        async with Stage(argv, env, self.folder) as stage:
            await stage.open(made.guilds)
            try:
                yield stage
                if stage.bot.running:
                    await stage.tidy()
                    await stage.stop(grace=30 if strict else 1)
            finally:
                if strict and "Traceback" in stage.bot.log:
                    raise Invalid(f"The bot logged an error:\n{stage.bot.log[-3000:]}")

    async def _populate(self, file: Path, size: Size) -> World:
        made = seed.imagine(size)
        await seed.seat(url_of(file), made)
        table = made.toured
        async with self.leadline(made, file) as stage:
            await moves.play_conflict(stage, table, size.rounds)
            for name in world.WORDS[: size.macros]:
                saved = {"name": name, "dice": moves.DICE}
                await stage.slash(table.players[0], table.channel, "macro save", **saved)
            for act in [moves.check, moves.check, moves.roll] * 15 + [moves.check] * 2:
                await act(stage, table)
        seed.lengthen_history(file, table, size.rolls)
        return made
