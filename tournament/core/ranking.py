"""What a division ranks by, and what counts towards it. `standings.py` does the ranking."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import Any, Protocol, Self, TypeVar

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

T = TypeVar("T")
MOST_WINS, MOST_POINTS = 500, 500_000  # in one adjustment


class Key(StrEnum):
    WINS = "wins"
    LOSSES = "losses"
    SPREAD = "spread"
    HEAD_TO_HEAD = "head-to-head"
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT1 = "buchholz-cut1"
    BUCHHOLZ_CUT2 = "buchholz-cut2"
    MEDIAN = "median"
    SONNEBORN_BERGER = "sonneborn-berger"
    PROGRESSIVE = "progressive"
    POINTS = "points"
    AVERAGE = "average"


BY_RECORD = (Key.WINS, Key.LOSSES, Key.SPREAD)


class Cap(StrEnum):
    """How a spread cap and an adjustment of spread go together."""

    THEN_ADJUST = "then-adjust"  # the capped spread plus adjustments is shown, and ranks
    GAMES_ONLY = "games-only"  # the same is shown, but adjustments do not rank: tsh's `spread_cap`
    RANK_ONLY = "rank-only"  # the true spread is shown: tsh's `standings_spread_cap`


@dataclass(frozen=True)
class Ranking:
    keys: tuple[Key, ...] = BY_RECORD
    byes_tie: bool = False  # a bye is half a win and half a loss, and keeps its spread
    absences_tie: bool = False  # so is a missed round that scores nothing
    bye_points: bool = False  # total points include the scores of byes and forfeits
    cap: Cap = Cap.THEN_ADJUST
    points_share_rank: bool = False  # total points order players but part no rank, as in tsh

    def __post_init__(self) -> None:
        if not self.keys:
            raise Refusal(_("A ranking needs at least one thing to rank by."))
        for key in self.keys:
            if self.keys.count(key) > 1:
                raise Refusal(_("“%(key)s” is in the ranking twice.") % {"key": key})

    @property
    def foreseen(self) -> tuple[Key, ...]:
        """Its first keys, as far as a player's own record settles them."""
        return tuple(takewhile(BY_RECORD.__contains__, self.keys))

    @property
    def blind(self) -> bool:
        """Whether it goes on to a tie-break that cannot be foreseen."""
        return self.foreseen != self.keys

    def by(self, typed: str) -> Self:
        """With the keys of a list such as "wins,buchholz,spread"."""
        names = [name.strip() for name in typed.lower().split(",")] if typed.strip() else []
        for name in names:
            if name not in tuple(Key):
                raise Refusal(
                    _("“%(name)s” is not a ranking key. The keys are %(known)s.")
                    % {"name": name, "known": ", ".join(Key)}
                )
        return replace(self, keys=tuple(map(Key, names)), points_share_rank=False)


@dataclass(frozen=True)
class Adjustment:
    """What the director adds to a player's record. That of round 0 is a record carried in."""

    round: int  # it counts from this round on
    wins: float = 0.0
    losses: float = 0.0
    spread: int = 0
    reason: str = ""
    points: int = 0
    capped: int | None = None  # of a record carried in, where its capped spread is another

    def __post_init__(self) -> None:
        if not all(abs(n) <= MOST_WINS and n % 0.5 == 0 for n in (self.wins, self.losses)):
            message = _("Wins and losses go by halves, up to %(limit)d.")
            raise Refusal(message % {"limit": MOST_WINS})
        if max(map(abs, (self.spread, self.points, self.capped or 0))) > MOST_POINTS:
            raise Refusal(_("Spread and points go up to %(limit)d.") % {"limit": MOST_POINTS})


class Record(Protocol):
    @property
    def wins(self) -> float: ...
    @property
    def losses(self) -> float: ...
    @property
    def spread(self) -> float: ...


def by_record(record: Record) -> tuple[float, float, float]:
    """Sorts the best first, for records that no one division ranks: a team's, or some rounds'."""
    return -record.wins, record.losses, -record.spread


def ranked(items: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, T]]:
    """The lowest key first, each with its rank. Equals share one (1, 1, 3) and keep their order."""
    ranks: dict[object, int] = {}
    in_order = enumerate(sorted(items, key=key), 1)
    return [(ranks.setdefault(key(item), place), item) for place, item in in_order]
