"""The tables that exist only on paper: a scorecard, the wall chart, and carrying on by hand."""

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.rounding import halves, signed
from rackside.base.tables import Number
from tournament.core.overview import Overview
from tournament.core.scorecards import Line
from tournament.core.snapshot import Player
from tournament.core.standings import Standing
from tournament.tables import wording
from tournament.tables.quick import QuickTable, Row
from tournament.tables.stock import StockTable
from tournament.tables.wall_chart import cell

SPARE_ROUNDS = 4  # blank lines on a card, where the number of rounds is open
CHART_ROUNDS = 8  # across one sheet of the wall chart


class PaperCard(QuickTable):
    """300 cards of 30 rounds take 0.6 s, and 7 s as stock tables, while the room's pages wait."""

    round = Number(_("Round"))
    table = Number(_("Table"))
    opponent = tables.Column(_("Opponent"))
    start = tables.Column(_("Start"))
    own = Number(_("For"))
    other = Number(_("Against"))
    wins = Number(_("Won"), show=halves)
    losses = Number(_("Lost"), show=halves)
    spread = Number(_("Spread"), show=signed)


class ByHand(StockTable):
    rank = Number(_("Rank"))
    number = Number("#")
    name = tables.Column(_("Player"))
    record = Number(_("Record"))
    spread = Number(_("Spread"), show=signed)
    starts = Number(_("1st / 2nd"))
    byes = Number(_("Byes"))
    met = tables.Column(_("Has met"))
    out = tables.Column(_("Still to play"))
    blank = tables.Column(_("Next"), attrs={"cell": {"class": "blank"}})


def paper_card(overview: Overview, player: int) -> PaperCard:
    """Filled in as far as play has gone, with a blank line for each round to come."""
    division = overview.snapshot
    lines = {line.round: _card_row(overview, line) for line in overview.cards[player]}
    rounds = range(1, (division.length or len(division.rounds) + SPARE_ROUNDS) + 1)
    return PaperCard([{"round": n, **lines.get(n, {})} for n in rounds], orderable=False)


def _card_row(overview: Overview, line: Line) -> Row:
    opponent = overview.names[line.opponent.number] if line.opponent else wording.unplayed(line)
    row: Row = {"table": line.game.table, "opponent": opponent, "start": wording.turn(line)}
    if line.game.played:
        row["own"], row["other"] = line.scores
    if line.counts:
        row |= {"wins": line.wins, "losses": line.losses, "spread": line.spread}
    return row


def wall_chart(overview: Overview) -> list[StockTable]:
    """A table for every few rounds, by player number, with blank cells for the rounds to come."""
    division = overview.snapshot
    last = division.length or max(len(division.rounds), CHART_ROUNDS)
    rows = [_chart_row(overview, player) for player in division.players]
    sheets = []
    for first in range(1, last + 1, CHART_ROUNDS):
        columns = [("number", Number("#")), ("name", tables.Column(gettext("Player")))]
        for n in range(first, min(first + CHART_ROUNDS, last + 1)):
            title = gettext("Round %(number)s") % {"number": n}
            columns.append((f"round_{n}", tables.Column(title, attrs={"cell": {"class": "box"}})))
        sheets.append(StockTable(rows, extra_columns=columns, orderable=False))
    return sheets


def _chart_row(overview: Overview, player: Player) -> Row:
    row: Row = {"number": player.number, "name": overview.names[player.number]}
    for line in overview.cards[player.number]:
        row[f"round_{line.round}"] = cell(line, _met(line))
    return row


def by_hand(overview: Overview, club: bool) -> ByHand:
    """All that it takes to pair the next round and call its starts with no computer."""
    rows = [_hand_row(overview, row) for row in overview.standings]
    return ByHand(rows, orderable=False, exclude=("byes",) if club else ())


def _hand_row(overview: Overview, row: Standing) -> Row:
    player, card = row.player, overview.cards[row.player.number]
    name, details = overview.names[player.number], ", ".join(_details(player, overview.counted))
    met = sorted(line.opponent.number for line in card if line.counts and line.opponent)
    return {
        "rank": row.rank,
        "number": player.number,
        "name": format_html("{}<small>{}</small>", name, details),
        "record": wording.record(row),
        "spread": row.spread,
        "starts": f"{row.firsts} / {row.seconds}",
        "byes": sum(line.opponent is None and (line.margin > 0 or line.tied) for line in card),
        "met": " ".join(map(str, met)),
        "out": "; ".join(_to_play(line) for line in card if not line.counts),
    }


def _details(player: Player, played: int) -> list[str]:
    away = " ".join(str(number) for number in player.away if number > played)
    details = [
        player.rating and str(player.rating),
        player.group,
        player.team,
        player.withdrawn and gettext("withdrawn"),
        player.playoff_from and gettext("in the playoff"),
        player.table and gettext("always at table %(table)d") % {"table": player.table},
        away and gettext("rounds off: %(rounds)s") % {"rounds": away},
    ]
    return [str(detail) for detail in details if detail]


def _to_play(line: Line) -> str:
    table = gettext("table %(table)d") % {"table": line.game.table} if line.game.table else ""
    return f"{line.round}: " + ", ".join(filter(None, (_met(line), table, wording.turn(line))))


def _met(line: Line) -> str:
    return f"#{line.opponent.number}" if line.opponent else wording.unplayed(line)
