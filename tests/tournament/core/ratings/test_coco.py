from dataclasses import replace
from datetime import timedelta

import pytest

from tests.made_up import with_rounds
from tests.rated import DAY, estimates, rated, three_wins, wins_against
from tournament.core.ratings import Ratings
from tournament.core.snapshot import PairingRow


def known(division, *histories):
    """With each player's deviation and idle days."""
    return division.with_players(
        *(
            replace(player, deviation=deviation, last_played=DAY - timedelta(idle))
            for player, (deviation, idle) in zip(division.players, histories, strict=True)
        )
    )


def coco(*ratings, **options):
    return rated(*ratings, rating_system="coco", first_day=DAY, **options)


def test_three_wins_from_1790_after_30_idle_days():
    row = Ratings(known(three_wins("coco"), (70, 30), (80, 0), (150, 0), (60, 0))).table()[0]
    assert (row.estimate, row.deviation, row.rough) == (1817, 84.32, False)
    assert (row.expected, row.performance) == (None, None)


def test_an_unknown_history_is_a_deviation_of_150_and_no_games():
    unknown = Ratings(wins_against(coco(1500, 1500), 2)).table()[0]
    stated = Ratings(wins_against(known(coco(1500, 1500, career=0), (150, 0), (150, 0)), 2))
    assert unknown[1:-1] == stated.table()[0][1:-1]
    assert (unknown.estimate, unknown.rough, stated.table()[0].rough) == (1545, True, False)


def test_with_no_first_day_a_deviation_is_not_widened_and_the_figure_is_rough():
    division = wins_against(known(coco(1500, 1500, career=9), (70, 0), (150, 0)), 2)
    undated = replace(known(division, (70, 300), (150, 300)), first_day=None)
    assert estimates(undated) == estimates(division)
    assert [row.rough for row in Ratings(undated).table()] == [True, False]


def test_a_last_event_after_this_one_is_no_idle_days():
    division = wins_against(coco(1500, 1500), 2)
    assert estimates(known(division, (70, -90), (70, -1))) == estimates(
        known(division, (70, 0), (70, 0))
    )


@pytest.mark.parametrize(
    ("rating", "career", "gain"),
    [(1500, 198, 45), (1500, 199, 40), (1801, 199, 34), (2001, 199, 23), (1500, 1000, 23)],
)
def test_damping_by_career_games_and_rating(rating, career, gain):
    assert estimates(wins_against(coco(rating, rating, career=career), 2))[0] == rating + gain


def test_a_bye_and_a_game_with_no_score_count_only_towards_the_career():
    division = with_rounds(coco(1500, 1500, career=197), [(1,)], [(1, 2, 50, 0)])
    assert estimates(division) == [1500, 1500]
    assert estimates(wins_against(division, 2)) == [1540, 1455]


def test_spread_is_never_capped_and_the_floor_is_300():
    division = with_rounds(coco(310, 310, caps=(50,)), [(1, 2, 520, 300)])
    assert estimates(division) == [410, 300]


def test_a_newcomer_settles_near_the_value_of_the_games_and_keeps_a_deviation_of_150():
    newcomer, _other = Ratings(wins_against(coco(0, 1200), 2)).table()
    assert 1690 <= newcomer.estimate <= 1700
    assert (newcomer.deviation, newcomer.rough) == (150, False)


def test_newcomers_who_meet_start_each_pass_from_the_fields_seed():
    # 1200 over three players. The one who has no row is not in the event.
    games = [(1, 2, 350, 350), PairingRow.alone(3, 50)]
    assert estimates(with_rounds(coco(0, 99, 1200, 2000), games))[:2] == [400, 400]
    assert estimates(with_rounds(coco(0, 0, 600), games))[:2] == [1500, 1500]
