"""Rows of text from a workbook, read without trusting what it says of its size."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.formats.reading import File, Place, check_line_count, check_unpacked
from tournament.formats.sheets.tables import COLUMNS, Table, table_lines

LAST_ROW = 1_048_576  # of any spreadsheet
WIDEST_ROW = 16_384


def workbook_tables(file: File) -> list[Table]:
    """The sheets that are not hidden. None is parsed before its lines are asked for."""
    with _readable(file.name):
        sizes = _checked_sizes(file)
        book = load_workbook(
            io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False
        )
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = []
    for sheet in sheets:
        name = f"{file.name} ({sheet.title})" if len(sheets) > 1 else file.name
        size = sizes.get(getattr(sheet, "_worksheet_path", ""), 0)
        lines = table_lines(name, _rows(name, sheet))
        tables.append(Table(Place(name), sheet.title, lines, size, in_workbook=len(sheets) > 1))
    return tables


def _checked_sizes(file: File) -> dict[str, int]:
    """The filled rows of each sheet, which is read as a stream. Other parts are held whole."""
    with ZipFile(io.BytesIO(file.data)) as book:
        parts = book.infolist()
        sheets = [part for part in parts if part.filename.startswith("xl/worksheets/")]
        held = [p for p in parts if not p.filename.startswith(("xl/worksheets/", "xl/media/"))]
        check_unpacked(file.name, parts, limits.UNPACKED_WORKBOOK)
        check_unpacked(file.name, held, limits.WORKBOOK_TEXTS)
        return {part.filename: _filled_rows(file.name, book.open(part)) for part in sheets}


def _filled_rows(name: str, sheet: IO[bytes]) -> int:
    rows = filled = 0
    with sheet:
        while chunk := sheet.read(limits.MB):
            found = chunk.count(b"row>") + chunk.count(b"<row ")  # each row's two ends
            rows, filled = rows + found, filled + chunk.count(b"</c></row>")
            check_line_count(name, rows // 2)
            if chunk.count(b"<c") > (found + 1) * WIDEST_ROW:
                raise ValueError(name)
    return filled


def _rows(name: str, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()
    with _readable(name):
        rows = sheet.iter_rows(max_row=LAST_ROW, max_col=COLUMNS, values_only=True)
        for number, row in enumerate(rows, 1):
            if row.count(None) < len(row):
                last = max(column for column, value in enumerate(row) if value is not None)
                yield number, [_text(value) for value in row[: last + 1]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


@contextmanager
def _readable(name: str) -> Iterator[None]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it does not know
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise
        raise Place(name).refusal(
            _("This workbook is damaged. Save it again as XLSX or CSV.")
        ) from error
