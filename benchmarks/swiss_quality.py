"""The default Swiss against what directors really paired.

Rounds 4 and later of field109, field26, field24, field47 and three-divisions are each paired again
from the real rounds before them, among those who had a game in that round. Two players are due the
same start if both have had more firsts than seconds, or both fewer.
"""

from itertools import chain
from statistics import fmean

from benchmarks.real_events import divisions, folder_argument
from tournament.core.plan import ScheduleEntry
from tournament.core.snapshot import Round
from tournament.pairing.engine import pair_round
from tournament.pairing.field import Field

EVENTS = ("field109.t", "field26.t", "field24.t", "field47.t", "three-divisions/*.t")
Measures = list[tuple[bool, float, bool]]


def measure(field: Field, round_: Round) -> Measures:
    games = [(field.place[game.a], field.place[game.b]) for game in round_.games if game.b]
    return [
        (
            field.met[i, j] > 0,
            abs(field.rows[i].wins - field.rows[j].wins),
            field.due[i] * field.due[j] > 0,
        )
        for i, j in games
    ]


def main() -> None:
    folder = folder_argument("The default Swiss against what directors really paired.")
    real: Measures = []
    ours: Measures = []
    for division in divisions(chain.from_iterable(map(folder.glob, EVENTS))):
        for round_ in division.rounds[3:]:
            before, stage = division.after(round_.number - 1), ScheduleEntry(round_.number, "swiss")
            if among := {player for game in round_.games if game.b for player in game.players}:
                field = Field(before, round_.number, stage, among)
                real += measure(field, round_)
                ours += measure(field, pair_round(before, stage, among=among).rounds[-1])
    for name, games in (("As really paired", real), ("Swiss", ours)):
        repeats, gap, clashes = map(fmean, zip(*games, strict=True))
        print(
            f"{name}: {len(games)} games, repeats {repeats:.1%}, mean gap in wins {gap:.2f}, "
            f"both due the same start {clashes:.1%}"
        )


if __name__ == "__main__":
    main()
