"""The days of an event, in as few words as they take."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _


def day_span(first: date | None, last: date | None) -> str:
    """2 May 2026, 2–3 May 2026, or 30 April – 2 May 2026."""
    first, last = first or last, last or first
    if not (first and last):
        return ""
    if first == last:
        return _day(last, last.day)
    if first.year != last.year:
        return f"{_day(first, first.day)} – {_day(last, last.day)}"
    if first.month == last.month:
        return _day(last, f"{first.day}–{last.day}")
    start = _("%(day)s %(month)s") % {"day": first.day, "month": date_format(first, "F")}
    return f"{start} – {_day(last, last.day)}"


def _day(day: date, number: object) -> str:
    values = {"day": number, "month": date_format(day, "F"), "year": day.year}
    return _("%(day)s %(month)s %(year)s") % values
