from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rackside.base.changes import COMMAND_LINE
from rackside.base.commands import SiteCommand, read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.formats.files import read_event
from tournament.services.events import create_event


class Command(SiteCommand):
    help = "Make a public event from a roster, a sheet of results, tsh files, a .TOU or a .json."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument("files", nargs="+", type=Path, metavar="file")

    def handle(self, slug: str, files: list[Path], **options: Any) -> None:
        reading = read_event([(path.name, read_file(path, limits.EVENT_FILE)) for path in files])
        self.warn(*reading.warnings)
        if reading.problems:
            raise Refusal("\n".join(reading.problems))
        create_event(reading.tournament, COMMAND_LINE, slug=slug)
        for division in reading.tournament.divisions:
            self.stdout.write(f"{division.name}: {len(division.players)} players")
