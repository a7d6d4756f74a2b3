"""Backups as files: a bounded number in the data folder, and again in a second folder."""

import logging
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from rackside.base.plain.disk import replacing
from rackside.base.plain.errors import Refusal

MAX_BACKUPS = 20  # of each kind, so that rounds never push out what was saved before a restore
SECOND = "Rackside backups"
_STAMP = "%Y-%m-%dT%H.%M.%S.%fZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT[\d.]{15}Z)(?:-(\d+))?-([a-z]+)(?:-(\d+))?\.\w+")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, order=True)
class Backup:
    serial: int  # gives the order, whatever a laptop's clock says; 0 in a file of release 1.0
    made: datetime
    kind: str
    number: int
    path: Path

    @property
    def copied(self) -> bool:
        """Whether the second folder has it, and is there."""
        second = second_folder()
        return second is not None and (second / self.path.parent.name / self.path.name).exists()


def first_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def listed(folder: Path) -> list[Backup]:
    """The newest first."""
    found = [
        Backup(int(m[2] or 0), _made(m[1]), m[3], int(m[4] or 0), path)
        for path in folder.glob("*")
        if (m := _NAME.fullmatch(path.name))
    ]
    return sorted(found, reverse=True)


def _made(stamp: str) -> datetime:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)


def keep(subject: str, ending: str, write: Callable[[Path], object]) -> Backup:
    """Have `write` fill a new backup, whose name ends as `round-5.json` does.

    Only the first folder must take it: the second may be unplugged.
    """
    serial = max((backup.serial for backup in listed(first_folder() / subject)), default=0) + 1
    name = f"{datetime.now(UTC):{_STAMP}}-{serial}-{ending}"
    first = first_folder() / subject / name
    first_folder().mkdir(exist_ok=True)
    try:
        return _add(first, write)
    finally:  # when the first disk is full, the second is needed most
        if second := second_folder():
            try:
                copy = (lambda part: shutil.copyfile(first, part)) if first.exists() else write
                _add(second / subject / name, copy)
            except OSError as error:
                logger.warning("No backup was made in the second folder: %s", error)


def _add(path: Path, write: Callable[[Path], object]) -> Backup:
    path.parent.mkdir(exist_ok=True)  # with no parents: they would stand in for a missing stick
    with replacing(path) as part:
        write(part)
    backups = listed(path.parent)
    new = next(backup for backup in backups if backup.path == path)
    # Never the new one: a stick may hold another computer's, with higher serials.
    others = [backup for backup in backups if backup.kind == new.kind and backup != new]
    for old in others[MAX_BACKUPS - 1 :]:
        old.path.unlink(missing_ok=True)
    return new


def second_folder() -> Path | None:
    file = _naming_file()
    return Path(file.read_text(encoding="utf-8"), SECOND) if file.exists() else None


def name_second_folder(text: str) -> None:
    """With no text, there is none."""
    if not text:
        _naming_file().unlink(missing_ok=True)
        return
    try:
        folder = Path(text.strip("\"'")).expanduser()  # Windows quotes a path that is copied
        if not (folder.is_absolute() and folder.is_dir()):
            raise Refusal(_("There is no folder %(folder)s on this computer.") % {"folder": text})
        (folder / SECOND).mkdir(exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise Refusal(_("Rackside cannot write in %(folder)s.") % {"folder": text}) from error
    with replacing(_naming_file()) as part:
        part.write_text(str(folder), encoding="utf-8")


def _naming_file() -> Path:
    file: Path = settings.DATA_DIR / "second-folder"
    return file
