"""When a round starts, as the walls say it."""

from django.utils.dateformat import format as format_date

from tournament.core.timetable import Timetable


def round_time(timetable: Timetable, number: int) -> str:
    """Such as "14:05", or "Sun 14:05" in an event of several days. Empty if it has no time."""
    slot = timetable.of_round(number)
    if not slot:
        return ""
    return format_date(slot.start, "D H:i" if len(timetable.days) > 1 else "H:i")
