from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rackside.base.commands import SiteCommand
from tournament.services.events import find_event
from tournament.services.exports import FORMATS, ROSTER, Export, format_of


class Command(SiteCommand):
    help = "Save an event as a file, in the format that the file's ending names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        endings = ", ".join(
            f"{kind.suffix} ({kind.name})" for kind in FORMATS if kind.suffix != ROSTER
        )
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument("out", type=Path, help=f"the file to write: {endings}")
        parser.add_argument("--division", metavar="D", help="only this division")
        parser.add_argument("--roster", action="store_true", help="write the roster, as CSV")

    def handle(self, slug: str, out: Path, division: str | None, **options: Any) -> None:
        # Any name that ends in .csv has always meant the sheet of results.
        name = ROSTER if options["roster"] else out.name.lower().replace(ROSTER, ".csv")
        content, losses = format_of(name).write(Export(find_event(slug), division))
        out.write_bytes(content)
        self.warn(*losses)
