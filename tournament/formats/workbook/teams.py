"""The sheets of teams: their standings, their members and their matches."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Snapshot
from tournament.core.team_rules import METHODS
from tournament.core.teams import Team, named_matches, team_standings
from tournament.formats.workbook.pages import Cells, Column, Sheet, texts


def team_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """The standings are of each division and across all; the rest is across all."""
    if not (overall := team_standings(divisions)):
        return []
    rules, record = divisions[0].team_rules, [*map(Column, (_("Wins"), _("Losses"), _("Spread")))]
    lists = [(_("All divisions"), overall)] if len(divisions) > 1 else []
    lists += [(division.name, team_standings([division])) for division in divisions]
    columns = [texts(_("Division")), Column(_("Rank")), texts(_("Team")), Column(_("Players"))]
    columns += [*record, Column(_("Points"))] if rules.by_matches else record
    blocks = [[_standing(name, team)[: len(columns)] for team in teams] for name, teams in lists]
    of_members = [*map(texts, (_("Team"), _("Name"), _("Division"))), *record, texts(_("Counts"))]
    sheets = [
        Sheet(_("Teams"), columns, blocks, note=str(METHODS[rules.method])),
        Sheet(_("Team members"), of_members, [list(_members(t, divisions)) for t in overall]),
    ]
    return [*sheets, _matches(overall, record)] if rules.by_matches else sheets


def _standing(where: str, team: Team) -> Cells:
    record = team.wins, team.losses, team.spread, team.points
    return [where, team.rank, team.name, len(team.members), *record]


def _members(team: Team, divisions: Sequence[Snapshot]) -> Iterator[Cells]:
    for member in team.members:
        (at, player), counts = member.entry, _("yes") if member.counts else _("no")
        record = member.wins, member.losses, member.spread
        yield [team.name, player.name, divisions[at].name, *record, counts]


def _matches(teams: list[Team], record: list[Column]) -> Sheet:
    columns = [Column(_("Round")), texts(_("Team")), texts(_("Opponent")), *record]
    results = {1: _("Won"), 0: _("Tied"), -1: _("Lost"), None: None}
    rows: list[Cells] = [
        [m.round, m.team, m.opponent, m.wins, m.losses, m.spread, results[m.result]]
        for m in named_matches(teams)
    ]
    return Sheet(_("Matches"), [*columns, texts(_("Result"))], [rows])
