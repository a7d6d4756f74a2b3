from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.made_up import played
from tests.pages import rows_of, text_of
from tests.tournament.core.test_teams import in_teams
from tournament.core.snapshot import Round
from tournament.core.team_rules import TeamMethod, TeamRules
from tournament.services.exports import Export, format_of
from tournament.storage.load import load_event

EVENT = "/e/maple-open/"
SETTINGS = EVENT + "settings/teams/"
USUAL = {"method": "matches", "best": 3, "win": 2, "draw": 1, "loss": 0, "spread_decides": "on"}


@pytest.fixture
def event(make_event):
    """Oak wins in division A, and Elm by more in B. Round 2 is a draft with a bye."""
    a = in_teams(["Oak", "Elm"], [(1, 2, 410, 400)], [(1,), (2,)])
    a = a.with_round(Round(2, a.round(2).games, published=False))
    return make_event(a, in_teams(["oak", "Elm"], [(1, 2, 300, 400)], name="B"))


def test_the_tab_is_there_only_where_there_are_teams(client, event, make_event):
    make_event(played(2, 1), name="Plain")
    assert "/teams/" in client.get(EVENT + "standings/").text
    assert "/teams/" not in client.get("/e/plain/standings/").text
    assert "Nobody here has a team" in text_of(client.get("/e/plain/teams/"))


def test_teams_are_ranked_across_divisions_or_within_one(client, event):
    page = client.get(EVENT + "teams/")
    assert rows_of(page)[0] == ["1", "Elm won 1, drawn 0, lost 0", "2", "1–1 +90", "+90"]
    assert rows_of(page)[-1] == ["Elm", "1–1 +90", "Oak"]
    assert "Points: 2 for a win, 1 for a draw and 0 for a loss." in text_of(page)
    assert rows_of(client.get(EVENT + "teams/?division=1"))[0][1].startswith("Oak")


def test_the_projector_the_printout_the_api_and_the_workbook_agree(desk, event):
    screen = text_of(desk.get(EVENT + "projector/?show=teams"))
    assert "Points Record Spread 1 Elm won 1, drawn 0, lost 0 2 1–1 +90" in screen
    assert rows_of(desk.get(EVENT + "print/teams/"))[0][2:] == ["2", "1–1 +90", "+90"]
    answer = desk.get("/api/v1/events/maple-open/teams").json()
    assert [(team["name"], team["points"]) for team in answer["teams"]] == [("Elm", 2), ("Oak", 0)]
    assert [member["division"] for member in answer["teams"][0]["members"]] == [2, 1]
    assert [(m["team"], m["opponent"], m["result"]) for m in answer["matches"]] == [
        ("Elm", "Oak", 1)
    ]
    assert desk.get("/api/v1/events/maple-open/teams?division=3").status_code == 404
    book = load_workbook(BytesIO(format_of(".xlsx").write(Export(event)).content))
    assert list(book["Teams"].values)[1] == ("All divisions", 1, "Elm", 2, 1, 1, 90, 2)
    assert list(book["Matches"].values)[1:] == [(1, "Elm", "Oak", 1, 1, 90, "Won")]


def test_a_change_of_method_shows_at_once_is_told_and_is_undone(desk, event):
    desk.get(EVENT + "teams/")
    desk.post(SETTINGS, USUAL | {"method": "best", "best": 1})
    assert "Bram Birch does not count" in text_of(desk.get(EVENT + "teams/"))
    assert "Rank teams by: Best members" in text_of(desk.get(EVENT + "history/"))
    desk.post(f"{EVENT}history/{event.space.changes.latest('number').number}/undo/")
    assert load_event(event).divisions[0].team_rules == TeamRules(TeamMethod.MATCHES)


def test_points_in_the_wrong_order_are_refused(desk, event):
    assert "A win earns more" in text_of(desk.post(SETTINGS, USUAL | {"best": 2, "draw": 3}))
    assert load_event(event).divisions[0].team_rules.best == 3


def test_the_next_club_night_ranks_teams_the_same_way(desk, make_event):
    rules = replace(TeamRules(TeamMethod.MATCHES), win=1, draw=0.5)
    make_event(in_teams("XY", rules=rules), club=True)
    night = desk.post(EVENT + "club/next/", {"name": "Next", "day": "2031-03-04"}).url.split("/")[2]
    assert "1 for a win, ½ for a draw" in text_of(desk.get(f"/e/{night}/teams/"))


def test_the_printout_is_offered_only_where_there_are_teams(desk, event, make_event):
    make_event(played(2, 1), name="Plain")
    assert "print/teams/" in desk.get(EVENT + "print/").text
    assert "print/teams/" not in desk.get("/e/plain/print/").text
