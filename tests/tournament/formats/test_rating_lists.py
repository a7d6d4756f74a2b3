"""Reading federations' lists, and finding people in them."""

from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.core.snapshot import Player
from tournament.formats.rating_lists.finding import find
from tournament.formats.rating_lists.listed import Listed, lines_of, packed, search, unpacked
from tournament.formats.rating_lists.reading import read_list
from tournament.formats.reading import File, Notes

CASES = Path(__file__).parents[2] / "cases/ratings"
RIGHT = {
    "naspa.txt": [
        ("Bram Birch", 1900, "", 1204),
        ("Ada Alder", 1790, "AA000123", 400),
        ("Cleo Van Der Cedar", 1500, "", 37),
        ("Dov McDunlin Jr", 900, "", 5),
    ],
    "absp.txt": [
        ("Bram Birch", 195, "01203", None),
        ("Ada Alder", 178, "00745", None),
        ("Cleo De Cedar", 121, "", None),
    ],
    "wespa.txt": [
        ("Bram Birch", 1900, "", 1204),
        ("Ada Alder-Feathersto", 1790, "", 37),
        ("Cleo Cedar", 950, "", 8),
    ],
    "australia.dat": [("Bram Birch", 1900, "", 1204), ("Ada Alder", 1790, "", 37)],
    "players.json": [("Ada Alder", 1790, "12", None), ("Cleo Cedar", 0, "14", None)],
    "coco.csv": [
        ("Bram Birch", 1900, "", 100),
        ("Ada Alder", 1790, "", 400),
        ("Cleo Cedar", 0, "", 0),
    ],
}


def read(data, notes=None):
    data = data.encode() if isinstance(data, str) else data
    return read_list(File("list.txt", data), notes or Notes())


def case(name):
    return read((CASES / name).read_bytes())


def people(text):
    return [unpacked(line) for line in lines_of(text)]


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: (text.replace("\n", "\r\n") + "\r\n").encode("utf-16")]
)
def test_each_federations_list(name, saved):
    notes = Notes()
    text = read(saved((CASES / name).read_text()), notes)
    assert [listed[:4] for listed in people(text)] == RIGHT[name]
    assert (notes.problems, notes.unsettled) == ([], False)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("PEÑA JOSÉ\t1500\t3\t2030-01-01\n".encode("latin-1"), ("José Peña", 1500, "", None)),
        (
            "name\trating\trank\texpiry\nALDER ADA\t1500\t3\tEXPIRED\t9\n",
            ("Ada Alder", 1500, "", 9),
        ),
        ("Name\tRating\tGames\nADA ALDER\t1500\t3\nBO BIRCH\t900\t2", ("ADA ALDER", 1500, "", 3)),
        (
            "Name,Number,Rating\nAda Alder,0233,1500\nBo Birch,0871,900",
            ("Ada Alder", 1500, "0233", None),
        ),
        ("Apellidos;Nombre;Elo\nAliso;Ana;1.500\nTotal;;1500", ("Ana Aliso", 1500, "", None)),
        ("ALDER ABE JR\t900\t3\t\t4\n", ("Abe Alder Jr", 900, "", 4)),
        ("DMcD SCO Dov McDunlin           12 1200 20310504\n", ("Dov McDunlin", 1200, "", 12)),
        ("Name,Old rating,New rating\nAda Alder,1500,1550", ("Ada Alder", 1550, "", None)),
        ("Ada Alder 1500\nBo Birch 900", ("Ada Alder", 1500, "", None)),
        ("Ada Alder,1500\nBo Birch,900", ("Ada Alder", 1500, "", None)),
    ],
)
def test_lists_as_they_are_also_kept(text, first):
    assert people(read(text))[0][:4] == first


def test_a_workbook_is_read_and_no_contact_is_kept():
    book, file = Workbook(), BytesIO()
    book.active.append(["Name", "Rating", "Email", "Deviation"])
    book.active.append(["Ada Alder", 1790, "ada@example.org", 70.25])
    book.save(file)
    assert people(read(file.getvalue())) == [Listed("Ada Alder", 1790, deviation=70.25)]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("naspa.txt", "EGRET EDIE\t12"),
        ("naspa.txt", "EGRET EDIE\t1200\t9\t2031-06-31\t3"),
        ("naspa.txt", "EGRET EDIE\t\t\texpired"),
        ("wespa.txt", "NICK ENG Ned Ickle"),
        ("wespa.txt", "EEGR ENG Edie Egret             12 13"),
        ("coco.csv", "Egret, Edie,1200,80,3"),
        ("coco.csv", "Edie Egret,1,200,80,3"),
    ],
)
def test_a_damaged_line_is_a_problem_and_never_a_player(name, line):
    notes = Notes()
    text = read((CASES / name).read_text() + line, notes)
    assert (len(people(text)), len(notes.problems)) == (len(RIGHT[name]), 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No ratings"),
        ("Name,Club\nAda Alder,Oak", "No column holds the ratings"),
        ('{"players":[{"name":"Ada', "cut short"),
        ('{"format":1}', "no list of “players”"),
        ("<!doctype html><p>Sign in to the Wi-Fi", "cannot be read"),
        ("division A a.t", "an event’s file"),
        ("Name,Rating\n" + "Ada Alder,900\n" * 6, "at most 5 people"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(text, cause, monkeypatch):
    monkeypatch.setattr(limits, "LISTED", 5)
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_search_goes_by_the_beginnings_of_words_in_any_order():
    text = packed([Listed("Adam O’Birch", 900), Listed("Ada Aldér", 1500), Listed("Nada Oak", 9)])
    found = {
        typed: [listed.name for listed in search(text, typed)]
        for typed in ("ad", "ADA", "alder, a", "obi", "ada z", "150")
    }
    assert found == {
        "ad": [],
        "ADA": ["Ada Aldér", "Adam O’Birch"],
        "alder, a": ["Ada Aldér"],
        "obi": ["Adam O’Birch"],
        "ada z": [],
        "150": [],
    }


@pytest.mark.parametrize(
    ("name", "player", "rating", "offers"),
    [
        ("naspa.txt", Player(1, "Álder, Ada"), 1790, []),
        ("naspa.txt", Player(1, "Cleo van der Cedar"), 1500, []),
        ("naspa.txt", Player(1, "ALDER ADA"), 1790, []),
        ("naspa.txt", Player(1, "Alder Ada"), None, [1790]),
        ("naspa.txt", Player(1, "Ada Aldre"), None, [1790]),
        ("naspa.txt", Player(1, "Ada Egret", member="AA000123"), None, [1790]),
        ("naspa.txt", Player(1, "Ada Alder", member="AA000999"), None, [1790]),
        ("naspa.txt", Player(1, "Ann Alder"), None, []),
        ("wespa.txt", Player(1, "Ada Alder-Featherstonehaugh"), 1790, []),
        ("coco.csv", Player(1, "Alder Ada"), None, [1790]),
        ("coco.csv", Player(1, "Ada Alder & Bram Birch"), None, [1900, 1790]),
    ],
)
def test_a_player_is_found_asked_about_or_absent(name, player, rating, offers):
    (found,) = find(case(name), [player])
    assert (found.listed and found.listed.rating) == rating
    assert sorted(each.rating for each in found.offers) == sorted(offers)


def test_namesakes_are_told_apart_by_a_detail_or_else_asked_about():
    text = packed([Listed("Ada Alder", 1500, region="CAN"), Listed("Ada Alder", 900, region="NGA")])
    assert find(text, [Player(1, "Ada Alder", team="NGA")])[0].listed.rating == 900
    assert len(find(text, [Player(1, "Ada Alder")])[0].offers) == 2
    twins = find(case("coco.csv"), [Player(1, "Ada Alder", 700), Player(2, "Ada Alder", 800)])
    assert [found.listed for found in twins] == [None, None]


def test_memberships():
    birch, alder, cedar, dunlin = people(case("naspa.txt"))
    lapses = [listed.lapse(date(2099, 6, 1)) for listed in (birch, alder, cedar, dunlin)]
    assert lapses == ["Membership lapsed on 2019-12-31", "", "Suspended", "Not a member"]
    assert alder.lapse(date(2099, 6, 25)) == "Membership ends on 2099-06-30"


@pytest.mark.parametrize(
    ("name", "lost", "warned"), [("naspa.txt", 2, 1), ("coco.csv", 6, 1), ("coco.csv", 1, 0)]
)
def test_a_file_that_stops_within_a_line_gets_a_warning(name, lost, warned):
    notes = Notes()
    read((CASES / name).read_text()[:-lost], notes)
    assert sum("cut short" in warning for warning in notes.warnings) == warned
