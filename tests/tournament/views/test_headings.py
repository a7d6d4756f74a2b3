"""Every heading over standings says what they count, and every figure is rounded one way."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from rackside.base.plain.rounding import rounded, whole
from tests.made_up import field, played, with_rounds
from tests.pages import rows_of, text_of
from tournament.core.extent import extent
from tournament.core.snapshot import PairingRow, Tournament
from tournament.formats.workbook import write_workbook

EVENT = "/e/maple-open/"
DONE = [(1, 2, 400, 300), (3, 4, 400, 300)]
SLOW = [(1, 2, 400, 300), (3, 4)]
POSTED = [(1, 3), (2, 4)]


def workbook(division):
    return load_workbook(BytesIO(write_workbook(Tournament("Maple Open", (division,))).content))


@pytest.mark.parametrize(
    ("rounds", "heading"),
    [
        ([], "Before round 1"),
        ([POSTED], "Before round 1"),
        ([DONE], "After round 1"),
        ([DONE, POSTED], "After round 1"),
        ([DONE, POSTED, POSTED], "After round 1"),
        ([DONE, SLOW], "After round 2 (1 game still out)"),
        ([SLOW, POSTED], "After round 1 (1 game still out)"),
        ([SLOW, DONE], "After round 2 (1 game still out)"),
        ([DONE, [(1, 2), PairingRow.alone(3, 0), PairingRow.alone(4, 0)]], "After round 1"),
        ([DONE, [(1, 2), (3,), (4,)]], "After round 1 (with the byes and forfeits of round 2)"),
    ],
)
def test_the_heading_says_what_is_counted(rounds, heading):
    assert str(extent(with_rounds(field(4), *rounds))) == heading


def test_nine_game_records_are_not_headed_round_10(make_event, desk):
    division = with_rounds(played(4, 9), POSTED)
    make_event(division)
    assert "Standings, round 9" in text_of(desk.get(EVENT + "projector/"))
    sheets = ("print/standings/", "print/wall-chart/", "print/by-hand/")
    for page in (*sheets, "d/1/statistics/", "d/1/ratings/"):
        text = text_of(desk.get(EVENT + page))
        assert "After round 9" in text
        assert "round 10" not in text
    book = workbook(division)
    assert list(book["Standings"].values)[1][-1] == "After round 9"
    assert next(book["Estimates by round"].values)[-1] == "9"


def test_a_sheet_of_all_the_play_is_not_headed_by_the_chosen_round(make_event, desk):
    make_event(played(4, 3))
    assert "After round 1" in text_of(desk.get(EVENT + "print/standings/?round=1"))
    assert "After round 3" in text_of(desk.get(EVENT + "print/wall-chart/?round=1"))


@pytest.mark.parametrize(
    ("figure", "places", "result"),
    [(447.25, 1, 447.3), (450.5, 0, 451), (-0.25, 1, -0.3), (0.145 * 100, 0, 15), (2.675, 2, 2.68)],
)
def test_a_half_goes_up(figure, places, result):
    assert rounded(figure, places) == result


def test_nothing_rounds_to_minus_zero():
    assert (str(rounded(-0.04, 1)), whole(-0.4)) == ("0.0", 0)


def test_an_average_is_the_same_on_the_page_and_in_the_workbook(make_event, client):
    division = with_rounds(field(2), *([(1, 2, score, 300)] for score in (447, 447, 447, 448)))
    make_event(division)
    page = client.get(EVENT + "d/1/statistics/")
    assert rows_of(page)[-2][:3] == ["Ada Alder", "4", "447.3"]
    assert "Average winning score 447.3" in text_of(page)
    book = workbook(division)
    assert list(book["Averages"].values)[1][3] == 447.3
    assert ("A", "Average winning score", 447.3, None) in book["Statistics"].values


def test_a_season_s_average_is_in_tenths_as_in_the_statistics(make_event, client):
    make_event(with_rounds(field(2), [(1, 2, 450, 300)], [(1, 2, 451, 300)]), club=True)
    assert rows_of(client.get(EVENT + "season/?sort=name"))[0][-2:] == ["450.5", "451"]
