"""John Chew's pairings: flights of those who can reach the same prize, from the top down."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rackside.base.plain.i18n import phrase
from tournament.pairing import constraints, costs, reasons
from tournament.pairing.field import Field
from tournament.pairing.gibson import Finish
from tournament.pairing.matching import Cost, Tier, match
from tournament.pairing.race import has_race
from tournament.pairing.system import CostModel, System
from tournament.pairing.systems import swiss

FLIGHT_CAPS = (2, 4, 8, 12)  # with 1, 2, 3 and more rounds left


class Limit(NamedTuple):
    """What must be allowed for a group to be paired among themselves."""

    running: bool  # a third meeting in three rounds
    out_of_reach: bool  # a game with someone who cannot catch their opponent
    repeats: int


def build_costs(field: Field) -> CostModel:
    if not has_race(field.snapshot):
        return swiss.without_race(field)
    finish = Finish(field)
    flight, leading = np.zeros_like(field.places), np.zeros(len(field.places), dtype=np.bool_)
    for number, (places, leaders) in enumerate(_flights(finish, _in_flights(finish)), 1):
        stuck = len(places) == 2 and field.running[places[0], places[1]]
        # Two who are left only each other may trade with a Gibson's opponent, or with the bye.
        if not stuck or _is_decider(finish, *places):
            flight[places], leading[places] = number, leaders
    # The sum of the products of places is least where the highest meets the lowest.
    folded = Cost("1-4, 2-3", Tier.MAIN, lambda i, j: leading[i] * costs.REPEAT * i * j)

    return CostModel(
        [
            *finish.shared_costs(),
            Cost(
                "flights", Tier.PRIZES, lambda i, j: 2 * (flight[i] != flight[j]), np.sign(flight)
            ),
            Cost("cannot catch", Tier.PRIZES, lambda i, j: leading[i] & ~finish.catches(j, i)),
            costs.repeats(field, Tier.LIMIT),
            folded,
            *swiss.usual_costs(field),
        ],
        lambda i, j: reasons.FLIGHT_LEADERS if leading[i] and j else None,
    )


def _in_flights(finish: Finish) -> list[int]:
    """Everyone but the Gibsons, their opponents and the bye."""
    field = finish.field
    free = constraints.free_places(field)
    if len(free) % 2 == 0 and not finish.clinched.any():
        return free
    first = [*finish.shared_costs(), costs.bye_rotates(field), constraints.keep_apart(field)]
    pairs = match(free, [*first, *swiss.usual_costs(field), costs.toss(field)])
    games = [(i, j) for i, j in pairs if j is not None]
    return sorted(p for game in games if not finish.clinched[list(game)].any() for p in game)


def _flights(finish: Finish, rest: list[int]) -> Iterator[tuple[list[int], bool]]:
    """The groups that are paired among themselves, and whether each is a group of leaders."""
    least_limit = _limit_finder(finish)
    while size := _flight_size(finish, rest):
        decider = size == 2 and _is_decider(finish, *rest[:2])
        if not decider and least_limit(rest[:size]).running:
            size += 2
        over = rest[size:]
        if 0 < len(over) <= 6 and not decider:
            needs = least_limit(over)
            if needs.running or (needs.repeats and size > 2 * len(over)):
                size = len(rest)
        flight, rest = rest[:size], rest[size:]
        if not rest:
            yield flight, False
            return
        limit = least_limit(flight)
        fits = (
            split
            for split in range(4, size, 2)
            if max(least_limit(flight[:split]), least_limit(flight[split:])) <= limit
        )
        split = next(fits, size)
        yield flight[:split], True
        yield flight[split:], False
    yield rest, False


def _is_decider(finish: Finish, upper: int, lower: int) -> bool:
    return bool(finish.contending[upper]) and finish.at_stake(upper, lower)


def _flight_size(finish: Finish, rest: list[int]) -> int:
    """0 once the prizes are out of reach."""
    race, at = finish.race, finish.at[rest]
    if not rest or race.paid <= race.seeds:
        return 0
    # Those above who miss this round keep their places only if they cannot be caught.
    away = np.setdiff1d(np.arange(at[0]), finish.at)
    place = max(at[0] - race.catches(at[0], away).sum(), race.best_place[at[0]])
    if place < race.paid:
        band = finish.field.snapshot.plan.band_end(place + 1)
        reaching = race.best_place[at] < min(band, race.paid)
    else:
        last = race.rows[race.paid - 1]
        within_a_win = race.foresight.half_wins(last.wins, last.losses) - 2
        reaching = (finish.field.half_wins[rest] >= within_a_win) & (finish.left <= 4)
    size = min(int(reaching.sum()), FLIGHT_CAPS[min(finish.left, len(FLIGHT_CAPS)) - 1])
    return size + size % 2


def _limit_finder(finish: Finish) -> Callable[[list[int]], Limit]:
    field = finish.field
    out_of_reach = Cost("cannot catch", Tier.PRIZES, lambda i, j: ~finish.catches(j, i))
    prices = [out_of_reach, costs.three_running(field), costs.repeats(field), costs.toss(field)]

    def least_limit(places: list[int]) -> Limit:
        games = [(i, j) for i, j in match(places, prices) if j is not None]
        in_reach = all(finish.catches(j, i) for i, j in games)
        running = any(field.running[game] for game in games)
        return Limit(running, not in_reach, max(int(field.met[game]) for game in games))

    return least_limit


CHEW = System(
    "chew",
    phrase("Chew"),
    phrase("Those who can reach the same prize play in a flight; the rest play Swiss."),
    build_costs,
    closing=True,
)
