"""Pairing, clinching and chances follow the division's ranking, and its playoff."""

from dataclasses import replace

import pytest

from tests.made_up import field, in_playoff, with_rounds
from tests.tournament.pairing.rounds import (
    changed,
    games,
    notes,
    opponent,
    paired,
    planned,
    ranked_by,
    reason,
    with_records,
)
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Cap, Ranking
from tournament.pairing.chances import chances
from tournament.pairing.race import Race

closing = pytest.mark.parametrize("system", ["chew", "contenders"])
A_WIN_AHEAD = with_records((8, 900), (7, 0), (3, 0), (2, 0), left=1)
TWO_AHEAD = with_records((9, 0), (7, 0), (3, 0), (2, 0), left=1)


def firsts(division):
    return {chance.standing.player.number: chance.first for chance in chances(division)}


@pytest.mark.parametrize(
    ("keys", "clinched"),
    [
        ("wins,losses,spread", True),
        ("wins,spread,buchholz", True),
        ("losses,spread", True),
        ("wins,buchholz,spread", False),
        ("wins,losses,points,spread", False),
        ("wins", False),
    ],
)
def test_spread_clinches_only_where_nothing_unforeseen_comes_before_it(keys, clinched):
    assert Race(ranked_by(A_WIN_AHEAD, keys)).clinched[0] == clinched


@closing
@pytest.mark.parametrize(
    ("keys", "words"), [("wins,median", "wins"), ("wins,losses,points", "wins and losses")]
)
def test_a_clinch_on_wins_alone_says_so(system, keys, words):
    assert reason(paired(ranked_by(TWO_AHEAD, keys), system), 1).endswith(f"on {words} alone")
    assert "alone" not in reason(paired(TWO_AHEAD, system), 1)


@closing
@pytest.mark.parametrize("keys", ["spread,wins", "average"])
def test_a_ranking_that_begins_otherwise_clinches_nothing(system, keys):
    division = ranked_by(TWO_AHEAD, keys)
    round_ = paired(division, system)
    assert games(round_) == games(paired(division, "swiss"))
    assert "clinched" not in reason(round_, 1)
    assert "does not begin with wins or losses" in notes(round_)[0]
    assert chances(division) == []


def test_players_who_end_level_share_the_chance_that_a_tie_break_decides():
    division = with_rounds(ranked_by(A_WIN_AHEAD, "wins,buchholz"), [(1, 2), (3, 4)])
    assert firsts(division) == pytest.approx({1: 0.75, 2: 0.25, 3: 0, 4: 0}, abs=0.01)


def test_what_a_player_needs_never_rests_on_a_tie_break():
    division = with_rounds(ranked_by(A_WIN_AHEAD, "wins,buchholz"), [(1, 3), (2, 4)])
    leader, chaser, *_ = chances(division)
    won, lost = leader.needs[0].routes
    assert str(won.text) == "A win is enough."
    assert [str(condition.text) for condition in lost.conditions] == ["Bram Birch loses"]
    assert (chaser.needs, chaser.first > 0.1) == ([], True)


def test_where_losses_rank_first_a_late_entrant_leads_and_swiss_groups_by_losses():
    division = changed(field(4, length=1), 1, adjustments=(Adjustment(0, 5, 3),))
    division = changed(division, 2, adjustments=(Adjustment(0, 5, 0),))
    division = changed(division, 3, adjustments=(Adjustment(0, 0, 3),))
    assert games(paired(division, "swiss")) == {(1, 2), (3, 4)}
    division = ranked_by(division, "losses,wins")
    assert games(paired(division, "swiss")) == {(2, 4), (1, 3)}
    assert firsts(division)[4] > firsts(division)[1] == 0


def test_swiss_halves_a_win_group_that_the_ranking_scatters():
    records = [(5 - n % 2, 400 - 50 * n) for n in range(8)]
    division = ranked_by(with_records(*records, left=2), "spread")
    assert games(paired(division, "swiss")) == {(1, 5), (3, 7), (2, 6), (4, 8)}
    assert games(paired(division, "koth")) == {(1, 2), (3, 4), (5, 6), (7, 8)}


def test_an_adjustment_counts_in_the_race_before_its_round_is_played():
    docked = changed(TWO_AHEAD, 1, adjustments=(Adjustment(TWO_AHEAD.length, wins=-2, losses=2),))
    assert firsts(TWO_AHEAD)[1] == 1
    assert firsts(docked)[1] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("cap", "clinched"), [(Cap.THEN_ADJUST, True), (Cap.GAMES_ONLY, False), (Cap.RANK_ONLY, False)]
)
def test_the_race_is_by_the_spread_that_ranks(cap, clinched):
    division = with_records((8, 0), (7, 0), (3, 0), (2, 0), left=1)
    division = replace(division, caps=(100,), ranking=Ranking(cap=cap))
    division = changed(division, 2, adjustments=(Adjustment(1, spread=-300),))
    assert Race(division).clinched[0] == clinched


def test_a_record_carried_in_orders_swiss_but_not_the_rating_quarters():
    division = changed(field(4), 4, adjustments=(Adjustment(0, spread=100),))
    assert games(paired(division, "koth")) == {(1, 4), (2, 3)}
    assert reason(paired(division, "swiss"), 4) == "level on wins, 0 each"
    assert reason(paired(division, "quartiles"), 4) == "rating quarters 1 and 4"


def test_a_bye_that_ties_is_half_a_win_in_the_race():
    division = with_rounds(field(3, length=2), [(1, 2, 400, 390), (3,)])
    division = planned(replace(division, ranking=Ranking(byes_tie=True)), places=2)
    leader, second, last = chances(division)
    assert (leader.standing.wins, second.standing.wins) == (1, 0.5)
    # The last has the bye and ends on half a win, which a leader who loses still beats.
    assert leader.prize > 0.99
    assert 0.2 < last.prize < 0.5


def test_a_half_point_bye_to_come_is_half_a_win():
    away = changed(A_WIN_AHEAD, 1, away=(A_WIN_AHEAD.length,))
    away = ranked_by(away, "wins,buchholz")
    assert firsts(away)[1] < 1 == firsts(changed(away, 1, half_byes=(away.length,)))[1]


def playing_on(places):
    """The top two are in a final, and whoever of the next two wins will have more wins."""
    records = (7, 90), (7, 80), (7, 70), (7, 60), (3, 0), (2, 0)
    return in_playoff(with_records(*records, left=1, places=places), (3,))


@closing
def test_beside_a_playoff_the_rest_race_for_the_places_that_are_left(system):
    division = paired(playing_on(places=3), system)
    assert games(division) == {(3, 4), (5, 6)}
    if system == "contenders":
        assert reason(division, 3) == "both can still reach place 3"


def test_the_chances_beside_a_playoff_are_for_the_places_that_are_left():
    found = chances(playing_on(places=3))
    assert [(c.standing.rank, c.first) for c in found] == [(3, 0), (4, 0), (5, 0), (6, 0)]
    assert [chance.prize for chance in found] == pytest.approx([0.5, 0.5, 0, 0], abs=0.03)


@closing
def test_a_playoff_may_take_every_paid_place(system):
    assert {chance.prize for chance in chances(playing_on(places=2))} == {0}
    assert reason(paired(playing_on(places=2), system), 3) == "level on wins, 7 each"


def test_a_seed_keeps_the_prize_of_their_class():
    division = changed(changed(playing_on(places=1), 2, group="B"), 3, group="B")
    prizes = (Prize(PrizeKind.CLASS, 1, "B"),)
    assert chances(replace(division, prize_list=PrizeList(prizes)))[0].prize == 0
    # Unless they win the final, and so pass it down.
    passed_down = chances(replace(division, prize_list=PrizeList(prizes, one_each=True)))
    assert passed_down[0].prize == pytest.approx(0.5, abs=0.01)


def test_a_playoff_leaves_the_reasons_of_earlier_rounds_alone():
    division = paired(TWO_AHEAD, "contenders")
    assert reason(in_playoff(division, (3,)), 1) == reason(division, 1)


@closing
def test_places_paid_pair_for_a_cut(system):
    records = (9, 0), (7, 0), (7, -10), (5, 0), (5, -10), (1, 0), (1, -10), (0, -20)
    division = paired(with_records(*records, left=1, places=4), system)
    assert games(division) >= {(2, 3), (4, 5)}
    assert opponent(division, 1) > 5
