"""Standings, pairings and a scorecard, as the public pages and the printed sheets show them."""

from functools import lru_cache

import django_tables2 as tables
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.text import fold
from rackside.base.tables import Number
from rackside.base.templatetags.base import halves, signed
from tournament.core.overview import Overview
from tournament.core.scorecards import Line
from tournament.core.standings import Standing, standings
from tournament.models import Division
from tournament.tables import wording
from tournament.tables.quick import QuickTable, Row


class StandingsTable(QuickTable):
    rank = Number(_("Rank"))
    name = tables.Column(_("Player"), order_by="name_key")
    wins = Number(_("Won"), show=halves, initial_sort_descending=True)
    losses = Number(_("Lost"), show=halves)
    spread = Number(_("Spread"), show=signed, initial_sort_descending=True)
    rating = Number(_("Rating"), wide=True, order_by="rating_key", initial_sort_descending=True)
    firsts = Number(_("Firsts"), wide=True)
    seconds = Number(_("Seconds"), wide=True)


class ByTable(QuickTable):
    table = Number(_("Table"), order_by="table_key")
    name = tables.Column(_("Player"), order_by="name_key", attrs={"cell": {"class": "own"}})
    opponent = tables.Column(
        _("Opponent"), order_by="opponent_key", attrs={"cell": {"class": "other"}}
    )
    score = Number(_("Score"), orderable=False)


class ByName(ByTable):
    class Meta:
        sequence = ("name", "...")


class Scorecard(QuickTable):
    round = Number(_("Round"))
    table = Number(_("Table"), wide=True)
    opponent = tables.Column(_("Opponent"))
    score = Number(_("Score"))
    record = Number(_("Record"))

    class Meta:
        orderable = False


class Rows:
    """Makes the rows of these tables for one division, for the players that `search` finds."""

    def __init__(self, division: Division, overview: Overview, search: str = "") -> None:
        self.overview = overview
        self.keys = overview.keys
        self.words = fold(search).split()
        self.address = reverse("player", args=[division.event.slug, division.position, 0])

    def standings(self, after: int) -> list[Row]:
        overview = self.overview
        latest = after >= overview.counted
        rows = overview.standings if latest else standings(overview.division.after(after))
        begun = overview.begun
        return [self._standing(row, begun) for row in rows if self._found(row.player.number)]

    def by_name(self, number: int) -> list[Row]:
        lines = self.overview.lines(number)
        return [self._pairing(line) for line in lines if self._found(line.player)]

    def by_table(self, number: int) -> list[Row]:
        lines = self.overview.tables(number)
        return [self._pairing(line) for line in lines if self._found(*line.game.players)]

    def scorecard(self, player: int) -> str:
        card = tuple((line, self._opponent(line)) for line in self.overview.cards[player])
        return _scorecard(card, get_language()) if card else ""

    def name(self, number: int) -> str:
        """A link to the player's page. Reversing hundreds of addresses would take too long."""
        address = f"{self.address.removesuffix('0/')}{number}/"
        link = format_html('<a href="{}">{}</a>', address, self.overview.names[number])
        if self.overview.division.by_number[number].withdrawn:
            return format_html('{} <span class="badge">{}</span>', link, gettext("withdrawn"))
        return link

    def _found(self, *players: int) -> bool:
        return all(any(word in self.keys[p] for p in players) for word in self.words)

    def _standing(self, row: Standing, begun: bool) -> Row:
        player = row.player
        return {
            "rank": row.rank if begun else None,
            "name": self.name(player.number),
            "name_key": self.keys[player.number],
            "wins": row.wins,
            "losses": row.losses,
            "spread": row.spread,
            "rating": player.rating or None,
            "rating_key": player.rating,
            "firsts": row.firsts,
            "seconds": row.seconds,
        }

    def _pairing(self, line: Line) -> Row:
        return {
            "table": line.game.table,
            "table_key": (line.game.table is None, line.game.table or 0),
            "name": _noted(self.name(line.player), wording.start(line)),
            "name_key": self.keys[line.player],
            "opponent": self._opponent(line),
            "opponent_key": self.keys[line.opponent.number] if line.opponent else "",
            "score": _score(line),
        }

    def _opponent(self, line: Line) -> str:
        return self.name(line.opponent.number) if line.opponent else wording.unplayed(line)


@lru_cache(maxsize=1024)
def _scorecard(card: tuple[tuple[Line, str], ...], _language: str) -> str:
    """Every result may move a player's rank, and so renews their page, but seldom their card."""
    rows = [
        {
            "round": _noted(str(line.round), wording.turn(line)),
            "table": line.game.table,
            "opponent": opponent,
            "score": _noted(_score(line), wording.outcome(line)),
            "record": _noted(wording.record(line), signed(line.spread)) if line.counts else None,
        }
        for line, opponent in card
    ]
    table = Scorecard(rows)
    return render_to_string(table.template_name, {"table": table})


def _noted(text: str, note: str) -> str:
    return format_html("{}<small>{}</small>", text, note) if note else text


def _score(line: Line) -> str:
    score = wording.score(line)
    if line.game.record is None:
        return score
    address = reverse("game", args=[line.game.record])
    return _noted(score, format_html('<a href="{}">{}</a>', address, gettext("See the game")))
