import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.tournament.formats.comparing import games, only_division, read_text
from tournament.core.snapshot import Kind
from tournament.formats.files import read_event

ROSTER = [("Ann Peña", 1790), ("Bob Birch", 900), ("Cy Cedar", 0)]
HEADER = "Round,Winner,Winners Score,Opponent,Opponents Score\n"


def players(reading):
    return [(player.name, player.rating) for player in only_division(reading).players]


def workbook(**sheets):
    book, content = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def rewritten(content, change, part="sheet2"):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return result.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating\nAnn Peña,1790\nBob Birch,900\nCy Cedar,",
        "NAME;RATING\r\nAnn Peña;1.790\r\nBob Birch;900,0\r\nCy Cedar;0\r\n;\r\n",
        'sep=|\nrating|player\n"1,790"|Ann Peña\n900|Bob Birch\nunrated|Cy Cedar',
        "Maple Open, 2031\n\nPlayer name\tNWL rating\rAnn Peña\t1790\r\rBob Birch\t900\rCy Cedar",
        "Last name,First name,Rating\nPeña,Ann,1790\nBirch,Bob,900\nCedar,Cy,\n,BYE,0",
        "Nombre;Apellidos;Puntuación\nAnn;Peña;1790\nBob;Birch;900\nCy;Cedar;-\nDescanso;;",
        "#,Name,\n1,Ann Peña,1790\n2,Bob Birch,900\n3,Cy Cedar,\n,Total,2690",
        "Name       Rating\nAnn Peña   1790\nBob Birch  900\nCy Cedar",
        "| Name | Rating |\n|---|---|\n| Ann Peña | 1790 |\n| Bob Birch | 900 |\n| Cy Cedar | |",
        "Ann Peña,1790\nBob Birch,900\nCy Cedar,",
        "1\tAnn Peña\t1790\n2\tBob Birch\t900\n3\tCy Cedar\t0",
        "1. Ann  Peña (1790)\n2. Bob Birch - 900\n3. Cy Cedar",
        "Players\nAnn Peña 1790\nBob Birch, 900\nCy Cedar",
        "Spieler;Wertung\nAnn Peña;1790\nBob Birch;900\nCy Cedar;0",
        "Maple Open 2031\n\nAnn Peña,1790\nBob Birch,900\nCy Cedar,0",
        "Players\nName\nAnn Peña 1790\nBob Birch 900\nCy Cedar",
        "Ann,Peña,1790\nBob,Birch,900\nCy,Cedar,0",
    ],
)
def test_a_roster_is_read_as_people_keep_it(text):
    assert players(read_text(text)) == ROSTER


@pytest.mark.parametrize(
    "text",
    [
        "Alder, Ann 1790\nde Birch, Bob 900",
        "Alder, Ann, 1790\nde Birch, Bob, 900",
        'Name,Rating\n"Alder, Ann",1790\nde Birch, Bob,900',
        "Name\nAlder, Ann 1790\nde Birch, Bob 900",
    ],
)
def test_a_comma_in_a_name_stays_in_it(text):
    assert players(read_text(text)) == [("Alder, Ann", 1790), ("de Birch, Bob", 900)]


def test_a_rosters_other_columns_are_read_or_named():
    reading = read_text(
        "Name,Division,Class,Team,NASPA #,Paid,\n"
        "Bob,b,C,Owls,,no,\nAnn,Division A,B,Hens,AA000123,yes,ann@example.org\nCy,B,c,OWLS,,,"
    )
    a, b = reading.tournament.divisions
    (ann,) = a.players
    assert (ann.group, ann.team, ann.member, ann.contact) == (
        "B",
        "Hens",
        "AA000123",
        "ann@example.org",
    )
    assert [(p.name, p.group, p.team) for p in b.players] == [
        ("Bob", "C", "Owls"),
        ("Cy", "C", "Owls"),
    ]
    assert reading.warnings == ["file: These columns are not used: Paid."]


@pytest.mark.parametrize("header", ["", "Name,Rating\n"])
def test_a_heading_may_begin_each_division(header):
    text = f"Division A\n{header}Ann,1790\n\nDIVISION 2:,\n{header}Bob,900\nCy,800"
    divisions = read_text(text).tournament.divisions
    assert {d.name: len(d.players) for d in divisions} == {"A": 1, "2": 2}


def test_a_rating_that_is_no_number_is_a_warning():
    reading = read_text("Name,Rating\nAnn,17g0\nBob,123456")
    assert players(reading) == [("Ann", 0), ("Bob", 0)]
    assert [warning[:12] for warning in reading.warnings] == ["file, line 2", "file, line 3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No players"),
        ("Name,Rating\n", "No players"),
        ('Name,Rating\n"Ann,1790\nBob,900\n', "line 2: A quotation mark"),
        ("Ann Alder,1790,12345\nBob Birch,900,777", "line 1: .* row of headers"),
        (">ann: AEINRST 8D RETAINS +66 66", "not a name"),
        ("Round,Player,Opponent\n1,Ann,Bob", "needs columns such as"),
        ("\xd0\xcf\x11\xe0\x01\x02", "Save it as CSV or XLSX"),
    ],
)
def test_what_is_no_roster_is_refused_with_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "2,Bob,420,Ann,-6\n1,Ann,410,Bob,380",
        "Score 2;Player 2;Score 1;Player 1;Rd\n380;Bob;410;Ann;R1\n420;Bob;−6;Ann;Round 2",
        "Ronda\tJugador\tPuntos\tRival\tPuntos\n1\tAnn\t410\tBob\t380\n2\tAnn\t-6\tBob\t420",
        "Title\nLoser,Winner,Losing score,Winning score,Game\nBob,Ann,380,410,1\nAnn,Bob,-6,420,2",
        "1,Ann,410,Bob,380\n2,Ann,-6,Bob,420",
        "Name,Score,Opponent,Score\nAnn,410,Bob,380\nAnn,-6,Bob,420",
        HEADER + "1,Ann,410,Bob,380\n1,ann,410,Bob,380\n" + HEADER + "2,Bob,420,Ann,-6\nThe end",
    ],
)
def test_results_are_read_in_any_order_of_columns(text):
    reading = read_text(text)
    assert reading.problems == []
    assert games(only_division(reading)) == [
        (1, [("Ann", 410), ("Bob", 380)], ""),
        (2, [("Ann", -6), ("Bob", 420)], ""),
    ]


def test_byes_ties_and_an_unnamed_column_of_starts():
    division = only_division(read_text(HEADER + "1,Ann,400,Bob,400,Second\n1,Cy,50,Bye,0,First"))
    assert games(division) == [(1, [("Ann", 400), ("Bob", 400)], "Bob"), (1, [("Cy", 50)], "")]
    assert division.round(1).games[1].kind is Kind.BYE


def test_a_player_twice_in_a_round_names_both_lines_and_suggests_the_free_round():
    rows = ["5,Ann,400,Bob,300", "6,Milo,410,Cy,310", "6,Milo,420,Ann,320", "6,Cy,430,Bob,330"]
    reading = read_text(HEADER + "\n".join(rows))
    assert reading.problems == [
        "file, line 3, round 6: Milo has another game in this round, on line 4, and none in "
        "round 5. Should this one be in round 5?"
    ]
    assert [game.score_a for game in only_division(reading).round(6).games] == [420, 430]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2,Ann,300,Bob,400", "named as the winner"),
        ("2,Ann,4OO,Bob,300", "“4OO” is not a score"),
        ("2,Ann,400.5,Bob,300", "not a score"),
        ("2,Ann,400,Bob,", "Only one"),
        ("2,Ann,400,Ann,300", "on both sides"),
        ("2,Ann,400,,300", "name is missing"),
        ("2031,Ann,400,Bob,300", "Rounds are numbered"),
    ],
)
def test_a_mistake_is_named_by_its_line_and_the_rest_is_read(row, problem):
    reading = read_text(HEADER + "1,Ann,400,Bob,300\n" + row)
    (found,) = reading.problems
    assert found.startswith("file, line 3")
    assert problem in found
    assert sum(game.played for _round, game in only_division(reading).games()) == 1


def test_rounds_with_names_follow_each_other():
    rows = "Semi,Ann,400,Bob,300\nSemi,Bob,400,Ann,300\nSemi,Cy,400,Dot,300\nFinal,Cy,400,Ann,300"
    assert [len(r.games) for r in only_division(read_text(HEADER + rows)).rounds] == [2, 1, 1]


def test_results_take_ratings_and_divisions_from_their_roster():
    roster = "Name,Rating,Division\nAnn,1800,A\nBob,1700,A\nCy Cedar,900,B\nDot,800,B"
    results = HEADER + "1,Ann,400,Bob,300\n1,Cy Ceder,400,Dot,300\n2,Ann,400,Dot,300"
    reading = read_event([("r.csv", results.encode()), ("p.csv", roster.encode())])
    a, b = reading.tournament.divisions
    assert ([p.rating for p in a.players], [p.rating for p in b.players]) == (
        [1800, 1700],
        [900, 800, 0],
    )
    (question,) = reading.questions.values()
    assert question.text == "r.csv, line 3, round 1: Is “Cy Ceder” the same person as Cy Cedar?"
    assert question.open
    assert reading.problems == ["r.csv, line 4, round 2: Ann and Dot are in different divisions."]


def test_a_workbook_with_a_sheet_for_each_division():
    header = ["Name", "Rating"]
    content = workbook(
        Open=[["Title"], [], header, ["Ann", 1790.0]],
        Novice=[header, ["Bob", "900"]],
        Notes=[["Lunch"]],
    )
    reading = read_event([("x.xlsx", content)])
    found = [(d.name, d.players[0].rating) for d in reading.tournament.divisions]
    assert found == [("Open", 1790), ("Novice", 900)]
    assert "(Notes): This sheet has no known header" in reading.warnings[0]


@pytest.mark.parametrize("size", [b"A1:XFD1048576", b"A1"])
def test_the_size_that_a_sheet_claims_is_not_believed(size):
    content = rewritten(
        workbook(A=[["Name", "Rating"], *ROSTER]), lambda x: re.sub(b"A1:B4", size, x)
    )
    assert players(read_event([("x.xlsx", content)])) == ROSTER


@pytest.mark.parametrize(
    ("limit", "padding", "message"),
    [
        ("UNPACKED_WORKBOOK", b" ", "once unpacked"),
        ("LINES", b'<row r="9"></row>', "at most 50000 lines"),
    ],
)
def test_a_workbook_that_unpacks_past_a_limit_is_refused(monkeypatch, limit, padding, message):
    monkeypatch.setattr(limits, limit, 50_000)
    content = rewritten(workbook(A=ROSTER), lambda xml: xml + padding * 60_000)
    with pytest.raises(Refusal, match=message):
        read_event([("x.xlsx", content)])
