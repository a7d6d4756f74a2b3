from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.mishaps.rows import rows
from tournament.core.invariants import validate
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import PairingRow, Player
from tournament.mishaps import attendance
from tournament.mishaps.merging import merge


def merged(division, double, kept, reported=()):
    [new] = merge([division], division.by_number[double], division.by_number[kept], reported)
    validate(new)
    return new


def lost(number):
    return PairingRow.alone(number, -50)


@pytest.mark.parametrize(("double", "kept"), [(1, 5), (5, 1)])
def test_games_and_byes_stand_and_the_forfeits_of_the_double_go(double, kept):
    division = with_rounds(
        field(5),
        [(1, 2, 400, 300), (3, 4, 350, 360), lost(5)],
        [(3, 5, 410, 420), (2, 4, 300, 310), lost(1)],
        [(2, 3, 400, 390), (5,), lost(1), lost(4)],
        [(2, 4, 400, 390), (3,), lost(1), lost(5)],
    )
    new = merged(division, double, kept)
    own = [round_.by_player[kept].scores(kept) for round_ in new.rounds]
    assert own == [(400, 300), (420, 410), (50, 0), (-50, 0)]
    assert double not in new.by_number


def test_a_real_forfeit_stands_over_a_round_that_the_double_only_missed():
    division = field(2).with_players(Player(3, "Ada Adler", missed_score=0))
    division = with_rounds(division, [lost(1), (2,), PairingRow.alone(3, 0)])
    division = division.with_players(replace(division.by_number[1], missed_score=0))
    assert merged(division, 1, 3).round(1).by_player[3].score_a == -50


@pytest.mark.parametrize(("other", "cause"), [(2, "played each other"), (3, "each played a game")])
def test_two_who_both_played_in_a_round_are_two_people(other, cause):
    division = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 350, 360)])
    with pytest.raises(Refusal, match=f"{cause} in round 1"):
        merged(division, other, 1)


def test_of_two_open_games_the_one_being_played_stands_and_the_other_opponent_is_seated():
    division = with_rounds(field(5), [(1, 2), (3, 4), (5,)])
    assert rows(merged(division, 3, 1), 1) == [(1, 2, 1), (5, 4, 2)]
    reported = [division.round(1).by_player[3].id]
    assert rows(merged(division, 3, 1, reported), 1) == [(5, 2, 1), (1, 4, 2)]


def test_someone_paired_with_their_own_double_plays_whoever_has_the_bye():
    division = with_rounds(field(3), [(1, 2), (3,)])
    assert rows(merged(division, 2, 1), 1) == [(3, 1, 1)]


def test_details_wishes_and_prizes_pass_to_the_one_who_stays():
    fixed = (
        FixedPairing(1, 1, 2),
        FixedPairing(2, 3, 2),
        FixedPairing(3, 2),
        FixedPairing(3, 1, 3),
    )
    plan = Plan(fixed=fixed, apart=(KeepApartGroup("Family", (1, 2, 3)),))
    division = field(
        3, plan=plan, prize_list=PrizeList((Prize(PrizeKind.OTHER, winners=(2,)),))
    ).with_players(
        Player(1, "Ada Alder", 1800, withdrawn=True, away=(5,)),
        Player(2, "Ada", 900, team="Kent", checked_in=True, away=(4,), table=7),
    )
    new = merged(division, 2, 1)
    assert new.by_number[1] == replace(
        division.by_number[2], number=1, name="Ada Alder", rating=1800
    )
    assert new.plan.fixed == (FixedPairing(2, 3, 1), FixedPairing(3, 1, 3))
    assert new.plan.apart[0].players == (1, 3)
    assert new.prize_list.prizes[0].winners == (1,)


def test_being_left_out_for_want_of_a_tick_on_the_other_entry_ends():
    division = field(3)
    division = attendance.leave_out_unticked(attendance.tick(division, division.by_number[2], True))
    assert merged(division, 2, 1).by_number[1].plays_in(1)


def test_across_divisions_the_double_is_removed_or_keeps_its_games_as_after_a_move():
    a = with_rounds(field(3), [(2, 3, 400, 300), lost(1)])
    b = with_rounds(field(3, name="B"), [(1, 2, 400, 300), lost(3)])
    ada = a.by_number[1]
    assert list(merge([a, b], b.by_number[3], ada)[1].by_number) == [1, 2]
    left = merge([a, b], b.by_number[2], ada)[1].by_number[2]
    assert (left.name, left.person, left.withdrawn) == (ada.name, ada.person, True)
    with pytest.raises(Refusal, match="each played a game in round 1"):
        merge([a, b], b.by_number[2], a.by_number[2])


@given(st.integers(0, 99), st.sets(st.integers(1, 4)), st.booleans())
def test_splitting_someone_in_two_and_merging_them_gives_back_the_same_rounds(seed, moved, back):
    whole = played(5, 4, seed)
    split = whole.with_players(Player(6, "Ada Adler"))
    for round_ in whole.rounds:
        own = round_.by_player[1]
        theirs = replace(own, **{"a" if own.a == 1 else "b": 6})
        new = [theirs, lost(1)] if round_.number in moved else [own, lost(6)]
        split = split.with_round(round_.swapping([own], new))
    kept = 1 if back else 6
    new = merged(split, 7 - kept, kept)
    for was, now in zip(whole.rounds, new.rounds, strict=True):
        assert {game.id for game in now.games} == {game.id for game in was.games}
        assert now.by_player[kept].scores(kept) == was.by_player[1].scores(1)
