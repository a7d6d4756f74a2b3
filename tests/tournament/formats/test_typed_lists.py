"""A typed list gives its players, and nobody else."""

from pathlib import Path

import pytest

from rackside.base.plain.text import finds, fold, tidy
from tests.tournament.formats.test_result_lines import read
from tests.tournament.formats.test_sheets import players

CASES = Path(__file__).parents[2] / "cases" / "rosters"
TOP, END = "Ann Alder 1500\nBob Birch 900\n", "\nDot Dunlin 1200"


def between(reading):
    """The players but for those of `TOP` and `END`."""
    return [p for p in players(reading) if p[0] not in ("Ann Alder", "Bob Birch", "Dot Dunlin")]


def test_joiners_stay_as_typed():
    text = (CASES / "joiners.csv").read_text(encoding="utf-8")
    assert [name for name, _rating in players(read(text))] == text.splitlines()[1:]


@pytest.mark.parametrize(
    "name",
    ["محمد\u200cعلی", "क्\u200dष", "അര്\u200dജുന്\u200d", "র\u200d্যাব", "👩\u200d🏫 Ann"],
)
def test_a_joiner_that_shows_is_kept_and_matches_without(name):
    plain = name.replace("\u200c", "").replace("\u200d", "")
    assert tidy(f"\u200f{name}\u200b") == name
    assert fold(name) == fold(plain)
    assert finds(plain, name)


def test_a_joiner_that_shows_nothing_goes():
    assert tidy("\u200dAnn\u200c \u200d Alder") == "Ann Alder"


def test_the_typed_list():
    reading = read((CASES / "typed.txt").read_bytes())
    assert players(reading) == [
        *(("Ada Alder", 1840), ("Bram Birch", 0), ("Cleo Cedar", 0)),
        *(("Dov Dunlin", 95), ("Edie Egret", 1200)),
    ]
    assert not reading.unsettled


@pytest.mark.parametrize(
    ("line", "name", "rating"),
    [
        *(
            (f"Cy Cedar{end}", "Cy Cedar", 1840)
            for end in (" 1.840", " 1 840", " (1,840)", ", 1,840")
        ),
        *((f"Cy Cedar{end}", "Cy Cedar", 0) for end in (" (UNR)", " - New", " n/r", " no rating")),
        ("Cy Cedar - 1,840", "Cy Cedar", 1840),
        ("Cedar, Cy 2,010", "Cedar, Cy", 2010),
        ("Cy Cedar (87)", "Cy Cedar", 87),
        ("Cy New", "Cy New", 0),
        ("Cy Cedar Sr", "Cy Cedar Sr", 0),
        ("Cy Cedar 2", "Cy Cedar 2", 0),
        ("Ann Alder 2 900", "Ann Alder 2", 900),
        ("Cy van Cedar", "Cy van Cedar", 0),
    ],
)
def test_a_rating_is_told_from_its_name(line, name, rating):
    reading = read(TOP + line + END)
    assert (between(reading), reading.questions) == ([(name, rating)], {})


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Player 1,840\nPlayer 2,900", [("Player 1", 840), ("Player 2", 900)]),
        ("Player 1,840\nPlayer 3,900", [("Player 1", 840), ("Player 3", 900)]),
        ("Al Ash 1,840\nBo Box 1,525", [("Al Ash", 1840), ("Bo Box", 1525)]),
        ("Name,Rating\nAl Ash,1,840\nBo Box,900", [("Al Ash", 1840), ("Bo Box", 900)]),
        ("Team 11\nTeam 12", [("Team 11", 0), ("Team 12", 0)]),
        ("Ada Alder 1;840\nBo Birch;900", [("Ada Alder 1", 840), ("Bo Birch", 900)]),
        (
            "Cy Cedar,NR\nAl Ash,900\nBo Box,800",
            [("Cy Cedar", 0), ("Al Ash", 900), ("Bo Box", 800)],
        ),
    ],
)
def test_a_list_that_is_plain_needs_no_question(text, wanted):
    reading = read(text)
    assert (players(reading), reading.questions) == (wanted, {})


@pytest.mark.parametrize(
    ("text", "answer", "wanted"),
    [
        ("Ada Alder 1,840\nBo Birch,900", "rating", ("Ada Alder", 1840)),
        ("Ada Alder 1,840\nBo Birch,900", "name", ("Ada Alder 1", 840)),
        ("Ada Alder 95\nBo Birch", "rating", ("Ada Alder", 95)),
        ("Ada Alder, Lagos, 1500\nBo Birch, Lagos, 900", "other", ("Ada Alder", 1500)),
    ],
)
def test_what_can_be_read_two_ways_is_asked(text, answer, wanted):
    assert read(text).unsettled
    assert players(read(text, answer))[0] == wanted


@pytest.mark.parametrize(
    "line", ["Maybe:", "--- Juniors ---", "Lista de espera", "WAITLIST", "[Late]"]
)
def test_a_plain_heading_is_no_player(line):
    reading = read(TOP + line + END)
    assert (len(players(reading)), between(reading), reading.unsettled) == (3, [], False)
    assert len(players(read(TOP + line + END, "leave-out"))) == 2


@pytest.mark.parametrize("line", ["Late entries", "NOT PAID", "\nNachrücker", "see you all there"])
def test_a_line_unlike_the_others_is_asked_about(line):
    assert read(TOP + line + END).unsettled
    assert between(read(TOP + line + END, "heading")) == []
    assert between(read(TOP + line + END, "player")) == [(line.strip(), 0)]


def test_a_waiting_list_ends_at_the_next_division():
    reading = read(f"Division A\n{TOP}Waiting list\nCy Cedar 700\nDivision B{END}", "leave-out")
    assert [len(division.players) for division in reading.tournament.divisions] == [2, 1]


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#¡VALOR!", "Err:502"])
def test_a_spreadsheets_error_is_no_player(error):
    roster = read(f"Name,Rating\nAnn,900\n{error},800")
    games = read(f"Round,Player,Score,Opponent,Score\n1,Ann,400,Bob,300\n2,Ann,50,{error},0")
    assert (players(roster), len(roster.problems)) == ([("Ann", 900)], 1)
    assert (len(players(games)), len(games.problems)) == (2, 1)


@pytest.mark.parametrize("title", ["Club night 12 March", "Maple Open 2031\n"])
def test_a_title_is_asked_about(title):
    assert between(read(f"{title}\n{TOP}", "heading")) == []
