from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from rackside.base.commands import SiteCommand, whole_number
from rackside.base.plain.errors import Refusal
from tournament.core.ranking import Key
from tournament.formats.standings import HEADER, standings_rows
from tournament.services.events import find_divisions, find_event
from tournament.storage.load import load


class Command(SiteCommand):
    help = "Print an event's standings as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--division", help="just this one")
        parser.add_argument("--after", type=whole_number, metavar="N", help="as after round N")
        parser.add_argument(
            "--ranking", metavar="K,K...", help=f"rank by these for this once: {', '.join(Key)}"
        )

    def handle(self, slug: str, division: str | None, after: int | None, **options: Any) -> None:
        divisions = [load(row).public for row in find_divisions(find_event(slug), division)]
        if (keys := options["ranking"]) is not None:
            divisions = [replace(each, ranking=each.ranking.by(keys)) for each in divisions]
        paired = max(len(snapshot.rounds) for snapshot in divisions)
        if after is not None and after > paired:
            raise Refusal(f"There is no round {after} yet: {paired} are published.")
        shown = (snapshot if after is None else snapshot.after(after) for snapshot in divisions)
        self.write_csv(HEADER, standings_rows(shown))
