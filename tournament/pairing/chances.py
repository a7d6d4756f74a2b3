"""Each player's chance of first and of a prize, from the simulation that `contenders` pairs by."""

from dataclasses import dataclass

import numpy as np

from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing
from tournament.pairing.field import Ints
from tournament.pairing.foresight import HALF_WIN
from tournament.pairing.needs import Need, in_last_round, needs
from tournament.pairing.race import Race, has_race
from tournament.pairing.simulation import simulate

MOST_EXPLAINED = 30  # players, those with the best chances
NEVER_SURE = 1e-6  # the simulation alone may never call something certain or impossible


@dataclass(frozen=True)
class Chance:
    standing: Standing
    first: float
    prize: float  # a paid place or a class prize
    clinched: int | None  # the place
    needs: list[Need]  # in the last round


def chances(snapshot: Snapshot) -> list[Chance]:
    """Best first, without a playoff's seeds. Empty if there is no race or no game is left."""
    race = Race(snapshot.public)
    if not has_race(snapshot) or not race.left.any():
        return []
    outlook = simulate(race)
    best_place = race.best_place + _shut_out_by(race)
    can_cash = (best_place < race.paid) | race.contending_in_class
    likeliest = np.argsort(-outlook.prizes, kind="stable")[:MOST_EXPLAINED]
    explained = set(likeliest.tolist()) if in_last_round(race) else set()
    return [
        Chance(
            standing,
            first=_share(
                outlook.finishes[place, 0] / outlook.runs,
                possible=best_place[place] == 0,
                certain=race.worst_place[place] == 0,
            ),
            prize=_share(
                outlook.prizes[place] / outlook.runs,
                possible=can_cash[place],
                certain=race.sure_of_a_prize[place],
            ),
            clinched=int(race.best_place[place]) + 1 if race.clinched[place] else None,
            needs=needs(race, place) if place in explained else [],
        )
        for place, standing in enumerate(race.rows[race.seeds :], race.seeds)
    ]


def _shut_out_by(race: Race) -> Ints:
    """For each player, the next round's games between two rivals of whom one must get clear.

    The catch test takes rivals one at a time. But one of two who meet gets at least half a win.
    """
    worst = race.worst[race.rounds_left[0].games]
    best = race.best[:, np.newaxis]
    one_gets_clear = (worst.max(axis=1) <= best) & (best < worst.min(axis=1) + HALF_WIN)
    counts: Ints = one_gets_clear.sum(axis=1)
    return counts


def _share(seen: float, possible: bool, certain: bool) -> float:
    if certain or not possible:
        return float(certain)
    return min(max(float(seen), NEVER_SURE), 1 - NEVER_SURE)
