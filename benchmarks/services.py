"""A throwaway PostgreSQL and Redis on loopback, with their stock settings for durability.

`python -m benchmarks.services COMMAND...` runs a command with DATABASE_URL and REDIS_URL set.
"""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rackside.base.plain.network import free_port

HOST = "127.0.0.1"


def any_port() -> int:
    return free_port(HOST, range(1))


def wait_for(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {condition}")
        time.sleep(0.02)


def listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
        return True
    return False


@contextmanager
def postgres() -> Iterator[str]:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    pg_ctl = shutil.which("pg_ctl") or debian[-1]
    user = "postgres" if getpass.getuser() == "root" else None  # it refuses to run as root
    port = any_port()
    with tempfile.TemporaryDirectory(prefix="rackside-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments: str) -> None:
            command = [pg_ctl, "--silent", "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        control("init", "-o", "--username=rackside --auth=trust -E UTF8 --no-locale --no-sync")
        control("start", "--log=log", "-o", f"-h {HOST} -p {port} -k {folder}")
        try:
            yield f"postgres://rackside@{HOST}:{port}/postgres"
        finally:
            control("stop", "--mode=immediate")


@contextmanager
def redis(port: int) -> Iterator[str]:
    command = ["redis-server", "--bind", HOST, "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: listening(port))
            yield f"redis://{HOST}:{port}/0"
        finally:
            server.kill()


@contextmanager
def services() -> Iterator[dict[str, str]]:
    """The variables that choose the server size."""
    with postgres() as database_url, redis(any_port()) as redis_url:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


if __name__ == "__main__":
    with services() as variables:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | variables))
