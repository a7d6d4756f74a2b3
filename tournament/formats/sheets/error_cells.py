"""What is mended in a workbook before calamine reads it.

It reads a cell that shows `#REF!` as empty, which would pass for a game that is out, and it lays
out a grid as far as the farthest cell.
"""

import re
import struct
from collections.abc import Iterator
from typing import IO

from rackside.base.plain import limits

ERROR = re.compile(r"#[¡¿]?(N/?[ADV]|[A-Z][A-Z/0_]+[!?])|Err:\d+")  # as a spreadsheet shows one
LONGEST_GAP = 10_000  # rows

# An .xls has two records that hold an error or else a boolean: BOOLERR and FORMULA.
_XLS_VALUE = re.compile(rb"(\x05\x02\x08\x00.{6})[\x00\x07\x0f\x17\x1d\x24\x2a]\x01", re.DOTALL)
_XLS_FORMULA = re.compile(rb"(\x06\x00.{8})\x02...(?=..\xff\xff)", re.DOTALL)
_XLS_SHEET, _XLS_END = b"\x09\x08\x10\x00\x00\x06\x10\x00", 0x0A  # its first record, and its last
_XLS_CELLS = {0x06, 0xBD, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # each begins with its row and column
_ODS_ERROR = re.compile(rb"<table:table-cell ([^<>]*)>(?=\s*<text:p>(?:#[A-Z\xc2]|Err:))")
_ODS_VALUE = re.compile(rb'(office|calcext):[a-z-]*value(-type)?="[^"]*"')
_ODS_REPEAT = re.compile(rb'(?<=table:number-)(columns|rows)(-repeated=")(\d{3,9})"')


def errors_as_true(xls: bytes) -> bytes:
    """A copy to compare with: a cell that is empty in the file and `True` here has an error."""
    return _XLS_FORMULA.sub(b"\\1\x01\x00\x01\x00", _XLS_VALUE.sub(b"\\1\x01\x00", xls))


def narrowed_xls(xls: bytes) -> bytes:
    """With each cell past the last column that is read moved up to the row before it."""
    narrow, at = bytearray(xls), 0
    while (at := xls.find(_XLS_SHEET, at)) >= 0:
        moves, kind, above = [], 0, bytes(2)
        while kind != _XLS_END and at + 4 <= len(xls):
            kind, size, _row, column = struct.unpack("<4H", xls[at : at + 8].ljust(8, b"\0"))
            if kind in _XLS_CELLS and column < limits.COLUMNS:
                above = xls[at + 4 : at + 6]
            elif kind in _XLS_CELLS:
                moves.append((at + 4, above))
            at += 4 + size
        for row, above in moves if kind == _XLS_END else ():  # else it is not stored in one piece
            narrow[row : row + 2] = above
    return bytes(narrow)


def mended_ods(content: IO[bytes]) -> Iterator[bytes]:
    """With errors as their text, and gaps so short that a far cell asks for no great grid."""
    rest = b""
    while text := rest + (chunk := content.read(limits.MB)):
        cut = text.rfind(b"<table:", len(rest) + 1) if chunk else -1
        text, rest = (text[:cut], text[cut:]) if cut > 0 else (text, b"")
        yield _ODS_REPEAT.sub(_shortened, _ODS_ERROR.sub(_as_text, text))


def _as_text(cell: re.Match[bytes]) -> bytes:
    return b'<table:table-cell office:value-type="string" %b>' % _ODS_VALUE.sub(b"", cell[1])


def _shortened(repeat: re.Match[bytes]) -> bytes:
    most = LONGEST_GAP if repeat[1] == b"rows" else limits.COLUMNS
    return b'%b%b%d"' % (repeat[1], repeat[2], min(int(repeat[3]), most))
