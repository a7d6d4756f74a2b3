"""What can be printed. Each sheet is a template in `tournament/print/`, filled from `Part`s."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournament.core.overview import Overview
from tournament.core.reports import game_key, slip_code
from tournament.core.scorecards import Line
from tournament.models import Division
from tournament.pairing.tables import free_tables
from tournament.tables import paper
from tournament.tables.public import ByName, ByTable, Rows, StandingsTable
from tournament.tables.quick import QuickTable


@dataclass(frozen=True)
class Sheet:
    title: StrOrPromise
    use: StrOrPromise
    private: bool = False  # it holds the keys to self-reporting


SHEETS = {
    "by-name": Sheet(_("Pairings by name"), _("For the wall: players find their table.")),
    "by-table": Sheet(_("Pairings by table"), _("For the desk and the runners.")),
    "slips": Sheet(_("Result slips"), _("One a table, filled in, for both players to sign.")),
    "codes": Sheet(
        _("Slips with codes"),
        _("One a player, to report this round by phone. Hand each to its owner."),
        private=True,
    ),
    "standings": Sheet(_("Standings"), _("After the round, for the wall.")),
    "scorecards": Sheet(_("Scorecards"), _("One a player, filled in as far as play has gone.")),
    "wall-chart": Sheet(_("Wall chart"), _("Every round of every player, in landscape.")),
    "signs": Sheet(_("Table signs"), _("Two a page, to cut and fold.")),
    "poster": Sheet(_("Poster"), _("The QR code that opens the event on a phone.")),
    "links": Sheet(
        _("Private links"), _("One card a player, to hand out at check-in."), private=True
    ),
    "by-hand": Sheet(_("Carry on by paper"), _("All that you need if the computer dies.")),
}


@dataclass(frozen=True)
class Part:
    """One division's share of a sheet."""

    division: Division
    overview: Overview
    asked: int | None  # the round that the director chose

    @property
    def round(self) -> int:
        """The round whose pairings are printed, or 0 if it is not posted."""
        number = self.asked or self.overview.on_show
        return number if number <= len(self.overview.division.rounds) else 0

    @property
    def after(self) -> int:
        return min(self.asked or self.overview.counted, self.overview.counted)

    @property
    def out(self) -> int:
        return self.overview.still_out(self.after)

    def by_name(self) -> QuickTable:
        return ByName(self._rows.by_name(self.round), orderable=False)

    def by_table(self) -> QuickTable:
        return ByTable(self._rows.by_table(self.round), orderable=False)

    def standings(self) -> QuickTable:
        return StandingsTable(self._rows.standings(self.after), orderable=False)

    def scorecards(self) -> list[tuple[str, int, QuickTable]]:
        view = self.overview
        return [(view.names[n], n, paper.paper_card(view, n)) for n in self._playing]

    def wall_chart(self) -> list[QuickTable]:
        return paper.wall_chart(self.overview)

    def by_hand(self) -> QuickTable:
        return paper.by_hand(self.overview)

    def slips(self) -> list[tuple[Line, str, str]]:
        """Each game with its two names, the starter's first."""
        return [self._named(line) for line in self.overview.tables(self.round) if line.opponent]

    def codes(self) -> list[tuple[Line, str, str, str, str]]:
        """Each player's game that is out, with their code and the address that it stands for."""
        slug, slips = self.division.event.slug, []
        for line in self.overview.lines(self.round):
            if line.game.open:
                key = game_key(self._tokens[line.player], line.game.id)
                path = reverse("report", args=[slug, line.game.id, key])
                slips.append((*self._named(line), slip_code(key), path))
        return slips

    def links(self) -> list[tuple[str, str]]:
        slug, names = self.division.event.slug, self.overview.names
        return [
            (names[n], reverse("private-link", args=[slug, self._tokens[n]])) for n in self._playing
        ]

    def tables(self) -> list[int]:
        """Those in use, and those that the pairer would take for a full round."""
        division = self.overview.division
        used = {game.table for _round, game in division.games() if game.table}
        used |= {p.table for p in division.players if p.table and not p.withdrawn}
        more = islice(free_tables(division, used), max(len(self._playing) // 2 - len(used), 0))
        return sorted([*used, *more])

    def _named(self, line: Line) -> tuple[Line, str, str]:
        names = self.overview.names
        return line, names[line.player], names[line.opponent.number] if line.opponent else ""

    @property
    def _rows(self) -> Rows:
        return Rows(self.division, self.overview)

    @property
    def _playing(self) -> list[int]:
        return [player.number for player in self.overview.by_name if not player.withdrawn]

    @cached_property
    def _tokens(self) -> dict[int, str]:
        return dict(self.division.entries.values_list("number", "person__token"))
