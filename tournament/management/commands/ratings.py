from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rackside.base.commands import SiteCommand
from rackside.base.plain.errors import Refusal
from tournament.core.ratings import RATING_SYSTEMS, Ratings
from tournament.services.events import find_divisions, find_event
from tournament.storage.load import load


class Command(SiteCommand):
    help = "Print an event's rating estimates as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--division", help="just this one")
        parser.add_argument("--system", help="for this once: " + ", ".join(RATING_SYSTEMS))

    def handle(self, slug: str, division: str | None, system: str | None, **options: Any) -> None:
        if system is not None and system.lower() not in RATING_SYSTEMS:
            known = ", ".join(RATING_SYSTEMS)
            raise Refusal(f"There is no rating system “{system}”. The systems are: {known}.")
        rows: list[tuple[object, ...]] = []
        for snapshot in map(load, find_divisions(find_event(slug), division)):
            rated = Ratings(replace(snapshot, rating_system=system or snapshot.rating_system))
            table = rated.table()
            rows += [(snapshot.name, r.player.name, r.player.rating, r.estimate) for r in table]
            cautions = _cautions(rated, rough=sum(row.rough for row in table))
            self.warn(*(f"Division {snapshot.name}: {caution}" for caution in cautions))
        self.write_csv("division,name,old,new", rows)


def _cautions(rated: Ratings, rough: int) -> Iterator[str]:
    if rated.system is None:
        yield f"“{rated.snapshot.rating_system}” gives no estimates. Choose a system with --system."
    elif not rated.system.checked:
        yield f"Not checked against real figures: {rated.system.label}."
    if rated.system and rated.system.caution:
        yield str(rated.system.caution)
    if rough:
        yield f"Rough figures for {rough}: a deviation, career games or a date is unknown."
