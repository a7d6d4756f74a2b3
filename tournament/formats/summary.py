"""What was read, in a line for each division."""

from dataclasses import dataclass
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.snapshot import Snapshot, Tournament
from tournament.core.standings import standings


class Row(NamedTuple):
    name: str
    rating: int
    wins: float
    losses: float
    spread: int


class DivisionOutline(NamedTuple):
    name: str
    counts: str
    standings: list[Row]


@dataclass(frozen=True)
class Summary:
    snapshot: Snapshot

    def __str__(self) -> str:
        return _("Division %(name)s: %(counts)s") % {
            "name": self.snapshot.name,
            "counts": self.counts,
        }

    @property
    def counts(self) -> str:
        players, rounds = len(self.snapshot.players), len(self.snapshot.rounds)
        played = sum(game.played for _round, game in self.snapshot.games())
        out = sum(len(round_.open_games) for round_ in self.snapshot.public.rounds)
        counts = (
            (ngettext("%(count)d player", "%(count)d players", players), players),
            (ngettext("%(count)d round", "%(count)d rounds", rounds), rounds),
            (ngettext("%(count)d game played", "%(count)d games played", played), played),
            (ngettext("%(count)d game still out", "%(count)d games still out", out), out),
        )
        return ", ".join(text % {"count": count} for text, count in counts if count) or "–"

    @property
    def outline(self) -> DivisionOutline:
        rows = [
            Row(line.player.name, line.player.rating, line.wins, line.losses, line.spread)
            for line in standings(self.snapshot)
        ]
        return DivisionOutline(self.snapshot.name, self.counts, rows)


def summaries(tournament: Tournament) -> list[Summary]:
    return list(map(Summary, tournament.divisions))
