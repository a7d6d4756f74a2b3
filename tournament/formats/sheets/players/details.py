"""Reading a roster's ages, grades, dates and the like, as people write them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from rackside.base.plain import limits
from rackside.base.plain.text import fold
from tournament.formats.columns import Column
from tournament.formats.sheets.tables import whole_number

Readers = dict[Column, Callable[[str], Any]]  # each gives None for what it cannot read

_ORDINALS = """
    k|kg|kinder(garten)?|reception|infantil|preescolar  first|primero?  second|segundo
    third|tercero?  fourth|cuarto  fifth|quinto  sixth|sexto  seventh|septimo  eighth|octavo
    ninth|noveno  tenth|decimo  eleventh|undecimo  twelfth|duodecimo
""".split()  # noqa: SIM905
_GRADE = re.compile(
    r"(?:(?:grade|gr|year|yr?|grado|curso)\.? ?)?"
    r"(?:(\d\d?)(?:[.,]0|\.? ?(?:st|nd|rd|th|[rdtmvn]?o|er|°))?\.?|([a-z]+))"
    r"(?: (?:grade|year|grado|curso|ano))?(?: (?:de )?(?:primaria|(eso)))?"
)
_YEARS_BEFORE_ESO = 6
_SPREADSHEET_DAY_0 = date(1899, 12, 30)
_ORDERS = {"%d %m %Y", "%m %d %Y"}
_DATE_FORMATS = (*_ORDERS, "%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def read_age(text: str) -> int | None:
    found = re.fullmatch(r"(\d{1,3})([.,]\d+|½)? ?(y|yo|yrs?|years?( old)?|anos?)?", fold(text))
    return _within(found and int(found[1]), 1, limits.AGE)


def read_grade(text: str) -> int | None:
    """From `5`, `5th`, `Year 5`, `5.º`, `quinto` or `1º ESO`. Kindergarten is 0."""
    if not (found := _GRADE.fullmatch(fold(text))):
        return None
    digits, word, eso = found.groups()
    spelt = (n for n, pattern in enumerate(_ORDINALS) if re.fullmatch(pattern, word))
    grade = int(digits) if digits else next(spelt, None)
    return _within(grade and grade + _YEARS_BEFORE_ESO * bool(eso), 0, limits.GRADE)


def read_deviation(text: str) -> float | None:
    number = re.fullmatch(r"\d{1,3}([.,]\d+)?", text) and float(text.replace(",", "."))
    return number if number and 1 <= number <= limits.DEVIATION else None


def read_games(text: str) -> int | None:
    return _within(whole_number(text), 0, limits.CAREER_GAMES)


def read_day(text: str, unused: str = "") -> date | None:
    """None for `03/04/2024`, which is March in one country and April in the next.

    `unused` is one of those two orders, if the file is known not to have it.
    """
    if serial := re.fullmatch(r"([2-5]\d{4})(\.\d+)?", text):  # as a workbook holds a date
        return _SPREADSHEET_DAY_0 + timedelta(int(serial[1]))
    days = {day for form, day in _days(text).items() if form != unused}
    return days.pop() if len(days) == 1 else None


def _days(text: str) -> dict[str, date]:
    """What `text` may mean, by format."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text[:40])
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"[ T]\d\d?:\d\d.*", "", text)))
    days = {}
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            days[form] = datetime.strptime(words, form).date()
    return days


def readers(dates: Iterable[str]) -> Readers:
    """Each column fills the `Player` field of its name. `dates` may show which order is in use."""
    misfits = [_ORDERS - _days(text).keys() for text in dates]
    unused = {order for orders in misfits if len(orders) == 1 for order in orders}
    return {
        Column.AGE: read_age,
        Column.GRADE: read_grade,
        Column.DEVIATION: read_deviation,
        Column.CAREER_GAMES: read_games,
        Column.LAST_PLAYED: partial(read_day, unused=unused.pop() if len(unused) == 1 else ""),
    }


def _within(number: int | None, least: int, most: int) -> int | None:
    return number if number is not None and least <= number <= most else None
