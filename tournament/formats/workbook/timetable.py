"""The sheet of the timetable."""

from rackside.base.plain.i18n import gettext as _
from tournament.core.timetable import Slot, Timetable
from tournament.formats.workbook.pages import Cells, Column, Sheet, texts


def timetable_sheets(timetable: Timetable) -> list[Sheet]:
    def row(slot: Slot) -> Cells:
        end = timetable.end_of(slot)
        return [str(slot.day), f"{slot.start:%H:%M}", f"{end:%H:%M}", str(slot.label), slot.minutes]

    headings = _("Day"), _("Starts"), _("Ends"), _("Round or break")
    columns = [*map(texts, headings), Column(_("Minutes"), 9)]
    blocks = [list(map(row, day.slots)) for day in timetable.days]
    return [Sheet(_("Timetable"), columns, blocks, note=timetable.zone)] if blocks else []
