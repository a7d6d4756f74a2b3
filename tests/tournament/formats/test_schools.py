"""Pairs of pupils, their ages and grades, and CoCo's columns."""

from dataclasses import replace
from datetime import date

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, with_rounds
from tests.tournament.formats.comparing import only_division
from tests.tournament.formats.test_sheets import workbook
from tournament.core.pairs import given_first
from tournament.core.snapshot import Player, Tournament
from tournament.formats.files import read_event
from tournament.formats.names import NearNames, shortened, surname_first
from tournament.formats.people import Known, Matcher
from tournament.formats.sheets.players.details import read_day, read_grade
from tournament.formats.sheets.writing import write_roster
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_t

PAIR = "Ada Alder & Bram Birch"


def read(content, *fields, name="roster.csv"):
    reading = read_event([(name, content.encode() if isinstance(content, str) else content)])
    return [tuple(getattr(p, f) for f in fields) for p in only_division(reading).players]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,School\nAda Alder,Bram Birch,Oak\nCleo Cedar,,Elm",
        "Players\n\nColegio;Jugador 1;Jugador 2\nOak;Ada Alder;Bram Birch\nElm;Cleo Cedar;-",
        "Team,School,Student #1 name,Student #2 name\n"
        "Qs,Oak,Ada Alder,Bram Birch\nZs,Elm,Cleo Cedar",
        "First name 1,Last name 1,First name 2,Last name 2,School\n"
        "Ada,Alder,Bram,Birch,Oak\nCleo,Cedar,,,Elm",
        "Pupil 1,Rating 1,Pupil 2,Rating 2,School\n"
        "Ada Alder,600,Bram Birch,500,Oak\nCleo Cedar,,,,Elm",
        "Name,School\nAda Alder & Bram Birch,Oak\nCleo Cedar,Elm",
    ],
)
def test_a_line_with_two_pupils_is_one_entrant_of_their_school(text):
    assert read(text, "name", "team", "rating") == [(PAIR, "Oak", 0), ("Cleo Cedar", "Elm", 0)]


@pytest.mark.parametrize(
    ("header", "says"),
    [
        ("Player 1,Player 2", "not clear"),
        ("Player 1,Player 2,School,Table", "not clear"),
        ("Player 1,School 1,Player 2,School 2", "not clear"),
        ("Nombre 1,Nombre 2,Apellido 1,Apellido 2,Colegio", "not clear"),
        ("Team,Player 1,Player 2,Player 3", "a line of their own"),
    ],
)
def test_two_names_that_may_be_no_pair_are_refused(header, says):
    with pytest.raises(Refusal, match=says):
        read(f"{header}\nAda Alder,Bram Birch,Oak", "name")


def test_games_and_plain_rosters_with_numbered_headers_are_read_as_ever():
    games = "Player 1,Total,Player 2,Total\nAda Alder,400,Bram Birch,350"
    assert read(games, "name") == [("Ada Alder",), ("Bram Birch",)]
    assert read("Name,Player 1,Player 2,Club\nQs,Ada,Bram,Oak", "name", "team") == [("Qs", "Oak")]
    assert read("Name,School,Club\nAda Alder,Oak,Leeds", "team") == [("Leeds",)]


def test_a_pair_has_the_age_and_grade_of_its_older_pupil():
    text = "Alumno 1,Edad 1,Curso 1,Alumno 2,Edad 2,Curso 2\nAda,10 años,5º,Bram,12,1º ESO"
    assert read(text, "age", "grade") == [(12, 7)]
    assert read(text.replace("12", ""), "age") == [(None,)]


def test_grades_are_read_as_they_are_written():
    fives = [
        "5",
        "5.0",
        "5th",
        "5th Grade",
        "Year 5",
        "Y5",
        "5.º",
        "5to",
        "5° de primaria",
        "quinto",
    ]
    assert {read_grade(text) for text in fives} == {5}
    assert [read_grade(text) for text in ("K", "A", "14", "2013", "5/6")] == [0, *[None] * 4]


@pytest.mark.parametrize(
    ("text", "group", "grade"),
    [
        ("Name,Grade\nAda,A", "A", None),
        ("Name,Grade\nAda,5th", "5th", 5),
        ("Name,Grade,Category\nAda,2,Youth", "2", 2),
        ("Name,Grade,Class\nAda,2,B", "B", 2),
        ("Name,School grade\nAda,5th", "", 5),
        ("Name,Year\nAda,2013", "", None),
        ("Pupil 1,Pupil 2,Grade\nAda,Bram,5", "", 5),
        ("Pupil 1,Pupil 2,Grade\nAda,Bram,A", "A", None),
    ],
)
def test_a_plain_grade_is_the_class_as_in_release_one(text, group, grade):
    assert read(text, "group", "grade") == [(group, grade)]
    warnings = read_event([("roster.csv", text.encode())]).warnings
    assert ("everyone sees" in " ".join(map(str, warnings))) == (group in ("5th", "2"))


def test_numbered_halves_of_a_name_are_one_player_as_in_release_one():
    text = "Name 1,Name 2,Rating\nAda,Alder,1500\nBram,Birch,1400"
    assert read(text, "name", "rating") == [("Ada Alder", 1500), ("Bram Birch", 1400)]
    with pytest.raises(Refusal, match="not clear"):
        read("Name 1,Name 2\nAda Alder,Bram Birch", "name")


def test_a_cell_that_cannot_be_read_is_named_and_not_used():
    text = "Name,Age,Last played\nAda Alder,ten,03/04/2024\nBram Birch,-,"
    reading = read_event([("roster.csv", text.encode())])
    assert {(p.age, p.last_played) for p in only_division(reading).players} == {(None, None)}
    assert [("“ten”" in w, "“03/04/2024”" in w) for w in reading.warnings] == [(1, 0), (0, 1)]


def test_cocos_columns_are_read_from_text_and_from_a_workbook():
    day, header = date(2024, 3, 25), ["Name", "Rating deviation", "Games played", "Last played"]
    content = workbook(Players=[header, ["Ada Alder", 84.32, 403, day]])
    found = read(content, "rating", "deviation", "career_games", "last_played", name="a.xlsx")
    assert found == [(0, 84.32, 403, day)]
    texts = ("2024-03-25", "25/3/2024", "3/25/2024", "Mar 25, 2024", "2024-03-25 00:00", "20240325")
    assert set(map(read_day, texts)) == {day}


def test_one_date_that_can_be_read_only_one_way_settles_the_others():
    for other, month in (("3/25/2024", 3), ("25/3/2024", 4)):
        text = f"Name,Last played\nAda Alder,3/4/2024\nBram Birch,{other}"
        assert read(text, "last_played")[0][0].month == month


def test_the_directors_roster_comes_back_whole():
    pair = Player(1, PAIR, 900, "Under 12", "Oak", age=11, grade=0, career_games=0)
    rated = Player(2, "Cleo Cedar", deviation=84.32, last_played=date(2024, 3, 4))
    written = write_roster(Tournament("Cup", (field(0).with_players(pair, rated),)))
    assert only_division(read_event([("a.csv", written.content)])).players == (pair, rated)


def test_each_name_of_a_pair_is_turned_round_by_itself():
    assert surname_first(PAIR) == "Alder, Ada & Birch, Bram"
    assert given_first(surname_first(PAIR)) == PAIR
    assert surname_first("Ada & Bram Alder") == "Ada & Bram Alder"


def test_a_pair_is_the_same_in_either_order_and_like_one_that_shares_a_pupil():
    known = Known("A", Player(1, PAIR))
    assert (
        Matcher([known], [Known("", Player(0, "bram birch & Ada Alder"))]).matches[0].known == known
    )
    near = NearNames([PAIR])
    assert near.of("Bram Birch") == near.of("Cleo Cedar & Ada Alder") == [PAIR]
    assert near.of("Ada Birch") == []


def test_tsh_holds_a_pair_whole_and_a_tou_file_keeps_both_surnames():
    division = with_rounds(field(2), [(1, 2, 400, 300)])
    division = division.with_players(replace(division.players[0], name=PAIR, team="Oak"))
    assert read(write_t(division).content, "name", "team", name="a.t")[0] == (PAIR, "Oak")
    tou = write_tou(Tournament("Cup", (division,))).content
    assert read(tou, "name", name="a.tou")[0] == ("A Alder & B Birch",)
    assert shortened("Ada Featherstonehaugh & Bram Li", 20) == "Featherstonehau & Li"
