from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, in_playoff, with_rounds
from tournament.core.bracket import Bracket
from tournament.core.invariants import validate
from tournament.core.placings import placings
from tournament.core.playoff import all_series, is_over
from tournament.core.snapshot import Kind, PairingRow
from tournament.storage.load import load

MAIN = with_rounds(field(6), [(1, 6, 500, 300), (2, 5, 450, 300), (3, 4, 400, 300)])


def final(length, *margins):
    games = ([(1, 2, 400 + margin, 400)] for margin in margins)
    return all_series(in_playoff(MAIN, (length,), *games).playoff)[0]


def places(division):
    return [(each.place, each.standing.player.number) for each in placings(division)]


def test_only_an_odd_series_of_several_games_is_a_best_of():
    assert [final(n).length_in_words for n in (1, 2, 3)] == ["one game", "2 games", "best of 3"]


def test_the_best_seeds_meet_last():
    assert Bracket((1, 1, 1), 0).draw == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize(
    ("length", "margins", "winner"),
    [
        (3, (10, 10), 1),
        (3, (-10, 0), None),
        (3, (-10, 0, 0), 2),
        (3, (10, -30, 0), 2),
        (2, (50, -10), 1),
        (2, (10, -10), None),
        (2, (10, -10, 0), None),
        (2, (10, -10, 0, -1), 2),
        (5, (-1, -1, 300, 300, -1), 2),
    ],
)
def test_a_series_goes_by_wins_then_spread_then_one_more_game(length, margins, winner):
    series = final(length, *margins)
    assert (series.winner, series.due) == (winner, winner is None)


def test_a_forfeit_is_a_game_of_the_series_and_a_withdrawal_ends_it():
    forfeits = [PairingRow.alone(1, -50), PairingRow.alone(2, 50, Kind.FORFEIT)]
    playoff = in_playoff(MAIN, (3,), forfeits).playoff
    assert all_series(playoff)[0].wins == (0, 1)
    gone = playoff.with_players(replace(playoff.by_number[2], withdrawn=True))
    assert all_series(gone)[0].winner == 1


def test_places_follow_the_playoff_and_then_the_seeds():
    semis = [(1, 4, 300, 400), (2, 3, 300, 400)]
    division = in_playoff(MAIN, (1, 1), semis, [(3, 4, 300, 400)])
    assert is_over(division.playoff)
    assert places(division) == [(1, 4), (2, 3), (3, 1), (4, 2), (5, 5), (6, 6)]
    last = [(3, 4, 400, 300), (1, 2, 300, 400)]
    division = in_playoff(MAIN, (1, 1), semis, last, third_place=1)
    assert places(division)[:4] == [(1, 3), (2, 4), (3, 2), (4, 1)]


@pytest.mark.parametrize("third_place", [0, 1])
def test_places_as_they_stand_are_ones_that_the_bracket_can_give(third_place):
    division = in_playoff(MAIN, (1, 1), [(1, 4, 300, 400), (2, 3)], third_place=third_place)
    assert places(division)[:4] == [(1, 2), (2, 4), (3, 1), (4, 3)]


def test_a_finalist_who_has_left_is_not_first_as_things_stand():
    division = in_playoff(MAIN, (1, 1), [(1, 4, 400, 300), (2, 3)])
    playoff = division.playoff.with_players(replace(division.playoff.by_number[1], withdrawn=True))
    assert places(replace(division, playoff=playoff))[:4] == [(1, 2), (2, 1), (3, 3), (4, 4)]


def test_a_game_past_the_decision_is_refused():
    with pytest.raises(Refusal, match="no series"):
        validate(in_playoff(MAIN, (1,), [(1, 2, 400, 300)], [(1, 2)]).playoff)


def test_a_stored_division_has_its_playoff_in_view_and_the_seeds_sit_out(make_event):
    made = in_playoff(MAIN, (3,), [(1, 2, 400, 300)])
    stored = load(make_event(made).main_divisions.get())
    assert stored.playoff == made.playoff
    assert [player.plays_in(2) for player in stored.players] == [False] * 2 + [True] * 4
