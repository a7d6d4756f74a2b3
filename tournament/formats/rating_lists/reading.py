"""The way in for a rating list of any kind."""

from collections.abc import Iterator
from itertools import islice

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, lines, tidy
from tournament.formats.kinds import Format, format_of
from tournament.formats.rating_lists.federations import layout_of, read_json, read_lines
from tournament.formats.rating_lists.listed import Listed, packed
from tournament.formats.rating_lists.sheets import read_sheet
from tournament.formats.reading import File, Notes, Place, check_lines, quoted
from tournament.formats.sheets.columns.choice import chosen
from tournament.formats.sheets.columns.layout import OPENING
from tournament.formats.sheets.tables import Table, text_table
from tournament.formats.sheets.workbooks import workbook_tables


def read_list(file: File, notes: Notes) -> str:
    """As it is stored."""
    file, place = file._replace(name=tidy(file.name)), Place(tidy(file.name))
    limits.check_size(file.name, len(file.data), limits.RATING_LIST_FILE)
    people = []
    for count, listed in enumerate(_people(file, notes), 1):
        if count > limits.LISTED:
            text = _("A rating list has at most %(limit)d people.")
            raise place.refusal(text % {"limit": limits.LISTED})
        if (
            listed.name
            and max(map(len, (listed.name, listed.member, listed.region))) <= limits.NAME
        ):
            people.append(listed)
        else:
            text = _("“%(text)s” is not a name and a rating.")
            notes.problem(place, text % {"text": quoted(f"{listed.name} {listed.rating}")})
    if not any(listed.rating for listed in people):
        raise Refusal("\n".join([place.says(_("No ratings were found.")), *notes.problems[:3]]))
    return packed(people)


def _people(file: File, notes: Notes) -> Iterator[Listed]:
    if (kind := format_of(file)) is Format.WORKBOOK:
        return _of_sheets(list(workbook_tables(file)), notes)
    text = decode(file.data).rstrip("\0\x1a")
    if kind is Format.JSON:
        return read_json(Place(file.name), text, notes)
    check_lines(file.name, text)
    filled = [(n, line.rstrip(" ")) for n, line in enumerate(lines(text), 1) if line.strip()]
    layout = layout_of([line for _n, line in islice(filled, OPENING)]) if filled else None
    if filled and not text.endswith(("\n", "\r")) and (layout or _ends_short(filled)):
        number, last = filled[-1]
        words = _("The file may be cut short: it stops at “%(text)s”. If so, download it again.")
        notes.warn(Place(file.name, number), words % {"text": quoted(last)})
    if layout:
        return read_lines(layout, file.name, filled, notes)
    if kind is not Format.TABLE:
        raise Place(file.name).refusal(_("This is an event’s file, and not a rating list."))
    return _of_sheets([text_table(file)], notes)


def _ends_short(filled: list[tuple[int, str]]) -> bool:
    """Whether the last row has fewer cells than the one before it."""
    cells = [sum(map(line.count, ",;\t")) for _n, line in filled[-2:]]
    return cells[-1] < cells[0]


def _of_sheets(tables: list[Table], notes: Notes) -> Iterator[Listed]:
    for sheet in chosen(tables, notes):
        yield from read_sheet(sheet, notes)
