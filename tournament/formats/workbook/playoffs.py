"""The sheets of an event with a playoff: who finishes where, and the playoff's games."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from tournament.core.placings import placings
from tournament.core.playoff import all_series
from tournament.core.prizes.reasons import explained
from tournament.core.snapshot import Snapshot
from tournament.core.starts import Starts
from tournament.formats.workbook.pages import Cells, Column, Sheet, texts


def playoff_sheets(divisions: Sequence[Snapshot]) -> Iterator[Sheet]:
    """Places always follow a playoff. Its games are listed only if they are to be exported."""
    first = texts(_("Division"))
    if any(division.playoff for division in divisions):
        columns = [
            first,
            Column(_("Place")),
            texts(_("Name")),
            Column(_("Seeded")),
            texts(_("Result")),
        ]
        yield Sheet(_("Placings"), columns, [list(_placings(division)) for division in divisions])
    games = [
        list(_games(division.name, playoff))
        for division in divisions
        if (playoff := division.playoff) and playoff.bracket and playoff.bracket.exported
    ]
    if games:
        columns = [
            first,
            texts(_("Game")),
            Column(_("Table")),
            texts(_("Player")),
            Column(_("Score")),
        ]
        columns += [texts(_("Opponent")), Column(_("Opponent score")), texts(_("Kind"))]
        yield Sheet(_("Playoff"), columns, games, note=_("The starter comes first."))


def _placings(division: Snapshot) -> Iterator[Cells]:
    for each, why in explained(division, placings(division)):
        yield [division.name, each.place, each.standing.player.name, each.seed, why]


def _games(name: str, playoff: Snapshot) -> Iterator[Cells]:
    calls, seeds = Starts(playoff).calls, playoff.by_number
    for series in all_series(playoff):
        for number, game in enumerate(series.games, 1):
            for row in game.rows:
                first, *other = calls[row.id].order(row) if row.b else row.players
                own, against = (None, None) if row.open else row.scores(first)
                yield [
                    *(name, str(series.game_title(number)), row.table, seeds[first].name, own),
                    *((seeds[other[0]].name, against) if other else (None, None)),
                    str(row.label),
                ]
