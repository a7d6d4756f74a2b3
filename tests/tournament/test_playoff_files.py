"""A playoff in exports, the archive, the API and the commands."""

from dataclasses import replace
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation
from openpyxl import load_workbook

from games.rules import Game
from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, with_rounds
from tests.pages import text_of
from tests.playoffs import in_the_final, won_by_dov
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ratings.estimates import Ratings
from tournament.core.snapshot import Kind, PairingRow, Start
from tournament.formats.files import read_event
from tournament.models import Event, Pairing
from tournament.services.exports import Export, format_of
from tournament.services.records import begin_record
from tournament.storage.load import load_event

API = "/api/v1/events/maple-open"


def written(event, suffix):
    return format_of(suffix).write(Export(event))


def printed(*arguments):
    call_command(*arguments, stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue().splitlines()


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".tou", ".t", ".tsh", ".tsh.zip", ".js"])
@pytest.mark.parametrize("choice", [{}, {"rated": False}, {"exported": False}])
def test_a_file_has_the_games_that_were_chosen_and_reads_back(make_event, suffix, choice):
    content, notes = written(make_event(won_by_dov(**choice)), suffix)
    reading = read_event([("a" + suffix, content)])
    (division,) = reading.tournament.divisions
    included = "exported" not in choice and not ("rated" in choice and suffix in (".txt", ".tou"))
    assert not reading.problems
    assert sum(game.played for _round, game in division.games()) == (11 if included else 4)
    assert {game.kind for _round, game in division.games()} <= {Kind.GAME, Kind.ABSENCE}
    assert ("ordinary rounds, after round 1" if included else "left out") in notes[-1]


@pytest.mark.parametrize("suffix", [".tsh", ".tsh.zip"])
@pytest.mark.parametrize("exported", [True, False])
def test_tsh_is_said_to_count_an_exported_playoff_for_prizes(make_event, suffix, exported):
    prizes = PrizeList((Prize(PrizeKind.PLACE, 1, cents=100),))
    event = make_event(replace(won_by_dov(exported=exported), prize_list=prizes))
    assert ("count for every prize" in written(event, suffix).losses[-1]) == exported


def test_a_submission_says_that_the_playoff_is_not_over(make_event):
    assert "is not over" in written(make_event(in_the_final()), ".tou").losses[-1]


@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ({}, "in every file of games,"),
        ({"rated": False}, "not rated"),
        ({"exported": False}, "left out"),
    ],
)
def test_the_exports_page_says_where_the_games_go(make_event, desk, choice, told):
    make_event(won_by_dov(**choice))
    assert f"games of division A are {told}" in text_of(desk.get("/e/maple-open/export/"))


@pytest.mark.parametrize("exported", [True, False])
def test_the_workbook_keeps_the_playoff_apart(make_event, exported):
    content, _notes = written(make_event(won_by_dov(exported=exported)), ".xlsx")
    sheets = {page.title: list(page.values)[1:] for page in load_workbook(BytesIO(content))}
    assert sheets["Placings"][0] == ("A", 1, "Dov Dunlin", 4, "won the final 2–0")
    assert sheets["Standings"][0][:4] == ("A", 1, "Ada Alder", 1)
    assert sheets["Standings"][0][11] == "playoff seed 1"
    assert len(sheets["Games"]) == 4
    last = ("A", "Final, game 2", 1, "Dov Dunlin", 455, "Bram Birch", 388, "Game")
    assert (last in sheets.get("Playoff", [])) == exported


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_workbook_says_out_and_in_that_the_playoff_is_not_read_back(make_event, language):
    with translation.override(language):
        content, notes = written(make_event(won_by_dov()), ".xlsx")
    assert ".json" in notes[-1]
    (warning,) = read_event([("a.xlsx", content)]).warnings
    assert "The playoff is not read from a workbook" in str(warning)


def test_the_api_keeps_to_the_kinds_that_its_first_clients_know(make_event, client):
    byes = [PairingRow.alone(1, 0, Kind.HALF_BYE), PairingRow.alone(2, 50, Kind.BYE)]
    make_event(with_rounds(field(4), [(3, 4, 400, 300), *byes]))
    rows = client.get(API + "/divisions/1/results").json()["results"]
    kinds = [(row["kind"], row["half_point"]) for row in rows]
    assert kinds == [("game", False), ("bye", True), ("bye", False)]


def test_the_archive_has_a_playoff_that_is_not_exported(make_event, tmp_path):
    event = make_event(in_the_final(exported=False, rated=False))
    printed("export_event", event.slug, str(tmp_path / "all.json"))
    printed("import_event", "copy", str(tmp_path / "all.json"))
    (old,), (new,) = (load_event(e).divisions for e in (event, Event.objects.get(slug="copy")))
    assert (new, new.playoff) == (old, old.playoff)
    assert len(new.playoff.rounds) == 4


def test_placings_put_the_playoff_first_and_standings_leave_it_out(make_event):
    make_event(won_by_dov())
    assert printed("placings", "maple-open")[:6] == [
        "division,place,name",
        *("A,1,Dov Dunlin", "A,2,Bram Birch", "A,3,Cleo Cedar", "A,4,Ada Alder", "A,5,Edie Egret"),
    ]
    standings = printed("standings", "maple-open")
    assert len(standings) == 9
    assert standings[1].startswith("A,1,Ada Alder,1,0,200")


def test_the_api_has_the_playoff_and_no_new_division(make_event, client):
    make_event(in_the_final())
    assert [(d["name"], d["has_playoff"]) for d in client.get(API).json()["divisions"]] == [
        ("A", True)
    ]
    assert client.get(API + "/divisions/2/standings").status_code == 404
    assert len(client.get(API + "/divisions/1/results").json()["results"]) == 4
    playoff = client.get(API + "/divisions/1/playoff").json()
    assert [(s["title"], s["winner"], s["decided_by"]) for s in playoff["series"]] == [
        ("Semi-final", 4, "spread"),
        ("Semi-final", 2, "wins"),
        ("Final", None, None),
        ("Third place", 3, "wins"),
    ]
    games = playoff["series"][2]["games"]
    assert [(game["scores"], game["starter"]) for game in games] == [([371, 402], 2), (None, 4)]
    placings = client.get(API + "/divisions/1/placings").json()["placings"]
    assert [each["seed"] for each in placings[:5]] == [2, 4, 3, 1, None]


def test_a_recorded_game_is_linked_from_the_bracket_and_exported(make_event, client):
    division = in_the_final()
    event, (game,) = make_event(division), division.playoff.round(4).games
    begun = Game(("one", "two")).play("AHJQVXZ 8G AH")
    begin_record(event.divisions.get(position=2), COMMAND_LINE, game.id, Start.B, begun)
    address = reverse("game", args=[Pairing.objects.get(pk=game.id).record_id])
    assert address in client.get("/e/maple-open/playoff/").text
    names = ZipFile(BytesIO(written(event, ".zip").content)).namelist()
    assert names == ["a-r05-bram-birch-dov-dunlin.gcg"]


@pytest.mark.parametrize("rated", [True, False])
def test_the_champion_gains_from_a_rated_playoff_only(rated):
    division = won_by_dov(rated=rated)
    dov, without = (Ratings(d).table()[3] for d in (division, replace(division, playoff=None)))
    assert (dov.games, dov.estimate > without.estimate) == ((5, True) if rated else (1, False))
