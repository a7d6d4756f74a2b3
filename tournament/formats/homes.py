"""The division that each of a roster's newcomers goes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

from rackside.base.plain.text import fold
from tournament.core.snapshot import Snapshot
from tournament.formats.names import division_key
from tournament.formats.sheets.players.roster import Entrant


@dataclass(frozen=True)
class Cut:
    """Where newcomers go if the roster does not say."""

    division: str = ""  # empty to go by rating
    parts: int | None = None
    floors: Sequence[int] = ()  # the lowest rating of each division but the last


def homes_of(divisions: Sequence[Snapshot], new: dict[int, Entrant], cut: Cut) -> dict[int, str]:
    """Each newcomer's division. Where the roster names some, a gap means the one above."""
    names = {division_key(division.name): division.name for division in divisions}
    above = next((entrant.division for entrant in new.values() if entrant.division), cut.division)
    if not above:
        return _by_rating(divisions, {i: entrant.rating or 0 for i, entrant in new.items()}, cut)
    homes = {}
    for index, entrant in new.items():
        above = entrant.division or above
        homes[index] = names.setdefault(division_key(above), above)
    return homes


def _by_rating(divisions: Sequence[Snapshot], ratings: dict[int, int], cut: Cut) -> dict[int, str]:
    parts = len(cut.floors) + 1 if cut.floors else cut.parts or len(divisions)
    names, floors = _division_names(divisions, parts), cut.floors
    if not floors and parts == len(divisions) and all(d.players for d in divisions):
        floors = [min((p.rating for p in d.players if p.rating), default=0) for d in divisions[:-1]]
    if floors:
        return {i: names[sum(rating < floor for floor in floors)] for i, rating in ratings.items()}
    # Cut at even numbers, so that only the last division can have a bye.
    edges = [2 * round(len(ratings) * part / parts / 2) for part in range(1, parts)]
    seeds = sorted(ratings, key=lambda index: -ratings[index])
    return {index: names[sum(seed >= edge for edge in edges)] for seed, index in enumerate(seeds)}


def _division_names(divisions: Sequence[Snapshot], parts: int) -> list[str]:
    """The event's own, then the next letters."""
    names = [division.name for division in divisions]
    spare = (ascii_uppercase[n] if n < 26 else str(n + 1) for n in count(len(names)))
    while len(names) < parts:
        if fold(name := next(spare)) not in map(fold, names):
            names.append(name)
    return names
