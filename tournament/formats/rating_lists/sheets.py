"""A rating list that is a sheet, as CoCo's is. Its columns are told as a roster's are."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.rating_lists.listed import Listed
from tournament.formats.reading import Notes, quoted
from tournament.formats.sheets.columns.contents import NO_NUMBER
from tournament.formats.sheets.columns.headers import NAME_PARTS
from tournament.formats.sheets.columns.layout import Sheet
from tournament.formats.sheets.columns.settling import position
from tournament.formats.sheets.players.details import readers
from tournament.formats.sheets.players.list_headings import is_total
from tournament.formats.sheets.players.roster import read_entrants, whole_name
from tournament.formats.sheets.tables import whole_number

_BARE_HEADERS = {
    **dict.fromkeys(("number", "numero"), Column.MEMBER),
    **dict.fromkeys(("games", "partidas"), Column.CAREER_GAMES),
}
_NEW_RATING = ("new rating", "nuevo rating")  # a roster goes by the old one
_FIGURES = (Column.CAREER_GAMES, Column.DEVIATION, Column.LAST_PLAYED)


def read_sheet(sheet: Sheet, notes: Notes) -> Iterator[Listed]:
    if sheet.listed and (sheet.table.typed or Column.RATING not in sheet.columns):
        return (Listed(e.name, e.rating or 0, e.member) for e in read_entrants(sheet, notes))
    if sheet.sides or Column.RATING not in sheet.columns:
        raise sheet.table.place.refusal(_("No column holds the ratings."))
    return _by_columns(_with_bare_headers(sheet, notes), notes)


def _with_bare_headers(sheet: Sheet, notes: Notes) -> Sheet:
    """In a roster they might count anything. In a list they do not, unless the director says so."""
    said = notes.answers.layouts.get(sheet.view.name, notes.answers.every_sheet).columns
    headers, kinds = sheet.header.cells if sheet.header else [], list(sheet.view.columns)
    told = {position(key, headers) for key in said}
    for at, (header, kind) in enumerate(zip(headers, kinds, strict=False)):
        meant = _BARE_HEADERS.get(fold(header))
        if meant and meant not in kinds and kind is Column.IGNORE and at not in told:
            kinds[at] = meant
        elif fold(header) in _NEW_RATING and told.isdisjoint((at, kinds.index(Column.RATING))):
            kinds[kinds.index(Column.RATING)] = Column.IGNORE
            kinds[at] = Column.RATING
    notes.sheets[notes.sheets.index(sheet.view)] = replace(sheet.view, columns=tuple(kinds))
    retold = (Column.RATING, *_BARE_HEADERS.values())
    columns = {kind: at for at, kind in enumerate(kinds) if kind in retold}
    return replace(sheet, columns=sheet.columns | columns)


def _by_columns(sheet: Sheet, notes: Notes) -> Iterator[Listed]:
    """A list is ten times the longest roster, so it is spared the roster's search for headings."""
    columns, width = sheet.columns, len(sheet.header.cells) if sheet.header else limits.COLUMNS
    reading = readers(line.at(columns.get(Column.LAST_PLAYED)) for line in sheet.opening)
    figures = [(column, cache(reading[column])) for column in _FIGURES]
    in_parts = columns.keys() & NAME_PARTS != {Column.NAME}
    for line in sheet.lines:
        cells = {column: line.at(at) for column, at in columns.items()}
        name = whole_name(line.place, cells) if in_parts else cells[Column.NAME]
        rating = _rating(cells[Column.RATING])
        if is_total(name) or (sheet.header and line.cells == sheet.header.cells):
            continue
        if name and rating is not None and not any(line.cells[width:]):
            games, deviation, day = (read(cells.get(column, "")) for column, read in figures)
            member, region = (cells.get(column, "") for column in (Column.MEMBER, Column.TEAM))
            member = "" if NO_NUMBER.fullmatch(fold(member)) else member.removesuffix(".0")
            yield Listed(name, rating, member, games, region, deviation, day)
        else:
            text = _("“%(text)s” is not a name and a rating.") % {"text": quoted(line.text)}
            notes.problem(line.place, text)


def _rating(text: str) -> int | None:
    if (rating := whole_number(text)) is None:
        return 0 if not text or NO_NUMBER.fullmatch(fold(text)) else None
    return rating if 0 <= rating <= limits.RATING else None
