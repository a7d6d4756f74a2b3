"""The wall chart: every player by every round. A cell reads the same on paper and on a screen."""

from collections.abc import Callable, Iterable
from functools import cache
from math import ceil
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from rackside.base.plain.rounding import signed
from tournament.core.form import is_result
from tournament.core.memo import completed_rounds, memoize_by_identity
from tournament.core.overview import Overview
from tournament.core.scorecards import Line
from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing
from tournament.tables import marks, wording
from tournament.tables.public import Rows

PAGE_CELLS = 2400  # which keeps a page light enough to fetch and redraw after every result
LONG_NAME = 24  # letters; a longer one is set smaller, since it makes its whole row taller


class ChartRow(NamedTuple):
    standing: Standing
    name: str
    cells: str


class ChartPage(NamedTuple):
    rows: list[ChartRow]
    titles: list[str]  # of all the pages: the rows that each holds


def cell(line: Line, opponent: str) -> str:
    """The opponent, the score, and the record after it."""
    so_far = f"{wording.record(line)} {signed(line.spread)}" if line.counts else ""
    return format_html("{} <b>{}</b><small>{}</small>", opponent, wording.score(line), so_far)


def chart_page(rows: Rows, page: int) -> ChartPage:
    """In the order of the standings, on pages of equal length. One past the last is the last."""
    view, language = rows.overview, get_language()
    found = [row for row in view.standings if rows.finds(row.player.number)]
    rounds = len(view.snapshot.rounds)
    size = ceil(len(found) / (ceil(len(found) * max(rounds, 8) / PAGE_CELLS) or 1)) or 1
    starts = range(0, len(found), size)
    titles = [f"{start + 1}–{min(start + size, len(found))}" for start in starts]
    first = (min(page, len(starts)) - 1) * size
    done = min(completed_rounds(view.snapshot), view.counted)
    settled, chart = _settled_cells(view.snapshot.after(done)), []
    for row in found[first : first + size]:
        number = row.player.number
        cells = settled(number, language) + _cells(view, number, range(done + 1, rounds + 1))
        chart.append(ChartRow(row, rows.name(number), mark_safe(cells)))
    return ChartPage(chart, titles)


@memoize_by_identity
def _settled_cells(snapshot: Snapshot) -> Callable[[int, str | None], str]:
    """By player and language. A new result leaves the rounds that are over as they were drawn."""
    view, rounds = Overview(snapshot), range(1, len(snapshot.rounds) + 1)
    return cache(lambda player, _language: _cells(view, player, rounds))


def _cells(view: Overview, player: int, rounds: Iterable[int]) -> str:
    lines = {line.round: line for line in view.cards[player]}
    return "".join(_on_screen(view, lines[n]) if n in lines else "<td></td>" for n in rounds)


def _on_screen(view: Overview, line: Line) -> str:
    opponent = view.names[line.opponent.number] if line.opponent else wording.unplayed(line)
    mark = marks.form([line]) if is_result(line) else ""
    top = '<p class="long">{}</p>{}' if len(opponent) > LONG_NAME else "<p>{}</p>{}"
    return f"<td>{cell(line, format_html(top, opponent, mark))}</td>"
