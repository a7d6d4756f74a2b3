"""Where each division stands, and the one thing to do next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Game, Snapshot
from tournament.core.standings import Standing, standings
from tournament.loading import load
from tournament.models import Division, Event
from tournament.pairing import schedule
from tournament.pairing.system import System
from tournament.pairing.systems import SYSTEMS
from tournament.store import save


class Step(StrEnum):
    ROSTER = "roster"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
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
        return len(self.snapshot.rounds) != self.snapshot.length

    @property
    def next_round(self) -> int:
        """The one to publish or to pair."""
        return len(self.snapshot.public.rounds) + 1

    @property
    def playing(self) -> int:
        return sum(player.plays_in(self.next_round) for player in self.snapshot.players)

    @cached_property
    def games(self) -> list[Game]:
        now = self.snapshot.current
        return [game for game in self.snapshot.round(now).games if game.b] if now else []

    @property
    def out(self) -> list[Game]:
        return [game for game in self.games if game.open]

    @property
    def entered(self) -> int:
        return len(self.games) - len(self.out)

    @property
    def next_system(self) -> System:
        return SYSTEMS[schedule.next_stage(self.snapshot).system]

    @property
    def can_pair_ahead(self) -> bool:
        stage = schedule.next_stage(self.snapshot)
        return self.rounds_left and not schedule.waiting_for(self.snapshot, stage)

    @cached_property
    def leaders(self) -> list[Standing]:
        return [row for row in standings(self.snapshot)[:3] if row.wins]


def tables_overlap(divisions: list[Status]) -> bool:
    """Whether divisions that are about to be paired would each number their tables from 1."""
    unnumbered = (s for s in divisions if s.rounds_left and not s.snapshot.plan.tables)
    return sum(status.playing >= 2 for status in unnumbered) > 1


def share_tables(event: Event, actor: Actor) -> None:
    """Give each division that has no tables the next ones, with one spare for late arrivals."""
    with change(event.space, actor, phrase("Gave each division its own tables")) as log:
        divisions = {division: load(division) for division in event.divisions.all()}
        last = max((table for d in divisions.values() for table in d.plan.tables), default=0)
        for division, old in divisions.items():
            if not old.plan.tables:
                tables = tuple(range(last + 1, last + len(old.players) // 2 + 2))
                save(log, division, old, replace(old, plan=replace(old.plan, tables=tables)))
                last = tables[-1]
