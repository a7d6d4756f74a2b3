"""Each player's chance of first and of a prize, from the simulation that `contenders` pairs by."""

from dataclasses import dataclass

from tournament.core.snapshot import Snapshot
from tournament.core.standings import Standing
from tournament.pairing.needs import Need, in_last_round, needs
from tournament.pairing.race import Race
from tournament.pairing.simulation import simulate

NEVER_SURE = 1e-6  # only the catch test may call something certain or impossible


@dataclass(frozen=True)
class Chance:
    standing: Standing
    first: float
    prize: float  # a paid place or a class prize
    clinched: bool
    needs: list[Need]  # in the last round


def chances(division: Snapshot) -> list[Chance]:
    """Best first. Empty if the length is open or no game is left."""
    race = Race(division.public)
    if division.length is None or not race.left.any():
        return []
    outlook, last = simulate(race), in_last_round(race)
    can_cash = (race.best_place < race.paid) | race.contending_in_class
    return [
        Chance(
            standing,
            first=_share(
                outlook.finishes[place, 0] / outlook.runs,
                possible=race.best_place[place] == 0,
                certain=race.worst_place[place] == 0,
            ),
            prize=_share(
                outlook.prizes[place] / outlook.runs,
                possible=can_cash[place],
                certain=race.worst_place[place] < race.paid,
            ),
            clinched=bool(race.clinched[place]),
            needs=needs(race, place) if last and can_cash[place] else [],
        )
        for place, standing in enumerate(race.rows)
    ]


def _share(seen: float, possible: bool, certain: bool) -> float:
    if certain or not possible:
        return float(certain)
    return min(max(float(seen), NEVER_SURE), 1 - NEVER_SURE)
