"""Files that wait a while in the data folder: uploads, previews, and what jobs have made.

Every web process and worker can read them, and a restart does not lose them. Passed through the
database, a large one would cost the site several times its size in memory.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from rackside.base.plain.disk import replacing

SCRATCH_TTL = timedelta(days=1)


@dataclass(frozen=True)
class Scratch:
    folder: str
    max_files: int | None = None  # in each of its subfolders

    def path(self, name: str) -> Path:
        return Path(settings.DATA_DIR, self.folder, name)

    def put(self, name: str, chunks: Iterable[bytes]) -> str:
        """Save a file, and sweep away those that are too old or too many. Returns `name`."""
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # another process may be sweeping too
            self._sweep(path.parent)
        with replacing(path) as part, part.open("wb") as file:
            file.writelines(chunks)
        return name

    def drop(self, name: str) -> None:
        with suppress(OSError):
            self.path(name).unlink()

    def _sweep(self, subfolder: Path) -> None:
        written = {f: f.stat().st_mtime for f in self.path("").rglob("*") if f.is_file()}
        old = {
            file for file, at in written.items() if at < time.time() - SCRATCH_TTL.total_seconds()
        }
        if self.max_files:
            beside = sorted((f for f in written if f.parent == subfolder), key=written.__getitem__)
            old.update(beside[::-1][self.max_files - 1 :])
        for file in old:
            file.unlink()
