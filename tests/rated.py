"""Made-up fields with given ratings, and the real events whose new ratings are known."""

import csv
from dataclasses import replace
from datetime import date, timedelta

from tests.made_up import DATA, field, with_rounds
from tournament.core.ratings import Ratings
from tournament.core.snapshot import PairingRow, Player, Snapshot

DAY = date(2031, 5, 4)
# Each with the number of its players.
REAL_EVENTS = {
    "aus/all-newcomers": 37,
    "aus/school-round2": 19,
    "aus/school-round5": 24,
    "aus/youth-round2": 8,
    "coco/atx-2022": 20,
    "coco/nacc2023-d2": 17,
    "coco/pdxwords-2025": 16,
    "coco/vancouver-dec2024": 16,
    "nsa/teams-round04": 60,
    "nsa/teams-round08": 60,
    "nsa/teams-round12": 60,
}


def rated(*ratings, career=None, **settings):
    division = field(len(ratings), **settings)
    pairs = zip(division.players, ratings, strict=True)
    return division.with_players(*(replace(p, rating=r, career_games=career) for p, r in pairs))


def wins_against(division, *opponents):
    return with_rounds(division, *([(1, opponent, 400, 300)] for opponent in opponents))


def estimates(division):
    return [row.estimate for row in Ratings(division).table()]


def three_wins(system, rating=1790):
    """Player 1, with 400 games, beats 1900 by 50, 1500 by 20 and 2010 by 120."""
    division = rated(rating, 1900, 1500, 2010, career=400, rating_system=system, first_day=DAY)
    return with_rounds(division, [(1, 2, 450, 400)], [(1, 3, 420, 400)], [(1, 4, 520, 400)])


def real_event(name):
    """The division, and each player's published rating and deviation."""
    listed, rounds = _rows(f"{name}.players.tsv"), {}
    for row in _rows(f"{name}.games.tsv"):
        number, a, b, score, against = map(int, row.values())
        if not b or a < b:
            game = (a, b, score, against) if b else PairingRow.alone(a, score)
            rounds.setdefault(number, []).append(game)
    system = name.split("/")[0]
    division = Snapshot("A", tuple(map(_player, listed)), rating_system=system, first_day=DAY)
    published = [(int(r["new_rating"]), float(r.get("new_deviation", 0)) or None) for r in listed]
    return with_rounds(division, *rounds.values()), published


def _rows(name):
    with (DATA / "ratings" / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _player(row):
    number = int(row["player"])
    return Player(
        number,
        field(number).players[-1].name,
        int(row["old_rating"]),
        career_games=int(row["career_games"]) if "career_games" in row else None,
        deviation=float(row.get("old_deviation", 0)) or None,
        last_played=DAY - timedelta(int(row["idle_days"])) if "idle_days" in row else None,
    )
