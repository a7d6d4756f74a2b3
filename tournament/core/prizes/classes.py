"""Prize classes, cut by rating, age or grade."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import ceil
from string import ascii_uppercase

from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Player, Snapshot

MOST_CLASSES = len(ascii_uppercase)


class CutBy(StrEnum):
    """Each is a field of `Player`."""

    RATING = "rating"
    AGE = "age"
    GRADE = "grade"

    def of(self, player: Player) -> int | None:
        value: int | None = getattr(player, self)
        return value


def with_classes(snapshot: Snapshot, floors: Sequence[int], by: CutBy = CutBy.RATING) -> Snapshot:
    """A class from each of `floors` upwards, and one below them all.

    Someone with no age or grade has no class, unless they were put in one of these by hand.
    """
    edges = sorted(set(floors))
    bounds = list(zip([None, *edges], [*edges, None], strict=True))
    if by is CutBy.RATING:
        names = list(reversed(ascii_uppercase[: len(bounds)]))
    else:
        names = [(_ages if by is CutBy.AGE else _grades)(*bound) for bound in bounds]

    def group(player: Player) -> str:
        if (value := by.of(player)) is None:
            return player.group if player.group in names else ""
        return names[sum(value >= edge for edge in edges)]

    return snapshot.with_players(*(replace(p, group=group(p)) for p in snapshot.players))


def even_floors(snapshot: Snapshot, classes: int, by: CutBy = CutBy.RATING) -> list[int]:
    """The floors of classes of about one size. Players of one rating or age stay together."""
    values = sorted((v for v in map(by.of, snapshot.players) if v is not None), reverse=True)
    lasts = (ceil(len(values) * number / classes) - 1 for number in range(1, classes))
    return [max(values[last], 1) for last in lasts if values]


def _ages(floor: int | None, beyond: int | None) -> str:
    if beyond:
        return _("Under %(age)d") % {"age": beyond}
    return _("%(age)d and over") % {"age": floor or 0}


def _grades(floor: int | None, beyond: int | None) -> str:
    first, last = floor or 0, (beyond or 0) - 1
    if beyond is None:
        text = _("Grade %(first)d and up")
    elif first == last:
        text = _("Grade %(first)d") if first else _("Kindergarten")
    else:
        text = _("Grades %(first)d–%(last)d") if first else _("Up to grade %(last)d")
    return text % {"first": first, "last": last}
