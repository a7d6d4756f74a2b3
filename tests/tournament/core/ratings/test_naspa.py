from dataclasses import replace

import pytest

from tests.made_up import with_rounds
from tests.rated import estimates, rated, wins_against
from tournament.core.ratings import Ratings
from tournament.core.ratings.elo import segments


def test_a_gain_crosses_a_band_and_is_accelerated_and_fed_back():
    table = Ratings(wins_against(rated(1790, 1900, 1500, 2010), 2, 3, 4)).table()
    assert round(table[0].expected, 4) == 1.4607
    # 1900 - 16 * 0.5868 + 0.58, 1500 - 20 * 0.2840 + 0.58, 2010 - 10 * 0.6685 + 0.58
    assert [row.estimate for row in table] == [1828, 1891, 1495, 2004]
    assert table[0].change == 38


def test_a_loss_goes_on_at_the_rate_of_the_band_below():
    # 0.3 of the 0.5 lost reaches 1999; the rest costs 3.2.
    assert estimates(wins_against(rated(2002, 2002), 2)) == [2007, 1996]


def test_ratings_move_faster_in_the_first_fifty_games():
    games = [[(1, 2, 400, 300)], [(1, 2, 300, 400)]] * 2 + [[(1, 2, 400, 300)]]
    assert estimates(with_rounds(rated(1500, 1500, career=49), *games)) == [1515, 1485]
    assert estimates(with_rounds(rated(1500, 1500, career=50), *games)) == [1510, 1490]


def test_only_the_2024_rules_count_the_first_segment_towards_a_career():
    games = [[(1, 2, 350, 350)]] * 16 + [[(1, 2, 400, 300)]]
    division = with_rounds(rated(1500, 1500, career=45), *games)
    assert estimates(division) == [1515, 1485]
    assert estimates(replace(division, rating_system="naspa2024")) == [1510, 1490]


def test_a_club_tournament_moves_a_third_as_far_and_at_most_fifty():
    club = rated(1000, 1700, rating_system="nsa2008 lct")
    assert estimates(wins_against(club, 2)) == [1006, 1694]
    assert estimates(wins_against(club, *[2] * 12)) == [1050, 1650]


@pytest.mark.parametrize(
    ("rounds", "parts"),
    [
        (16, [(1, 16)]),
        (17, [(1, 9), (10, 17)]),
        (35, [(1, 18), (19, 35)]),
        (36, [(1, 12), (13, 24), (25, 36)]),
        (37, [(1, 13), (14, 25), (26, 37)]),
    ],
)
def test_long_events_are_rated_in_segments(rounds, parts):
    assert list(segments(rounds)) == parts


def test_a_newcomer_is_rated_first_and_opponents_use_that_figure():
    games = [(1, 2, 400, 300)], [(1, 3, 300, 400)]
    table = Ratings(with_rounds(rated(0, 1400, 1600), *games)).table()
    # tsh's search ends on the last rating that it tries, here one short.
    assert (table[0].estimate, table[0].performance, table[0].change) == (1499, 1500, None)
    assert [row.estimate for row in table[1:]] == [1392, 1612]


def test_a_performance_rounds_an_exact_half_down_and_goes_as_low_as_zero():
    games = [(1, 2, 400, 300), (4, 5, 400, 300)], [(1, 3, 300, 400)]
    table = Ratings(with_rounds(rated(1900, 1813, 2000, 500, 500), *games)).table()
    assert (table[0].performance, table[4].performance) == (1906, 0)


def test_a_newcomer_stays_between_the_floor_and_the_best_opponent_plus_400():
    assert estimates(wins_against(rated(0, 1200), 2))[0] == 1600
    assert estimates(wins_against(rated(900, 0), 2))[1] == 500


def test_newcomers_who_meet_each_other_get_figures_in_the_order_of_their_results():
    games = [(1, 2, 400, 300), (3, 4, 400, 300)], [(1, 3, 400, 300), (2, 4, 400, 300)]
    winner, middle, _rated, loser = estimates(with_rounds(rated(0, 0, 1200, 0), *games))
    assert 1600 >= winner > middle > loser >= 500
