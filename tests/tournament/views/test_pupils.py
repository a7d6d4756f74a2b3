from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from tests.made_up import field, with_rounds
from tests.pages import rows_of, text_of
from tests.tournament.core.test_statistics import labelled
from tests.tournament.core.test_teams import in_teams
from tournament.core.plan import Plan
from tournament.core.prizes.classes import CutBy, even_floors, with_classes
from tournament.mishaps.attendance import move
from tournament.mishaps.merging import merge
from tournament.pairing.constraints import groups_apart
from tournament.storage.load import load

EVENT, PAIR = "/e/maple-open/", "Ada Alder & Bram Birch"


def test_a_pair_is_added_found_by_either_name_and_not_added_again_in_reverse(desk, make_event):
    division = make_event(field(0)).divisions.get()
    typed = {"name": "Ada Alder", "partner": "Bram Birch", "team": "Oak", "age": 11, "grade": 0}
    desk.post(EVENT + "d/1/new-player/", typed)
    again = desk.post(EVENT + "d/1/new-player/", {"name": "Bram Birch", "partner": "Ada Alder"})
    assert "may be in this event already" in text_of(again)
    assert [(p.name, p.age, p.grade) for p in load(division).players] == [(PAIR, 11, 0)]
    assert len(rows_of(desk.get(EVENT + "players/", {"q": "birch"}))) == 1


def test_two_desks_may_each_correct_one_name_of_a_pair(desk, make_event):
    division = make_event(labelled(field(1), name=[PAIR])).divisions.get()
    address = f"{EVENT}players/{division.entries.get().pk}/edit/"
    form = desk.get(address).context["form"]
    shown = {"seen": form.seen, "name": "Ada Alder", "partner": "Bram Birch", "rating": 2000}
    desk.post(address, shown | {"name": "Ida Alder"})
    desk.post(address, shown | {"partner": "Bran Birch"})
    assert load(division).players[0].name == "Ida Alder & Bran Birch"
    assert "two people" in text_of(desk.post(address, shown | {"name": PAIR}))


@pytest.mark.parametrize(("system", "asked"), [("coco", True), ("nsa2008", False)])
def test_only_coco_asks_for_a_deviation(desk, make_event, system, asked):
    make_event(field(1, rating_system=system))
    assert ("Deviation" in text_of(desk.get(EVENT + "d/1/new-player/"))) is asked


def test_a_result_is_entered_for_a_pair_in_either_order(make_event):
    make_event(with_rounds(labelled(field(2), name=[PAIR, "Cleo Cedar"]), [(1, 2)]))
    out, typed = StringIO(), ("Birch, Bram & ada alder", "400", "Cleo Cedar", "300")
    call_command("enter_result", "maple-open", *typed, stdout=out)
    assert out.getvalue().startswith(f"{PAIR} wins by 100")


def test_a_school_is_kept_apart_however_its_name_was_typed():
    division = in_teams(["Peña", "Elm", "pena", "Elm"], plan=Plan(teams_apart=True))
    assert [group.players for group in groups_apart(division, 1)] == [(1, 3), (2, 4)]


def test_merging_and_moving_keep_an_age_and_a_grade():
    division = field(2)
    kept, double = division.players[0], replace(division.players[1], age=6, grade=0)
    (merged,) = merge([division.with_players(double)], double, kept)
    before = field(0, name="B").with_players(replace(kept, withdrawn=True))
    _left, joined = move(merged, before, merged.players[0])
    assert [(p.age, p.grade) for p in joined.players] == [(6, 0)]


@pytest.mark.parametrize(
    ("by", "values", "floors", "names"),
    [
        ("age", [11, 12, 16], [16, 12], ["Under 12", "Under 16", "16 and over"]),
        ("grade", [0, 6, 7], [5, 7], ["Up to grade 4", "Grades 5–6", "Grade 7 and up"]),
        ("grade", [0, 1, 9], [1, 2], ["Kindergarten", "Grade 1", "Grade 2 and up"]),
    ],
)
def test_classes_of_ages_and_grades_have_everyday_names(by, values, floors, names):
    cut = with_classes(labelled(field(3), **{by: values}), floors, CutBy(by))
    assert [player.group for player in cut.players] == names


def test_an_even_cut_leaves_out_those_with_no_age():
    assert even_floors(labelled(field(5), age=[None, 8, 9, 12, 13]), 2, CutBy.AGE) == [12]


def test_a_cut_names_those_with_no_age_and_keeps_a_class_set_by_hand(desk, make_event):
    pupils = labelled(labelled(field(3), age=[9, None, None]), group=["A", "A", "Under 12"])
    division, page = make_event(pupils).divisions.get(), EVENT + "d/1/prizes/list/"
    sent = {"form": "classes", "classes-by": "age", "classes-ratings": "12"}
    assert "is not known: Bram Birch." in text_of(desk.post(page, sent, follow=True))
    assert [player.group for player in load(division).players] == ["Under 12", "", "Under 12"]
    assert "No player has one yet" in text_of(desk.post(page, sent | {"classes-by": "grade"}))
    assert "from 2 to 120" in text_of(desk.post(page, sent | {"classes-ratings": "1600"}))
