"""Reading a roster, with a header or as a plain list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import fold
from tournament.core.pairs import name_key, pair_name, partners
from tournament.core.snapshot import Player
from tournament.formats.columns import Column
from tournament.formats.members import number_of
from tournament.formats.names import is_bye
from tournament.formats.reading import Notes, Place, check_count, checked_rating, quoted, short_text
from tournament.formats.sheets.columns.contents import NO_NUMBER, UNRATED, division_heading
from tournament.formats.sheets.columns.headers import NAME_PARTS
from tournament.formats.sheets.columns.layout import Sheet
from tournament.formats.sheets.error_cells import ERROR
from tournament.formats.sheets.players.details import Readers, readers
from tournament.formats.sheets.players.list_headings import SUMMARY, is_total
from tournament.formats.sheets.players.plain_list import plain_list
from tournament.formats.sheets.players.roster_lines import by_columns
from tournament.formats.sheets.players.typed_lines import Cells
from tournament.formats.sheets.tables import Line, whole_number
from tournament.formats.written import some

NAMESAKE = re.compile(r" \[#\d+\]$")  # as `writing.sheet_names` tells them apart
_KINDS = {
    Column.AGE: phrase("an age"),
    Column.GRADE: phrase("a school grade"),
    Column.DEVIATION: phrase("a deviation"),
    Column.CAREER_GAMES: phrase("a number of games"),
    Column.LAST_PLAYED: phrase("a date such as 2025-03-31"),
}


@dataclass(frozen=True)
class Entrant:
    """A line of a roster. What is empty was not given."""

    place: Place
    name: str
    rating: int | None = None
    division: str = ""
    group: str = ""
    team: str = ""
    member: str = ""
    contact: str = ""
    note: str = field(default="", kw_only=True)  # a line for each column: `Header: cell`
    spelling: str = field(default="", kw_only=True)
    # The age and so on, by `Player` field.
    figures: Mapping[str, int | float | date | None] = field(default_factory=dict, kw_only=True)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def as_player(self, number: int) -> Player:
        return self.updating(Player(number, ""))

    def updating(self, player: Player) -> Player:
        figures: Mapping[str, Any] = self.figures  # each of its own field's type
        return replace(
            player,
            name=NAMESAKE.sub("", self.name),
            rating=player.rating if self.rating is None else self.rating,
            group=self.group or player.group,
            team=self.team or player.team,
            member=self.member or player.member,
            contact=self.contact or player.contact,
            note=self.note or player.note,
            spelling=self.spelling or player.spelling,
            **figures,
        )


def read_entrants(sheet: Sheet, notes: Notes) -> list[Entrant]:
    entrants: list[Entrant] = []
    seen: dict[str, Place] = {}
    spellings: dict[str, str] = {}  # so that "Hens" and "hens" are one team
    division, dates = "", sheet.columns.get(Column.LAST_PLAYED)
    reading = readers(() if dates is None else (line.at(dates) for line in sheet.opening))
    for line, cells in plain_list(sheet, notes) if sheet.listed else by_columns(sheet, notes):
        place, pupils = line.place, _pupils(sheet, line)
        if heading := division_heading(line):
            division = heading
        elif _is_summary(line, cells) and not pupils:
            notes.warn(
                place,
                _("“%(name)s” is not a player, and is left out.") % {"name": quoted(line.text)},
            )
        elif entrant := _entrant(place, cells, pupils, notes):
            entrant = _with_figures(entrant, [cells, *pupils], reading, notes)
            for name in partners(entrant.name):
                if (first := seen.setdefault(name_key(name), place)) is not place:
                    text = _("%(name)s is on line %(line)d too. Check that they are two people.")
                    notes.warn(place, text % {"name": name, "line": first.line})
            group, team = (
                spellings.setdefault(t.casefold(), t) for t in (entrant.group, entrant.team)
            )
            entrant = replace(
                entrant, division=entrant.division or division, group=group, team=team
            )
            entrants.append(entrant)
            check_count(place, players=len(entrants))
    return _without_remarks(entrants, sheet, notes)


def _without_remarks(entrants: list[Entrant], sheet: Sheet, notes: Notes) -> list[Entrant]:
    """`pending` is no member number, unless the column is one of words from its top."""
    top = "".join(line.at(sheet.columns.get(Column.MEMBER)) for line in sheet.opening)
    remarks = [e for e in entrants if e.member and not number_of(e.member)]
    if not remarks or (top and not re.search(r"\d", top)):
        return entrants
    text = _("What the roster has as a member number is not taken for: %(names)s.")
    notes.warn(sheet.table.place, text % {"names": some(e.name for e in remarks)})
    return [e if number_of(e.member) else replace(e, member="") for e in entrants]


def _is_summary(line: Line, cells: Cells) -> bool:
    """A row of totals that says so outside the column of names."""
    named = any(map(cells.get, NAME_PARTS))
    return not named and any(SUMMARY.fullmatch(fold(cell[:80])) for cell in line.cells)


def _pupils(sheet: Sheet, line: Line) -> list[Cells]:
    """One who has no partner may have a dash or the like in place of one."""
    pupils = ({column: line.at(at) for column, at in own.items()} for own in sheet.pupils)
    return [cells for cells in pupils if _given(whole_name(line.place, cells))]


def _given(text: str) -> bool:
    return bool(text) and not NO_NUMBER.fullmatch(fold(text))


def _entrant(place: Place, cells: Cells, pupils: Sequence[Cells], notes: Notes) -> Entrant | None:
    def text(column: Column) -> str:
        return short_text(place, cells.get(column, ""))

    name = short_text(place, pair_name(*(whole_name(place, own) for own in pupils or [cells])))
    if not name:
        if whole_number(text(Column.RATING)) or text(Column.MEMBER):
            notes.problem(place, _("This line has no name."))
        return None
    if any(map(ERROR.fullmatch, name.split())):
        notes.problem(place, _("“%(text)s” is a spreadsheet’s error.") % {"text": quoted(name)})
        return None
    if is_bye(name) or is_total(name):
        notes.warn(place, _("“%(name)s” is not a player, and is left out.") % {"name": name})
        return None
    columns = (Column.DIVISION, Column.CLASS, Column.TEAM, Column.MEMBER, Column.CONTACT)
    # Some programs save a column of whole numbers that has a gap as 12.0.
    details = (re.sub(r"^(\d+)\.0$", r"\1", text(column)) for column in columns)
    rating = _rating(place, name, text(Column.RATING), notes)
    note, spelling = cells.get(Column.NOTE, ""), text(Column.SPELLING)
    return Entrant(place, name, rating, *details, note=note, spelling=spelling)


def _with_figures(entrant: Entrant, people: list[Cells], reading: Readers, notes: Notes) -> Entrant:
    """A pair has the age and the grade of its older pupil, and so none until both are known."""
    figures = {}
    for column, read in reading.items():
        found = {cells[column]: read(cells[column]) for cells in people if column in cells}
        if found and None not in found.values():
            figures[column.name.lower()] = max(found.values())
        elif unread := [text for text, value in found.items() if value is None and _given(text)]:
            message = _("“%(text)s” cannot be read as %(kind)s, and is not used for %(name)s.")
            values = {"text": quoted(unread[0]), "kind": _KINDS[column], "name": entrant.name}
            notes.warn(entrant.place, message % values)
    return replace(entrant, figures=figures)


def whole_name(place: Place, cells: Cells) -> str:
    """Beside a column of surnames, "Name" may be the given name or the whole."""
    name, given, middle, family, second = (short_text(place, cells.get(c, "")) for c in NAME_PARTS)
    if " " in name and all(part in name for part in (given, family) if part):
        return name
    parts = (given, "" if given and family else name, middle, family, second)
    return " ".join(filter(None, parts))


def _rating(place: Place, name: str, text: str, notes: Notes) -> int | None:
    """None where the cell says nothing that can be used, so that a stored rating stays."""
    if not text.strip("-–—"):
        return None
    if UNRATED.fullmatch(fold(text)):
        return 0
    rating = whole_number(re.sub(r"(?<=\d) ?(\*|\?|\(?[pP](rov\w*)?\.?\)?)$", "", text))
    if rating is None or not 0 <= rating <= limits.RATING:
        message = _("“%(text)s” is not a rating. %(name)s keeps any that they have, or is unrated.")
        notes.warn(place, message % {"name": name, "text": quoted(text)})
        return None
    return checked_rating(notes, place, name, rating)
