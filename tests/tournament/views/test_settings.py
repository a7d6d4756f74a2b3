from dataclasses import replace

from games.rules.profiles import NASPA, PROFILES
from lexicon.lists import add_list
from lexicon.packing import pack
from lexicon.tiles import ENGLISH
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import User
from tests.made_up import field, played
from tournament.loading import load, load_event
from tournament.models import Event, Pairing

NEW = {"name": "Tuesday Club", "club": "no", "rules": "naspa"}
DIVISION = {"name": "A", "rating_system": "nsa2008"}


def test_a_name_is_enough_for_an_event(desk):
    assert desk.post("/new/", NEW).url == "/e/tuesday-club/roster/"
    [division] = load_event(Event.objects.get()).divisions
    assert (division.name, division.length, division.profile) == ("A", None, NASPA)


def test_an_event_with_divisions_and_other_rules(desk):
    desk.post("/new/", NEW | {"divisions": "Open, Lite", "rounds": 7, "rules": "wespa"})
    divisions = load_event(Event.objects.get()).divisions
    assert [(d.name, d.length) for d in divisions] == [("Open", 7), ("Lite", 7)]
    assert divisions[0].profile == PROFILES["wespa"]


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
