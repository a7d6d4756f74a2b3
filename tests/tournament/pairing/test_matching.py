import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import played
from tournament.core.plan import ScheduleEntry
from tournament.pairing.engine import all_costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Tier, match, total
from tournament.pairing.systems import swiss


def every_pairing(places):
    if len(places) % 2:
        for bye in places:
            for rest in every_pairing([place for place in places if place != bye]):
                yield [*rest, (bye, None)]
    elif places:
        for other in places[1:]:
            for rest in every_pairing([place for place in places[1:] if place != other]):
                yield [(places[0], other), *rest]
    else:
        yield []


def random_cost(rng, tier, top):
    prices = rng.integers(top, size=(13, 12))
    return Cost("made up", tier, lambda i, j: prices[i, j], prices[-1])


@given(
    places=st.lists(st.integers(0, 11), min_size=1, max_size=8, unique=True),
    tiers=st.lists(st.sampled_from(Tier), max_size=5),
    top=st.sampled_from([2, 5, 100_000]),
    seed=st.integers(0, 1000),
)
def test_the_matching_costs_no_more_than_the_best_by_brute_force(places, tiers, top, seed):
    rng = np.random.default_rng(seed)
    costs = [random_cost(rng, tier, top) for tier in tiers]
    pairs = match(places, costs)
    assert sorted(p for pair in pairs for p in pair if p is not None) == sorted(places)
    assert total(pairs, costs) == min(total(way, costs) for way in every_pairing(sorted(places)))


def test_costs_too_wide_for_the_solver_still_keep_the_first_tiers():
    rng = np.random.default_rng(1)
    costs = [random_cost(rng, tier, 2**30) for tier in Tier]
    best = min(total(way, costs) for way in every_pairing(list(range(7))))
    assert total(match(range(7), costs), costs) == best


def test_a_large_field_s_shortcut_finds_what_matters_of_the_optimum():
    division = played(121, 5)
    field = Field(division, 6, ScheduleEntry(1, "swiss"), division.by_number)
    costs = all_costs(field, swiss.build_costs(field))
    quick, exact = (total(match(range(121), costs, exact=limit), costs) for limit in (0, 121))
    assert quick[: Tier.MAIN] == exact[: Tier.MAIN]
