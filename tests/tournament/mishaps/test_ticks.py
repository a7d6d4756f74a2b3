"""Being here cancels no round off that was asked for."""

from dataclasses import replace

import pytest

from tests.made_up import field, with_rounds
from tournament.mishaps import attendance


def tick(division, number):
    return attendance.tick(division, division.by_number[number], True)


def off(division, number, *rounds):
    return attendance.take_off(division, division.by_number[number], rounds)


@pytest.mark.parametrize("leave_out", [False, True])
def test_a_tick_keeps_a_round_off(leave_out):
    division = tick(off(field(4), 1, 1), 2)
    division = attendance.leave_out_unticked(division) if leave_out else division
    ada = tick(division, 1).by_number[1]
    assert (ada.checked_in, ada.away) == (True, (1,))


def test_a_tick_gives_back_only_the_round_that_was_missed_for_want_of_it():
    division = attendance.leave_out_unticked(tick(off(field(4), 1, 2), 2))
    assert division.by_number[1].away == (1, 2)
    ada = tick(division, 1).by_number[1]
    assert (ada.away, ada.left_out) == ((2,), None)


def test_a_round_that_is_asked_for_after_being_left_out_of_it_stands():
    division = off(attendance.leave_out_unticked(tick(field(4), 2)), 1, 1)
    assert tick(division, 1).by_number[1].away == (1,)


def test_arriving_late_keeps_a_round_off_but_ends_being_left_out():
    division = attendance.leave_out_unticked(tick(off(field(4), 1, 1), 2))
    for number, away in (1, (1,)), (3, ()):
        here = replace(division.by_number[number], checked_in=True)
        assert attendance.arrive(division, here).by_number[number].away == away


def test_a_move_keeps_a_round_off_though_somebody_there_has_the_bye():
    source, target = off(field(2), 1, 1), with_rounds(field(3, name="B"), [(1, 2), (3,)])
    _source, target = attendance.move(source, target, source.by_number[1])
    assert (target.by_number[4].away, target.round(1).by_player[4].b) == ((1,), None)
