"""A throwaway PostgreSQL server."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "correct-horse-battery"


def programs() -> Path | None:
    debian = max(Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=None)
    found = shutil.which("initdb") or debian
    return Path(found).resolve().parent if found else None


@contextmanager
def temporary(found: Path) -> Iterator["Cluster"]:
    """With default settings, fsync included. /tmp is often held in memory, where that is free."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        cluster = Cluster(found, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


class Cluster:
    def __init__(self, programs: Path, folder: Path):
        self._programs, self._folder = programs, folder
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://leadline:{PASSWORD}@127.0.0.1:{self._port}/postgres"
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-N", "-U", "leadline", "-A", "scram-sha-256", "--pwfile", "password")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        if (self._folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-m", mode)

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, "-D", "data", *arguments],
            cwd=self._folder,
            env={"LC_ALL": "C.UTF-8"},
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )
