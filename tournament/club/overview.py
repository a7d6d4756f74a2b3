"""A club night as the public sees it."""

from dataclasses import replace

from tournament.core.overview import Overview
from tournament.core.snapshot import Kind, Snapshot


class NightOverview(Overview):
    """Absences are not shown: at a club, most of the list misses most rounds."""

    rounds_overlap = True

    def __init__(self, night: Snapshot) -> None:
        rounds = (
            replace(round_, games=tuple(g for g in round_.games if g.kind is not Kind.ABSENCE))
            for round_ in night.rounds
        )
        super().__init__(replace(night, rounds=tuple(rounds), club=True))
