"""The checklist of a finished event, and the file that it ends at."""

import re
from dataclasses import replace

import pytest

from games.rules.profiles import PROFILES
from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, in_playoff, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.services.check import dismiss_all
from tournament.services.closing import suffix_for
from tournament.services.exports import Export, format_of

E = "/e/maple-open/"


def finished(**settings):
    return with_rounds(field(4, **{"length": 1, **settings}), [(1, 2, 400, 300), (3, 4, 380, 350)])


def ticks(page):
    """Of the results, the check, the prizes and the backup."""
    return [state == "Done" for state in re.findall(r'aria-label="(Done|To do)"', page.text)]


@pytest.mark.parametrize(
    ("rules", "system", "suffix"),
    [
        ("naspa", "nsa2008", ".txt"),
        ("naspa", "none", ".txt"),
        ("wespa", "naspa-csw", ".txt"),
        ("home", "nsa2008 lct", ".txt"),
        ("wespa", "wespa", ".tou"),
        ("wespa", "nsa2008", ".tou"),
        ("wespa", "none", ".tou"),
        ("wespa", "aus", ".tou"),
        ("naspa", "wespa", ".tou"),
        ("naspa", "coco", ".csv"),
        ("naspa", "nsa", ".csv"),
        ("fise", "none", ".xlsx"),
        ("home", "nsa2008", ".xlsx"),
    ],
)
def test_the_file_follows_the_rating_system_and_then_the_rules(rules, system, suffix):
    assert suffix_for(PROFILES[rules], system) == suffix


def test_each_step_is_ticked_by_the_facts(desk, make_event):
    event = make_event(finished(prize_list=PrizeList((Prize(PrizeKind.PLACE, cents=5000),))))
    page = desk.get(E + "desk/")
    assert ticks(page) == [True, False, True, False]  # nobody said who started
    assert "Give out the prizes" in text_of(page)
    backup = desk.post(E + "closing/backup/")
    assert backup.json()["tables"]["tournament.event"][0]["slug"] == "maple-open"
    assert ticks(desk.get(E + "desk/")) == [True, False, True, True]
    dismiss_all(event, COMMAND_LINE)
    assert ticks(desk.get(E + "desk/")) == [True, True, True, False]


@pytest.mark.parametrize(
    ("division", "all_in"),
    [
        (finished(length=None), True),
        (finished(length=2), False),
        (with_rounds(field(2, length=1), [(1, 2)]), False),
        (in_playoff(finished(), (1,), [(1, 2)]), False),
        (field(4), False),
    ],
)
def test_until_the_end_it_is_only_in_the_menu(desk, make_event, division, all_in):
    make_event(division)
    assert ticks(desk.get(E + "desk/")) == []
    assert ticks(desk.get(E + "closing/"))[0] is all_in


def test_a_file_that_would_be_refused_says_why_and_is_not_offered(desk, make_event):
    make_event(with_rounds(field(2, length=1), [(1, 2)]))
    page = desk.get(E + "closing/")
    assert "These games need a result first: Ada Alder against Bram Birch" in text_of(page)
    assert "closing/file/" not in page.text


def test_missing_ids_are_named_beforehand_and_the_file_is_one_press(desk, make_event):
    division = finished()
    members = (replace(p, member=f"AA00000{p.number}") for p in division.players[:3])
    event = make_event(division.with_players(*members))
    page = desk.get(E + "desk/")
    assert text_of(page).count("no NASPA id, such as AA000123: Dov Dunlin.") == 1
    file = desk.get(re.search(r'href="([^"]*closing/file/[^"]*)"', page.text)[1])
    assert file["Content-Disposition"] == 'attachment; filename="maple-open.txt"'
    assert file.content == format_of(".txt").write(Export(event)).content


def test_spellings_are_asked_for_first_and_lead_back(desk, make_event):
    division = finished(rating_system="wespa")
    event = make_event(division.with_players(replace(division.players[0], name="李明")))
    page = desk.get(E + "desk/")
    assert "The file needs a spelling for: 李明." in text_of(page)
    assert "closing/file/" not in page.text
    asking = desk.get(E + "export/spellings/?for=.tou&then=closing")
    assert "Save and export" not in asking.text
    assert f'<a class="button" href="{E}closing/">Back' in asking.text
    form = forms_of(asking)[0]
    person = event.people.get(name="李明").identity
    back = desk.post(form.action, form.values | {person: "Ming Li"}, follow=True)
    assert "Download .tou" in text_of(back)
    assert b"Ming Li" in desk.get(E + "closing/file/?for=.tou").content


def test_each_federation_gets_only_its_own_divisions(desk, make_event):
    make_event(finished(), finished(name="Collins", rating_system="wespa"))
    naspa, wespa = (desk.get(f"{E}closing/file/?for={end}").text for end in (".txt", ".tou"))
    assert re.findall(r"#division (\w+)", naspa) == ["A"]
    assert re.findall(r"(?m)^\*([A-Za-z]+)\r", wespa) == ["Collins"]


def test_no_file_is_claimed_for_a_federation_that_has_none_here(desk, make_event):
    make_event(finished(rating_system="absp"))
    said = text_of(desk.get(E + "desk/"))
    assert "Ask your ratings officer" in said
    assert "submission" not in said
    assert "no such file" in desk.get(E + "closing/file/?for=.txt", follow=True).text
