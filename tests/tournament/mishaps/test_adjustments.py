from dataclasses import replace

from tests.made_up import field, played, with_rounds
from tests.tournament.core.test_ranking import adjusted, by
from tournament.club.night import next_night
from tournament.core.plan import ScheduleEntry
from tournament.core.ranking import Adjustment
from tournament.core.snapshot import Kind, Player
from tournament.mishaps.attendance import move, take_off, withdraw
from tournament.mishaps.merging import merge
from tournament.pairing import basis
from tournament.pairing.engine import pair_round

CARRIED, PENALTY = Adjustment(0, 2, 1, 80, "Heats"), Adjustment(1, spread=-20, reason="Late")


def test_adjustments_move_with_a_player_unless_they_leave_games_behind():
    target = field(0, name="B")
    fresh, begun = (adjusted(each, 1, CARRIED) for each in (field(2), played(2, 1)))
    assert move(fresh, target, fresh.by_number[1])[1].by_number[1].adjustments == (CARRIED,)
    left, joined = move(begun, target, begun.by_number[1])
    assert (left.by_number[1].adjustments, joined.by_number[1].adjustments) == ((CARRIED,), ())


def test_a_merge_keeps_each_adjustment_and_half_point_bye_and_one_record_carried_in():
    division = adjusted(with_rounds(field(3), [(1, 2, 400, 300)]), 1, CARRIED)
    double = Player(3, "Ada A.", away=(2,), half_byes=(2,), adjustments=(Adjustment(0, 9), PENALTY))
    (merged,) = merge([division.with_players(double)], double, division.by_number[1])
    ada = merged.by_number[1]
    assert (ada.adjustments, ada.half_byes) == ((CARRIED, PENALTY), (2,))


def test_a_merge_brings_the_adjustments_of_an_entry_that_goes():
    home, other = played(2, 1), adjusted(field(1, name="B"), 1, CARRIED)
    home, other = merge([home, other], other.by_number[1], home.by_number[1])
    assert (home.by_number[1].adjustments, other.players) == ((CARRIED,), ())


def test_the_next_night_keeps_the_ranking_but_no_adjustment():
    night = next_night(adjusted(by(played(2, 1), "average"), 1, CARRIED, PENALTY))
    assert (night.ranking.keys, night.adjusted) == (("average",), ())


def test_a_half_point_bye_that_was_asked_for_is_given_when_its_round_is_paired():
    division = played(5, 1)
    division = take_off(division, replace(division.by_number[1], half_byes=(2,)), [2])
    paired = pair_round(division, ScheduleEntry(2, "swiss"))
    assert [row.kind for row in paired.round(2).games if not row.b] == [Kind.HALF_BYE]


def test_a_half_point_bye_that_is_paired_goes_with_a_withdrawal_or_a_change_of_mind():
    division = played(5, 1)
    division = take_off(division, replace(division.by_number[1], half_byes=(2,)), [2])
    paired = pair_round(division, ScheduleEntry(2, "swiss"))
    ada = paired.by_number[1]
    gone = withdraw(paired, ada, 2)
    void = take_off(paired, replace(ada, half_byes=(), missed_score=0), [2])
    assert [d.round(2).by_player[1].kind for d in (gone, void)] == [Kind.FORFEIT, Kind.ABSENCE]
    assert withdraw(paired, ada, 3).round(2) == paired.round(2)


def test_a_draft_goes_stale_with_an_adjustment_or_another_ranking():
    paired = pair_round(played(4, 1), ScheduleEntry(2, "swiss"))
    versions = paired, adjusted(paired, 1, PENALTY), by(paired, "average")
    assert [bool(basis.changes(each, paired.round(2))) for each in versions] == [False, True, True]
