from argparse import ArgumentParser
from typing import Any

from rackside.base.commands import SiteCommand
from tournament.core.placings import placings
from tournament.core.playoff import awaits_playoff
from tournament.services.events import find_event
from tournament.storage.load import load_event


class Command(SiteCommand):
    help = "Print who finishes where as CSV, with a playoff's places first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, slug: str, **options: Any) -> None:
        divisions = load_event(find_event(slug)).divisions
        rows = (
            (division.name, placing.place, placing.standing.player.name)
            for division in divisions
            for placing in placings(division)
        )
        self.write_csv("division,place,name", rows)
        for division in divisions:
            if awaits_playoff(division):
                self.warn(
                    f"The playoff of division {division.name} is not over: places may change."
                )
