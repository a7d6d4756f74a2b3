"""The sheets of what is worked out: ratings, prizes and statistics."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import rounded
from tournament.core import statistics
from tournament.core.prizes.allocation import Award, event_awards
from tournament.core.prizes.reasons import not_final
from tournament.core.ratings import Ratings
from tournament.core.snapshot import Snapshot
from tournament.formats.workbook.pages import Block, Cells, Column, Lead, Sheet, texts


def rating_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """The ratings now, and after each round where there are estimates."""
    rated, note = list(map(Ratings, divisions)), _("Estimates, not official ratings.")
    names = [texts(_("Division")), texts(_("Name"))]
    figures = (_("Before"), _("Estimate"), _("Change"), _("Wins"), _("Expected"), _("Played like"))
    columns = [*names, *map(Column, (*figures, _("Deviation"))), texts(_("Rating system"))]
    sheets = [Sheet(_("Ratings"), columns, [list(_ratings(each)) for each in rated], note=note)]
    if rounds := max((each.rounds for each in rated if each.system), default=0):
        columns = [*names, *(Column(str(number), 6) for number in range(1, rounds + 1))]
        blocks = [list(_by_round(each)) for each in rated if each.system]
        sheets.append(Sheet(_("Estimates by round"), columns, blocks, fixed=2, note=note))
    return sheets


def _ratings(ratings: Ratings) -> Iterator[Cells]:
    system = str(ratings.system.label) if ratings.system else ""
    rough = _("%(system)s: a rough figure") % {"system": system}
    for row in ratings.table():
        expected = row.expected and rounded(row.expected, 1)
        yield [
            *(ratings.snapshot.name, row.player.name, row.player.rating or None, row.estimate),
            *(row.change, row.wins, expected, row.performance, row.deviation),
            rough if row.rough else system,
        ]


def _by_round(ratings: Ratings) -> Iterator[Cells]:
    for player, estimates in zip(ratings.snapshot.players, ratings.by_round(), strict=True):
        yield [ratings.snapshot.name, player.name, *estimates]


def prizes_sheet(divisions: Sequence[Snapshot]) -> Sheet:
    columns = [*map(texts, (_("Division"), _("Prize"), _("Winner"), _("Currency")))]
    columns += [
        Column(_("Money"), 15, money=True),
        *map(texts, (_("Gift"), _("Result"), _("Note"))),
    ]
    blocks = [list(rows) for rows in map(_prizes, divisions, event_awards(divisions))]
    return Sheet(_("Prizes"), columns, blocks, note=not_final(divisions) if any(blocks) else "")


def _prizes(snapshot: Snapshot, made: list[Award]) -> Iterator[Cells]:
    for award in reversed(made):
        shares = [(winner.name, cents, winner.feat) for winner, cents in award.shares]
        for name, cents, feat in shares or [("", award.cents, "")]:
            money = (snapshot.prize_list.currency, cents / 100) if cents else (None, None)
            yield [snapshot.name, award.title, name, *money, award.gifts, feat, award.notes]


def statistics_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """The statistics, and the players' averages."""
    figures: list[Block] = []
    averages: list[Block] = []
    for division in divisions:
        name, played = division.name, statistics.sides(division)
        figures += _figures(division, played)
        averages.append(
            [
                [name, player.name, games, rounded(score, 1), rounded(against, 1), high, low]
                for player, games, score, against, high, low in statistics.averages(played)
            ]
        )
    first = texts(_("Division"))
    of_figures = [first, texts(_("Statistic")), Column(_("Figure")), texts(_("Game"))]
    of_averages = [first, texts(_("Name"))]
    of_averages += map(Column, (_("Games"), _("For"), _("Against"), _("High"), _("Low")))
    return [
        Sheet(_("Statistics"), of_figures, figures),
        Sheet(_("Averages"), of_averages, averages),
    ]


def _figures(snapshot: Snapshot, played: list[statistics.Side]) -> Iterator[Block]:
    name = snapshot.name
    rows: Block = [[name, str(label), figure] for label, figure in statistics.summary(snapshot)]
    yield [Lead([name, _("All games"), None, None]), *rows]
    for feat, best in statistics.notable(played).items():
        rows = [[name, side.player.name, feat.figure(side), str(feat.tell(side))] for side in best]
        yield [Lead([name, str(feat.title), None, None]), *rows]
