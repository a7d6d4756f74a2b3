import pytest

from tournament.core.pairs import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hazel, Quin", "Quin Hazel"),
        ("HAZEL,QUIN", "quin  hazel"),
        ("O’Neil, Ann", "Ann O'Neil"),
        ("Ann O´Neil", "Ann OʼNeil"),
        ("Davis, Sam, Jr.", "Sam Davis Jr"),
        ("J.R. Alder", "Alder, J R"),
        ("Ann Alder–Birch", "Ann Alder-Birch"),
        ("Zoe\u0308 Alder", "Zoë Alder"),
        ("علی\u200cرضا", "علیرضا"),
        ("Birch, Bram & Alder, Ada", "Ada Alder & Bram Birch"),
    ],
)
def test_two_ways_of_writing_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hazel Quin", "Quin Hazel"),
        ("Lee, Kim", "Kim, Lee"),
        ("Sam Davis Jr", "Sam Davis"),
        ("Zoe Alder", "Zoë Alder"),
        ("Ada Alder 1", "Ada Alder 2"),
    ],
)
def test_names_that_may_be_two_people(one, other):
    assert name_key(one) != name_key(other)
