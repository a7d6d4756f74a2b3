"""How fairly each system ends an event.

Each event has 24 players, 15 rounds and 4 prizes, and is played as `benchmarks.simulated` says.
After 11 rounds of Swiss, each system pairs the last four from the same state with the same luck.

- Strongest wins: the player of the highest true strength finishes first.
- Chaser denied: a player within one win of the lead with three rounds left wins all three,
  never meets the winner in them, and is not first.
- Gibson games: a player who has clinched a paid place meets one who can still reach a paid place
  (both by the catch test), beyond the number that the size of the field forces.
- Repeats: games of those four rounds whose players have met before, however often.
- Gap: the mean difference in wins between the two players of those games, as each round begins.
- Three running: games of those four rounds whose players met in both of the two rounds before.

Intervals are 95%: Wilson's for a share, and normal ones for means and paired differences.
Seeds below 200,000 were used to tune `contenders`; the default seeds were not.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.simulated import event, pair_next, play
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.pairing.race import Race
from tournament.pairing.review import summary

PLAYERS, LENGTH, RUN_IN = 24, 15, 3
ENDINGS = {
    "Swiss, then king of the hill": ("swiss", "swiss", "swiss", "koth"),
    "Chew": ("chew",) * 4,
    "contenders": ("contenders",) * 4,
}
Z = 1.96


class Outcome(NamedTuple):
    strongest_wins: bool
    chaser_denied: bool
    gibson_games: int
    repeats: int
    gap: float
    three_running: int


def finish(snapshot: Snapshot, systems: tuple[str, ...]) -> Outcome:
    gibson_games = repeats = running = 0
    gaps: list[float] = []
    for system in systems:
        race, snapshot = Race(snapshot), pair_next(snapshot, system)
        gibson_games += avoidable_gibson_games(race, snapshot)
        repeats += summary(snapshot, len(snapshot.rounds)).repeats
        wins = {row.player.number: row.wins for row in race.rows}
        gaps += [abs(wins[g.a] - wins[g.b]) for g in snapshot.rounds[-1].games if g.b]
        running += len(three_running(snapshot))
        snapshot = play(snapshot)
    winner = standings(snapshot)[0].player.number
    return Outcome(
        winner == 1, chaser_denied(snapshot), gibson_games, repeats, fmean(gaps), running
    )


def three_running(paired: Snapshot) -> set[frozenset[int]]:
    """The games of the last round that were in the two rounds before it too."""
    rounds = ({frozenset(g.players) for g in r.games if g.b} for r in paired.rounds[-3:])
    return set.intersection(*rounds)


def avoidable_gibson_games(race: Race, paired: Snapshot) -> int:
    games = [[race.place[p] for p in game.players] for game in paired.rounds[-1].games]
    found = sum(race.clinched[game].any() and race.contending[game].any() for game in games)
    forced = race.clinched.sum() % 2 and (race.clinched | race.contending).all()
    return int(found) - int(forced)


def chaser_denied(snapshot: Snapshot) -> bool:
    before, after = standings(snapshot.after(LENGTH - RUN_IN)), standings(snapshot)
    winner, final = after[0].player.number, {row.player.number: row for row in after}
    met = {round_.by_player[winner].opponent(winner) for round_ in snapshot.rounds[-RUN_IN:]}
    return any(
        row.wins >= before[0].wins - 1
        and final[row.player.number].wins == row.wins + RUN_IN
        and final[row.player.number].rank > 1
        and row.player.number not in met
        for row in before
    )


def one_event(systems: list[str], seed: int) -> list[Outcome]:
    division = event(PLAYERS, LENGTH, LENGTH - 4, seed)
    return [finish(division, ENDINGS[name]) for name in systems]


def share(hits: list[int]) -> str:
    n, p = len(hits), fmean(hits)
    middle, half = p + Z**2 / (2 * n), Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
    low, high = ((middle + side) / (1 + Z**2 / n) for side in (-half, half))
    return f"{p:.1%} ({low:.1%} to {high:.1%})"


def mean(values: list[float]) -> str:
    return f"{fmean(values):.2f} ± {Z * stdev(values) / sqrt(len(values)):.2f}"


def difference(ours: list[int], theirs: list[int]) -> str:
    gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
    return f"{100 * fmean(gaps):+.1f} ± {100 * Z * stdev(gaps) / sqrt(len(gaps)):.1f} points"


def main() -> None:
    parser = argparse.ArgumentParser(description="How fairly each system ends an event.")
    parser.add_argument("--events", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--systems", nargs="+", choices=ENDINGS, default=list(ENDINGS))
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        seeds = range(args.first_seed, args.first_seed + args.events)
        events = list(pool.map(partial(one_event, args.systems), seeds, chunksize=20))
    columns = [list(map(list, zip(*runs, strict=True))) for runs in zip(*events, strict=True)]
    print(f"{args.events} events, from seed {args.first_seed}")
    for name, column in zip(args.systems, columns, strict=True):
        strongest, denied, gibson_games, repeats, gaps, running = column
        print(name)
        print(f"  strongest wins {share(strongest)}, chaser denied {share(denied)}")
        print(f"  repeats an event {mean(repeats)}, gap in wins {mean(gaps)}")
        print(f"  avoidable Gibson games {sum(gibson_games)}, three running {sum(running)}")
        if column is not columns[-1]:
            last = args.systems[-1]
            print(f"  {last} less this: strongest wins {difference(columns[-1][0], strongest)},")
            print(f"  chaser denied {difference(columns[-1][1], denied)}")


if __name__ == "__main__":
    main()
