"""A withdrawal begins with its round, and the rounds before it are as they would have been."""

from dataclasses import replace

import pytest

from tests.made_up import field, with_rounds
from tests.tournament.pairing.rounds import changed
from tournament.core.check import Fix, findings
from tournament.core.roster import with_withdrawals_dated
from tournament.core.snapshot import Kind, PairingRow, Player
from tournament.mishaps import attendance, corrections, preview
from tournament.pairing import basis, by_hand
from tournament.pairing.engine import pair_round
from tournament.pairing.reasons import LEFT_OVER

DONE = [(1, 2, 400, 300), (3, 4, 400, 300)]


def withdrawn(division, player, first):
    return attendance.withdraw(division, division.by_number[player], first)


def with_bye(score=50):
    return with_rounds(field(3), [(1, 2)]).with_game(1, PairingRow.alone(3, score))


def test_an_earlier_draft_is_not_out_of_date_and_keeps_the_player():
    division = withdrawn(pair_round(with_rounds(field(4), DONE)), 3, 3)
    assert basis.changes(division, division.round(2)) == []
    again = corrections.pair_again(division, 2)
    assert again.round(2).by_player[3].open
    assert pair_round(again).round(3).by_player[3].kind is Kind.FORFEIT


def test_the_bye_of_someone_who_leaves_later_can_go_to_another():
    division = by_hand.move_bye(withdrawn(with_bye(), 3, 2), 1, 1)
    assert division.round(1).by_player[1].kind is Kind.BYE


def test_a_no_show_is_out_of_that_round_too():
    division = with_rounds(field(4), [(1, 2), (3, 4)])
    division = attendance.no_show(division, 1, division.by_number[1], re_pair=False)
    assert corrections.pair_again(division, 1).round(1).by_player[1].kind is Kind.FORFEIT


def test_a_game_that_the_site_finds_is_not_the_director_s():
    division = with_bye()
    division = attendance.no_show(division, 1, division.by_number[1], re_pair=True)
    assert division.round(1).by_player[2].reasons == (LEFT_OVER,)


def test_a_withdrawal_begins_after_the_last_played_game_and_is_not_put_off():
    division = withdrawn(with_rounds(field(4), DONE, [(1, 3), (2, 4)]), 1, 1)
    assert division.by_number[1].out_from == 2
    assert withdrawn(division, 1, 3) == division


def test_paired_rounds_before_a_return_stay_off():
    division = withdrawn(pair_round(with_rounds(field(4), DONE)), 1, 2)
    back = attendance.come_back(division, division.by_number[1], 3).by_number[1]
    assert (back.away, back.out_from) == ((2,), None)


@pytest.mark.parametrize(("player", "missed", "first"), [(1, None, 2), (3, None, 2), (3, 50, None)])
def test_a_withdrawal_with_no_round_begins_after_the_last_game_or_bye(player, missed, first):
    division = changed(with_bye(), player, withdrawn=True, missed_score=missed)
    assert with_withdrawals_dated(division).by_number[player].out_from == first


def test_previews_say_what_rounds_that_are_not_paired_will_count_as():
    old = with_rounds(field(4, length=5), DONE)
    assert preview.differences(old, withdrawn(old, 1, 2))[0].now == [
        "Withdrawn",
        "First round without them: 2",
        "In each round from round 2 on: Ada Alder loses by forfeit (−50)",
    ]
    off = attendance.take_off(old, replace(old.by_number[1], missed_score=0), [4])
    assert "In round 4: Ada Alder does not play" in preview.differences(old, off)[0].now


def test_the_check_tells_a_round_missed_for_no_reason_from_a_forfeit_or_a_late_entry():
    def found(division):
        return [(f.player, f.round) for f in findings(division) if f.fix is Fix.RETURN]

    old = with_rounds(field(4), DONE, [(1, 3), (2, 4)])
    gone = withdrawn(old, 1, 2)
    assert found(changed(gone, 1, withdrawn=False)) == [(1, 2)]
    late = attendance.arrive(old, Player(0, "Zed Late"))
    assert found(gone) == found(attendance.forfeit(old, 2, 1)) == found(late) == []
