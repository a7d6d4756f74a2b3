"""A mishap follows the schedule and the wishes, and its preview names what it cannot keep."""

from dataclasses import replace

from tests.made_up import field, played, with_rounds
from tests.tournament.mishaps.rows import rows
from tests.tournament.pairing.rounds import games, opponent, planned, play, with_records
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.ranking import Key, Ranking
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Kind, PairingRow, Start
from tournament.mishaps import attendance, corrections, preview
from tournament.pairing import by_hand
from tournament.pairing.engine import pair_round
from tournament.pairing.wishes import unmet

COUPLE = (KeepApartGroup("Couple", (2, 5)),)
RACE = [(9, 900), (6, 300), (6, 200), (6, 100), (2, -100), (2, -200), (1, -300), (1, -400)]


def no_show(division, player):
    number = len(division.rounds)
    return attendance.no_show(division, number, division.by_number[player], re_pair=True)


def begun(division, player):
    """With the next round published as scheduled, and one player's game over."""
    division = pair_round(division)
    division = division.with_round(replace(division.rounds[-1], published=True))
    return with_result(division, division.rounds[-1].by_player[player].id, Result(400, 300))


def test_a_couple_who_must_meet_after_a_no_show_are_named():
    old = planned(with_rounds(field(5), [(1, 2), (3, 4), (5,)]), apart=COUPLE)
    assert preview.cautions(old, no_show(old, 1)) == [
        "Round 1: Edie Egret and Bram Birch (Couple) are not kept apart."
    ]


def test_a_couple_stay_apart_where_somebody_else_is_free():
    old = planned(with_rounds(field(6), [(1, 2), (3, 4), (5,), (6,)]), apart=COUPLE)
    new = no_show(old, 1)
    assert (opponent(new, 2), preview.cautions(old, new)) == (6, [])


def test_a_fixed_bye_is_not_taken_to_mend_a_no_show():
    old = planned(with_rounds(field(3), [(1, 2), (3,)]), fixed=(FixedPairing(1, 3),))
    assert rows(no_show(old, 1), 1) == [(1, "forfeit", -50), (2, "bye", 50), (3, "bye", 50)]


def test_a_gibson_who_meets_a_contender_after_a_no_show_is_named():
    old = with_records(*RACE[:7], left=1, places=2)
    old = planned(old, schedule=(ScheduleEntry(1, "contenders"),))
    old = pair_round(old)
    assert old.rounds[-1].by_player[1].kind is Kind.BYE
    [caution] = preview.cautions(old, no_show(old, opponent(old, 2)))
    assert "Ada Alder has clinched, but meets Bram Birch" in caution


def test_a_begun_round_is_paired_again_by_its_own_system_and_spares_the_contenders():
    division = with_records(*RACE, left=1, places=2)
    division = planned(division, schedule=(ScheduleEntry(1, "contenders"),))
    division = with_rounds(division, [(1, 2), (3, 4), (5, 6), (7, 8, 400, 300)])
    number = len(division.rounds)
    assert opponent(corrections.pair_again(division, number), 1) in (5, 6)
    assert opponent(
        by_hand.pair_the_rest(by_hand.unseat(division, number, [1, 3, 5]), number), 1
    ) in (5, 6)


def test_a_gibson_who_meets_a_contender_under_another_system_than_the_schedule_s_is_named():
    old = with_records(*RACE, left=1, places=2)
    old = pair_round(planned(old, schedule=(ScheduleEntry(1, "contenders"),)))
    [caution] = preview.cautions(old, corrections.pair_again(old, len(old.rounds), "koth"))
    assert "Ada Alder has clinched, but meets Bram Birch" in caution


def test_a_game_is_not_driven_from_its_table_by_a_later_game_that_waits_for_it():
    division = with_rounds(field(4), [(1, 4), (2, 3)], [(1, 3), (2, 4)])
    division = by_hand.pair_the_rest(by_hand.pair_by_hand(division, 1, 1, 2), 1)
    assert [game.table for game in division.round(1).games] == [1, 2]


def test_a_round_paired_by_hand_is_not_said_to_be_paired_as_swiss():
    division = field(4, length=1, ranking=Ranking((Key.SPREAD,)))
    division = planned(division, schedule=(ScheduleEntry(1, "contenders"),))
    assert unmet(by_hand.pair_by_hand(by_hand.begin_by_hand(division, 1), 1, 1, 2), 1) == ()


def test_pairing_again_as_scheduled_changes_nothing_where_nothing_has_changed():
    stages = [
        ScheduleEntry(1, "round-robin"),
        ScheduleEntry(1, "quartiles"),
        ScheduleEntry(1, "koth", lag=1),
        ScheduleEntry(1, "koth", repeats=0),
    ]
    for stage in stages:
        for before in (0, 2):
            division = begun(play(planned(field(14), schedule=(stage,)), None, before), 3)
            assert games(corrections.pair_again(division, before + 1)) == games(division), stage


def test_the_rest_of_a_round_that_is_scheduled_by_hand_is_paired_by_swiss():
    division = planned(field(4), schedule=(ScheduleEntry(1, "manual"),))
    assert games(by_hand.pair_the_rest(by_hand.begin_by_hand(division, 1), 1)) == {(1, 3), (2, 4)}


def test_the_preview_tells_the_later_starts_that_change():
    first = [
        PairingRow(1, 2, 400, 300, assigned=Start.A),
        PairingRow(3, 4, 400, 300, assigned=Start.A),
    ]
    old = with_rounds(field(4), first, [(1, 2), (3, 4)])
    assert preview.start_changes(old, corrections.record_starter(old, 1, 2)) == [
        "Round 2: Ada Alder starts against Bram Birch (fewer firsts, 0 to 1)."
    ]


def test_the_preview_tells_the_schedule_for_a_new_length():
    old = played(20, 2, length=6)
    assert preview.differences(old, corrections.set_length(old, 7))[1] == (
        "Schedule",
        ["From round 5: Contenders"],
        ["From round 6: Contenders"],
    )


def test_withdrawing_from_the_next_round_while_playing_this_one_is_no_fault():
    old = with_rounds(field(4), [(1, 2), (3, 4)])
    assert preview.cautions(old, attendance.withdraw(old, old.by_number[1], 2)) == []
