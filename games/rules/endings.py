"""What the unplayed tiles, the clock and a resignation do to the scores."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.profiles import GoingOut, Profile
from lexicon.tiles import RACK_SIZE
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _


class EndingError(Refusal):
    """Final racks that no game could have ended with."""


@dataclass(frozen=True)
class FinalRacks:
    """The end of a game that was not recorded. Each tuple is in the order of the players."""

    before: tuple[int, ...]
    racks: tuple[tuple[str, ...], ...]
    went_out: int | None  # None for a scoreless ending
    overtime: tuple[int, ...]  # seconds


@dataclass(frozen=True)
class FinalScore:
    before: int
    racks: int
    overtime: int

    @property
    def total(self) -> int:
        return self.before + self.racks + self.overtime


def rack_points(values: Sequence[int], went_out: int | None, profile: Profile) -> list[int]:
    """What each player gains or loses, given the value of the tiles that each still holds."""
    points = [-value for value in values]
    if went_out is not None:
        doubled = profile.going_out is GoingOut.DOUBLED and len(values) == 2
        points = [0, 0] if doubled else points
        points[went_out] = sum(values) * (2 if doubled else 1)
    return points


def overtime_points(seconds: int, profile: Profile) -> int:
    return -math.ceil(seconds / 60) * profile.overtime_points


def loss_cost(on_time: bool, profile: Profile) -> int:
    return profile.time_loss_points if on_time else profile.resign_points


def loss_points(scores: Sequence[int], loser: int, on_time: bool, profile: Profile) -> int:
    """The cost, or as much more as leaves the loser behind everyone by the least margin."""
    cost = loss_cost(on_time, profile)
    margin = 1 if on_time else max(cost, 1)
    lowest = min(score for player, score in enumerate(scores) if player != loser)
    return min(-cost, lowest - margin - scores[loser])


def final_scores(ending: FinalRacks, profile: Profile) -> tuple[FinalScore, ...]:
    """Each player's sum. Raises `EndingError` or `TileError` for impossible racks."""
    for player, rack in enumerate(ending.racks):
        if len(rack) > RACK_SIZE:
            raise EndingError(_("A rack holds seven tiles, not %(count)d.") % {"count": len(rack)})
        if player == ending.went_out and rack:
            raise EndingError(_("The player who went out has no tiles left."))
        if player != ending.went_out and not rack:
            raise EndingError(_("Type the tiles left with each player who did not go out."))
    profile.tiles.check_held(tile for rack in ending.racks for tile in rack)
    values = [profile.tiles.value(rack) for rack in ending.racks]
    points = rack_points(values, ending.went_out, profile)
    return tuple(
        FinalScore(before, racks, overtime_points(seconds, profile))
        for before, racks, seconds in zip(ending.before, points, ending.overtime, strict=True)
    )
