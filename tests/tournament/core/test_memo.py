"""What is remembered of finished rounds never shows in a result."""

import random
from dataclasses import replace

import pytest

from tests.made_up import played, with_rounds
from tournament.core import standings as standings_module
from tournament.core import starts as starts_module
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Start
from tournament.core.standings import standings, standings_by_round
from tournament.core.starts import Starts


def figures(division):
    return standings(division), list(standings_by_round(division)), Starts(division).calls


@pytest.mark.parametrize("seed", range(5))
def test_figures_are_those_of_counting_every_round_afresh(seed, monkeypatch):
    rng = random.Random(seed)
    division = with_rounds(played(7, 3, seed), [(1, 2), (3, 4), (5, 6), (7,)], [(1, 3), (2, 7)])
    games = [game.id for _number, game in division.games() if game.b]
    for _ in range(30):
        result = Result(rng.randint(200, 600), 400, rng.choice([Start.A, Start.B]))
        division = with_result(division, rng.choice(games), rng.choice([result] * 5 + [None]))
        if rng.random() < 0.2:
            division = replace(division, caps=(rng.randint(20, 200),))
        with monkeypatch.context() as forgetful:
            for module in (standings_module, starts_module):
                forgetful.setattr(module, "completed_rounds", lambda division: 0)
            expected = figures(division)
        assert figures(division) == figures(division) == expected
