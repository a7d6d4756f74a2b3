import pytest
from django.utils import translation

from tests.made_up import field
from tests.tournament.core.test_statistics import labelled
from tournament.core.prizes.class_order import in_class_order
from tournament.core.prizes.classes import CutBy, with_classes
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.standings import standings
from tournament.core.statistics import class_standings


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("by", "floors"), [("age", [8, 12, 16]), ("grade", [1, 2, 10]), ("grade", [3, 9, 11])]
)
def test_a_cut_by_age_or_grade_is_listed_from_the_youngest(language, by, floors):
    pupils = labelled(field(4), **{by: [floors[0] - 1, *floors]})
    with translation.override(language):
        cut = with_classes(pupils, floors, CutBy(by))
    assert list(class_standings(standings(cut))) == [player.group for player in cut.players]


@pytest.mark.parametrize(
    "names",
    [
        ["U8", "u10", "U18", "18+", "Open"],
        ["Reception", "Year 2", "Year 10"],
        ["A", "b", "C2", "C10"],
        ["2", "10"],
    ],
)
def test_typed_classes_are_listed_as_people_would(names):
    assert in_class_order(["", *reversed(names), *names]) == names


@pytest.mark.parametrize(
    "announced", [["Under 8", "Under 16", "16 and over", "Open", ""], ["C", "B", "A", ""]]
)
def test_the_ceremony_builds_up_from_the_youngest_or_the_lowest_class(announced):
    prizes = tuple(Prize(PrizeKind.CLASS, group=name) for name in sorted(announced))
    assert [prizes[at].group for at in PrizeList(prizes).ceremony] == announced
