"""What tsh's other systems change in NASPA's steps, and what holds for every system."""

from dataclasses import replace

import pytest

from tests.made_up import in_playoff, played, with_rounds
from tests.rated import estimates, rated, three_wins, wins_against
from tournament.core.ranking import Adjustment
from tournament.core.ratings import Ratings
from tournament.core.ratings.systems import SYSTEMS
from tournament.core.snapshot import Kind, PairingRow

ANN = {"nsa2008": 1828, "aus": 1821, "pak": 1821, "nsa": 1830, "wespa": 1833}
ANN |= dict.fromkeys(("ken", "nor", "thai", "deu"), 1828)


@pytest.mark.parametrize(("system", "new"), ANN.items())
def test_three_wins_from_1790(system, new):
    assert estimates(three_wins(system))[0] == new


@pytest.mark.parametrize(("system", "wins"), [("aus", 1.4667), ("nsa", 1.4144), ("wespa", 1.4067)])
def test_expected_wins_follow_the_systems_own_curve(system, wins):
    assert Ratings(three_wins(system)).table()[0].expected == pytest.approx(wins, abs=1e-4)


def test_performance_follows_the_systems_own_curve_to_where_it_goes_flat():
    table = Ratings(wins_against(rated(1500, 1500, rating_system="aus"), 2)).table()
    assert [row.performance for row in table] == [2040, 960]


def test_scrabble_australias_own_example():
    games = [[(1, 2, 400, 300)]] * 5 + [[(1, 2, 300, 400)]] * 2
    assert estimates(with_rounds(rated(1453, 1393, rating_system="aus"), *games))[0] == 1453 + 23


def test_an_unbeaten_newcomer_is_held_to_400_above_the_best_opponent():
    assert estimates(three_wins("aus", rating=0))[0] == 2410


@pytest.mark.parametrize(("system", "new"), [("aus", -5), ("nsa2008", 1), ("pak", 500)])
def test_floors(system, new):
    assert estimates(wins_against(rated(5, 5, rating_system=system), 2))[1] == new


def test_a_rating_that_falls_to_zero_is_no_newcomers_in_the_next_segment():
    games = [[(1, 2, 400, 300)], *[[]] * 15, [(1, 2, 400, 300)]]
    assert estimates(with_rounds(rated(10, 10, rating_system="ken"), *games))[1] == -9


def test_a_thai_tie_is_a_loss_for_both():
    tie = with_rounds(rated(1500, 1500, rating_system="thai"), [(1, 2, 350, 350)])
    assert estimates(tie) == [1490, 1490]
    assert estimates(replace(tie, rating_system="ken")) == [1500, 1500]


@pytest.mark.parametrize(("old", "nsa", "naspa"), [(1800, 1768, 1760), (2000, 1980, 1969)])
def test_under_the_old_rules_a_fall_from_an_edge_keeps_its_k(old, nsa, naspa):
    # Four losses to equals cost 2 K. Feedback from the winners adds up to a point.
    losses = [[(other, 1, 400, 300)] for other in range(2, 6)]
    division = with_rounds(rated(*[old] * 5), *losses)
    assert estimates(replace(division, rating_system="nsa"))[0] in (nsa, nsa + 1)
    assert estimates(division)[0] in (naspa, naspa + 1)


def test_under_the_old_rules_a_newcomer_is_set_off_from_the_opponents_mean():
    games = [(1, 2, 400, 300)], [(1, 3, 400, 300)], [(1, 2, 400, 300)], [(1, 3, 300, 400)]
    # The curve first reaches 75% at a gap of 191.
    assert estimates(with_rounds(rated(0, 1200, 1600, rating_system="nsa"), *games))[0] == 1591


def test_german_newcomers_who_have_not_settled_in_six_passes_get_the_mean_of_six_more():
    # By then they swing between 1620 and 540, and 1080 each.
    figures = estimates(wins_against(rated(0, 0, rating_system="deu"), 2))
    assert figures == pytest.approx([1350, 810], abs=6)


def test_absp_holds_opponents_within_40_and_gives_no_change_and_no_curve():
    division = wins_against(rated(160, 175, 110, 205, rating_system="absp"), 2, 3, 4)
    row = Ratings(division).table()[0]
    assert (row.estimate, row.change, row.expected, row.performance) == (215, None, None, None)


def test_absp_rates_newcomers_first_with_no_limit_of_40():
    games = [(1, 2, 400, 300)], [(1, 3, 400, 300)]
    # The first pass gives 230 and 80, the second (230 + 130) / 2 and 230 - 50.
    assert estimates(with_rounds(rated(0, 180, 0, rating_system="absp"), *games)) == [180, 130, 180]
    assert estimates(wins_against(rated(0, 100, rating_system="absp"), 2)) == [150, 100]
    assert estimates(wins_against(rated(0, 0, rating_system="absp"), 2)) == [130, 80]


def test_absp_has_a_floor_and_leaves_out_a_game_with_no_score():
    games = [(1, 2, 400, 300), (3, 4, 50, 0)]
    division = with_rounds(rated(60, 60, 150, 150, rating_system="absp"), games)
    assert estimates(division) == [110, 40, None, None]


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_played_games_count(system):
    division = three_wins(system)
    extras = Adjustment(0, wins=2, spread=300, reason="Carried"), Adjustment(1, spread=-50)
    adjusted = division.with_players(replace(division.players[0], adjustments=extras))
    half_bye = PairingRow.alone(1, 0, Kind.HALF_BYE)
    unplayed = with_rounds(adjusted, [half_bye, (2, 3)])
    assert Ratings(unplayed).table()[0][1:] == Ratings(division).table()[0][1:]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_newcomer_with_no_game_has_no_figure_and_an_empty_division_no_rows(system):
    division = with_rounds(rated(0, 1400, 1500, rating_system=system), [(1,), (2, 3, 400, 300)])
    assert estimates(division)[0] is None
    assert estimates(rated(rating_system=system)) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_field_of_newcomers_has_figures_but_nothing_to_measure_a_performance_by(system):
    winner, loser = Ratings(wins_against(rated(0, 0, rating_system=system), 2)).table()
    assert winner.estimate > loser.estimate
    assert (winner.performance, winner.change) == (None, None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_estimate_after_a_round_takes_no_account_of_later_ones(system):
    division = played(9, 20, length=20, rating_system=system)
    division = division.with_players(replace(division.players[4], rating=0))
    by_round = Ratings(division).by_round()
    for number in (3, 10, 14):
        assert [each[number - 1] for each in by_round] == estimates(division.after(number))


@pytest.mark.parametrize("system", ["nsa2008", "coco", "absp"])
def test_playoff_games_count_only_if_the_playoff_is_rated(system):
    main, final = wins_against(rated(1500, 1500, rating_system=system), 2), [(2, 1, 500, 300)]
    assert estimates(in_playoff(main, (1,), final)) == estimates(with_rounds(main, final))
    assert estimates(in_playoff(main, (1,), final, rated=False)) == estimates(main)


@pytest.mark.parametrize("system", ["none", "glicko"])
def test_with_no_known_system_there_are_performances_and_no_estimates(system):
    row = Ratings(wins_against(rated(1500, 1500, rating_system=system), 2)).table()[0]
    assert (row.estimate, row.performance) == (None, 2424)  # all wins count as 95%
