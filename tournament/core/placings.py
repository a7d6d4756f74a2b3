"""Who finishes where: the one answer for prizes, pages and files."""

from dataclasses import dataclass, replace

from rackside.base.plain.i18n import gettext as _
from tournament.core.bracket import Bracket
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
    """A playoff's players by how far they get, then by seed; then the rest as they stand."""
    rows = {row.player.person: row for row in standings(snapshot)}
    placed: list[Placing] = []
    if (playoff := snapshot.playoff) and playoff.bracket:
        reached = {seed: series for series in all_series(playoff) for seed in series.players}
        for seed in _finishing_order(playoff, playoff.bracket):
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


def _finishing_order(playoff: Snapshot, bracket: Bracket) -> list[int]:
    """The seeds, if the higher one who has not left wins each series that is still undecided."""
    winners = {frozenset(series.players): series.winner for series in all_series(playoff)}

    def winner_first(pair: list[int]) -> list[int]:
        won = winners.get(frozenset(pair))
        return sorted(pair, key=lambda seed: (seed != won, playoff.by_number[seed].withdrawn, seed))

    through = bracket.draw
    out: list[int] = []
    while len(through) > 1:
        stage = [winner_first(through[at : at + 2]) for at in range(0, len(through), 2)]
        through = [winner for winner, _loser in stage]
        out = sorted(loser for _winner, loser in stage) + out
    if bracket.third_place:
        out[1:3] = winner_first(out[1:3])
    return through + out
