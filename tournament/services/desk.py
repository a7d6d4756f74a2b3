"""Where each division stands, and the one thing to do next."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.bracket import Bracket
from tournament.core.memo import completed_rounds
from tournament.core.namesakes import names_in
from tournament.core.playoff import Series, all_series, has_rounds_left, is_over
from tournament.core.round_sheet import with_distinct_names
from tournament.core.snapshot import PairingRow, Player, Snapshot
from tournament.core.standings import Standing, standings
from tournament.models import Division, Event
from tournament.pairing import planning, playoff, schedule
from tournament.pairing.system import System
from tournament.pairing.systems import SYSTEMS
from tournament.services import playoffs
from tournament.services.plan import Offer, proposal_offer
from tournament.storage.load import load
from tournament.storage.save import save


class Step(StrEnum):
    """The most pressing first."""

    PUBLISH = "publish"
    PAIR = "pair"
    RESULTS = "results"
    ROSTER = "roster"
    FINISH = "finish"


@dataclass(frozen=True)
class Status:
    division: Division
    snapshot: Snapshot

    @property
    def step(self) -> Step:
        if self.snapshot.public is not self.snapshot:
            return Step.PUBLISH
        if self.out:
            return Step.RESULTS
        if not self.rounds_left:
            return Step.FINISH
        return Step.PAIR if self.playing >= 2 else Step.ROSTER

    @property
    def rounds_left(self) -> bool:
        return has_rounds_left(self.snapshot)

    @property
    def can_seed(self) -> bool:
        return not self.snapshot.playoff and completed_rounds(self.snapshot.public) > 0

    @property
    def next_round(self) -> int:
        """The one to publish or to pair."""
        return len(self.snapshot.public.rounds) + 1

    @property
    def playing(self) -> int:
        return sum(player.plays_in(self.next_round) for player in self.snapshot.players)

    @property
    def field(self) -> int:
        """Those who play on, in the next round or in the playoff."""
        players, number = self.snapshot.players, self.next_round
        return self.playing + sum(p.in_playoff_by(number) and not p.withdrawn for p in players)

    @cached_property
    def games(self) -> list[PairingRow]:
        now = self.snapshot.current
        return [game for game in self.snapshot.round(now).games if game.b] if now else []

    @property
    def out(self) -> list[PairingRow]:
        return [game for game in self.games if game.open]

    @property
    def entered(self) -> int:
        return len(self.games) - len(self.out)

    @property
    def next_system(self) -> System:
        return SYSTEMS[schedule.next_entry(self.snapshot).system]

    @property
    def can_pair_ahead(self) -> bool:
        stage = schedule.next_entry(self.snapshot)
        return self.rounds_left and not schedule.waiting_for(self.snapshot, stage)

    @cached_property
    def offer(self) -> Offer | None:
        return proposal_offer(self.snapshot)

    @cached_property
    def leaders(self) -> list[Standing]:
        return [row for row in standings(self.snapshot)[:3] if row.wins]


@dataclass(frozen=True)
class PlayoffStatus:
    division: Division
    snapshot: Snapshot

    @property
    def step(self) -> Step:
        return Step.PAIR if self.due else Step.FINISH if self.over else Step.RESULTS

    @property
    def over(self) -> bool:
        return is_over(self.snapshot)

    @property
    def bracket(self) -> Bracket:
        assert self.snapshot.bracket
        return self.snapshot.bracket

    @cached_property
    def series(self) -> list[tuple[Series, list[tuple[Player, float]]]]:
        """Those of the stages in play, or else of the last: each with its players' wins."""
        begun = [each for each in all_series(self.snapshot) if len(each.players) == 2]
        stages = {each.among for each in begun if not each.winner} or {2}
        seeds = with_distinct_names(self.snapshot).by_number
        return [
            (each, [(seeds[seed], won) for seed, won in zip(each.players, each.wins, strict=True)])
            for each in begun
            if each.among in stages
        ]

    @property
    def out(self) -> list[PairingRow]:
        return [game for _number, game in self.snapshot.games() if game.open]

    @property
    def due(self) -> list[Phrase]:
        """The games that can be paired."""
        return [each.game_title(len(each.games) + 1) for each in playoff.due(self.snapshot)]

    @property
    def version(self) -> str:
        return playoffs.version(self.snapshot)

    @property
    def champion(self) -> str:
        """Once every series is over."""
        final = all_series(self.snapshot)[self.bracket.size - 2]
        return names_in(self.snapshot)[final.winner] if final.winner and self.over else ""


@dataclass(frozen=True)
class Day:
    """The whole event, as its desk sees it."""

    divisions: list[Status | PlayoffStatus]

    @classmethod
    def of(cls, event: Event) -> "Day":
        rows = playoffs_first(event)
        return cls([(PlayoffStatus if row.source else Status)(row, load(row)) for row in rows])

    @property
    def mains(self) -> list[Status]:
        return [each for each in self.divisions if isinstance(each, Status)]

    @cached_property
    def step(self) -> Step:
        """The most pressing of any division's. One that nobody entered holds nothing up."""
        steps = {each.step for each in self._entered} or {Step.ROSTER}
        return next(step for step in Step if step in steps)

    @property
    def waiting(self) -> list[Status | PlayoffStatus]:
        """The divisions whose step that is."""
        return [each for each in self._entered if each.step is self.step]

    @property
    def round(self) -> int | None:
        """The one that the step is about, if it is the same in all of them."""
        numbers = {
            (each.snapshot.current if self.step is Step.RESULTS else each.next_round)
            if isinstance(each, Status)
            else None
            for each in self.waiting
        }
        return numbers.pop() if len(numbers) == 1 else None

    @property
    def out(self) -> int:
        return sum(len(each.out) for each in self.divisions)

    @property
    def to_seed(self) -> Status | None:
        """Once all else is played, the first division whose playoff is still to be begun."""
        ended = (each for each in self.mains if self.step is Step.FINISH and each.can_seed)
        return next((each for each in ended if each.snapshot.playoff_to_come), None)

    @property
    def _entered(self) -> list[Status | PlayoffStatus]:
        return [each for each in self.divisions if each.snapshot.players]


def playoffs_first(event: Event) -> list[Division]:
    """Every division, with its playoff just before it."""
    divisions = event.divisions.select_related("source")
    return sorted(divisions, key=lambda each: ((each.source or each).position, not each.source))


def tables_overlap(divisions: list[Status]) -> bool:
    """Whether divisions that are about to be paired would each number their tables from 1."""
    unnumbered = (s for s in divisions if s.rounds_left and not s.snapshot.plan.tables)
    return sum(status.playing >= 2 for status in unnumbered) > 1


def share_tables(event: Event, actor: Actor) -> None:
    """Give each division that has no tables the next ones, with one spare for late arrivals."""
    with change(event.space, actor, phrase("Gave each division its own tables")) as log:
        divisions = list(event.main_divisions)
        last = max((table for d in divisions for table in load(d).plan.tables), default=0)
        for division in divisions:
            old = load(division)
            if not old.plan.tables:
                own = tuple(range(last + 1, last + len(old.players) // 2 + 2))
                save(log, division, old, planning.with_options(old, tables=own))
                last = own[-1]
