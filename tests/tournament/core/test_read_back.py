from dataclasses import replace

import pytest

from tests.made_up import field, in_playoff, played, with_rounds
from tournament.core.ranking import Adjustment, Cap, Ranking
from tournament.core.read_back import read_back
from tournament.core.scorecards import scorecards


def running(division, number, player=1):
    return read_back(division, division.round(number).by_player[player]).running.split("\n")


def test_the_winner_comes_first_and_byes_and_ties_count():
    division = with_rounds(field(3), [(1, 3, 400, 400), (2,)], [(1, 2, 380, 427), (3,)])
    assert str(read_back(division, division.round(2).games[0])).split("\n") == [
        "Bram Birch wins by 47: 427 to 380 against Ada Alder",
        "After round 2: Bram Birch 2–0, +97; Ada Alder ½–1½, −47",
    ]


def test_every_game_reads_back_its_own_line_of_both_cards():
    division = played(7, 5, caps=(60,))
    cards = scorecards(division)
    for number, game in (each for each in division.games() if each[1].played):
        lines = (cards[player][number - 1] for player in game.players)
        assert {total[1:] for total in read_back(division, game).totals} == {
            (line.wins, line.losses, line.spread) for line in lines
        }


def test_an_earlier_game_that_is_out_is_named():
    division = with_rounds(
        field(4), [(1, 3), (2, 4, 300, 350)], [(1, 2, 400, 390), (3, 4)], [(1, 4), (2, 3)]
    )
    assert running(division, 2) == [
        "After round 2: Ada Alder 1–0, +10; Bram Birch 0–2, −60",
        "Ada Alder has no result yet in round 1.",
    ]


@pytest.mark.parametrize(
    ("kind", "spread", "notes"),
    [
        (Cap.THEN_ADJUST, 200, ["The cap holds this game’s spread to 200."]),
        (Cap.RANK_ONLY, 300, []),
    ],
)
def test_a_cap_is_told_where_it_changes_the_spread_that_is_shown(kind, spread, notes):
    division = with_rounds(field(2, caps=(200,), ranking=Ranking(cap=kind)), [(1, 2, 600, 300)])
    totals = f"After round 1: Ada Alder 1–0, +{spread}; Bram Birch 0–1, −{spread}"
    assert running(division, 1) == [totals, *notes]


def test_adjustments_count_and_are_told_from_their_round_on():
    division = with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2, 400, 300)])
    division = division.with_players(
        replace(division.players[0], adjustments=(Adjustment(2, spread=-30, reason="Late"),)),
        replace(division.players[1], adjustments=(Adjustment(0, 2, 1, 15),)),
    )
    carried = "The total of Bram Birch includes a record carried in."
    assert running(division, 1) == [
        "After round 1: Ada Alder 1–0, +100; Bram Birch 2–2, −85",
        carried,
    ]
    assert running(division, 2) == [
        "After round 2: Ada Alder 2–0, +170; Bram Birch 2–3, −185",
        "The total of Ada Alder includes an adjustment.",
        carried,
    ]


def test_a_playoff_game_gives_its_own_series_as_of_that_game():
    semis = [(1, 4, 500, 300), (2, 3, 400, 300)]
    finals = [(1, 2, 400, 390)], [(2, 1, 450, 400)], [(1, 2, 500, 300)]
    playoff = in_playoff(with_rounds(field(4)), (1, 3), semis, *finals).playoff
    assert running(playoff, 3) == ["Final, game 2: Bram Birch 1–1, +40; Ada Alder 1–1, −40"]


def test_scores_that_are_not_saved_yet_are_read_back_as_if_they_were():
    division = with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)])
    claimed = replace(division.round(2).games[0], score_a=300, score_b=320)
    totals = "After round 2: Bram Birch 1–1, −80; Ada Alder 1–1, +80"
    assert read_back(division, claimed).running == totals
