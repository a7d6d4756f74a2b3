"""What every `rackside` command shares."""

import csv
from argparse import ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rackside.base.database import prepare
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal


class SiteCommand(BaseCommand):
    """Works on a new data folder, and turns a refusal into a message and exit status 2."""

    requires_system_checks = []
    uses_database = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.uses_database:
                prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal, returncode=2) from refusal
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            raise CommandError(cause, returncode=2) from error

    def warn(self, *warnings: object) -> None:
        for warning in warnings:
            self.stderr.write(str(warning), style_func=str)

    def write_csv(self, header: str, rows: Iterable[Iterable[object]]) -> None:
        csv.writer(self.stdout, lineterminator="\n").writerows([header.split(","), *rows])


def read_file(path: Path, limit: int) -> bytes:
    """The bytes of a file named on the command line, unless there are more than `limit`."""
    limits.check_size(path.name, path.stat().st_size, limit)
    with path.open("rb") as file:
        data = file.read(limit + 1)  # a pipe does not tell its size
    limits.check_size(path.name, len(data), limit)
    return data


def whole_number(text: str) -> int:
    """For an option that counts something."""
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)
