"""Simulated events for the pairing benchmarks.

Ratings are the players' true strengths, drawn from a normal distribution. A margin is the
rating gap times `POINTS_PER_RATING` plus luck; `benchmarks.margins` fits both to real games.
Luck belongs to a player and a round, so systems that are compared meet the same luck.
"""

import random
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tournament.core.plan import Plan, ScheduleEntry
from tournament.core.snapshot import PairingRow, Player, Snapshot, Start
from tournament.core.starts import Starts
from tournament.pairing.engine import pair_round

T = TypeVar("T")
POINTS_PER_RATING = 0.16
LUCK = 98  # the standard deviation of a margin, given the ratings
RATINGS = (1600, 200)  # mean and standard deviation


def event(players: int, length: int, played: int, seed: int, places: int = 4) -> Snapshot:
    """After `played` rounds of Swiss. Player 1 is the strongest."""
    rng = random.Random(f"ratings {seed}")
    ratings = sorted((round(rng.gauss(*RATINGS)) for _ in range(players)), reverse=True)
    roster = tuple(Player(n, f"Player {n}", rating) for n, rating in enumerate(ratings, 1))
    division = Snapshot("A", roster, length=length, plan=Plan(places=places, seed=seed))
    for _ in range(played):
        division = play(pair_next(division, "swiss"))
    return division


def pair_next(snapshot: Snapshot, system: str) -> Snapshot:
    return pair_round(snapshot, ScheduleEntry(len(snapshot.rounds) + 1, system))


def timed(function: Callable[[], T]) -> tuple[float, T]:
    """Seconds of processor time, and the result."""
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def time_pairing(snapshot: Snapshot, system: str) -> tuple[float, Snapshot]:
    """The best of three, each on a copy so that nothing is remembered from before."""
    runs = [timed(partial(pair_next, deepcopy(snapshot), system)) for _ in range(3)]
    return min(runs, key=lambda run: run[0])


def play(snapshot: Snapshot) -> Snapshot:
    """With the last round published and scored, and its draws made."""
    round_, calls = snapshot.rounds[-1], Starts(snapshot).calls
    rng = random.Random(f"luck {snapshot.plan.seed} {round_.number}")
    form = {
        player.number: player.rating * POINTS_PER_RATING + rng.gauss(0, LUCK / 2**0.5)
        for player in snapshot.players
    }

    def scored(game: PairingRow) -> PairingRow:
        if game.b is None:
            return game
        margin, call = round(form[game.a] - form[game.b]), calls[game.id]
        start = call.start if call.known else rng.choice((Start.A, Start.B))
        return replace(game, score_a=400 + margin, score_b=400, assigned=start)

    games = tuple(map(scored, round_.games))
    return snapshot.with_round(replace(round_, games=games, published=True))
