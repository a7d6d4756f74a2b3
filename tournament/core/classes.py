"""Prize classes, cut by rating."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from string import ascii_uppercase

from tournament.core.snapshot import Snapshot

MOST_CLASSES = len(ascii_uppercase)


def with_classes(division: Snapshot, floors: Sequence[int]) -> Snapshot:
    """Class A from the highest of `floors` upwards, then B, and a last class below them all."""
    edges = set(floors)
    return division.with_players(
        *(
            replace(player, group=ascii_uppercase[sum(player.rating < edge for edge in edges)])
            for player in division.players
        )
    )


def even_floors(division: Snapshot, classes: int) -> list[int]:
    """The floors of classes of about one size. Players of one rating stay together."""
    ratings = sorted((player.rating for player in division.players), reverse=True)
    lasts = (ceil(len(ratings) * number / classes) - 1 for number in range(1, classes))
    return [max(ratings[last], 1) for last in lasts if ratings]
