"""Rows of text from a workbook, read without trusting what it says of its size."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.formats.reading import File, Place, check_line_count, check_unpacked
from tournament.formats.sheets.calamine import TooLarge, read_rows, read_xls, text_rows
from tournament.formats.sheets.tables import Table, table_lines

LAST_ROW = 1_048_576  # of any spreadsheet
WIDEST_ROW = 16_384
MANY_ROWS = 2_000  # from which calamine's speed is worth a process
OLE = b"\xd0\xcf\x11\xe0"  # how an .xls begins


# Its title, its rows, and what counts them.
_Sheet = tuple[str, Iterable[tuple[int, list[str]]], Callable[[], int]]


class _Extent(NamedTuple):
    rows: int = 0  # that are filled
    errors: bool = False  # a cell has #REF! or the like, which calamine reads as empty


class _UnsizedSheet(ReadOnlyWorksheet):
    def _get_size(self) -> None:
        """Openpyxl would parse the whole of each sheet that does not state its size."""


class _Book(ExcelReader):
    def read_worksheets(self) -> None:
        self.shown = {
            part.target: _UnsizedSheet(self.wb, sheet.name, part.target, self.shared_strings)
            for sheet, part in self.parser.find_sheets()
            if sheet.state == "visible"
            and part.target in self.valid_files
            and "chartsheet" not in part.Type
        }


def is_workbook(parts: Iterable[str]) -> bool:
    """Whether a zip of these is an .xlsx or an .ods."""
    return any(name.startswith("xl/") or name == "content.xml" for name in parts)


def workbook_tables(file: File) -> list[Table]:
    """The sheets that are not hidden. An .xlsx's are parsed only once their lines are asked for."""
    with _readable(file.name):
        sheets = list(_whole(file) if _is_xls_or_ods(file) else _streamed(file))
    tables = []
    for title, rows, count in sheets:
        name = f"{file.name} ({tidy(title)})" if len(sheets) > 1 else file.name
        lines = table_lines(name, rows)
        tables.append(Table(Place(name), title, lines, count, in_workbook=len(sheets) > 1))
    return tables


def _is_xls_or_ods(file: File) -> bool:
    if file.data.startswith(OLE):
        return True
    with ZipFile(io.BytesIO(file.data)) as book:
        check_unpacked(file.name, book.infolist(), limits.UNPACKED_WORKBOOK)
        return "content.xml" in book.namelist()


def _whole(file: File) -> Iterator[_Sheet]:
    try:
        sheets = read_xls(file.data) if file.data.startswith(OLE) else read_rows(file.data, ".ods")
    except TooLarge as error:
        text = _(
            "This workbook is too large to read, or has a cell far from the rest. "
            "Delete that cell, or save it as XLSX or CSV."
        )
        raise Place(file.name).refusal(text) from error
    for title, rows in sheets.items():
        check_line_count(file.name, len(rows))
        yield title, rows, partial(len, rows)


def _streamed(file: File) -> Iterator[_Sheet]:
    """Sheets are read as streams. Other parts are held whole."""
    with ZipFile(io.BytesIO(file.data)) as zipped:
        streams = ("xl/worksheets/", "xl/media/")
        held = [part for part in zipped.infolist() if not part.filename.startswith(streams)]
        check_unpacked(file.name, held, limits.WORKBOOK_TEXTS)
    book = _Book(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
    book.read()
    for path, sheet in book.shown.items():
        extent = cache(partial(_extent, file, path))
        yield sheet.title, _rows(file, sheet, extent), partial(_filled, extent)


def _filled(extent: Callable[[], _Extent]) -> int:
    return extent().rows


def _extent(file: File, path: str) -> _Extent:
    name, rows, filled, errors, end = file.name, 0, 0, False, b""
    with _readable(name), ZipFile(io.BytesIO(file.data)) as book, book.open(path) as sheet:
        while chunk := sheet.read(limits.MB):
            found = chunk.count(b"row>") + chunk.count(b"<row ")  # each row's two ends
            rows, filled = rows + found, filled + chunk.count(b"</c></row>")
            errors, end = errors or b't="e"' in end + chunk, chunk[-4:]
            check_line_count(name, rows // 2)
            if chunk.count(b"<c") > (found + 1) * WIDEST_ROW:
                raise ValueError(name)
    return _Extent(filled, errors)


def _rows(file: File, sheet: Any, extent: Callable[[], _Extent]) -> Iterator[tuple[int, list[str]]]:
    with _readable(file.name):
        if extent().rows >= MANY_ROWS and not extent().errors:
            with suppress(TooLarge, ValueError):  # openpyxl needs no grid
                yield from read_rows(file.data, ".xlsx", sheet.title).get(sheet.title, ())
                return
        rows = sheet.iter_rows(max_row=LAST_ROW, max_col=limits.COLUMNS, values_only=True)
        yield from text_rows(rows)


@contextmanager
def _readable(name: str) -> Iterator[None]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it does not know
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise
        raise Place(name).refusal(
            _("This workbook is damaged, or has a password. Save it again as XLSX or CSV.")
        ) from error
