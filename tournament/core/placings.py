"""Who finishes where: the one answer for prizes, pages and files."""

from dataclasses import dataclass, replace

from rackside.base.plain.i18n import gettext as _
from tournament.core.playoff import Series, all_series
from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing, standings


@dataclass(frozen=True)
class Placing:
    place: int
    standing: Standing  # in the main rounds
    series: Series | None = None  # a seed's last, or the one that they are in
    seed: int | None = None


def placings(snapshot: Snapshot) -> list[Placing]:
    """A playoff's players by how far they have come, then by seed; then the rest as they stand."""
    rows = {row.player.person: row for row in standings(snapshot)}
    placed: list[Placing] = []
    if playoff := snapshot.playoff:
        reached = {seed: series for series in all_series(playoff) for seed in series.players}
        for seed in sorted(reached, key=lambda seed: (_behind(reached[seed], seed), seed)):
            row = rows.pop(playoff.by_number[seed].person)
            placed.append(Placing(len(placed) + 1, row, reached[seed], seed))
    by_rank: dict[int, Placing] = {}
    for row in rows.values():
        first = by_rank.setdefault(row.rank, Placing(len(placed) + 1, row))
        placed.append(replace(first, standing=row))
    return placed


def seed_notes(snapshot: Snapshot) -> dict[str, str]:
    """By person, what standings say of the seeds, whose rank there is not their place."""
    seeds = snapshot.playoff.players if snapshot.playoff else ()
    return {seed.person: _("playoff seed %(seed)d") % {"seed": seed.number} for seed in seeds}


def _behind(series: Series, seed: int) -> tuple[int, int]:
    """Sorts those who are still in the running for first place ahead of those who are not."""
    lost = seed == series.loser
    if series.third_place:
        return 3, lost
    return (series.among if lost else 0), 0
