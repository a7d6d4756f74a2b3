"""What games add to a record, drawn at random. Every game is a toss-up, whatever the ratings."""

from functools import cache, lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from tournament.pairing.field import Ints
from tournament.pairing.foresight import HALF_WIN, POINT, WIN

MARGIN_SCALE = 64  # of the logistic distribution that `benchmarks.margins` fits to real games
MARGINS = 4096
LOTS = 1 << 16

Caps = tuple[int | None, ...]  # one for each game


def lots(bits: np.random.PCG64, runs: int, each: int) -> NDArray[np.uint16]:
    """From raw bits: NumPy keeps those the same in every release, but not its distributions."""
    raw = bits.random_raw(runs * each // 4 + 1).astype("<u8", copy=False).view("<u2")
    return raw[: runs * each].reshape(runs, each)


def one_game(bits: np.random.PCG64, cap: int | None, runs: int, games: int) -> Ints:
    return _gains(cap).take(lots(bits, runs, games) & (MARGINS - 1))


def several_games(bits: np.random.PCG64, caps: Caps, runs: int, players: int) -> Ints:
    """The total of a player's games, in one draw."""
    if len(caps) == 1:
        return one_game(bits, caps[0], runs, players)
    return _totals(caps).take(lots(bits, runs, players))


@cache
def _gains(cap: int | None) -> Ints:
    """Equally likely outcomes of one game, from worst to best."""
    odds = ((n + 0.5) / (MARGINS - n - 0.5) for n in range(MARGINS))
    margins = np.array([round(MARGIN_SCALE * log(each)) for each in odds], dtype=np.int64)
    spread = margins if cap is None else margins.clip(-cap, cap)
    outcomes: Ints = (np.sign(margins) + 1) * HALF_WIN + spread * POINT
    return outcomes


@lru_cache(maxsize=32)
def _totals(caps: Caps) -> Ints:
    """A fixed sample, with each outcome's opposite too, so that it favours nobody."""
    bits, totals = np.random.PCG64(0), np.zeros(LOTS // 2, dtype=np.int64)
    for game, cap in enumerate(caps):
        gain = one_game(bits, cap, 1, len(totals))[0]
        if 1 << game < len(totals):  # every run of wins and losses comes equally often
            won = np.arange(len(totals)) >> game & 1
            gain = np.where(won == (gain > HALF_WIN), gain, WIN - gain)
        totals += gain
    return np.concatenate([totals, len(caps) * WIN - totals])
