"""How fast Swiss pairs a large field, in seconds of processor time.

Fields are simulated, after 10 rounds of Swiss. Our time is the best of three, from the snapshot to
the finished round with tables and reasons. A baseline's time is for the matching alone, on all
edges with the same costs. Memory is the peak of a fresh process that builds the field and pairs it;
it is not measured on Windows. Costs are listed by tier: main, then order within a win group.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import networkx as nx
import numpy as np

from benchmarks.simulated import event, time_pairing, timed
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.pairing.engine import all_costs
from tournament.pairing.field import Field
from tournament.pairing.matching import Cost, Pair, Tier, edges, match, total
from tournament.pairing.systems import swiss

PLAYED = 10


def ours(players: int) -> tuple[float, Snapshot, str]:
    seconds, paired = time_pairing(event(players, 31, PLAYED, seed=1), "swiss")
    return seconds, paired, peak_memory()


def peak_memory() -> str:
    if sys.platform == "win32":
        return "memory not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB"


def by_networkx(field: Field, costs: list[Cost]) -> tuple[float, list[Pair]]:
    graph = nx.Graph()
    a, b = np.triu_indices(len(field.rows), 1)
    graph.add_weighted_edges_from(edges(field.places, a, b, costs))
    seconds, pairs = timed(lambda: nx.max_weight_matching(graph, maxcardinality=True))
    return seconds, [(min(pair), max(pair)) for pair in pairs]


def by_rustworkx(field: Field, costs: list[Cost]) -> tuple[float, list[Pair]]:
    return timed(lambda: match(field.places.tolist(), costs, exact=len(field.rows)))


def main() -> None:
    # Ours go first: a child process inherits its parent's peak, which the baselines raise.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        runs = list(pool.map(ours, (300, 2000)))
    baselines = {"networkx": by_networkx, "rustworkx": by_rustworkx}
    for (seconds, paired, memory), (name, baseline) in zip(runs, baselines.items(), strict=True):
        field = Field(paired.after(PLAYED), PLAYED + 1, ScheduleEntry(1, "swiss"), paired.by_number)
        costs = all_costs(field, swiss.build_costs(field))
        pairs = [(field.place[g.a], field.place[g.b or 0]) for g in paired.rounds[-1].games]
        theirs, best = baseline(field, costs)
        print(f"{len(field.rows)} players: {seconds:.3f} s and {memory}")
        print(f"  {name} on all edges: {theirs:.1f} s, {theirs / seconds:.0f} times as long")
        found, least = total(pairs, costs), total(best, costs)
        for tier in (Tier.MAIN, Tier.ORDER):
            print(f"  {tier.name.lower()} cost {found[tier - 1]}, optimum {least[tier - 1]}")
        print(f"  the same cost in every tier: {'yes' if found == least else 'no'}", flush=True)


if __name__ == "__main__":
    main()
