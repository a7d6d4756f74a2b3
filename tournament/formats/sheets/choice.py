"""Which sheets are read."""

from collections.abc import Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.formats.reading import Notes
from tournament.formats.sheets.layout import Sheet, laid_out
from tournament.formats.sheets.tables import Table

_ROSTER_TITLES = {"roster", "plantilla", "inscritos", "jugadores", "participantes", "lista"}
_ROSTER_TITLES |= {"lista de jugadores", "lista de inscritos"}
_GAMES_TITLES = {"games", "partidas"}
_PLACINGS_TITLES = {"placings", "puestos"}  # only an event with a playoff has the sheet


def chosen(tables: Sequence[Table], notes: Notes) -> list[Sheet]:
    """Of a workbook that was exported here, two sheets. Of another, those with headers."""
    titled = [[t for t in tables if fold(t.title) in ts] for ts in (_ROSTER_TITLES, _GAMES_TITLES)]
    sheets = [laid_out(t) for t in (titled[0] + titled[1] if all(titled) else tables)]
    for table in tables if all(titled) else ():
        if fold(table.title) in _PLACINGS_TITLES:
            text = _("The playoff is not read from a workbook. The event’s .json file has it.")
            notes.warn(table.place, text)
    if not any(sheet.header for sheet in sheets):
        return sheets
    skipped = [s for s in sheets if s.table.in_workbook and not (s.header or s.sides)]
    for sheet in skipped:
        if any(True for _line in sheet.lines):
            notes.warn(sheet.table.place, _("This sheet has no known header, and is skipped."))
    return [sheet for sheet in sheets if sheet not in skipped]
