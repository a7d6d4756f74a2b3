"""The named costs that systems share. In the main tier they are priced against each other."""

import numpy as np

from games.rules.profiles import Firsts
from tournament.pairing.field import Field, Ints
from tournament.pairing.matching import Cost, Tier

HALF_WIN = 20  # times the square of the gap in half-wins
CLASH = 30  # less than a gap of one win
REPEAT = 64 * HALF_WIN  # as much as a gap of four wins


def repeats(field: Field, tier: Tier = Tier.MAIN, weight: int = REPEAT) -> Cost:
    """Each meeting past the stage's limit costs more than all before it."""
    allowed = max(field.entry.repeats or 0, int(field.met.max()) - 16)
    prices = weight * (2 ** np.clip(np.arange(256) - allowed, 0, 16) - 1)
    return Cost("repeats", tier, lambda i, j: prices[field.met[i, j]])


def fresh_opponents(field: Field) -> Cost:
    """Even a repeat that the stage allows is second best, above all straight after the last."""
    return Cost(
        "fresh opponents",
        Tier.MAIN,
        lambda i, j: (field.met[i, j] > 0) * 2 * CLASH + (field.just_met[i, j] > 0) * REPEAT // 4,
    )


def three_running(field: Field) -> Cost:
    return Cost("three rounds running", Tier.RUNNING, lambda i, j: field.running[i, j])


def gap(name: str, values: Ints, weight: int = 1, tier: Tier = Tier.MAIN) -> Cost:
    return Cost(name, tier, lambda i, j: weight * (values[i] - values[j]) ** 2)


def win_gap(field: Field) -> Cost:
    return gap("gap in wins", field.half_wins, HALF_WIN)


def clashing_starts(field: Field, tier: Tier = Tier.MAIN) -> Cost:
    """Both are due a first, or both a second."""
    weight = 0 if field.snapshot.profile.firsts is Firsts.DRAW else CLASH
    return Cost("starts", tier, lambda i, j: (field.due[i] * field.due[j] > 0) * weight)


def halves(groups: Ints) -> Cost:
    """Within each of `groups`, top half against bottom half; between groups, the nearest."""
    # A ranking that does not begin with wins leaves a group scattered through the places.
    at = np.argsort(np.argsort(-groups, kind="stable"))
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    half = sizes[group] // 2
    return Cost(
        "halves",
        Tier.ORDER,
        lambda i, j: (abs(at[j] - at[i]) - half[i] * (groups[i] == groups[j])) ** 2,
    )


def bye_rotates(field: Field) -> Cost:
    return Cost("byes rotate", Tier.BYES, bye=field.byes - field.byes.min())


def bye_goes_low(field: Field, tier: Tier = Tier.MAIN) -> Cost:
    """To the lowest of those with the fewest byes. In the main tier, unless that saves a repeat."""
    eligible = field.byes == field.byes.min()
    below = eligible.sum() - np.cumsum(eligible)
    return Cost("byes go low", tier, bye=REPEAT * below // (below + 1))


def toss(field: Field, tier: Tier = Tier.TOSS, purpose: str = "toss") -> Cost:
    """Seeded noise. As the last tier it leaves one best pairing, whatever the solver's habits."""
    rng = field.random(purpose)
    keys = np.array([rng.getrandbits(31) for _ in field.rows], dtype=np.int64)
    return Cost(purpose, tier, lambda i, j: keys[i] * keys[j] >> 20 & 1023, keys & 1023)
