"""`python -m bench`: prints Markdown. A missed target is reported, and is not an error."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path

from bench.report import Invalid
from bench.rig import ROOT, Rig
from bench.sections import boards, deadlines, hosting, interactions, memory, rates, scale, stalls

SECTIONS: Mapping[str, Callable[[Rig], Awaitable[None]]] = {
    "rates": rates.flat_out,
    "round-trip": rates.round_trip,
    "slow-disk": rates.slow_disk,
    "postgres": rates.on_postgres,
    "scale": scale.more_data,
    "odds": stalls.odds,
    "boards": boards.run,
    "stalls": stalls.run,
    "deadlines": deadlines.run,
    "memory": memory.run,
    "growth": scale.growth,
    "start-up": hosting.start_up,
    "cli": hosting.command_line,
    "interactions": interactions.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"by default all of: {', '.join(SECTIONS)}")
    parser.add_argument("--quick", action="store_true", help="less data and fewer rounds")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - SECTIONS.keys():
        parser.error(f"there is no section called {min(unknown)}; see --help")
    if sys.platform != "linux":
        parser.error("the stand-in for Discord needs Linux")
    if not (baseline_python := os.environ.get("BASELINE_PYTHON")):
        parser.error("use `make bench`, or set BASELINE_PYTHON; see docs/performance.md")
    # /tmp is often held in memory, where an fsync is free.
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "build") as folder:
        rig = Rig(Path(folder), baseline_python, arguments.quick)
        try:
            asyncio.run(_run(rig, arguments.sections or list(SECTIONS)))
        except Invalid as problem:
            sys.exit(f"The run is not valid. {problem}")


async def _run(rig: Rig, names: Sequence[str]) -> None:
    rig.report.say(_machine() + " This is a quick run, with less data." * rig.quick)
    for name in names:
        began = time.perf_counter()
        await SECTIONS[name](rig)
        rig.clear()
        print(f"({name} took {time.perf_counter() - began:.0f} s)\n", file=sys.stderr)
    rig.report.conclude()


def _machine() -> str:
    memory_gb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} {platform.machine()} cores, {memory_gb:.0f} GB, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )


if __name__ == "__main__":
    main()
