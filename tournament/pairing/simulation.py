"""Play the rest of a division many times over. Every game is a toss-up, whatever the ratings.

The number of runs and every draw follow from the division alone, never from the clock or the
number of cores, so one seed gives the same figures on every machine.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import log

import numpy as np
from numpy.typing import NDArray

from tournament.core.snapshot import Round
from tournament.core.standings import counted, credit
from tournament.pairing.field import Ints, Progress
from tournament.pairing.race import HALF_WIN, POINT, WIN, Contest, Race

RUNS = 40_000  # one point is then four standard errors
FEWEST_RUNS, MOST_GAMES = 1_000, 60_000_000  # a vast division gets fewer runs, not a long wait
BATCH = 100_000  # records at a time, to stay in the processor's cache
MARGIN_SCALE = 64  # of the logistic distribution that `benchmarks.margins` fits to real games
MARGINS = 4096
LEADING_GAMES = 4  # those that a winner or a chaser can be in
FIRST_PRIZE = 12  # in a rivalry; the second is worth a half of it, the third a third
CHASERS = 8  # someone who wins out and ends lower than this was not denied first place


@dataclass
class Outlook:
    """Counts out of `runs`, by place in the race."""

    runs: int
    finishes: Ints  # by player and paid place
    prizes: Ints  # a place prize or a class prize
    rivalry: NDArray[np.int32]  # [a, b]: a takes a prize with b next behind; less for low prizes
    denied: NDArray[np.int32]  # [a, b]: a wins every game left, never meets b, and b is first


def simulate(
    race: Race, runs: int | None = None, progress: Progress | None = None, *, prune: bool = True
) -> Outlook:
    count = len(race.rows)
    each = count * int(race.left.max()) // 2 + 1
    runs = runs or min(RUNS, max(MOST_GAMES // each, FEWEST_RUNS))
    rivalry, denied = (np.zeros((count, count), dtype=np.int32) for _ in range(2))
    finishes = np.zeros((count, race.paid), dtype=np.int64)
    outlook = Outlook(runs, finishes, np.zeros(count, dtype=np.int64), rivalry, denied)
    seed = f"{race.division.plan.seed} {len(race.division.rounds)} {runs}"
    bits = np.random.PCG64(random.Random(seed).getrandbits(64))
    batch = BATCH // count
    for done in range(0, runs, batch):
        ends, games = _play_out(race, min(batch, runs - done), bits, prune and not race.classes)
        _tally(race, ends, outlook)
        _add_denied(race, ends[:, :CHASERS], games, outlook)
        if progress:
            progress(done / runs)
    return outlook


@cache
def gains(cap: int | None) -> Ints:
    """What one game adds to a record: equally likely outcomes, from worst to best."""
    odds = ((n + 0.5) / (MARGINS - n - 0.5) for n in range(MARGINS))
    margins = np.array([round(MARGIN_SCALE * log(each)) for each in odds], dtype=np.int64)
    spread = margins if cap is None else margins.clip(-cap, cap)
    outcomes: Ints = (np.sign(margins) + 1) * HALF_WIN + spread * POINT
    return outcomes


def _draw(bits: np.random.PCG64, cap: int | None, runs: int, games: int) -> Ints:
    """From raw bits: NumPy keeps those the same in every release, but not its distributions."""
    raw = bits.random_raw(runs * games // 4 + 1).astype("<u8", copy=False).view("<u2")
    drawn: Ints = gains(cap).take(raw[: runs * games] & (MARGINS - 1))
    return drawn.reshape(runs, games)


def _play_out(race: Race, runs: int, bits: np.random.PCG64, prune: bool) -> tuple[Ints, Ints]:
    """Each run's final records, best first, and the leaders' games on the way.

    Records are negated, so that a plain sort orders them, and carry their player's place.
    """
    division, length = race.division, race.division.length or 0
    # Gibsons at the top sit the rest out, with enough wins to stay where they are.
    gibsons = int(np.argmin(np.append(race.clinched, False)))
    places = np.arange(len(race.rows))
    start = race.records + np.maximum(gibsons - places, 0) * WIN * (race.left.max() + 1)
    records = np.tile(places - start, (runs, 1))
    for round_ in division.public.rounds:
        _play_paired(race, round_, records, bits)
    records.sort()
    games = [np.zeros((runs, 0), dtype=np.int64)]
    unpaired = length - len(division.public.rounds)
    for left in range(unpaired, 0, -1):
        records = _within_reach(records, race.paid, left) if prune else records
        playing, cap = records[:, gibsons:], division.cap(length - left + 1)
        if left == unpaired > 1:
            # This is the round to be chosen, so it must not favour any one set of opponents.
            playing -= _draw(bits, cap, *playing.shape)
        else:
            for upper, lower in _likely_games(playing, left):
                games.append(_game(upper[:, :LEADING_GAMES], lower[:, :LEADING_GAMES]))
                gain = _draw(bits, cap, *upper.shape)
                upper -= gain
                lower -= WIN - gain
            playing[:, playing.shape[1] // 2 * 2 :] -= WIN + division.profile.bye_spread * POINT
        records.sort()
    return records, np.hstack(games)


def _game(a: Ints, b: Ints) -> Ints:
    """One number for two records' players, whichever comes first."""
    a, b = a & (POINT - 1), b & (POINT - 1)
    game: Ints = np.minimum(a, b) * POINT + np.maximum(a, b)
    return game


def _play_paired(race: Race, round_: Round, records: Ints, bits: np.random.PCG64) -> None:
    """The games that are out, and byes that the standings do not count yet."""
    cap, place = race.division.cap(round_.number), race.place
    if round_.number > len(counted(race.division).rounds):
        for game in round_.games:
            if game.b is None and game.a in place:
                wins, _, spread = credit(game, game.a, cap)
                records[:, place[game.a]] -= int(wins) * WIN + spread * POINT
    if games := round_.open_games:
        gain = _draw(bits, cap, len(records), len(games))
        for players, gained in (([g.a for g in games], gain), ([g.b for g in games], WIN - gain)):
            here = [index for index, player in enumerate(players) if player in place]
            records[:, [place[players[index] or 0] for index in here]] -= gained[:, here]


def _likely_games(records: Ints, left: int) -> Iterator[tuple[Ints, Ints]]:
    """Views of the two sides: the leaders by a factor of the rounds left, then neighbours."""
    end = records.shape[1] // 2 * 2
    factor = min(left, end // 2)
    yield records[:, :factor], records[:, factor : 2 * factor]
    yield records[:, 2 * factor : end : 2], records[:, 2 * factor + 1 : end : 2]


def _within_reach(records: Ints, paid: int, left: int) -> Ints:
    """Without the places from which, in every run, winning out would not bring a prize."""
    reach = records[:, paid - 1 : paid] + left * WIN + HALF_WIN // 2
    width = int((records <= reach).any(axis=0).sum()) + 2
    return np.ascontiguousarray(records[:, : width + (records.shape[1] - width) % 2])


def _tally(race: Race, ends: Ints, outlook: Outlook) -> None:
    order, paid = ends & (POINT - 1), race.paid
    np.add.at(outlook.finishes, (order[:, :paid], np.arange(paid)), 1)
    np.add.at(outlook.prizes, order[:, :paid].ravel(), 1)
    _add_rivals(outlook, order[:, : paid + 1])
    for contest in race.classes:
        _tally_class(race, contest, order, outlook)


def _tally_class(race: Race, contest: Contest, order: Ints, outlook: Outlook) -> None:
    size = len(contest.members)
    member = np.isin(np.arange(len(race.rows)), contest.members).take(order)
    placed = member[:, : race.paid].sum(axis=1, keepdims=True)  # their prizes are counted already
    # The class's prize winners and the next behind them, as ranks within the class.
    ranks = np.arange(min(contest.paid, size) + 1) + placed * race.division.prize_list.one_each
    in_order = order.compress(member.ravel()).reshape(-1, size)
    top = np.take_along_axis(in_order, ranks.clip(max=size - 1), axis=1)
    np.add.at(outlook.prizes, top[:, :-1][((ranks >= placed) & (ranks < size))[:, :-1]], 1)
    _add_rivals(outlook, top[ranks[:, -1] < size], below=race.paid)


def _add_rivals(outlook: Outlook, order: Ints, below: int = 0) -> None:
    worth = np.maximum(FIRST_PRIZE // (np.arange(1, order.shape[1]) + below), 1).astype(np.int32)
    pairs = order[:, :-1].ravel(), order[:, 1:].ravel()
    np.add.at(outlook.rivalry, pairs, np.tile(worth, len(order)))


def _add_denied(race: Race, ends: Ints, games: Ints, outlook: Outlook) -> None:
    order = ends & (POINT - 1)
    perfect = race.records + race.left * WIN - HALF_WIN // 2
    run, finish = np.nonzero(-ends[:, 1:] > perfect[order[:, 1:]])
    chaser, winner = order[run, finish + 1], order[run, 0]
    unmet = (games[run] != _game(chaser, winner)[:, None]).all(axis=1)
    np.add.at(outlook.denied, (chaser[unmet], winner[unmet]), np.int32(1))
