"""What is still to be played of a division, and what is settled however it goes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tournament.core.records import Rows, records
from tournament.core.snapshot import PairingRow, Round, Snapshot
from tournament.core.standings import counted
from tournament.pairing.field import Ints


@dataclass(frozen=True)
class RoundLeft:
    """What is still to be played of one round, by place in the race."""

    number: int
    games: Ints  # a row for each game that is out
    unpaired: Ints  # those who will have a game or a bye, and have neither yet
    missed: dict[int, PairingRow]  # those who will have neither, and the row that they will get

    @cached_property
    def players(self) -> Ints:
        return np.append(self.games, self.unpaired)


def rounds_left(snapshot: Snapshot, place: dict[int, int], playing: set[int]) -> list[RoundLeft]:
    """`place` is by player number. Those in `playing` play on even if they have withdrawn since."""
    found, done = [], len(counted(snapshot).rounds)
    for number in range(1, (snapshot.length or len(snapshot.rounds)) + 1):
        round_ = _round(snapshot, number)
        if number <= done and not round_.open_games:
            continue
        unpaired, missed = [], {}
        for player in (snapshot.by_number[p] for p in place if p not in round_.by_player):
            if player.plays_in(number) or (player.number in playing and number not in player.away):
                unpaired.append(place[player.number])
            else:
                missed[place[player.number]] = snapshot.missed(player, number)
        games = np.array([[place[p] for p in g.players] for g in round_.open_games], np.int64)
        found.append(RoundLeft(number, games.reshape(-1, 2), np.array(unpaired, np.int64), missed))
    return found


def settled(snapshot: Snapshot, left: list[RoundLeft]) -> Rows:
    """The final records without the games to come, but with every bye, absence and adjustment."""
    for each in left:
        round_ = _round(snapshot, each.number)
        if each.missed or each.number > len(snapshot.rounds):
            games = (*round_.games, *each.missed.values())
            snapshot = snapshot.with_round(replace(round_, games=games))
    return records(snapshot)


def _round(snapshot: Snapshot, number: int) -> Round:
    return snapshot.round(number) if number <= len(snapshot.rounds) else Round(number)
