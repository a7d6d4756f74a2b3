from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.mishaps.rows import rows
from tournament.core.plan import FixedPairing, Plan
from tournament.pairing import by_hand
from tournament.pairing.engine import pair_round


def test_the_wrong_people_sat_down_and_only_their_two_tables_change():
    old = with_rounds(field(20), [(n, n + 1) for n in range(1, 20, 2)])
    new = by_hand.sat_together(old, 1, 5, 8)
    assert rows(new, 1)[2:4] == [(5, 8, 3), (7, 6, 4)]
    kept = [game.id for game in old.round(1).games if game.table not in (3, 4)]
    assert [game.id for game in new.round(1).games if game.table not in (3, 4)] == kept


def test_the_bye_holder_sat_down_by_mistake():
    old = with_rounds(field(3), [(1, 2), (3,)])
    assert rows(by_hand.sat_together(old, 1, 3, 1), 1) == [(1, 3, 1), (2, "bye", 50)]


def test_one_action_moves_the_bye():
    old = with_rounds(field(9), [(2, 3), (4, 5), (6, 7), (8, 9), (1,)])
    new = by_hand.move_bye(old, 1, 2)
    assert rows(new, 1) == [(1, 3, 1), (4, 5, 2), (6, 7, 3), (8, 9, 4), (2, "bye", 50)]


def test_a_played_game_keeps_its_players():
    old = with_rounds(field(5), [(1, 2, 400, 300), (3, 4), (5,)])
    for mend in (
        lambda: by_hand.move_bye(old, 1, 1),
        lambda: by_hand.sat_together(old, 1, 3, 1),
        lambda: by_hand.pair_by_hand(old, 1, 5, 2),
    ):
        with pytest.raises(Refusal, match="played games stand"):
            mend()


def test_a_game_that_is_being_recorded_is_not_handed_to_others():
    old = with_rounds(field(4), [(1, 2), (3, 4)])
    old = old.with_game(1, replace(old.round(1).games[0], record="abc"))
    with pytest.raises(Refusal, match="take the record off"):
        by_hand.pair_by_hand(old, 1, 1, 3)


def test_pairing_by_hand_works_where_the_pairer_refuses():
    division = played(4, 3, plan=Plan(fixed=(FixedPairing(4, 1, 2), FixedPairing(4, 1, 3))))
    with pytest.raises(Refusal, match="two fixed games"):
        pair_round(division)
    division = by_hand.begin_by_hand(division, 4)
    division = by_hand.pair_by_hand(by_hand.pair_by_hand(division, 4, 1, 4, 7), 4, 2, 3)
    assert rows(division, 4) == [(2, 3, 1), (1, 4, 7)]
    assert (division.round(4).system, division.round(4).published) == ("manual", False)


def test_pairing_by_hand_leaves_former_opponents_to_pair():
    division = by_hand.pair_by_hand(with_rounds(field(6), [(1, 2), (3, 4), (5, 6)]), 1, 3, 5)
    assert by_hand.unpaired(division, 1) == [4, 6]
    assert rows(by_hand.pair_the_rest(division, 1), 1) == [(1, 2, 1), (3, 5, 2), (4, 6, 3)]
    with pytest.raises(Refusal, match="Table 1 has a game"):
        by_hand.pair_by_hand(division, 1, 4, 6, 1)


def test_a_slow_table_does_not_hold_back_the_round_in_play():
    division = with_rounds(field(4), [(1, 2), (3, 4, 400, 300)], [(1, 3), (2, 4)])
    assert by_hand.round_in_play(division) == 1
    assert by_hand.round_in_play(with_rounds(division, [(1, 4, 400, 300), (2, 3)])) == 3
    assert by_hand.round_in_play(played(4, 2)) == 3
