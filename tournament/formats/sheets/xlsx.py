"""Rows of text from a workbook, read without trusting what it says of its size."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.formats.reading import File, Place, check_line_count
from tournament.formats.sheets.tables import COLUMNS, Table, table_lines

LAST_ROW = 1_048_576  # of any spreadsheet
WIDEST_ROW = 16_384


def workbook_tables(file: File) -> list[Table]:
    """The sheets that are not hidden. None is parsed before its lines are asked for."""
    with _readable(file.name):
        _check_parts(file)
        book = load_workbook(
            io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False
        )
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = []
    for sheet in sheets:
        name = f"{file.name} ({sheet.title})" if len(sheets) > 1 else file.name
        lines = table_lines(name, _rows(name, sheet))
        tables.append(Table(Place(name), sheet.title, lines, in_workbook=len(sheets) > 1))
    return tables


def _check_parts(file: File) -> None:
    """A sheet is read as a stream, but openpyxl holds every other part whole."""
    with ZipFile(io.BytesIO(file.data)) as book:
        parts = book.infolist()
        unpacked = _("%(name)s, once unpacked,") % {"name": file.name}
        limits.check_size(unpacked, sum(part.file_size for part in parts), limits.UNPACKED_WORKBOOK)
        sheets = [part for part in parts if part.filename.startswith("xl/worksheets/")]
        held = (p.file_size for p in parts if not p.filename.startswith(("xl/worksh", "xl/media/")))
        limits.check_size(unpacked, sum(held), limits.WORKBOOK_TEXTS)
        for part in sheets:
            with book.open(part) as sheet:
                rows = 0
                while chunk := sheet.read(4 * limits.MB):
                    found = chunk.count(b"row>")
                    check_line_count(file.name, rows := rows + found)
                    if chunk.count(b"<c") > (found + 1) * WIDEST_ROW:
                        raise ValueError(part.filename)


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
