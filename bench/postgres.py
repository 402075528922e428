"""A throwaway PostgreSQL server with its default settings, fsync included."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def programs() -> Path | None:
    debian = max(Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=None)
    found = shutil.which("initdb") or debian
    return Path(found).resolve().parent if found else None


@contextmanager
def server() -> Iterator[str]:
    """Yields its URL."""
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    password = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # /tmp is often held in memory, where an fsync is free.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:

        def run(program: str, *arguments: str) -> None:
            subprocess.run(
                [(programs() or Path()) / program, "-D", "data", *arguments],
                cwd=folder,
                env={"LC_ALL": "C.UTF-8"},
                user=user,
                stdout=subprocess.DEVNULL,
                check=True,
            )

        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "bench", "-A", "scram-sha-256", "--pwfile", "password")
        run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://bench:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-w", "-m", "immediate")
