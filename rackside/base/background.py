"""Work on threads of this process, off the request's path. A process ends only after it."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

T = TypeVar("T")
logger = logging.getLogger(__name__)

_pools: dict[str, ThreadPoolExecutor] = {}


def start(function: Callable[[], object], pool: str, threads: int = 1) -> None:
    """Work waits only for other work in its own `pool`."""
    _pools.setdefault(pool, ThreadPoolExecutor(threads, pool)).submit(run, function)


def run(function: Callable[[], T]) -> T | None:
    """The whole life of a thread that uses the database."""
    try:
        return function()
    except Exception:
        logger.exception("Work in the background failed.")
        return None
    finally:
        connection.close()


def finish() -> None:
    """Wait for all that was started."""
    while _pools:
        _pools.popitem()[1].shutdown()
