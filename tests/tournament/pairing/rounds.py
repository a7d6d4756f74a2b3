"""Short ways to set up and read pairings."""

import random
from dataclasses import replace

from tests.made_up import field, scored, with_rounds
from tournament.core.plan import ScheduleEntry
from tournament.core.round_sheet import sheet
from tournament.core.snapshot import Kind, PairingRow
from tournament.pairing.engine import pair_round
from tournament.pairing.explain import explain
from tournament.pairing.wishes import unmet


def planned(division, **plan):
    return replace(division, plan=replace(division.plan, **plan))


def ranked_by(division, keys):
    return replace(division, ranking=division.ranking.by(keys))


def changed(division, number, **details):
    return division.with_players(replace(division.by_number[number], **details))


def paired(division, system, **stage):
    return pair_round(division, ScheduleEntry(len(division.rounds) + 1, system, **stage))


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
    """As the last round's page shows it."""
    lines = [line for line in sheet(division, len(division.rounds)) if player in line.game.players]
    return "; ".join(map(str, *explain(division, lines)))


def notes(division):
    return list(map(str, unmet(division, len(division.rounds))))


def with_records(*records, left, places=1):
    """Players 1, 2... with these (wins, spread), who have met nobody and all had as many byes."""
    played = max(wins for wins, _ in records) + 1
    rounds = [[] for _ in range(played)]
    for number, (wins, spread) in enumerate(records, 1):
        margins = [1] * wins + [-1] * (played - wins)
        rest = spread - sum(margins)
        margins[0 if rest > 0 else -1] += rest
        for rows, margin in zip(rounds, margins, strict=True):
            rows.append(PairingRow.alone(number, margin, Kind.FORFEIT))
    division = with_rounds(field(len(records), length=played + left), *rounds)
    return planned(division, places=places)
