"""What the standings show beyond the figures, and the wall chart."""

import gzip
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.pages import rows_of, text_of
from tests.playoffs import won_by_dov
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.storage.save import edit

EVENT = "/e/maple-open/"
STANDINGS, CHART = EVENT + "standings/", EVENT + "wall-chart/"
LINE = ["Prizes: top 2"]
DIVISION = with_rounds(
    field(4, length=4, prize_list=PrizeList((Prize(PrizeKind.PLACE), Prize(PrizeKind.PLACE, 2)))),
    [(1, 2, 400, 300), (3, 4, 400, 350)],
    [(1, 3, 400, 300), (2, 4, 380, 380)],
    [(1, 4, 410, 300), (2, 3, 420, 300)],
    [(1, 2), (3, 4)],
)


@pytest.fixture
def division(make_event):
    return make_event(DIVISION).divisions.get()


def change(division, function):
    edit(division, COMMAND_LINE, phrase("A change"), function)


def test_a_row_tells_how_the_player_is_going(division, client):
    page = client.get(STANDINGS)
    first, second, line, *_rest = rows_of(page)
    assert first[1] == "Ada Alder Clinched first"
    assert second[:8] == [
        *("2 2", "Bram Birch", "1½", "1½", "+20"),
        *("L T W", "420–300 Cleo Cedar", "Next: Ada Alder table 1"),
    ]
    assert line == LINE
    assert 'aria-label="Up 2 places"' in page.text
    assert "Certain, however the other games go, unless a playoff follows" in text_of(page)


def test_an_earlier_round_knows_nothing_of_later_ones(division, client):
    page = client.get(STANDINGS + "?round=2")
    assert rows_of(page)[0][1:7] == ["Ada Alder", "2", "0", "+200", "W W", "400–300 Cleo Cedar"]
    assert "Next" not in text_of(page)
    assert "Clinched" not in text_of(page)


@pytest.mark.parametrize(
    ("query", "drawn"),
    [
        ("sort=rank", True),
        ("sort=nonsense", True),
        ("sort=-rank", False),
        ("sort=name", False),
        ("q=e", False),
    ],
)
def test_the_prize_line_is_only_in_the_whole_list_by_rank(division, client, query, drawn):
    assert (LINE in rows_of(client.get(f"{STANDINGS}?{query}"))) is drawn


def test_ranks_sort_as_numbers(make_event, client):
    make_event(played(12, 1))
    ranks = [int(row[0]) for row in rows_of(client.get(STANDINGS + "?sort=-rank"))]
    assert ranks == sorted(ranks, reverse=True)
    assert ranks[0] > 9


def test_a_finished_playoff_marks_its_winner_and_its_cut(make_event, client):
    make_event(won_by_dov())
    rows = rows_of(client.get(STANDINGS))
    assert (rows[7][1], rows[8]) == ("Dov Dunlin playoff seed 4 Winner", ["Playoff: top 4"])


def test_photos_load_lazily(division, client):
    assert 'class="photo"' not in client.get(STANDINGS).text
    event = division.event
    event.pictures.create(person=event.people.get(name="Ada Alder"), content="")
    change(division, lambda d: replace(d, length=5))
    assert (
        len(re.findall('<img class="photo"[^>]* loading="lazy">', client.get(STANDINGS).text)) == 1
    )


def test_the_page_is_the_same_for_one_who_has_picked_a_name(division, client):
    before = client.get(STANDINGS).text
    assert client.get(EVENT + "own-row/").json() == {"page": None}
    client.get(EVENT + "d/1/p/3/me/")
    assert client.get(EVENT + "own-row/").json() == {"page": EVENT + "d/1/p/3/"}
    assert client.get(STANDINGS).text == before


def test_the_api_has_the_same_facts(division, client):
    answer = client.get("/api/v1/events/maple-open/divisions/1/standings").json()
    ada, bram, *_rest = answer["standings"]
    assert answer["prize_line"] == {"places": 2, "above": 2, "playoff": False}
    assert (ada["clinched"], bram["clinched"], bram["movement"]) == ("first", None, 2)
    assert bram["form"] == ["lost", "tied", "won"]
    assert bram["next"] == {"round": 4, "table": 1, "opponent": 1}


def test_the_wall_chart_has_every_round_and_follows_a_correction(division, client):
    assert rows_of(client.get(CHART))[1] == [
        "Bram Birch 2 1½–1½ +20",
        "Ada Alder L 300–400 0–1 −100",
        "Dov Dunlin T 380–380 ½–1½ −100",
        "Cleo Cedar W 420–300 1½–1½ +20",
        "Ada Alder",
    ]
    change(division, lambda d: d.with_game(1, replace(d.round(1).games[0], score_b=310)))
    change(division, lambda d: d.with_players(replace(d.players[0], name="<i>Ada</i>")))
    assert rows_of(client.get(CHART))[1][1] == "<i>Ada</i> L 310–400 0–1 −90"
    assert rows_of(client.get(CHART, headers={"Accept-Language": "es"}))[1][1].split()[1] == "P"


def test_the_wall_chart_shows_one_division_and_no_draft(make_event, client):
    drafted = DIVISION.with_round(replace(DIVISION.round(4), published=False))
    make_event(drafted, field(3, name="B"), field(0, name="C"))
    assert "Round 4" not in text_of(client.get(CHART))
    assert [len(rows_of(client.get(f"{CHART}?division={n}"))) for n in (1, 2, 3)] == [4, 3, 0]


@pytest.mark.parametrize("name", ["division", "page", "q"])
def test_no_query_value_breaks_the_wall_chart(division, client, name):
    for value in ("", "0", "-1", "99", "9" * 5000, "²", "\0"):
        assert client.get(CHART, {name: value}).status_code in (200, 400, 404)


def test_a_national_s_wall_chart_has_everyone_on_pages_under_100_kb(make_event, client):
    make_event(played(300, 31))
    names = []
    for number in range(1, 5):
        page = client.get(f"{CHART}?page={number}")
        names += re.findall(r"/p/(\d+)/", page.text)
        files = [Path(finders.find(name)) for name in re.findall(r'"/static/([^"?]+)', page.text)]
        bodies = [page.content, *(file.read_bytes() for file in files)]
        assert sum(len(gzip.compress(body, 5)) for body in bodies) < 100_000
    assert sorted(map(int, names)) == list(range(1, 301))
    assert len(rows_of(client.get(CHART + "?q=ada+alder"))) == 2
