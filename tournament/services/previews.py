"""What was read from an upload, kept between its preview and its saving."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from django.conf import settings

from rackside.base.models import User
from rackside.base.plain.values import digest, from_json, new_id, to_json

T = TypeVar("T")
KEPT = 24 * 60 * 60  # seconds
MOST = 10  # for each user


@dataclass(frozen=True)
class Preview:
    """A file in the data folder, which every web process can read and a restart does not lose."""

    user: User
    subject: str  # what it may be saved to
    token: str = field(default_factory=new_id)

    @property
    def _path(self) -> Path:
        return settings.DATA_DIR / "previews" / str(self.user.pk) / digest(self.subject, self.token)

    def keep(self, value: object, attachment: bytes = b"") -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # another process may be clearing up too
            _clear_up(self._path.parent)
        with self._path.open("wb") as file:
            file.writelines([json.dumps(to_json(value)).encode(), b"\n", attachment])

    def value(self, kind: type[T]) -> T | None:
        """None once it is saved or cleared away."""
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            return from_json(kind, json.loads(file.readline()))
        return None

    def attachment(self) -> bytes:
        with suppress(FileNotFoundError):
            return self._path.read_bytes().partition(b"\n")[2]
        return b""

    def drop(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def _clear_up(own_folder: Path) -> None:
    own = sorted(own_folder.iterdir(), key=lambda path: -path.stat().st_mtime)
    stale = (p for p in own_folder.parent.glob("*/*") if p.stat().st_mtime < time.time() - KEPT)
    for path in {*own[MOST - 1 :], *stale}:
        path.unlink()
