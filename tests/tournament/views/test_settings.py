from dataclasses import replace

import pytest
from django.utils import timezone

from games.rules.profiles import NASPA, PROFILES, Firsts
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import User
from tests.made_up import field, played
from tests.pages import forms_of, text_of
from tournament.models import Event, Pairing
from tournament.services.clock import seconds_left
from tournament.storage.load import load, load_event

NEW = {"name": "Tuesday Club", "club": "no", "rules": "naspa"}
DIVISION = {"name": "A", "rating_system": "nsa2008"}


def test_a_name_is_enough_for_an_event(desk):
    assert desk.post("/new/", NEW).url == "/e/tuesday-club/roster/"
    [division] = load_event(Event.objects.get()).divisions
    assert (division.name, division.length) == ("A", None)
    assert division.profile == replace(NASPA, firsts=Firsts.SITE_DRAW)


def test_an_event_with_divisions_and_other_rules(desk):
    desk.post("/new/", NEW | {"divisions": "Open, Lite", "rounds": 7, "rules": "wespa"})
    divisions = load_event(Event.objects.get()).divisions
    assert [(d.name, d.length) for d in divisions] == [("Open", 7), ("Lite", 7)]
    assert divisions[0].profile == replace(PROFILES["wespa"], firsts=Firsts.SITE_DRAW)


def test_namesake_events_get_their_own_addresses_but_a_double_click_makes_one(desk):
    for key in ("one", "one", "two"):
        desk.post("/new/", NEW | {"key": key})
    assert sorted(Event.objects.values_list("slug", flat=True)) == [
        "tuesday-club",
        "tuesday-club-2",
    ]


def test_two_divisions_of_one_name_save_nothing(desk):
    assert "There is a division a already" in desk.post("/new/", NEW | {"divisions": "A, a"}).text
    assert not Event.objects.exists()


def test_the_length_cannot_drop_below_the_rounds_that_are_paired(desk, make_event):
    division = make_event(played(4, 3, length=6)).divisions.get()
    assert (
        "cannot have a round 3"
        in desk.post("/e/maple-open/d/1/settings/", DIVISION | {"length": 2}).text
    )
    desk.post("/e/maple-open/d/1/settings/", DIVISION | {"length": 7, "caps": "150, 200"})
    assert (load(division).length, load(division).caps) == (7, (150, 200))


def test_one_rule_can_be_changed(desk, make_event):
    division = make_event(field(2)).divisions.get()
    shown = desk.get("/e/maple-open/settings/rules/").context["form"].initial
    sent = {name: value for name, value in shown.items() if value is not None}
    desk.post("/e/maple-open/settings/rules/", sent | {"bye_spread": 75})
    assert load(division).profile == replace(NASPA, bye_spread=75)


def test_a_private_event_is_gone_from_the_public_at_once(desk, client, make_event):
    make_event(played(4, 1))
    assert client.get("/e/maple-open/standings/").status_code == 200
    desk.post("/e/maple-open/settings/", {"name": "Maple Open", "round_minutes": 55})
    assert client.get("/e/maple-open/standings/").status_code == 302
    assert "Maple Open" not in client.get("/").text


def test_only_an_empty_division_can_be_removed(desk, make_event):
    event = make_event(field(2), field(0, name="B"))
    for position in (1, 2):
        desk.post(f"/e/maple-open/d/{position}/remove/")
    assert [division.name for division in event.divisions.all()] == ["A"]


def test_deleting_takes_the_events_address(desk, make_event):
    make_event(played(4, 1))
    desk.post("/e/maple-open/settings/delete/", {"slug": "yes"})
    assert Event.objects.exists()
    desk.post("/e/maple-open/settings/delete/", {"slug": "maple-open"})
    assert not Pairing.objects.exists()


def test_an_event_may_use_any_list_that_its_director_loaded_for_its_tiles(desk, director):
    free = add_list("Free", pack(["QI"]), ENGLISH, COMMAND_LINE, director, practice=True)
    rival = User.objects.create_user("rival")
    foreign = add_list("Theirs", pack(["ZA"]), ENGLISH, COMMAND_LINE, rival)
    assert "valid choice" in desk.post("/new/", NEW | {"word_list": foreign.pk}).text
    assert (
        "another tile set" in desk.post("/new/", NEW | {"word_list": free.pk, "rules": "fise"}).text
    )
    desk.post("/new/", NEW | {"word_list": free.pk})
    assert Event.objects.get().divisions.get().word_list == free


def tab(client, path, action=""):
    """Open a page, and return what presses the button of one of its forms, then or later."""
    path = f"/e/maple-open/{path}"
    [form] = [form for form in forms_of(client.get(path)) if form.action == path + action]

    def press(**typed):
        sent = {name: value for name, value in (form.values | typed).items() if value is not None}
        page = client.post(form.action, sent, follow=True)
        form.values = next((f for f in forms_of(page) if f.action == form.action), form).values
        return text_of(page)

    return press


def test_an_old_settings_tab_does_not_make_a_private_event_public(desk, make_event):
    make_event(field(2))
    old = tab(desk, "settings/")
    tab(desk, "settings/")(public=None)
    old(name="Maple Classic")
    event = Event.objects.get()
    assert (event.name, event.space.public) == ("Maple Classic", False)


@pytest.mark.parametrize(
    ("path", "name", "other", "kept"),
    [
        ("settings/", "round_minutes", {"name": "Classic"}, "Classic"),
        ("settings/rules/", "bye_spread", {"firsts": "toss"}, "toss"),
        ("d/1/settings/", "length", {"caps": "150, 200"}, "150, 200"),
    ],
)
def test_an_old_tab_keeps_other_changes_and_asks_before_replacing_one(
    desk, make_event, path, name, other, kept
):
    def shown(field_name):
        forms = forms_of(desk.get(f"/e/maple-open/{path}"))
        return next(form.values[field_name] for form in forms if field_name in form.values)

    make_event(field(2))
    old = tab(desk, path)
    tab(desk, path)(**other, **{name: 20})
    assert "just changed this to: 20" in old(**{name: 30})
    assert shown(name) == ["20"]
    old()
    assert (shown(name), shown(*other)) == (["30"], [kept])


def test_an_old_tab_does_not_delete_an_event_that_has_changed(desk, make_event):
    make_event(field(2))
    old = tab(desk, "settings/", "delete/")
    tab(desk, "d/1/settings/")(length=5)
    assert "Not deleted: the event has changed" in old(slug="maple-open")
    assert "is deleted" in tab(desk, "settings/", "delete/")(slug="maple-open")


def test_an_old_tab_leaves_alone_the_division_that_took_its_address(desk, make_event):
    event = make_event(field(2), field(0, name="B"))
    edit = tab(desk, "d/2/settings/")
    [remove] = [
        f for f in forms_of(desk.get("/e/maple-open/d/2/settings/")) if "remove" in f.action
    ]
    desk.post("/e/maple-open/d/2/remove/")
    tab(desk, "settings/new-division/")(name="C")
    assert "that division was removed" in edit(length=9)
    assert "Not removed" in text_of(desk.post(remove.action, remove.values, follow=True))
    assert [(d.name, d.length) for d in event.divisions.all()] == [("A", None), ("C", None)]


def test_a_new_division_starts_with_the_rounds_and_word_list_of_the_first(desk, make_event):
    owner = User.objects.create_user("co-director")
    words = add_list("Theirs", pack(["ZA"]), ENGLISH, COMMAND_LINE, owner)
    event = make_event(field(2, length=7))
    event.divisions.update(word_list=words)
    tab(desk, "settings/new-division/")(name="B")
    found = [(d.name, d.length, d.word_list) for d in event.divisions.all()]
    assert found == [("A", 7, words), ("B", 7, words)]


def test_new_minutes_leave_alone_a_clock_that_release_one_started(desk, make_event):
    make_event(field(2), clock_started=timezone.now())
    tab(desk, "settings/")(round_minutes=20)
    assert seconds_left(Event.objects.get()) > 20 * 60
