"""The workbook: an event's results and reports, a sheet for each."""

from collections.abc import Callable

from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Tournament
from tournament.core.timetable import Timetable
from tournament.formats.sheets.writing import game_rows, roster_rows
from tournament.formats.workbook import reports, results, words
from tournament.formats.workbook.pages import save
from tournament.formats.workbook.playoffs import playoff_sheets
from tournament.formats.workbook.teams import team_sheets
from tournament.formats.workbook.timetable import timetable_sheets
from tournament.formats.written import Written, some


def write_workbook(
    tournament: Tournament,
    progress: Callable[[float], None] = lambda done: None,
    timetable: Timetable | None = None,
) -> Written:
    divisions = tournament.divisions
    sheets = [
        results.standings_sheet(divisions),
        *playoff_sheets(divisions),
        results.table_sheet(_("Games"), game_rows(tournament), figures=(1, 2, 4, 6)),
        *results.card_sheets(divisions),
        results.table_sheet(_("Roster"), roster_rows(tournament), figures=(2,)),
        *reports.rating_sheets(divisions),
        reports.prizes_sheet(divisions),
        *reports.statistics_sheets(divisions),
        *team_sheets(divisions),
        *words.word_sheets(divisions),
        *timetable_sheets(timetable or Timetable()),
    ]
    losses = [_("Imported again, a workbook gives the roster and the games, but no settings.")]
    if names := [player.name for division in divisions for player in division.adjusted]:
        text = _("Adjustments and records carried in are shown but not read back, for: %(names)s.")
        losses.append(text % {"names": some(names)})
    if any(division.playoff for division in divisions):
        losses.append(_("A playoff is not read back from it: to move the event, use a .json file."))
    return Written(save(tournament.name, sheets, progress), losses)
