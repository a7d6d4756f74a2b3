from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rackside.base.commands import SiteCommand
from tournament.services.events import find_event
from tournament.services.exports import FORMATS, Export, format_of


class Command(SiteCommand):
    help = "Save an event as a file, in the format that the file's ending names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        endings = ", ".join(f"{kind.suffix} ({kind.name})" for kind in FORMATS)
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument("out", type=Path, help=f"the file to write: {endings}")
        parser.add_argument("--division", metavar="D", help="only this division")

    def handle(self, slug: str, out: Path, division: str | None, **options: Any) -> None:
        content, losses = format_of(out.name).write(Export(find_event(slug), division))
        out.write_bytes(content)
        self.warn(*losses)
