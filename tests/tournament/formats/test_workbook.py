from dataclasses import replace
from io import BytesIO

from openpyxl import load_workbook

from tests.made_up import field, played, with_rounds
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment
from tournament.core.snapshot import PairingRow, Start, Tournament
from tournament.formats.workbook import write_workbook

DIVISION = with_rounds(
    field(
        3, caps=(150,), prize_list=PrizeList((Prize(PrizeKind.PLACE, cents=1250),), currency="$")
    ),
    [PairingRow(1, 2, 560, 210, table=1, started=Start.B), (3,)],
    [PairingRow(1, 3, table=1, assigned=Start.A), PairingRow.alone(2, -50)],
)


def workbook(*divisions, name="Maple Open"):
    return load_workbook(BytesIO(write_workbook(Tournament(name, divisions)).content))


def rows(sheet):
    return list(sheet.iter_rows(min_row=2, values_only=True))


def test_the_workbook_has_every_sheet_with_a_frozen_header_that_prints_on_each_page():
    book = workbook(DIVISION)
    assert book.sheetnames == [
        *("Standings", "Games", "Wall chart", "Scorecards", "Roster"),
        *("Ratings", "Estimates by round", "Prizes", "Statistics", "Averages"),
    ]
    for sheet in book:
        assert sheet.freeze_panes.endswith("2")
        assert sheet.print_title_rows == "$1:$1"
        assert sheet.sheet_properties.pageSetUpPr.fitToPage


def test_numbers_are_numbers_and_a_cap_changes_the_spread_but_not_the_scores():
    book = workbook(DIVISION)
    assert rows(book["Standings"])[0][:8] == ("A", 1, "Ada Alder", 1, 0, 150, 0, 1)
    game = ("A", 1, 1, "Bram Birch", 210, "Ada Alder", 560, "Bram Birch", "Game")
    assert rows(book["Games"])[0] == game
    assert rows(book["Prizes"])[0][:5] == ("A", "Place 1", "Ada Alder", "$", 12.5)
    assert rows(book["Ratings"])[0][2:5] == (2000, 2002, 2)
    assert rows(book["Averages"])[0] == ("A", "Ada Alder", 1, 560, 210, 560, 560)


def test_the_wall_chart_and_the_scorecards_follow_each_player_round_by_round():
    book = workbook(DIVISION)
    assert [row[2:] for row in rows(book["Wall chart"])[4:8]] == [
        ("Bram Birch", "Opponent", 1, None),
        (None, "Score", 210, -50),
        (None, "Wins", 0, 0),
        (None, "Spread", -150, -200),
    ]
    assert [row[1:] for row in rows(book["Scorecards"])[1:3]] == [
        ("Bram Birch", 1, 1, 2, 560, 210, 350, 1, 0, 150),
        ("Cleo Cedar", 2, 1, 1, *[None] * 6),
    ]


def test_text_that_looks_like_a_formula_or_an_error_stays_text():
    ada, bram, _cleo = DIVISION.players
    division = DIVISION.with_players(
        replace(ada, name="=1+1", team="#N/A", member="007"), replace(bram, name="Bell\a\uffff")
    )
    book = workbook(replace(division, name="=A1"), name="Q&A\x01")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    assert rows(book["Roster"])[0] == ("=A1", "=1+1", 2000, None, "#N/A", "007")
    assert rows(book["Roster"])[1][1] == "Bell"
    assert rows(book["Teams"])[0][2] == "#N/A"


def test_no_page_break_parts_a_players_rows():
    book = workbook(played(40, 12))
    for title, block in (("Wall chart", 4), ("Scorecards", 13)):
        assert {(page.id - 1) % block for page in book[title].row_breaks.brk} == {0}


def test_divisions_that_are_empty_or_of_different_lengths_share_the_sheets():
    book = workbook(field(0), played(2, 3, name="B"), field(2, name="C"))
    assert [row[0] for row in rows(book["Standings"])] == list("BBCC")
    assert rows(workbook(field(0))["Games"]) == []


def test_progress_rises_to_the_end():
    steps = []
    write_workbook(Tournament("Maple Open", (DIVISION,)), steps.append)
    assert steps == sorted(steps)
    assert steps[0] < steps[-1] == 1


def test_it_names_those_whose_adjustments_an_import_would_lose():
    ada = replace(DIVISION.players[0], adjustments=(Adjustment(1, spread=-20),))
    written = write_workbook(Tournament("Maple Open", (DIVISION.with_players(ada),)))
    assert "shown but not read back, for: Ada Alder." in " ".join(written.losses)
