"""The players' forms, left open while somebody else writes."""

import pytest

from tests.made_up import field, played
from tests.pages import forms_of, text_of
from tournament.storage.load import load

PLAYERS = "/e/maple-open/players/"


@pytest.fixture
def division(make_event):
    return make_event(field(3)).divisions.get()


def page_of(division, number):
    return f"{PLAYERS}{division.entries.get(number=number).pk}/edit/"


def send(desk, form, **values):
    return desk.post(form.action, form.values | values, follow=True, headers={"Referer": PLAYERS})


def test_a_players_form_keeps_a_fixed_table_that_was_saved_meanwhile(desk, division):
    one, two, three = (forms_of(desk.get(page_of(division, 1)))[0] for _ in range(3))
    send(desk, one, table=4)
    send(desk, two, team="Kent")
    assert "changed this to: 4" in text_of(send(desk, three, table=9))
    ada = load(division).by_number[1]
    assert (ada.table, ada.team) == (4, "Kent")


def test_a_player_who_was_changed_meanwhile_is_not_removed(desk, division):
    details, remove = forms_of(desk.get(page_of(division, 1)))[:2]
    send(desk, details, contact="ada@example.org")
    assert "Not removed" in text_of(send(desk, remove))
    send(desk, forms_of(desk.get(page_of(division, 1)))[1])
    assert list(load(division).by_number) == [2, 3]


@pytest.mark.parametrize("button", ["leave-out/", "clear/"])
def test_the_buttons_of_check_in_act_only_on_the_ticks_that_were_shown(desk, division, button):
    def form():
        found = next(f for f in forms_of(desk.get(PLAYERS)) if f.action.endswith("leave-out/"))
        found.action = PLAYERS + button
        return found

    old = form()
    desk.post(PLAYERS + "tick/", {"here": division.entries.get(number=1).pk})
    before = load(division)
    assert "Not done" in text_of(send(desk, old))
    assert load(division) == before
    send(desk, form())
    assert load(division) != before


def test_a_roster_is_shown_again_if_a_player_on_it_has_changed(desk, make_event):
    division = make_event(played(2, 1)).divisions.get()
    typed = {"typed": "Ada Alder 1500\nZoë Yew"}
    preview = forms_of(desk.post("/e/maple-open/roster/", typed, follow=True))[0]
    desk.post(page_of(division, 1), {"name": "Ada Alder", "rating": 1777})
    desk.post("/e/maple-open/d/1/new-player/", {"name": "Zoe Yew"})
    again = send(desk, preview, save="")
    assert "Not saved" in text_of(again)
    assert "was 1777" in text_of(again)
    assert "Is this Zoe Yew?" in text_of(again)
    desk.post(PLAYERS + "tick/", {"here": division.entries.get(number=1).pk})
    saved = send(desk, forms_of(again)[0], save="", **{"who-1": ""})
    assert "The roster is saved" in text_of(saved)
