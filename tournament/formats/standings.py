"""The standings as rows for programs and formulas, so the header is never translated."""

from collections.abc import Iterable, Iterator

from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings

HEADER = "division,rank,name,wins,losses,spread,firsts,seconds"


def standings_rows(divisions: Iterable[Snapshot]) -> Iterator[tuple[object, ...]]:
    for division in divisions:
        for row in standings(division):
            record = f"{row.wins:g}", f"{row.losses:g}", row.spread, row.firsts, row.seconds
            yield division.name, row.rank, row.player.name, *record
