import re

import pytest

from rackside.base.plain.text import finds, sort_key
from tests.made_up import with_rounds
from tests.pages import words
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.names import surname_first

BY_NAME = ["Anna van der Berg", "Élise Zola", "Emma O’Connor", "Łukasz Abel", "Mo", "Øyvind Olsen"]
BY_SURNAME = [
    "Abel, Łukasz",
    "Mo",
    "O’Connor, Emma",
    "Olsen, Øyvind",
    "van der Berg, Anna",
    "Zola, Élise",
]
SEARCHES = [
    *((typed, "Emma O’Connor", True) for typed in ("o'connor", "o’connor", "OCONNOR", "o connor")),
    *((typed, "Anne-Marie Roy", True) for typed in ("annemarie", "anne marie", "roy anne-m")),
    ("anne-marie", "Anne Marie Roy", True),
    ("o´connor", "Emma O'Connor", True),
    ("lukasz", "Łukasz", True),
    ("łukasz", "Lukasz", True),
    ("elise", "Élise", True),
    ("soren dorde", "Søren Đorđe", True),
    ("strauss", "Strauß", True),
    ("aesa thor", "Æsa Þórsdóttir", True),
    ("isik", "IŞIK", True),
    ("ismail", "İsmaıl", True),
    ("ΝΙΚΟΣ", "Νίκος", True),
    ("vanderberg", "Anna van der Berg", True),
    ("hazel, q", "Quin Hazel", True),
    ("王", "王伟", True),
    ("", "Ada Alder", True),
    ("aa", "Ada Alder", False),
    ("ada birch", "Ada Alder", False),
]


@pytest.mark.parametrize(("typed", "name", "found"), SEARCHES)
def test_a_name_is_found_as_it_is_typed(typed, name, found):
    assert finds(typed, name) is found


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("Mary Ann Smith", "Smith, Mary Ann"),
        ("Gabriel García Márquez", "García Márquez, Gabriel"),
        ("José Luis García", "García, José Luis"),
        ("María del Carmen López Vega", "López Vega, María del Carmen"),
        ("Ana de Torres", "de Torres, Ana"),
        ("Van Morrison", "Morrison, Van"),
        ("Sam Davis Jr", "Davis, Sam, Jr"),
        ("Sam Davis, Jr.", "Davis, Sam, Jr."),
        ("Hazel, Quin", "Hazel, Quin"),
    ],
)
def test_the_surname_is_put_first(name, listed):
    assert surname_first(name) == listed


def test_a_short_surname_sorts_before_a_longer_one_that_begins_with_it():
    assert sort_key("García, Zoë") < sort_key("García Márquez, Ana")


@pytest.mark.parametrize(
    ("path", "by_name"), [("who/", ""), ("players/", ""), ("pairings/", "name")]
)
def test_each_list_is_sorted_by_name_or_surname_and_searched(desk, make_event, path, by_name):
    players = tuple(Player(number, name) for number, name in enumerate(reversed(BY_NAME), 1))
    make_event(with_rounds(Snapshot("A", players), [(n,) for n in range(1, 7)]), public=True)

    def listed(**query):
        page = desk.get(f"/e/maple-open/{path}", query).text.partition("<main")[2]
        return [
            words(a) for a in re.findall(r'href="[^"]*/(?:p/\d+|me|edit)/"[^>]*>(.*?)</a>', page)
        ]

    assert listed(by=by_name) == BY_NAME
    assert listed(by="surname") == BY_SURNAME
    assert listed(by=by_name, q="oconnor") == ["Emma O’Connor"]
    assert listed(by="surname", q="lukasz") == ["Abel, Łukasz"]
