"""Calamine reads a cell that shows `#REF!` as empty, which would pass for a game that is out."""

import re
from collections.abc import Iterator
from typing import IO

from rackside.base.plain import limits

ERROR = re.compile(r"#[¡¿]?(N/?[ADV]|[A-Z][A-Z/0_]+[!?])|Err:\d+")  # as a spreadsheet shows one
LONGEST_GAP = 10_000  # rows

# An .xls has two records that hold an error or else a boolean: BOOLERR and FORMULA.
_XLS_VALUE = re.compile(rb"(\x05\x02\x08\x00.{6})[\x00\x07\x0f\x17\x1d\x24\x2a]\x01", re.DOTALL)
_XLS_FORMULA = re.compile(rb"(\x06\x00.{8})\x02...(?=..\xff\xff)", re.DOTALL)
_ODS_ERROR = re.compile(rb"<table:table-cell ([^<>]*)>(?=\s*<text:p>(?:#[A-Z\xc2]|Err:))")
_ODS_VALUE = re.compile(rb'(office|calcext):[a-z-]*value(-type)?="[^"]*"')
_ODS_REPEAT = re.compile(rb'(?<=table:number-)(columns|rows)(-repeated=")(\d{3,9})"')


def errors_as_true(xls: bytes) -> bytes:
    """A copy to compare with: a cell that is empty in the file and `True` here has an error."""
    return _XLS_FORMULA.sub(b"\\1\x01\x00\x01\x00", _XLS_VALUE.sub(b"\\1\x01\x00", xls))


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
