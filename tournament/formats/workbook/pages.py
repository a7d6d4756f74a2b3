"""Sheets of plain values, saved as a workbook that is ready to print."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

Value = str | float | None
Cells = Sequence[Value]
Block = list[Cells]  # rows that stay on one page where they fit

ROW_HEIGHT, LETTER_WIDTH = 15, 5.25  # points
MARGINS = {"left": 0.4, "right": 0.4, "top": 0.75, "bottom": 0.6, "header": 0.35, "footer": 0.3}
# The points that A4 and Letter both have inside those margins, across and down.
PORTRAIT, LANDSCAPE = (553, 690), (784, 495)
WIDEST = 70  # letters
SMALLEST_PRINT = 0.55
MOST_BREAKS = 1023  # Excel's limit


class Lead(list[Value]):
    """A row that stands out, at the head of its block."""


class Column(NamedTuple):
    heading: str
    width: float = 7  # in letters, at the least
    text: bool = False
    money: bool = False


def texts(heading: str) -> Column:
    """A column of text, as wide as what it holds."""
    return Column(heading, text=True)


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[Column]
    blocks: Sequence[Block]
    fixed: int = 0  # columns that stay in view, and are on every printed page
    note: str = ""  # at the foot of each printed page

    @cached_property
    def rows(self) -> list[Cells]:
        return [row for block in self.blocks for row in block]

    @cached_property
    def widths(self) -> list[float]:
        widths = []
        for at, column in enumerate(self.columns):
            values = {row[at] for row in self.rows if at < len(row)} if column.text else ()
            longest = max(len(str(value or "")) for value in (column.heading, *values))
            widths.append(min(WIDEST, max(column.width, 1.05 * longest + 2)))
        return widths


def save(title: str, sheets: Sequence[Sheet], progress: Callable[[float], None]) -> bytes:
    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = _legal(title), "Rackside"
    for style in _styles():
        workbook.add_named_style(style)
    cells, done = sum(len(sheet.rows) * len(sheet.columns) for sheet in sheets), 0
    for sheet in sheets:
        page = workbook.create_sheet(sheet.title)
        _lay_out(page, sheet)
        _set_up_printing(page, sheet, title)
        page.append(
            [_cell(page, c.heading, "Heading" if c.text else "Figures") for c in sheet.columns]
        )
        for row in sheet.rows:
            page.append(_cells(page, row))
            done += len(sheet.columns)
            progress(done / cells)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _styles() -> Iterator[NamedStyle]:
    bold = Font(name="Calibri", size=11, bold=True)
    tile, stripe = (PatternFill("solid", fgColor=colour) for colour in ("F3D9A4", "F3EEE0"))
    yield NamedStyle("Heading", bold, tile)
    yield NamedStyle("Figures", bold, tile, alignment=Alignment("right"))
    yield NamedStyle("Lead", bold, stripe)


def _cells(page: Any, row: Cells) -> list[Value | Cell]:
    if isinstance(row, Lead):
        return [_cell(page, value, "Lead") for value in row]
    return [_cell(page, v) if _misreadable(v) else None if v == "" else v for v in row]


def _misreadable(value: Value) -> bool:
    """A cell of its own is slow, so only such text gets one."""
    return isinstance(value, str) and (value.startswith(("=", "#")) or not value.isprintable())


def _cell(page: Any, value: Value, style: str = "") -> Cell:
    cell = WriteOnlyCell(page)
    cell.value = _legal(value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type = "s"
    if style:
        cell.style = style
    return cell


def _legal(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub("", text).replace("\ufffe", "").replace("\uffff", "")


def _lay_out(page: Any, sheet: Sheet) -> None:
    for number, (column, width) in enumerate(zip(sheet.columns, sheet.widths, strict=True), 1):
        letter = get_column_letter(number)
        page.column_dimensions[letter].width = width
        page.conditional_formatting.add(f"{letter}1:{letter}{len(sheet.rows) + 1}", _look(column))
    page.sheet_format.defaultRowHeight, page.sheet_format.customHeight = ROW_HEIGHT, True
    page.freeze_panes = f"{get_column_letter(sheet.fixed + 1)}2"


def _look(column: Column) -> Rule:
    """Lines and padding, as a rule that always holds: a style on each cell is far slower."""
    key, figure = (165, "#,##0.00") if column.money else (164, "General")
    padded = NumberFormat(key, f"{figure}_i;-{figure}_i;{figure}_i;_i@")
    style = DifferentialStyle(numFmt=padded, border=Border(bottom=Side("thin", "DDD5C2")))
    return Rule("expression", formula=["TRUE"], dxf=style)


def _set_up_printing(page: Any, sheet: Sheet, title: str) -> None:
    width = LETTER_WIDTH * sum(sheet.widths)
    landscape = width * 0.75 > PORTRAIT[0]
    across, down = LANDSCAPE if landscape else PORTRAIT
    pages_wide = ceil(width * SMALLEST_PRINT / across)
    page.page_setup.orientation = "landscape" if landscape else "portrait"
    page.sheet_properties.pageSetUpPr.fitToPage = True
    page.page_setup.fitToWidth, page.page_setup.fitToHeight = pages_wide, 0
    for name, inches in MARGINS.items():
        setattr(page.page_margins, name, inches)
    page.print_title_rows = "1:1"
    if sheet.fixed:
        page.print_title_cols = f"A:{get_column_letter(sheet.fixed)}"
    page.oddHeader.left.text = _legal(title)[:100].replace("&", "&&")  # "&" begins a code there
    page.oddHeader.right.text, page.oddFooter.right.text = "&A", "&P / &N"
    page.oddFooter.left.text = sheet.note
    room = int(down * max(1, width / across / pages_wide) / ROW_HEIGHT) - 1
    for row in islice(_breaks(sheet.blocks, room), MOST_BREAKS):
        page.row_breaks.append(Break(row))


def _breaks(blocks: Iterable[Block], room: int) -> Iterator[int]:
    """The rows after which a page must end for the next block to be whole."""
    row, used = 1, 0
    for block in blocks:
        if used and used + len(block) > room:
            yield row
            used = 0
        row, used = row + len(block), used + len(block)
