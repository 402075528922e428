"""The bot as a subprocess: launching it under the shim, stopping it, metering it (Linux)."""

import asyncio
import contextlib
import os
import signal
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SHIM = Path(__file__).resolve().parent / "shim"
TOKEN = "stand-in.not-a-real.token"


@dataclass(frozen=True)
class Usage:
    cpu_s: float  # user + system, all threads, living and reaped children
    rss_mb: float  # summed over processes, so shared pages count once for each
    processes: int


class BotProcess:
    """One command line that can be started, stopped and started again."""

    def __init__(self, argv: Sequence[str], env: Mapping[str, str], cwd: str | Path | None) -> None:
        self.argv, self.env, self.cwd = list(argv), dict(env), cwd
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - see close()
        self._process: asyncio.subprocess.Process | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def log(self) -> str:
        """Everything the bot has written to stdout and stderr, across restarts."""
        fd = self._log.fileno()
        return os.pread(fd, os.fstat(fd).st_size, 0).decode(errors="replace")

    async def spawn(self, url: str) -> None:
        # Only a few variables are inherited, so real tokens and proxies stay behind.
        kept = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "TZ", "LD_LIBRARY_PATH")
        env = {name: os.environ[name] for name in kept if name in os.environ}
        env |= {"DISCORD_TOKEN": TOKEN, "PYTHONUNBUFFERED": "1", **self.env, "WIRE_URL": url}
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SHIM), env.get("PYTHONPATH")]))
        self._process = await asyncio.create_subprocess_exec(
            *self.argv,
            env=env,
            cwd=self.cwd,
            start_new_session=True,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
        )

    async def stop(self, sig: signal.Signals, grace: float) -> int | None:
        """Signal the bot, wait up to `grace`, then kill what is left of its process group."""
        process, self._process = self._process, None
        if process is None:
            return None
        with contextlib.suppress(ProcessLookupError, TimeoutError):
            process.send_signal(sig)
            await asyncio.wait_for(process.wait(), grace)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        return await process.wait()

    def send_signal(self, sig: signal.Signals) -> None:
        self._process.send_signal(sig)

    async def exited(self) -> int:
        """Wait for the bot to end by itself."""
        return await asyncio.wait_for(self._process.wait(), 60)

    async def close(self) -> None:
        await self.stop(signal.SIGKILL, 1)
        self._log.close()

    def usage(self) -> Usage:
        if self._process is None:
            raise RuntimeError("the bot is not running")
        stats: dict[int, list[str]] = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
        family = [pid for pid, stat in stats.items() if int(stat[3]) == self._process.pid]
        for pid in family:  # grows as children that left the process session are found
            family += [p for p, stat in stats.items() if int(stat[1]) == pid and p not in family]
        cpu = pages = 0.0
        for pid in family:
            with contextlib.suppress(OSError):
                cpu += time.clock_gettime((~pid << 3) | 2)  # clock_getcpuclockid(pid)
                cpu += (int(stats[pid][13]) + int(stats[pid][14])) / os.sysconf("SC_CLK_TCK")
                pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return Usage(cpu, pages * os.sysconf("SC_PAGE_SIZE") / 2**20, len(family))
