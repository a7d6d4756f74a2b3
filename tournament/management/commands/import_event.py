from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.changes import COMMAND_LINE
from rackside.base.commands import read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.formats.kinds import SAMPLE, Format, format_of
from tournament.formats.reading import File
from tournament.formats.summary import summaries
from tournament.formats.tsh.event import named_files
from tournament.management.answering import Flags, ReadingCommand
from tournament.services.events import checked_slug
from tournament.services.imports import read_import, save_import, size_limit


class Command(ReadingCommand):
    help = "Make a public event from a roster, a sheet of results, tsh files, a .TOU or a .json."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument("paths", nargs="+", type=Path, metavar="file")
        parser.add_argument(
            "--partial",
            action="store_true",
            help="where rows contradict each other, import the rest",
        )
        super().add_arguments(parser)

    def handle(
        self, slug: str, paths: list[Path], partial: bool, flags: Flags, **options: Any
    ) -> None:
        checked_slug(slug)
        files = _read(paths)
        found, notes = self.read(lambda notes: read_import(files, notes), flags)
        if (problems := notes.problems) and not partial:
            advice = _("Nothing was imported. Mend these, or add --partial to import the rest.")
            raise Refusal("\n".join([advice, *problems]))
        self.warn(*problems)
        event = save_import(found, files[0].data, COMMAND_LINE, slug=slug)
        self.stdout.write(f"{event.name}: {event.get_absolute_url()}")
        for summary in summaries(found.reading.tournament):
            self.stdout.write(str(summary))


def _read(paths: list[Path]) -> list[File]:
    """A folder of tsh stands for its config, and a config alone for the files beside it."""
    if len(paths) == 1 and paths[0].is_dir():
        configs = [path for n in ("config.tsh", "tsh.config") if (path := paths[0] / n).is_file()]
        paths = configs[:1] or sorted(paths[0].glob("*.t")) or paths
    files = list(map(_file, paths))
    if len(files) == 1 and format_of(files[0]) is Format.CONFIG:
        wanted = {name.casefold() for name in named_files(files[0])}
        files += [_file(p) for p in paths[0].parent.iterdir() if p.name.casefold() in wanted]
    return files


def _file(path: Path) -> File:
    limit = limits.ARCHIVE_FILE
    if path.is_file():  # a pipe cannot be read twice
        with path.open("rb") as file:
            limit = size_limit(path.name, file.read(SAMPLE))
    return File(path.name, read_file(path, limit))
