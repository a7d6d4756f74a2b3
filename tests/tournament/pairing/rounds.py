"""Short ways to set up and read pairings."""

import random
from dataclasses import replace

from tests.made_up import field, scored, with_rounds
from tournament.core.plan import Stage
from tournament.core.snapshot import Game, Kind
from tournament.pairing.engine import pair_round


def planned(division, **plan):
    return replace(division, plan=replace(division.plan, **plan))


def changed(division, number, **details):
    return division.with_players(replace(division.by_number[number], **details))


def paired(division, system, **stage):
    return pair_round(division, Stage(len(division.rounds) + 1, system, **stage))


def play(division, system, rounds, seed=0):
    """By the schedule where `system` is None."""
    rng = random.Random(seed)
    for _ in range(rounds):
        division = scored(paired(division, system) if system else pair_round(division), rng)
    return division


def games(division, number=None):
    """Of one round, by default the last."""
    round_ = division.round(number or len(division.rounds))
    return {tuple(sorted(game.players)) for game in round_.games if game.b}


def meetings(division):
    return sorted(tuple(sorted(game.players)) for _, game in division.games() if game.b)


def byes(division):
    return [game.a for _, game in division.games() if game.kind is Kind.BYE]


def opponent(division, player):
    return division.rounds[-1].by_player[player].opponent(player)


def reason(division, player):
    return "; ".join(map(str, division.rounds[-1].by_player[player].reasons))


def notes(division):
    return list(map(str, division.rounds[-1].notes))


def with_records(*records, left, places=1):
    """Players 1, 2... with these (wins, spread), who have met nobody and all had as many byes."""
    played = max(wins for wins, _ in records) + 1
    rounds = [[] for _ in range(played)]
    for number, (wins, spread) in enumerate(records, 1):
        margins = [1] * wins + [-1] * (played - wins)
        rest = spread - sum(margins)
        margins[0 if rest > 0 else -1] += rest
        for rows, margin in zip(rounds, margins, strict=True):
            rows.append(Game.alone(number, margin, Kind.FORFEIT))
    division = with_rounds(field(len(records), length=played + left), *rounds)
    return planned(division, places=places)
