"""How a division is to be paired. Players are named by their numbers."""

from dataclasses import dataclass

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _


@dataclass(frozen=True)
class ScheduleEntry:
    """One system, from round `first` until the next stage begins."""

    first: int
    system: str
    lag: int = 0  # 1 pairs from the standings of the round before last
    repeats: int | None = None  # earlier meetings that cost nothing; None for the system's own
    size: int | None = None  # the factor, or the players in a round-robin group

    def __post_init__(self) -> None:
        numbers = (self.first, self.repeats or 0, self.size or 0)
        if self.lag not in (0, 1) or not all(0 <= n <= limits.SCORE for n in numbers):
            raise Refusal(_("A stage of the schedule has a number that is out of range."))


@dataclass(frozen=True)
class FixedPairing:
    """A game that the director wants, or a bye where `b` is None."""

    round: int
    a: int
    b: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)


@dataclass(frozen=True)
class KeepApartGroup:
    """Players who would rather not meet, from round `first` to `last` (None for the end)."""

    name: str
    players: tuple[int, ...]
    first: int = 1
    last: int | None = None


@dataclass(frozen=True)
class Plan:
    schedule: tuple[ScheduleEntry, ...] = ()  # empty: the site proposes one
    fixed: tuple[FixedPairing, ...] = ()
    apart: tuple[KeepApartGroup, ...] = ()
    teams_apart: bool = False
    tables: tuple[int, ...] = ()  # each once for every board on it; empty: from 1 upwards
    stay_seated: bool = False
    places: int | None = None  # places paid; None to follow the prize list
    # The spread that can be made up in 1, 2, 3... rounds; each further round adds the last step.
    gibson_spreads: tuple[int, ...] = (500, 700, 900, 1200)
    seed: int = 0
    proposal: tuple[ScheduleEntry, ...] = ()  # the site's, as it stood when round 1 was published
    bands: tuple[int, ...] = ()  # the last place of each that Chew pairs for; empty: one a place

    def __post_init__(self) -> None:
        spreads = [0, *self.gibson_spreads]
        if len(spreads) == 1 or spreads != sorted(spreads) or spreads[-1] > limits.SCORE:
            raise Refusal(
                _("Gibson thresholds go up to %(limit)d, and none may be below the one before.")
                % {"limit": limits.SCORE}
            )
        if len(self.tables) > limits.TABLE:
            raise Refusal(_("A division has at most %(limit)d boards.") % {"limit": limits.TABLE})
        if (self.places or 0) < 0:
            raise Refusal(_("The number of places paid cannot be negative."))

    def band_end(self, place: int) -> int:
        """The last place of the prize band that holds `place`."""
        return min((end for end in self.bands if end >= place), default=place)
