from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.commands import read_file
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.formats.rating_lists.reading import read_list
from tournament.formats.reading import File
from tournament.management.answering import Flags, ReadingCommand
from tournament.services.rating_lists import keep_list, summary


class Command(ReadingCommand):
    help = "Add or replace a rating list: NASPA's, WESPA's, ABSP's, Australia's, CoCo's or a sheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="list")
        parser.add_argument("path", type=Path, metavar="file")
        parser.add_argument("--partial", action="store_true", help="leave out unreadable lines")
        super().add_arguments(parser)

    def handle(self, name: str, path: Path, flags: Flags, **options: Any) -> None:
        file = File(path.name, read_file(path, limits.RATING_LIST_FILE))
        people, notes = self.read(partial(read_list, file), flags)
        if notes.problems and not options["partial"]:
            advice = _("Nothing was loaded. Mend these, or add --partial to load the rest.")
            raise Refusal("\n".join([advice, *notes.problems]))
        self.warn(*notes.problems)
        self.stdout.write(summary(keep_list(name, people, None)))
