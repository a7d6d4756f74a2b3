from tests.made_up import field, with_rounds
from tournament.core.chart import BOTTOM, LEFT, RIGHT, TOP, rank_chart
from tournament.core.namesakes import distinct_names
from tournament.core.overview import Overview
from tournament.core.snapshot import Player

NEXT = [(1, 3), (2, 5), (4, 6)]


def test_one_slow_table_does_not_hold_back_the_next_pairings():
    view = Overview(with_rounds(field(6), [(1, 2), (3, 4, 400, 300), (5, 6, 400, 300)], NEXT))
    assert view.on_show == 2
    assert [line.round for line in view.due(1)] == [2, 1]


def test_a_round_paired_ahead_waits_but_those_who_are_free_see_it():
    view = Overview(with_rounds(field(6), [(1, 2), (3, 4), (5, 6, 400, 300)], NEXT))
    assert view.on_show == 1
    assert [[line.round for line in view.due(player)] for player in (1, 5)] == [[1], [2]]


def test_a_bye_is_shown_while_its_round_is_played():
    view = Overview(with_rounds(field(3), [(1, 2), (3,)], [(1, 3), (2,)]))
    assert [line.round for line in view.due(3)] == [1]


def test_namesakes_are_told_apart_by_the_first_detail_that_differs():
    players = [
        *(Player(1, "Lena Birch", 1500, team="Oslo"), Player(2, "Lena Birch", 900, team="Lima")),
        *(Player(3, "Kai Lindström", 1400), Player(4, "Kai Lindstrom", 1200)),
        *(Player(5, "Ada"), Player(6, "Ada"), Player(7, "Bram")),
    ]
    assert list(distinct_names(players).values()) == [
        *("Lena Birch (Oslo)", "Lena Birch (Lima)", "Kai Lindström (1400)", "Kai Lindstrom (1200)"),
        *("Ada (#5)", "Ada (#6)", "Bram"),
    ]


def test_the_chart_puts_first_place_at_the_top():
    assert rank_chart([4, 1], field=4).points == f"{LEFT},{BOTTOM} {RIGHT},{TOP}"
    assert rank_chart([1], field=4) is None
