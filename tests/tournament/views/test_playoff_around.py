"""The rest of the public site and the printouts, beside a playoff and after it."""

import re
from dataclasses import replace

import pytest

from tests.made_up import in_playoff, played, with_rounds
from tests.pages import rows_of, text_of
from tests.playoffs import MAIN, in_the_final, won_by_dov
from tournament.core.playoff import with_playoff
from tournament.core.snapshot import PairingRow

EVENT = "/e/maple-open/"
SEEDS_AWAY = [PairingRow.alone(seed, 0) for seed in (1, 2, 3, 4)]


def test_standings_mark_the_seeds(make_event, desk):
    make_event(in_the_final())
    for page in ("standings/", "print/standings/"):
        names = [row[1] for row in rows_of(desk.get(EVENT + page)) if row[1:]]
        assert names[3:5] == ["Dov Dunlin playoff seed 4", "Edie Egret"], page
    marked = re.findall(r'"In the playoff"></i>(\w+)', desk.get(EVENT + "projector/").text)
    assert marked == ["Ada", "Bram", "Cleo", "Dov"]


@pytest.mark.parametrize(
    "page", ["print/standings/", "print/playoff/", "projector/", "projector/?show=standings"]
)
def test_the_walls_give_final_places_once_there_are_some(make_event, desk, page):
    make_event(won_by_dov())
    make_event(in_playoff(played(4, 1), (3,)), name="Oak")
    assert "1 Dov Dunlin won the final 2–0" in text_of(desk.get(EVENT + page))
    assert "Final places" not in text_of(desk.get("/e/oak/" + page))


@pytest.mark.parametrize(("length", "more"), [(None, False), (1, False), (2, True)])
def test_the_others_are_told_of_the_playoff_and_of_rounds_to_come(make_event, client, length, more):
    make_event(in_the_final(length))
    page = text_of(client.get(EVENT + "d/1/p/5/"))
    assert "A playoff decides the top 4 places" in page
    assert ("The next round will appear" in page) == more


def test_a_seed_who_is_done_is_told_so_before_the_final_ends(make_event, client):
    make_event(in_the_final())
    assert "Won the match for third place 1–0" in text_of(client.get(EVENT + "d/1/p/3/"))


def test_a_seed_who_withdrew_is_promised_no_match_for_third_place(make_event, client):
    division = in_playoff(MAIN, (3, 3), [(1, 4, 400, 300), (2, 3)], third_place=1)
    gone = replace(division.playoff.by_number[1], withdrawn=True)
    make_event(with_playoff(division, division.playoff.with_players(gone)))
    assert "The next game" not in text_of(client.get(EVENT + "d/1/p/1/"))
    assert "The next game" in text_of(client.get(EVENT + "d/1/p/4/"))


def test_each_note_names_its_division(make_event, client):
    make_event(played(4, 1), in_playoff(played(4, 1, name="B"), (5,)))
    assert "Division B. A playoff decides the top 2" in text_of(client.get(EVENT + "standings/"))


@pytest.mark.parametrize(("length", "told"), [(2, True), (3, False)])
def test_a_series_that_can_end_level_shows_its_spread(make_event, client, length, told):
    make_event(in_playoff(MAIN, (length,), [(1, 2, 380, 400)]))
    page = text_of(client.get(EVENT + "playoff/"))
    assert ("Bram Birch leads on spread, by 20." in page) == told


def test_games_that_are_out_come_before_finished_ones(make_event, client):
    make_event(with_rounds(won_by_dov(length=2), [(5, 6), (7, 8), *SEEDS_AWAY]))
    page = text_of(client.get(EVENT + "pairings/"))
    assert page.index("Round 2") < page.index("Final, game 2")
    assert "Final, game" not in text_of(client.get(EVENT + "projector/?show=pairings"))


def test_a_projector_left_on_a_playoff_that_is_gone_shows_the_rest(make_event, client):
    make_event(MAIN)
    assert "Standings, round 1" in text_of(client.get(EVENT + "projector/?show=playoff"))


def test_paper_can_carry_a_playoff_on(make_event, desk):
    make_event(in_the_final())
    page = text_of(desk.get(EVENT + "print/by-hand/"))
    assert "371–402 In play: Game 2 · Table 1 · Dov Dunlin starts" in page


def test_slips_say_why_there_are_none(make_event, desk):
    make_event(in_playoff(MAIN, (3,), [(1, 2, 400, 300)]))
    assert "no game of the playoff is out" in text_of(desk.get(EVENT + "print/slips/"))
