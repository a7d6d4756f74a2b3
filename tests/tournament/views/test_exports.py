import re
from dataclasses import replace
from io import BytesIO, StringIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from rackside.base.changes import COMMAND_LINE
from rackside.base.jobs import FILES
from tests.made_up import field, played, with_rounds
from tests.pages import text_of
from tournament.core.results import Result
from tournament.core.snapshot import Kind, PairingRow, Round
from tournament.services.exports import FORMATS, Export, format_of
from tournament.services.results import record_result
from tournament.storage.load import load

PAGE = "/e/maple-open/export/"
DIVISION = with_rounds(field(3), [(1, 2, 450, 300), (3,)])


def export(path, **options):
    warnings = StringIO()
    call_command("export_event", "maple-open", path, stderr=warnings, **options)
    return warnings.getvalue()


def standings(slug):
    printed = StringIO()
    call_command("standings", slug, stdout=printed)
    return sorted(printed.getvalue().splitlines())


def unpacked(content):
    if not is_zipfile(BytesIO(content)):
        return content
    with ZipFile(BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_the_workbook_is_made_by_a_job_and_then_downloaded(desk, make_event, finish_job):
    make_event(DIVISION)
    progress = desk.post(PAGE, {"suffix": ".xlsx"}).url
    assert "<progress" in desk.get(progress).text
    finish_job()
    assert "Download maple-open.xlsx" in text_of(desk.get(progress))
    book = load_workbook(BytesIO(desk.get(progress + "file/").content))
    assert book["Standings"]["C2"].value == "Ada Alder"


def test_the_page_exports_one_division_and_says_what_is_lost(desk, make_event, finish_job):
    make_event(DIVISION, field(2, name="Open B"))
    assert "<option" in desk.get(PAGE).text
    desk.post(PAGE, {"suffix": ".t", "division": "Open B"})
    job = finish_job()
    assert (job.filename, len(FILES.path(job.pk).read_bytes().splitlines())) == (
        "maple-open-open-b.t",
        2,
    )
    assert "no spread cap" in job.messages[0]


def test_a_submission_with_a_game_out_fails_and_names_it(desk, make_event, finish_job):
    make_event(with_rounds(DIVISION, [(1, 3), (2,)]))
    desk.post(PAGE, {"suffix": ".txt"})
    job = finish_job()
    assert job.state == "failed"
    assert "Ada Alder against Cleo Cedar in round 2" in job.messages[0]


def test_only_a_director_exports(client, make_event):
    make_event(DIVISION)
    assert client.post(PAGE, {"suffix": ".csv"}).url.startswith("/login/")


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind.suffix not in (".json", ".zip")])
def test_no_file_but_the_archive_has_drafts_links_or_contacts(make_event, kind):
    division = DIVISION.with_players(replace(DIVISION.players[0], contact="ada@example.org"))
    draft = Round(2, (PairingRow(1, 3, table=7771), PairingRow.alone(2, 7772)), published=False)
    event = make_event(division.with_round(draft))
    content, losses = kind.write(Export(event))
    assert b"Alder" in unpacked(content)
    for secret in ("7771", "7772", "example.org", *event.people.values_list("token", flat=True)):
        assert secret.encode() not in unpacked(content)
    assert losses


def test_a_bye_and_a_forfeit_are_exported_for_rating_with_no_opponent(make_event, tmp_path):
    rows = [(1, 2, 450, 300), (3,), PairingRow.alone(4, -50), PairingRow.alone(5, 50, Kind.FORFEIT)]
    make_event(with_rounds(field(5), rows))
    assert "no NASPA id" in export(tmp_path / "maple.txt")
    assert (tmp_path / "maple.txt").read_text("ascii").splitlines()[4:] == [
        "Cedar, Cleo 1400 0; 50",
        "Dunlin, Dov 1100 0; -50",
        "Egret, Edie 800 0; 50",
    ]
    export(tmp_path / "maple.xlsx")
    book = load_workbook(tmp_path / "maple.xlsx")
    assert list(book["Standings"].values)[2][2:6] == ("Cleo Cedar", 1, 0, 50)
    assert list(book["Ratings"].values)[3][1:5] == ("Cleo Cedar", 1400, 1400, 0)
    assert [row[1] for row in book["Averages"].values] == ["Name", "Ada Alder", "Bram Birch"]


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".t", ".tsh", ".tsh.zip", ".js", ".json"])
def test_an_export_imports_again_with_the_same_standings(make_event, tmp_path, suffix):
    make_event(played(7, 4))
    export(tmp_path / f"maple{suffix}")
    call_command("import_event", "again", tmp_path / f"maple{suffix}")
    old, new = (standings(slug) for slug in ("maple-open", "again"))
    assert (len(new), new) == (8, old)


def test_the_longest_ending_names_the_format_in_any_case():
    names = ("A.TOU", "all.tsh", "maple.tsh.zip", "maple.2031.t")
    assert [format_of(name).suffix for name in names] == [".tou", ".tsh", ".tsh.zip", ".t"]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("maple.pdf", {}, "names no format"),
        ("maple.t", {}, "--division: A, B"),
        ("maple.csv", {"division": "C"}, "no division “C”"),
        ("maple.json", {"division": "A"}, "whole event"),
        ("missing/maple.csv", {}, "maple.csv"),
    ],
)
def test_a_refused_export_exits_2_and_writes_nothing(make_event, tmp_path, name, options, cause):
    make_event(DIVISION, field(2, name="B"))
    with pytest.raises(CommandError, match=cause) as refusal:
        export(tmp_path / name, **options)
    assert refusal.value.returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_the_csv_address_follows_the_standings(client, make_event):
    start = with_rounds(field(2), [(1, 2)])
    event = make_event(start.with_players(replace(start.players[0], name="=Añil")))
    before = client.get("/e/maple-open/standings.csv")
    again = {"If-None-Match": before["ETag"]}
    assert client.get("/e/maple-open/standings.csv", headers=again).status_code == 304
    division = event.divisions.get()
    (game,) = load(division).round(1).games
    record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 400))
    after = client.get("/e/maple-open/standings.csv", headers=again)
    assert after.content.decode().splitlines() == [
        "\ufeffdivision,rank,name,wins,losses,spread,firsts,seconds",
        "A,1,'=Añil,0.5,0.5,0,0,0",
        "A,1,Bram Birch,0.5,0.5,0,0,0",
    ]


def test_a_private_events_csv_is_for_its_staff(client, desk, make_event):
    make_event(DIVISION, public=False)
    assert client.get("/e/maple-open/standings.csv").status_code == 302
    assert desk.get("/e/maple-open/standings.csv").status_code == 200


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind.suffix != ".zip"])
def test_only_the_roster_and_the_archive_have_ages_and_grades(make_event, kind):
    event = make_event(DIVISION.with_players(replace(DIVISION.players[0], age=7773, grade=7774)))
    found = re.findall(rb"(?<![\w.-])777[34](?![\w-])", unpacked(kind.write(Export(event))[0]))
    assert bool(found) == (kind.suffix in (".roster.csv", ".json"))


def test_the_command_writes_the_roster_only_when_asked(make_event, tmp_path):
    make_event(played(4, 1))
    names = ("games.csv", "club.roster.csv", "players.csv")
    for name in names:
        call_command("export_event", "maple-open", tmp_path / name, roster=name == "players.csv")
    games, same, roster = ((tmp_path / name).read_text("utf-8-sig") for name in names)
    assert games == same
    assert "Rating" in roster.splitlines()[0]
    assert len(roster.splitlines()) == 5


FEED = "/e/maple-open/tourney.js"


def test_the_feed_is_the_same_from_the_page_the_command_and_its_address(
    client, desk, make_event, finish_job, tmp_path
):
    make_event(DIVISION)
    assert FEED in desk.get(PAGE).text
    desk.post(PAGE, {"suffix": ".js"})
    job = finish_job()
    export(path := tmp_path / "tourney.js")
    assert job.filename == "tourney.js"
    assert FILES.path(job.pk).read_bytes() == path.read_bytes() == client.get(FEED).content


def test_the_feed_follows_results_and_is_open_to_other_sites(client, make_event):
    division = make_event(with_rounds(field(2), [(1, 2)])).divisions.get()
    before = client.get(FEED)
    again = {"If-None-Match": before["ETag"]}
    answers = before, client.get(FEED), client.get(FEED, headers=again), client.options(FEED)
    assert [answer.status_code for answer in answers] == [200, 200, 304, 204]
    assert {answer["Access-Control-Allow-Origin"] for answer in answers} == {"*"}
    assert "Cross-Origin-Resource-Policy" not in before
    (game,) = load(division).round(1).games
    record_result(division, COMMAND_LINE, game.id, game.version, Result(412, 400))
    assert b'"scores":[412]' in client.get(FEED, headers=again).content


def test_a_private_events_feed_is_for_its_staff_on_this_site(client, desk, make_event):
    make_event(DIVISION, public=False)
    assert desk.get(FEED)["Cross-Origin-Resource-Policy"] == "same-origin"
    assert client.get(FEED).status_code == 302
