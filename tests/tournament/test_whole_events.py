"""Random events, from the first round to the last, checked by a count of their own."""

import random
from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import field
from tournament.core.invariants import validate
from tournament.core.plan import ScheduleEntry
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Start
from tournament.core.standings import standings
from tournament.core.starts import Starts
from tournament.pairing.engine import pair_round


@given(
    st.integers(2, 60),
    st.lists(st.sampled_from(["swiss", "koth", "random"]), min_size=1, max_size=7),
    st.integers(0, 999),
)
def test_a_whole_event_adds_up(size, systems, seed):
    rng, division = random.Random(seed), field(size)
    firsts, seconds = Counter(), Counter()
    for number, system in enumerate(systems, 1):
        draft = pair_round(division, ScheduleEntry(number, system)).round(number)
        division = division.with_round(replace(draft, published=True))
        assert sorted(p for game in draft.games for p in game.players) == list(range(1, size + 1))
        calls = Starts(division).calls
        for game in rng.sample(draft.open_games, len(draft.open_games)):
            a, b = ((firsts[player], -seconds[player]) for player in game.players)
            due = Start.A if a < b else Start.B if b < a else Start.DRAW
            assert calls[game.id].start is due
            drawn = rng.choice([Start.A, Start.B]) if due is Start.DRAW else Start.UNKNOWN
            first, second = game.players[:: 1 if Start.A in (due, drawn) else -1]
            firsts[first] += 1
            seconds[second] += 1
            result = Result(rng.randint(-1, 9) * 50, rng.randint(-1, 9) * 50, drawn)
            division = with_result(division, game.id, result)
    validate(division)
    rows, byes = standings(division), size % 2 * len(systems)
    assert sum(row.wins for row in rows) - byes == sum(row.losses for row in rows)
    assert sum(row.spread for row in rows) == 50 * byes
    assert all(
        (r.firsts, r.seconds) == (firsts[r.player.number], seconds[r.player.number]) for r in rows
    )
