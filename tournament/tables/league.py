"""Standings and pairings as a screen shows them: the plain tables, with all that is live."""

from collections import Counter
from collections.abc import Container, Mapping
from functools import cached_property
from html import escape
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from rackside.base.tables import Number
from tournament.core.form import outcome
from tournament.core.scorecards import Line
from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing
from tournament.storage.overviews import has_several_divisions
from tournament.storage.pictures import photo_urls
from tournament.tables import marks, wording
from tournament.tables.public import ByTable, Rows, StandingsTable
from tournament.tables.quick import Row

_LIVE = ("form", "last", "next")
_DETAILS = ("rating", "firsts", "seconds")


def _live(title: Any, name: str) -> tables.Column:
    return tables.Column(title, orderable=False, attrs={"cell": {"class": f"live-{name}"}})


class League(StandingsTable):
    rank = Number(_("Rank"), order_by="rank_key", show=mark_safe)
    name = tables.Column(_("Player"), order_by="name_key", attrs={"cell": {"class": "who"}})
    form = _live(pgettext_lazy("recent results", "Form"), "form")
    last = _live(pgettext_lazy("game", "Last"), "last")
    next = _live(pgettext_lazy("game", "Next"), "next")

    def __init__(
        self, rows: list[Row], snapshot: Snapshot, exclude: tuple[str, ...], **options: Any
    ) -> None:
        empty = tuple(name for name in _LIVE if not any(row[name] for row in rows))
        for row in rows:
            row["rank_key"] = row["rank"] or 0
            row["rank"] = row["rank"] and f'<b class="place">{row["rank"]}</b> {row["move"]}'
        super().__init__(rows, snapshot, exclude=exclude + empty, **options)
        figures = [name for name in self.sequence if name not in _LIVE + _DETAILS]
        self.sequence = [*figures, *_LIVE, *_DETAILS]
        self.attrs["class"] = "league many" if self.attrs.get("class") else "league"
        self.columns["rank"].column.attrs = {"cell": {"class": "rank"}}
        for name in figures[2:]:
            self.columns[name].column.attrs["cell"]["class"] += f" {name}"


class Games(ByTable):
    table = Number(_("Table"), order_by="table_key", show=mark_safe)

    class Meta:
        attrs = {"class": "games"}


class GamesByName(Games):
    class Meta:
        attrs = {"class": "games by-name"}
        sequence = ("name", "...")


class LeagueRows(Rows):
    """A room waits for these after every result, so cells are put together from escaped parts."""

    standings_table = League
    links_tables = False  # a published site has no page for a table

    def league(self, sort: str | None) -> StandingsTable:
        table = self.standings(self.overview.counted, order_by=sort)
        line = self.overview.prize_line
        if line and not self.search and table.order_by in ((), ("rank",), None):
            table.data[line.above - 1]["followed_by"] = format_html(
                '<tr class="prize-line"><td colspan="{}"><span class="chevron">{}</span></td></tr>',
                len(table.columns),
                marks.line_title(line),
            )
        return table

    def _standing(self, row: Standing, adjusted: Container[int], seeds: dict[str, str]) -> Row:
        view, number = self.overview, row.player.number
        cells, form = super()._standing(row, adjusted, seeds), view.form[number]
        kind = view.clinched.get(number)
        clinch = f" {marks.clinch(kind, view.decided)}".rstrip() if kind else ""
        photo = marks.photo(self._photos.get(row.player.person), or_blank=bool(self._photos))
        return cells | {
            "class": "placed" if number in self._placed else "",
            "move": marks.movement(form.movement),
            "name": mark_safe(f"{photo}{cells['name']}{clinch}"),
            "form": marks.form(form.recent),
            "last": self._last(form.last) if form.last else "",
            "next": self._next(form.next) if form.next else "",
        }

    def _pairing(self, line: Line) -> Row:
        kind = f"game-{outcome(line)}" if line.game.played else ""
        return super()._pairing(line) | {"class": kind, "table": self._table(line)}

    def _table(self, line: Line) -> str | None:
        """Only a game that is being played leads to its table's page, which moves on."""
        if (game := line.game).table is None:
            return None
        if not (self.links_tables and game.open and line.round in self._on_show):
            return f'<span class="tile">{game.table:d}</span>'
        board = ""
        if game.table in self._shared_tables:
            games = self.overview.snapshot.round(line.round).games
            there = [each.id for each in games if each.table == game.table and each.b]
            board = f"board={there.index(game.id) + 1}" * (len(there) > 1)
        query = "&amp;".join(filter(None, [self._division_asked, board]))
        return self._table_link % {"table": game.table, "query": query and f"?{query}"}

    @cached_property
    def _on_show(self) -> list[int]:
        return self.overview.rounds_on_show

    @cached_property
    def _shared_tables(self) -> set[int]:
        return {
            table
            for table, boards in Counter(self.overview.snapshot.plan.tables).items()
            if boards > 1
        }

    @cached_property
    def _division_asked(self) -> str:
        several = has_several_divisions(self.division.event)
        return f"division={self.division.position}" if several else ""

    @cached_property
    def _table_link(self) -> str:
        event = self.division.event
        address = reverse("table", args=[event.slug, 0]).removesuffix("0/") + "%(table)d/"
        label = escape(gettext("Follow table %(table)d"))
        return f'<a class="tile" href="{address}%(query)s" aria-label="{label}">%(table)d</a>'

    def _start(self, line: Line) -> str:
        """A phone leaves the reason to the player's own page."""
        turn, reason = map(escape, wording.start_and_reason(line))
        if line.first and line.game.open:
            turn = f'<b class="starts">{turn}</b>'
        return mark_safe(f'{turn}<span class="wide-only">: {reason}</span>' if reason else turn)

    def _last(self, line: Line) -> str:
        if not line.opponent:
            return format_html("<b>{}</b>", wording.unplayed(line))
        name = self._escaped[line.opponent.number]
        return mark_safe(f"<b>{wording.score(line)}</b> <small>{name}</small>")

    def _next(self, line: Line) -> str:
        label, at_table = self._words
        name = self._escaped[line.opponent.number] if line.opponent else wording.unplayed(line)
        where = (
            f" <small>{at_table % {'table': line.game.table}}</small>" if line.game.table else ""
        )
        return mark_safe(f"<span>{label}</span> {name}{where}")

    @cached_property
    def _photos(self) -> Mapping[str, str]:
        urls, players = photo_urls(self.division.event), self.overview.snapshot.players
        return {player.person: urls[player.person] for player in players if player.person in urls}

    @cached_property
    def _placed(self) -> set[int]:
        line = self.overview.prize_line
        return {row.player.number for row in self.overview.standings[: line.above if line else 0]}

    @cached_property
    def _escaped(self) -> dict[int, str]:
        return {number: escape(name) for number, name in self.names.items()}

    @cached_property
    def _words(self) -> tuple[str, str]:
        return pgettext("before an opponent", "Next:"), gettext("table %(table)d")
