from dataclasses import replace

import pytest
from django.urls import reverse

from games.rules.profiles import PROFILES
from tests.made_up import field, in_playoff
from tests.pages import rows_of, text_of
from tests.rated import rated, three_wins, wins_against
from tournament.models import Division

PAGE = "/e/maple-open/d/1/ratings/"


def test_a_checked_system_says_how_many_figures_it_reproduces(client, make_event):
    make_event(three_wins("aus"))
    page = client.get(PAGE)
    assert "(Australia), not official ratings. The method reproduces 88" in text_of(page)
    assert rows_of(page)[2] == ["Ada Alder", "1790", "1821", "+31", "3", "1.5", "2550"]


def test_wespas_old_formula_is_never_offered_as_its_rating(client, make_event):
    make_event(three_wins("wespa"))
    text = text_of(client.get(PAGE))
    assert "The method has not been checked against real figures." in text
    assert "these are not WESPA ratings" in text


def test_coco_shows_deviations_and_marks_rough_figures(client, make_event):
    division = wins_against(rated(1500, 1500, career=0, rating_system="coco"), 2)
    make_event(division.with_players(replace(division.players[0], deviation=150)))
    page = client.get(PAGE)
    assert rows_of(page) == [
        ["Ada Alder", "1500", "1545", "+45", "143.02", "1"],
        ["Bram Birch", "1500", "≈1455", "−45", "143.02", "0"],
    ]
    assert "To make them exact" in text_of(page)
    assert "Played like" not in text_of(page)


def test_absps_figure_is_called_a_tournament_rating(client, make_event):
    make_event(wins_against(rated(160, 175, rating_system="absp"), 2))
    page = client.get(PAGE + "?sort=-tournament_rating")
    assert rows_of(page)[0] == ["Ada Alder", "160", "225", "1"]
    assert "Before Tournament rating Wins" in text_of(page)


@pytest.mark.parametrize(
    ("system", "line"),
    [("aus", "1821 (+31) · Australia"), ("coco", "≈1849 (+59) · CoCo"), ("none", None)],
)
def test_a_players_page_follows_the_system(client, make_event, system, line):
    make_event(three_wins(system))
    text = text_of(client.get(reverse("player", args=["maple-open", 1, 1])))
    assert line in text if line else "Rating estimate" not in text


def test_a_field_of_newcomers_is_warned_of(client, make_event):
    make_event(wins_against(rated(0, 0), 2))
    assert "only compare the players with each other" in text_of(client.get(PAGE))


@pytest.mark.parametrize(("counts", "text"), [(True, "games count"), (False, "games do not count")])
def test_the_page_says_whether_the_playoff_counts(client, make_event, counts, text):
    main = wins_against(rated(1500, 1500, rating_system="aus"), 2)
    make_event(in_playoff(main, (1,), [(1, 2, 400, 300)], rated=counts))
    page = client.get(PAGE)
    assert f"Playoff {text}" in text_of(page)
    assert rows_of(page)[0][2] == ("1520" if counts else "1510")
    assert rows_of(client.get(PAGE + "?round=1"))[0][2] == "1510"


@pytest.mark.parametrize(
    ("rules", "chosen", "system"),
    [
        ("naspa", "", "nsa2008"),
        ("wespa", "", "wespa"),
        ("fise", "", "none"),
        ("wespa", "aus", "aus"),
    ],
)
def test_a_new_event_gets_the_system_that_is_chosen_or_usual(desk, rules, chosen, system):
    desk.post("/new/", {"name": "Open", "club": "no", "rules": rules, "rating_system": chosen})
    assert Division.objects.get().rating_system == system


@pytest.mark.parametrize(
    ("rules", "first", "offered"),
    [("naspa", "coco", "coco"), ("fise", "nsa2008", "none"), ("wespa", "glicko", "wespa")],
)
def test_a_new_division_is_offered_its_neighbours_system(desk, make_event, rules, first, offered):
    make_event(field(2, profile=PROFILES[rules], rating_system=first))
    page = desk.get("/e/maple-open/settings/new-division/")
    assert f'<option value="{offered}" selected>' in page.text
    assert Division.objects.get().rating_system == first
