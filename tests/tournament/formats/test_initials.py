import pytest

from rackside.base.plain import limits
from tournament.core.snapshot import Player
from tournament.formats.initials import short_name, short_names, with_short_names


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada Alder", "Ada A."),
        ("Alder, Ada", "Ada A."),
        ("Alder,Ada May", "Ada A."),
        ("Ada Alder,", "Ada A."),
        ("Ada Alder, 9", "Ada A."),
        ("Ada Alder, (Oak)", "Ada A."),
        ("ALDER Ada", "Ada A."),
        ("ADA BIRCH", "ADA B."),
        ("AJ Birch", "AJ B."),
        ("A.Birch", "A. B."),
        ("Ada van der Birch", "Ada B."),
        ("van der Birch, Ada", "Ada B."),
        ("ada o'birch", "ada O."),
        ("Ada Birch-Cedar", "Ada B."),
        ("María del Carmen López Vega", "María L."),
        ("Ana Vega Soto", "Ana S."),  # nothing says that Vega is no given name
        ("Sam Birch, Jr.", "Sam B."),
        ("Birch, Sam, Jr", "Sam B."),
        ("Ada Birch 2", "Ada B."),
        ("Ada (Birch)", "Ada"),
        ("Ada Birch (Oak & Elm)", "Ada B."),
        ("Ada", "Ada"),
        ("Player 12", "Player 12"),
        ("Ada Alder & Bram Birch", "Ada A. & Bram B."),
        ("Alder, Ada & Birch, Bram", "Ada A. & Bram B."),
        ("Ada & Bram Birch", "Ada & Bram B."),
        ("Ada Alder and Bram Birch", "Ada A. & Bram B."),
        ("Ада Ольха", "Ада О."),
        ("आदि किरण", "आदि कि."),
        ("王伟", "○伟"),
        ("김민준", "○준"),
        ("山田太郎", "○太郎"),
        ("林 さくら", "○さくら"),
        ("王伟 Wei Wang", "○伟"),
        ("Wei 王", "Wei ○"),
        ("约翰·史密斯", "约翰 ○"),
        ("()", "○"),
    ],
)
def test_a_name_is_shortened_once_and_for_all(name, short):
    assert short_name(name) == short
    assert short_name(short) == short


@pytest.mark.parametrize(
    ("first", "second", "details"),
    [
        ({"team": "Oak & Elm"}, {"team": "Yew, St"}, ["Oak & Elm", "Yew, St"]),
        ({"team": "Oak", "rating": 500}, {"team": "Oak", "rating": 600}, ["500", "600"]),
        ({"team": "O" * limits.NAME}, {"team": "Y" * limits.NAME}, ["#1", "#2"]),
        ({}, {"number": 1}, ["#1 · A", "#1 · B"]),
    ],
)
def test_children_with_one_short_name_are_told_apart(first, second, details):
    def shown(*names):
        rows = {"number": 1, **first}, {"number": 2, **second}
        return short_names(
            [Player(name=n, **row) for n, row in zip(names, rows, strict=True)], "AB"
        )

    short = shown("Ada Alder", "Ash, Ada")
    assert short == [f"Ada A. ({detail})" for detail in details]
    assert shown(*short) == short


def test_a_message_loses_the_longest_name_first():
    names = ["Ada Alder", "Ada Alder Birch", "Cleo Cedar"]
    assert with_short_names("Ada Alder Birch 400, Ada Alder 3", names) == "Ada B. 400, Ada A. 3"


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Wait... for ada alder. Then go", "Wait... for Ada A. Then go"),
        ("ÁDA ALDÉR, and bram bírch", "Ada A., and Bram B."),
        ("Bram Birch and Cleo Cedar, table 2", "Bram B. and Cleo C., table 2"),
        ("Al Li has the final line in june", "Al L. has the final line in june"),
        ("请王伟到前台", "请○伟到前台"),
    ],
)
def test_a_notice_loses_whole_names_and_nothing_else(text, short):
    names = ["Alder, Ada", "Bram Birch & Cleo Cedar", "Al Li", "June", "王伟"]
    assert with_short_names(text, names) == with_short_names(short, names) == short
