"""John Chew's pairings: flights of those who can reach the same prize, from the top down."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing import costs, gibson, wishes
from tournament.pairing.field import Field
from tournament.pairing.gibson import Finish
from tournament.pairing.matching import Cost, Tier, match
from tournament.pairing.system import Advice, System
from tournament.pairing.systems import swiss

FLIGHT_CAPS = (2, 4, 8, 12)  # with 1, 2, 3 and more rounds left


class Limit(NamedTuple):
    """What must be allowed for a group to be paired among themselves."""

    out_of_reach: bool  # a game with someone who cannot catch their opponent
    repeats: int


def advise(field: Field) -> Advice:
    if field.division.length is None:
        return swiss.advise(field)
    finish = Finish(field)
    flight, leading = np.zeros_like(field.places), np.zeros(len(field.places), dtype=np.bool_)
    for number, (places, leaders) in enumerate(_flights(finish, _in_flights(finish)), 1):
        flight[places], leading[places] = number, leaders
    # The sum of the products of places is least where the highest meets the lowest.
    folded = Cost("1-4, 2-3", Tier.MAIN, lambda i, j: leading[i] * costs.REPEAT * i * j)

    def why(i: int, j: int | None) -> Phrase | None:
        leaders = phrase("in the leading group of a prize flight") if leading[i] and j else None
        return finish.gibson_reason(i, j) or leaders

    return Advice(
        [
            *finish.gibson_costs(),
            Cost(
                "flights", Tier.PRIZES, lambda i, j: 2 * (flight[i] != flight[j]), np.sign(flight)
            ),
            Cost("cannot catch", Tier.PRIZES, lambda i, j: leading[i] & ~finish.catches(j, i)),
            costs.repeats(field, Tier.LIMIT),
            folded,
            *swiss.usual_costs(field),
        ],
        why,
    )


def _in_flights(finish: Finish) -> list[int]:
    """Everyone but the Gibsons, their opponents and the bye."""
    field = finish.field
    free = wishes.free_places(field)
    if len(free) % 2 == 0 and not finish.clinched.any():
        return free
    first = [*finish.gibson_costs(), costs.bye_rotates(field), wishes.keep_apart(field)]
    pairs = match(free, [*first, *swiss.usual_costs(field), costs.toss(field)])
    games = [(i, j) for i, j in pairs if j is not None]
    return sorted(p for game in games if not finish.clinched[list(game)].any() for p in game)


def _flights(finish: Finish, rest: list[int]) -> Iterator[tuple[list[int], bool]]:
    """The groups that are paired among themselves, and whether each is a group of leaders."""
    least_limit = _limit_finder(finish)
    while size := _flight_size(finish, rest):
        over = rest[size:]
        if 0 < len(over) <= 6 and size > 2 * len(over) and least_limit(over).repeats:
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


def _flight_size(finish: Finish, rest: list[int]) -> int:
    """0 once the prizes are out of reach."""
    race, at = finish.race, finish.at[rest]
    if rest and at[0] < race.paid:
        reaching = race.best_place[at] <= at[0]
    else:
        last_paid = race.rows[race.paid - 1].wins
        reaching = np.array([finish.left <= 4 and race.rows[p].wins >= last_paid - 1 for p in at])
    size = min(int(reaching.sum()), FLIGHT_CAPS[min(finish.left, len(FLIGHT_CAPS)) - 1])
    return size + size % 2


def _limit_finder(finish: Finish) -> Callable[[list[int]], Limit]:
    field = finish.field
    out_of_reach = Cost("cannot catch", Tier.PRIZES, lambda i, j: ~finish.catches(j, i))
    prices = [out_of_reach, costs.repeats(field), costs.toss(field)]

    def least_limit(places: list[int]) -> Limit:
        games = [(i, j) for i, j in match(places, prices) if j is not None]
        in_reach = all(finish.catches(j, i) for i, j in games)
        return Limit(not in_reach, max(int(field.met[game]) for game in games))

    return least_limit


CHEW = System(
    "chew",
    phrase("Chew"),
    phrase("Those who can reach the same prize play in a flight; the rest play Swiss."),
    advise,
    warn=gibson.warn,
)
