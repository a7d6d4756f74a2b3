"""How soon a file past a limit is refused, and how much memory that takes.

Each file is made here and read by `read_event` twice: once for the CPU time, and once under
tracemalloc for the peak of memory beyond the file's own bytes. One case, a sheet that only claims
to be huge, must be read and not refused.
"""

import io
import re
import time
import tracemalloc
from collections.abc import Callable, Iterable
from itertools import repeat
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.formats.files import read_event

SHEET = "xl/worksheets/sheet1.xml"
RESULTS = "Round,Winner,Score,Opponent,Score"
ROW = b"<row><c><v>1</v></c></row>"


def workbook(header: str, rows: Iterable[bytes] = (), claim: bytes = b"A1") -> bytes:
    """A sheet of two lines, with `rows` put in after them as raw XML."""
    book, plain, result = Workbook(), io.BytesIO(), io.BytesIO()
    for line in (header, "Ann Alder"):
        book.worksheets[0].append(line.split(","))
    book.save(plain)
    with ZipFile(plain) as old, ZipFile(result, "w", ZIP_DEFLATED) as new:
        for name in set(old.namelist()) - {SHEET}:
            new.writestr(name, old.read(name))
        head, end, tail = old.read(SHEET).partition(b"</sheetData>")
        with new.open(SHEET, "w") as sheet:
            sheet.writelines([re.sub(rb"A1:[A-Z]2", claim, head), *rows, end + tail])
    return result.getvalue()


CASES: dict[str, Callable[[], bytes]] = {
    "a file over the size limit": lambda: b"a" * (limits.EVENT_FILE + 1),
    "the size limit on one line": lambda: b"a," * (limits.EVENT_FILE // 2),
    "the size limit in short lines": lambda: b"ab\n" * (limits.EVENT_FILE // 3),
    "a roster of 200,000": lambda: b"Name,Rating\n" + b"Ann Alder,1500\n" * 200_000,
    "a .t file of 200,000": lambda: b"Alder, Ann 1500 0; 50\n" * 200_000,
    "a .t file of 102,500 games": lambda: (b"Ann 1500" + b" 2" * 41 + b";\n") * limits.PLAYERS,
    "a .TOU of 102,500 games": lambda: (
        b"*M01.01.2031\n*A\n" + (b"Ann" + b" 2400 2" * 41 + b"\n") * limits.PLAYERS
    ),
    "a CSV of 100,002 games": lambda: RESULTS.encode() + b"\n1,Ann,400,Bob,300" * 100_002,
    "a workbook of 100,002 games": lambda: workbook(RESULTS, [ROW * 100_001]),
    "a workbook of a million rows": lambda: workbook("Name", [ROW * 10**6]),
    "a workbook that unpacks to 400 MB": lambda: workbook("Name", repeat(b" " * limits.MB, 400)),
    "a row of 10 million cells": lambda: workbook("Name", [b"<row>", b"<c/>" * 10**7, b"</row>"]),
    "a sheet that claims every cell": lambda: workbook("Name", claim=b"A1:XFD1048576"),
}


def outcome(content: bytes) -> str:
    try:
        read_event([("file", content)])
    except Refusal as refusal:
        return str(refusal)
    return "read"


def main() -> None:
    for name, make in CASES.items():
        content, start = make(), time.process_time()
        message, seconds = outcome(content), time.process_time() - start
        tracemalloc.start()
        outcome(content)
        peak = tracemalloc.get_traced_memory()[1] / limits.MB
        tracemalloc.stop()
        print(f"{name:<35}{seconds:5.2f} s{peak:5.0f} MB  {message}")


if __name__ == "__main__":
    main()
