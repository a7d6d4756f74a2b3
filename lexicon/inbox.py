"""Word lists that wait for their job.

Passed through the database, a large one would cost the site several times its size in memory.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from rackside.base.jobs import KEPT
from rackside.base.plain.values import new_id


def receive(chunks: Iterable[bytes]) -> str:
    """Save a file and return its name. What interrupted jobs left behind is swept away."""
    new = path(new_id())
    new.parent.mkdir(exist_ok=True)
    for old in new.parent.iterdir():
        with suppress(OSError):  # its job may just have finished
            if time.time() - old.stat().st_mtime > KEPT.total_seconds():
                old.unlink()
    with new.open("wb") as file:
        file.writelines(chunks)
    return new.name


def path(name: str) -> Path:
    return settings.DATA_DIR / "word-list-uploads" / name
