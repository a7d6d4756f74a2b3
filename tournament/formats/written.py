"""What every writer shares."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# A spreadsheet takes text that starts so for a formula. An apostrophe before it keeps it text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łŁøØđĐðÐı’‘–", "lLoOdDdDi''-", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


class Written(NamedTuple):
    content: bytes
    losses: list[str]  # what the event has and the format cannot hold


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that Excel opens as it is: marked as UTF-8, and with no text that it would run."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def without_accents(text: str) -> str:
    """As near to ASCII as it goes. Other scripts are left as they are."""
    letters = (
        (letter, unicodedata.normalize("NFD", letter)[0])
        for letter in text.translate(_PLAIN_LETTERS)
    )
    return "".join(plain if plain.isascii() else letter for letter, plain in letters)


def some(names: Iterable[str], most: int = 10) -> str:
    """A list to put in a sentence."""
    names = list(names)
    return ", ".join(names[:most]) + ("…" if len(names) > most else "")
