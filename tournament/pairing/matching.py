"""The one minimum-cost perfect matching that every system uses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

import numpy as np
import rustworkx as rx
from numpy.typing import NDArray

from tournament.pairing.field import Bools, Ints

Pair = tuple[int, int | None]  # two places, the better first; a bye has no second
GameCost = Callable[[Ints, Ints], Ints | Bools]

EXACT = 500  # up to this many players, every possible game is weighed
CHEAPEST, NEAREST = 12, 6  # beyond that, each player's cheapest games and nearest places
WEIGHT_BITS = 120  # rustworkx is silently wrong from 126 bits


class Tier(IntEnum):
    """No amount of a later tier's costs outweighs one unit of an earlier tier's."""

    RULE = auto()  # what defines the system: a schedule, or keeping a Gibson from the contenders
    BYES = auto()
    PRIZES = auto()
    APART = auto()
    RUNNING = auto()
    LIMIT = auto()
    MAIN = auto()
    ORDER = auto()
    TOSS = auto()


@dataclass(frozen=True)
class Cost:
    """A named dislike, in whole numbers from 0."""

    name: str
    tier: Tier
    game: GameCost | None = None  # of arrays of places `i` and `j`, where i < j
    bye: Ints | None = None  # by place


def match(places: Sequence[int], costs: Sequence[Cost], exact: int = EXACT) -> list[Pair]:
    """The cheapest way to pair `places`, best place first, with one bye if their number is odd."""
    free = np.array(sorted(places), dtype=np.int64)
    count = len(free)
    if count < 2:
        return [(place, None) for place in places]
    a, b = np.triu_indices(count, 1) if count <= exact else _likely_games(free, costs)
    graph: rx.PyGraph[None, int] = rx.PyGraph()
    graph.add_nodes_from([None] * (count + count % 2))
    graph.extend_from_weighted_edge_list(edges(free, a, b, costs))
    matched = rx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    names = free.tolist()
    pairs = sorted((min(pair), max(pair)) for pair in matched)
    return [(names[i], names[j] if j < count else None) for i, j in pairs]


def edges(free: Ints, a: Ints, b: Ints, costs: Sequence[Cost]) -> list[tuple[int, int, int]]:
    """Games `a` against `b` and any byes, as indexes of `free` and a weight to make greatest."""
    count, i, j = len(free), free[a], free[b]
    resting = np.arange(count if count % 2 else 0)
    weights: NDArray[Any] = np.zeros(len(a) + len(resting), dtype=np.int64)
    most = 0
    for tier in Tier:
        byes = _byes(costs, tier, free[resting])
        values = np.concatenate([_games(costs, tier, i, j), byes])
        if top := int(values.max()):
            room = top * (count // 2 + 1) + 1
            most = most * room + top
            weights = (weights if most < 2**63 else weights.astype(object)) * room + values
    # Only a vast field with every tier in use runs out of bits, and it loses the toss first.
    weights = (most - weights) >> max(most.bit_length() - WEIGHT_BITS, 0)
    a, b = np.concatenate([a, resting]), np.concatenate([b, np.full_like(resting, count)])
    return list(zip(a.tolist(), b.tolist(), weights.tolist(), strict=True))


def total(pairs: Sequence[Pair], costs: Sequence[Cost]) -> tuple[int, ...]:
    """What a pairing costs, tier by tier."""
    i, j = np.array([p for p in pairs if p[1] is not None], dtype=np.int64).reshape(-1, 2).T
    resting = np.array([a for a, b in pairs if b is None], dtype=np.int64)
    return tuple(int(_games(costs, t, i, j).sum() + _byes(costs, t, resting).sum()) for t in Tier)


def _games(costs: Sequence[Cost], tier: Tier, i: Ints, j: Ints) -> Ints:
    values = np.zeros_like(i)
    for cost in costs:
        if cost.tier is tier and cost.game:
            values += cost.game(i, j)
    return values


def _byes(costs: Sequence[Cost], tier: Tier, i: Ints) -> Ints:
    parts = (cost.bye[i] for cost in costs if cost.tier is tier and cost.bye is not None)
    return sum(parts, np.zeros_like(i))


def _likely_games(free: Ints, costs: Sequence[Cost]) -> tuple[Ints, Ints]:
    """Neighbours are among them, so everyone can always be paired."""
    count, everyone = len(free), np.arange(len(free))
    tiers = sorted({cost.tier for cost in costs if cost.game} - {Tier.TOSS})
    codes = [everyone[:-step] * count + everyone[step:] for step in range(1, NEAREST + 1)]
    for rows in np.array_split(everyone[:, None], count // 32 + 1):
        i, j = np.minimum(free[rows], free), np.maximum(free[rows], free)
        rough = np.where(i == j, np.inf, 0.0)
        for tier in tiers:
            values = _games(costs, tier, i, j)
            rough = rough * (values.max() + 1) + values
        best = np.argsort(rough, axis=1, kind="stable")[:, : min(CHEAPEST, count - 1)]
        codes.append((np.minimum(rows, best) * count + np.maximum(rows, best)).ravel())
    return np.divmod(np.unique(np.concatenate(codes)), count)
