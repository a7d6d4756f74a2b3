"""The players of one round as arrays. A player's index in them is their place, from 0."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Kind, Player, Snapshot
from tournament.core.standings import Standing, standings
from tournament.core.starts import Starts
from tournament.pairing.foresight import Foresight

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Field:
    snapshot: Snapshot  # the rounds so far, whose games count as meetings, played or not
    number: int  # the round to pair
    entry: ScheduleEntry
    playing: Collection[int]
    by_rating: bool = False  # for the systems that need no standings
    progress: Progress | None = None

    @cached_property
    def source(self) -> Snapshot:
        """The rounds whose results the pairing may use."""
        if self.by_rating:  # not even a record carried in
            blank = (replace(player, adjustments=()) for player in self.snapshot.adjusted)
            return self.snapshot.after(0).with_players(*blank)
        return self.snapshot.after(max(len(self.snapshot.rounds) - self.entry.lag, 0))

    @cached_property
    def rows(self) -> list[Standing]:
        playing = set(self.playing)
        return [row for row in standings(self.source) if row.player.number in playing]

    @cached_property
    def players(self) -> list[Player]:
        return [row.player for row in self.rows]

    @cached_property
    def place(self) -> dict[int, int]:
        """By player number."""
        return {player.number: place for place, player in enumerate(self.players)}

    @cached_property
    def places(self) -> Ints:
        return np.arange(len(self.rows), dtype=np.int64)

    @cached_property
    def begun(self) -> bool:
        """Whether any of them has a record. Until then the places are the seeds."""
        return any(row.wins or row.losses or row.key != self.rows[0].key for row in self.rows)

    @cached_property
    def half_wins(self) -> Ints:
        """Each player's win group."""
        group = Foresight.of(self.snapshot.ranking).half_wins
        return np.array([group(row.wins, row.losses) for row in self.rows], dtype=np.int64)

    @cached_property
    def met(self) -> NDArray[np.uint8]:
        return self.meetings(since=1)

    @cached_property
    def just_met(self) -> NDArray[np.uint8]:
        return self.meetings(since=self.number - 1)

    @cached_property
    def running(self) -> Bools:
        """Which two met in both of the last two rounds."""
        return np.equal(self.meetings(since=self.number - 2), 2)

    @cached_property
    def byes(self) -> Ints:
        """A forfeit counts too: its player has already gone without a game."""
        byes = np.zeros_like(self.places)
        for _, game in self.snapshot.games():
            if game.b is None and game.kind is not Kind.ABSENCE and game.a in self.place:
                byes[self.place[game.a]] += 1
        return byes

    @cached_property
    def due(self) -> Ints:
        """1 for those who are due a first, -1 for a second, 0 for either."""
        due = Starts(self.snapshot).due
        counts = [due[player.number] for player in self.players]
        return np.sign(np.array([c.seconds - c.firsts for c in counts], dtype=np.int64))

    @property
    def since(self) -> int:
        """Where a run of rounds began. Without the director's word, that is the event's start."""
        return self.entry.first if self.entry in self.snapshot.plan.schedule else 1

    def meetings(self, since: int) -> NDArray[np.uint8]:
        """How often each two have been paired, from round `since` on."""
        place, met = self.place, np.zeros((len(self.rows), len(self.rows)), dtype=np.uint8)
        for round_ in self.snapshot.rounds[max(since - 1, 0) :]:
            games = [g for g in round_.games if g.a in place and g.b in place]
            a, b = [place[g.a] for g in games], [place[g.b or 0] for g in games]
            met[a + b, b + a] += 1
        return met

    def random(self, purpose: str) -> random.Random:
        """The only source of chance, so that a seed gives one pairing on every machine."""
        return random.Random(f"{self.snapshot.plan.seed} {self.number} {purpose}")
