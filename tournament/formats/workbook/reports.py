"""The sheets of what is worked out: ratings, prizes and statistics."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from tournament.core import statistics
from tournament.core.prizes import awards
from tournament.core.ratings import Ratings
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.formats.workbook.pages import Block, Column, Lead, Row, Sheet, texts


def rating_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """The ratings now, and after each round where there are estimates."""
    rated, note = list(map(Ratings, divisions)), _("Estimates, not official ratings.")
    names = [texts(_("Division")), texts(_("Name"))]
    figures = (_("Before"), _("Estimate"), _("Change"), _("Wins"), _("Expected"), _("Played like"))
    now = [list(_ratings(each)) for each in rated]
    sheets = [Sheet(_("Ratings"), [*names, *map(Column, figures)], now, note=note)]
    if rounds := max((each.rounds for each in rated if each.estimated), default=0):
        columns = [*names, *(Column(str(number), 6) for number in range(1, rounds + 1))]
        blocks = [list(_by_round(each)) for each in rated if each.estimated]
        sheets.append(Sheet(_("Estimates by round"), columns, blocks, fixed=2, note=note))
    return sheets


def _ratings(ratings: Ratings) -> Iterator[Row]:
    for row in ratings.table():
        expected = row.expected and round(row.expected, 2)
        yield [
            *(ratings.division.name, row.player.name, row.player.rating or None, row.estimate),
            *(row.change, row.wins, expected, row.performance),
        ]


def _by_round(ratings: Ratings) -> Iterator[Row]:
    history = [ratings.after(number) for number in range(1, ratings.rounds + 1)]
    for at, player in enumerate(ratings.division.players):
        yield [ratings.division.name, player.name, *(estimates[at] for estimates in history)]


def prizes_sheet(divisions: Sequence[Snapshot]) -> Sheet:
    columns = [*map(texts, (_("Division"), _("Prize"), _("Winner"), _("Currency")))]
    columns += [
        Column(_("Money"), 15, money=True),
        *map(texts, (_("Gift"), _("Result"), _("Note"))),
    ]
    return Sheet(_("Prizes"), columns, [list(_prizes(division)) for division in divisions])


def _prizes(division: Snapshot) -> Iterator[Row]:
    for award in reversed(awards(division)):
        shares = [(winner.name, cents, winner.feat) for winner, cents in award.shares]
        for name, cents, feat in shares or [("", award.cents, None)]:
            money = (division.prize_list.currency, cents / 100) if cents else (None, None)
            result = str(feat or "")
            yield [division.name, award.title, name, *money, award.gifts, result, award.notes]


def statistics_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """The statistics, the players' averages, and the teams where there are any."""
    figures: list[Block] = []
    averages: list[Block] = []
    teams: list[Block] = []
    for division in divisions:
        name, played = division.name, statistics.sides(division)
        figures += _figures(division, played)
        averages.append(
            [
                [name, player.name, games, round(score, 1), round(against, 1), high, low]
                for player, games, score, against, high, low in statistics.averages(played)
            ]
        )
        teams.append(
            [
                [name, team.rank, team.name, len(team.players), team.wins, team.losses, team.spread]
                for team in statistics.team_standings(standings(division))
            ]
        )
    first = texts(_("Division"))
    of_figures = [first, texts(_("Statistic")), Column(_("Figure")), texts(_("Game"))]
    of_averages = [first, texts(_("Name"))]
    of_averages += map(Column, (_("Games"), _("For"), _("Against"), _("High"), _("Low")))
    of_teams = [first, Column(_("Rank")), texts(_("Team"))]
    of_teams += map(Column, (_("Players"), _("Wins"), _("Losses"), _("Spread")))
    sheets = [
        Sheet(_("Statistics"), of_figures, figures),
        Sheet(_("Averages"), of_averages, averages),
    ]
    return [*sheets, Sheet(_("Teams"), of_teams, teams)] if any(teams) else sheets


def _figures(division: Snapshot, played: list[statistics.Side]) -> Iterator[Block]:
    name = division.name
    rows: Block = [[name, str(label), figure] for label, figure in statistics.summary(division)]
    yield [Lead([name, _("All games"), None, None]), *rows]
    for feat, best in statistics.notable(played).items():
        rows = [[name, side.player.name, feat.figure(side), str(feat.tell(side))] for side in best]
        yield [Lead([name, str(feat.title), None, None]), *rows]
