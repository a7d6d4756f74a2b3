"""Made-up divisions, and the way to the real data."""

import os
import random
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tournament.core.bracket import Bracket
from tournament.core.playoff import with_playoff
from tournament.core.snapshot import PairingRow, Player, Round, Snapshot, in_table_order
from tournament.core.standings import standings

DATA = Path(__file__).parents[2] / "shared" / "data"
# Where CI has the shared folder, missing data must fail these tests, not skip them.
_EXPECTED = bool(os.environ.get("CI")) and DATA.parent.is_dir()
needs_data = pytest.mark.skipif(
    not (DATA.is_dir() or _EXPECTED), reason="../shared/data is not here"
)

GIVEN = "Ada Bram Cleo Dov Edie Finn Gita Hugo Ines Jory Kai Lena Milo Nora Otis Pia Quin".split()  # noqa: SIM905
FAMILY = "Alder Birch Cedar Dunlin Egret Fennel Gorse Hazel Ibis Juniper Kestrel Larch".split()  # noqa: SIM905


def field(count, **settings):
    """Ada Alder, Bram Birch, Cleo Cedar and so on, in rating order, with no rounds."""
    players = []
    for i in range(count):
        name = f"{GIVEN[i % len(GIVEN)]} {FAMILY[i % len(FAMILY)]}"
        again = "-" + "I" * (i // 204) if i >= 204 else ""
        players.append(Player(i + 1, name + again, rating=2000 - 1500 * i // count))
    return Snapshot(**{"name": "A", "players": tuple(players), **settings})


def with_rounds(division, *rounds):
    """Add published rounds. A row is a Game, (a, b), (a, b, score, score), or (a,) for a bye."""
    for rows in rounds:
        games = in_table_order(_game(table, row) for table, row in enumerate(rows, 1))
        division = division.with_round(Round(len(division.rounds) + 1, games))
    return division


def _game(table, row):
    if isinstance(row, PairingRow):
        return row
    return PairingRow.alone(row[0], 50) if len(row) == 1 else PairingRow(*row, table=table)


def scored(division, rng):
    """With a random result in every game that is out, and every draft published."""
    for round_ in division.rounds:
        games = tuple(
            replace(game, score_a=rng.randint(280, 520), score_b=rng.randint(280, 520))
            if game.open
            else game
            for game in round_.games
        )
        division = division.with_round(replace(round_, games=games, published=True))
    return division


def played(count, rounds, seed=0, **settings):
    """A field after some rounds of random pairings and results."""
    rng, division = random.Random(seed), field(count, **settings)
    for _ in range(rounds):
        order = rng.sample(range(1, count + 1), count)
        division = with_rounds(division, [tuple(order[i : i + 2]) for i in range(0, count, 2)])
    return scored(division, rng)


def in_playoff(division, games, *rounds, **options):
    """With a playoff of its leaders, whose stages have `games`. `rounds` name players by seed."""
    bracket = Bracket(games, len(division.rounds), **options)
    leaders = (row.player for row in standings(division)[: bracket.size])
    seeds = tuple(
        Player(seed, each.name, each.rating, person=each.person)
        for seed, each in enumerate(leaders, 1)
    )
    playoff = Snapshot(f"{division.name} playoff", seeds, profile=division.profile, bracket=bracket)
    return with_playoff(division, with_rounds(playoff, *rounds))


def zone_at(hour):
    """A zone in which it is now that hour, so that no test meets the end of a day of play."""
    behind = (datetime.now(UTC).hour - hour + 12) % 24 - 12
    return ZoneInfo(f"Etc/GMT{behind:+d}")
