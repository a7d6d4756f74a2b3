"""Tables that hold more than one game."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from rackside.base.plain.errors import Refusal
from tests.made_up import field, scored, with_rounds
from tests.tournament.pairing.rounds import changed, paired, planned, play
from tests.tournament.pairing.test_tables import named, tables
from tournament.core.results import Result, with_result
from tournament.core.room import clashes, crowded
from tournament.core.snapshot import PairingRow
from tournament.forms.plan import TablesField
from tournament.pairing import by_hand

DOUBLE = (1, 2, 2, 3, 3)


def test_each_board_takes_a_game_and_none_is_a_clash():
    division = paired(planned(field(12), tables=DOUBLE), "koth")
    assert (tables(division), clashes([division])) == ([*DOUBLE, 4], [])
    assert named(division, 1) == ["The division ran out of tables and also uses: 4."]


def test_a_fixed_table_keeps_one_board_only():
    division = paired(changed(planned(field(10), tables=DOUBLE), 9, table=2), "koth")
    assert (tables(division), division.round(1).by_player[9].table) == ([*DOUBLE], 2)


def test_a_game_is_moved_to_a_table_until_its_boards_are_taken():
    division = paired(planned(field(8), tables=DOUBLE), "koth")
    assert tables(by_hand.pair_by_hand(division, 1, 1, 2, 3)) == [2, 2, 3, 3]
    with pytest.raises(Refusal, match="Table 2 has a game"):
        by_hand.pair_by_hand(division, 1, 1, 2, 2)


def test_a_game_more_than_the_boards_is_a_clash():
    rows = [PairingRow(a, a + 1, table=2) for a in (1, 3, 5)]
    division = with_rounds(planned(field(6), tables=DOUBLE), rows)
    assert (len(clashes([division])), list(crowded(division))) == (6, rows)


def test_somebody_stays_seated_at_both_boards():
    division = play(planned(field(12), tables=(1, 1, 2, 2, 3, 3), stay_seated=True), "swiss", 2)
    before = division.round(1).by_player
    assert all(g.table in [before[p].table for p in g.players] for g in division.round(2).games)


@pytest.mark.parametrize("seed", range(5))
def test_a_round_paired_ahead_never_crowds_a_table_whichever_games_end_first(seed):
    rng, listed = random.Random(seed), (1, 1, 2, 2, 3, 3, 4, 4)
    division = scored(paired(planned(field(16), tables=listed), "swiss"), rng)
    for lag in (0, 1):
        division = paired(division, "swiss", lag=lag)
        division = division.with_round(replace(division.rounds[-1], published=True))
    assert max(Counter(tables(division)).values()) == 2
    for game in rng.sample(division.round(2).games, 8):
        division = with_result(division, game.id, Result(400, 300))
        assert clashes([division]) == []


@pytest.mark.parametrize(
    ("typed", "listed", "shown"),
    [
        ("1, 2-3x2", DOUBLE, "1, 2-3x2"),
        ("5 × 2; 7 X3", (5, 5, 7, 7, 7), "5x2, 7x3"),
        ("1-3, 3-4", (1, 2, 3, 4), "1-4"),
    ],
)
def test_boards_are_typed_after_their_tables(typed, listed, shown):
    assert (TablesField().clean(typed), TablesField().prepare_value(listed)) == (listed, shown)


@pytest.mark.parametrize("typed", ["5x0", "x2", "5x100"])
def test_a_count_of_boards_that_cannot_be_is_refused(typed):
    with pytest.raises(ValidationError, match="is not a table"):
        TablesField().clean(typed)
