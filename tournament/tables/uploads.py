"""The first lines of an uploaded sheet, under what each column was taken for."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournament.formats.columns import Column
from tournament.formats.questions import SheetView
from tournament.formats.reading import doubts_of, quoted
from tournament.formats.sheets.columns.sides import SCORES


class Menu(NamedTuple):
    number: int
    header: str
    taken: Column
    doubt: str

    @property
    def idle(self) -> bool:
        return self.taken is Column.IGNORE and not self.doubt


@dataclass(frozen=True)
class SheetTable:
    sheet: SheetView

    @property
    def menus(self) -> list[Menu]:
        headers = dict(enumerate(dict(self.sheet.lines).get(self.sheet.header, ()), 1))
        doubts = doubts_of(self.sheet)
        return [
            Menu(number, quoted(headers.get(number, "")), taken, doubts.get(number, ""))
            for number, taken in enumerate(self.sheet.columns, 1)
        ]

    @property
    def rows(self) -> list[tuple[int, list[tuple[str, Menu]]]]:
        """Each line's number, and its cells with their columns."""
        menus = self.menus
        blanks = ("",) * len(menus)
        rows = []
        for number, cells in self.sheet.lines:
            # A form's questions may differ only in their last words.
            most = 200 if number == self.sheet.header else 40
            shown = (Truncator(cell).chars(most) for cell in cells)
            rows.append((number, list(zip([*shown, *blanks], menus, strict=False))))
        return rows

    @property
    def of_games(self) -> bool:
        return not SCORES.isdisjoint(self.sheet.columns)


def kinds_of_column() -> list[tuple[str, list[tuple[str, str]]]]:
    """A menu's choices, under their headings."""
    firsts = {Column.NAME: _("Player"), Column.PARTNER: _("Partner"), Column.STARTER: _("Game")}
    groups: list[tuple[str, list[tuple[str, str]]]] = []
    for kind in Column:
        if kind in firsts or not groups:
            groups.append((firsts.get(kind, ""), []))
        groups[-1][1].append((kind.value, str(kind.label)))
    return groups
