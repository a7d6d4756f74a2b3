import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.profiles import NASPA, Firsts
from tests.made_up import field, played, with_rounds
from tournament.core.results import Result, with_result
from tournament.core.snapshot import PairingRow, Round, Start
from tournament.core.starts import Count, Starts, starter


def last_call(division):
    return Starts(division).calls[division.rounds[-1].games[0].id]


def started(a, b):
    return PairingRow(a, b, 400, 300, started=Start.A)


@pytest.mark.parametrize(
    ("a", "b", "start"),
    [((2, 3), (3, 2), Start.A), ((2, 2), (2, 3), Start.B), ((2, 2), (2, 2), Start.DRAW)],
)
def test_the_priority_rule(a, b, start):
    assert starter(Count(*a), Count(*b)) is start


def test_the_reason_is_told_from_the_starters_side():
    call = last_call(with_rounds(field(4), [started(1, 2), started(3, 4)], [(1, 4), (2, 3)]))
    assert (call.start, str(call.reason)) == (Start.B, "fewer firsts, 0 to 1")


def test_a_bye_counts_as_neither():
    call = last_call(with_rounds(field(3), [started(1, 2), (3,)], [(3, 2), (1,)]))
    assert (call.start, str(call.reason)) == (Start.B, "more seconds, 1 to 0")


@pytest.mark.parametrize(("alternate", "count"), [(True, (1, 1)), (False, (0, 0))])
def test_forfeit_losses_count_in_turn_or_not_at_all(alternate, count):
    division = field(1, profile=replace(NASPA, forfeits_alternate=alternate))
    division = with_rounds(division, [PairingRow.alone(1, -50)], [PairingRow.alone(1, -50)])
    assert Starts(division).due[1] == count


def test_a_start_waits_while_an_open_draw_could_change_it():
    ahead = with_rounds(field(4), [(1, 2), (3, 4)], [(1, 3), (2, 4)])
    assert last_call(ahead).start is Start.RULE


def test_a_start_that_no_open_draw_can_change_is_shown():
    twice = [started(1, 2)], [started(1, 2)]
    assert last_call(with_rounds(field(4), *twice, [(3, 4)], [(1, 3)])).start is Start.B


def test_a_draw_that_nobody_recorded_counts_as_neither():
    assert last_call(with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)])).start is Start.DRAW


def test_a_toss_is_seeded_and_keeps_starts_even():
    division = played(20, 12, profile=replace(NASPA, firsts=Firsts.TOSS))
    assert Starts(division).calls == Starts(division).calls
    assert {firsts + seconds for firsts, seconds in Starts(division).due.values()} == {12}
    assert max(abs(firsts - seconds) for firsts, seconds in Starts(division).due.values()) <= 2


def test_a_correction_leaves_the_start_of_a_finished_game():
    division = with_rounds(field(2), [started(1, 2)], [(1, 2)])
    first, second = (round_.games[0].id for round_ in division.rounds)
    division = with_result(division, second, Result(400, 300))
    assert last_call(with_result(division, first, Result(400, 300, Start.B))).start is Start.B


@given(st.integers(0, 999))
def test_starts_do_not_depend_on_the_order_of_typing(seed):
    whole = played(12, 11, profile=replace(NASPA, firsts=Firsts.TOSS))
    typed = replace(whole, rounds=tuple(Round(r.number, system="manual") for r in whole.rounds))
    games = list(whole.games())
    random.Random(seed).shuffle(games)
    for number, game in games:
        typed = typed.with_game(number, replace(game, score_a=None, score_b=None))
        typed = with_result(typed, game.id, Result(game.score_a, game.score_b))
    starts = [{id_: call.start for id_, call in Starts(d).calls.items()} for d in (typed, whole)]
    assert starts[0] == starts[1]
