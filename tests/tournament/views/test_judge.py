import json
from datetime import date

import pytest
from django.test import Client
from django.utils.crypto import salted_hmac

from games.rules.profiles import Profile
from lexicon.lists import add_list
from lexicon.models import Ruling
from lexicon.packing import pack
from lexicon.services import rule
from lexicon.tiles import ENGLISH, TILE_SETS
from lexicon.views import station
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Change, Level, Role, Space, User
from rackside.base.plain.values import to_json
from rackside.base.throttle import Throttle
from tests.made_up import field
from tests.pages import forms_of, rows_of, text_of
from tournament.formats.reading import Place
from tournament.models import Event
from tournament.services.archive import dump_event, parsed
from tournament.services.backups import restore_in_place
from tournament.services.club import start_next_night

JUDGE = "/e/maple-open/judge/"


@pytest.fixture
def event(make_event):
    return make_event(field(2), field(2, name="B"))


def ask(client, words, path=JUDGE):
    return client.post(path, {"words": words})


def choose_list(event, division, name, words):
    word_list = add_list(name, pack(words), ENGLISH, COMMAND_LINE, event.space.owner)
    event.divisions.filter(name=division).update(word_list=word_list)
    return word_list


def device_link(desk):
    desk.post(JUDGE + "desk/devices/")
    return desk.get(JUDGE + "desk/").context["device_path"]


def test_a_play_gets_one_verdict_that_clears_itself_without_javascript(event, client):
    assert "The play is acceptable QUIET ZA" in text_of(ask(client, " quiet,za "))
    verdict = ask(client, "quates za")
    assert "The play is not acceptable QUATES ZA" in text_of(verdict)
    assert verdict["Refresh"] == f"10; url={JUDGE}"
    assert "no-store" in verdict["Cache-Control"]
    assert "QUATES" not in client.get(JUDGE).text


def test_nothing_sent_tells_which_word_failed(event, client):
    answers = set()
    for words in (["CAT", "EMU"], ["DOG", "EMU"], ["EMU", "GNU"]):
        word_list = choose_list(event, "A", f"List {len(answers)}{words[0]}", words)
        page = ask(client, "cat dog", "/e/maple-open/d/1/judge/").text
        answers.add(page.replace(word_list.name, "").replace(word_list.edition, ""))
    assert len(answers) == 1


def test_each_station_names_its_list_and_divisions_on_both_screens(event, client):
    collins = choose_list(event, "A", "Collins 24", ["CH", "ZA"])
    choose_list(event, "B", "NWL 23", ["ZA"])
    assert "Division A Collins 24" in text_of(client.get(JUDGE))
    path = "/e/maple-open/d/1/judge/"
    for screen in (client.get(path), ask(client, "ch za", path)):
        assert f"Collins 24 Division A 2 words · {collins.edition}" in text_of(screen)
        assert "Not for rated play" not in screen.text
    assert "is acceptable" in ask(client, "ch za", path).text
    assert "is not acceptable" in ask(client, "ch za", "/e/maple-open/d/2/judge/").text


@pytest.mark.parametrize(
    ("tiles", "shown"),
    [
        ("spanish", "is not acceptable KILO AÑO"),
        ("spanish-na", "is acceptable KILO AÑO"),
        ("french", "No word list has been chosen"),
    ],
)
def test_with_no_list_chosen_the_tile_set_decides(event, client, tiles, shown):
    Event.objects.update(rules=to_json(Profile(tiles=TILE_SETS[tiles])))
    assert shown in text_of(ask(client, "kilo año"))


@pytest.mark.parametrize("words", ["", " \0 ", "aa " * 9, "a" * 401])
def test_what_is_not_one_play_gets_no_verdict(event, client, words):
    assert ask(client, words).status_code == 422
    assert not Ruling.objects.exists()


@pytest.mark.parametrize("words", ["ca1t", "car-pet", "car.pet", "car[pet", "car\u200bpet", "<b>"])
def test_a_word_with_anything_but_letters_gets_no_verdict(event, client, words):
    assert "a word may have only letters" in ask(client, words).text
    assert not Ruling.objects.exists()


def test_only_directors_see_the_log(event, desk, client):
    ask(client, "qj")
    game = Space.objects.create(parent=event.space)
    rule(choose_list(event, "A", "Club", ["ZA"]), [("z", "A")], game)
    assert [row[1:] for row in rows_of(desk.get(JUDGE + "desk/"))] == [
        ["ZA Club", "Acceptable"],
        ["QJ practice-en", "Not acceptable"],
    ]
    assert Space.objects.get(pk=event.space_id).revision == event.space.revision
    keeper = User.objects.create_user("bram")
    Role.objects.create(space=event.space, user=keeper, level=Level.SCOREKEEPER)
    client.force_login(keeper)
    assert client.get(JUDGE + "desk/").status_code == 403
    assert client.get("/e/maple-open/d/1/judge/offline/").status_code == 403


def test_the_hall_is_throttled_but_not_a_chosen_device(event, desk, client, monkeypatch):
    monkeypatch.setattr(station, "PLAYS", Throttle("judge", tries=2, seconds=60))
    assert [ask(client, "qi").status_code for _ in range(3)] == [200, 200, 429]
    desk.post(JUDGE + "desk/devices/", {"this": ""})
    assert ask(desk, "qi").status_code == 200
    assert desk.get(JUDGE + "desk/").url.startswith("/login/")


def test_the_judge_can_be_kept_to_chosen_devices(event, desk, client):
    link, tablet = device_link(desk), Client()
    assert tablet.get(link).url == JUDGE
    assert [ask(who, "qi").status_code for who in (tablet, desk, client)] == [200, 200, 403]
    assert ask(client, "qi", "/e/maple-open/d/2/judge/").status_code == 403
    assert link.split("/")[-2] not in json.dumps(list(Change.objects.values()), default=str)

    assert device_link(desk) != link
    assert (ask(tablet, "qi").status_code, tablet.get(link).status_code) == (403, 404)
    desk.post(JUDGE + "desk/devices/", {"open": ""})
    assert ask(client, "qi").status_code == 200


def test_a_private_events_station_needs_no_account_and_opens_nothing_else(event, desk, client):
    Space.objects.filter(pk=event.space_id).update(public=False)
    assert client.get(JUDGE).url.startswith("/login/")
    client.get(device_link(desk))
    assert ask(client, "qi").status_code == 200
    assert client.get("/e/maple-open/desk/").url.startswith("/login/")


def chosen(link):
    device = Client()
    assert device.get(link).status_code == 302
    return device


def can_judge(*devices, path=JUDGE):
    return [ask(device, "qi", path).status_code == 200 for device in devices]


@pytest.mark.parametrize("public", [True, False])
def test_opening_and_keeping_change_no_station(event, desk, public):
    Space.objects.filter(pk=event.space_id).update(public=public)
    first = chosen(desk.get(JUDGE + "desk/").context["device_path"])
    old, new = chosen(device_link(desk)), chosen(device_link(desk))
    desk.post(JUDGE + "desk/devices/", {"open": ""})
    assert can_judge(first, old, new, Client()) == [public, public, True, public]
    desk.post(JUDGE + "desk/devices/", {"keep": ""})
    assert can_judge(first, old, new, Client()) == [False, False, True, False]
    assert "no longer a station" in old.get(JUDGE).text
    assert "Maple" not in old.get(JUDGE).text


def test_neither_undo_nor_a_restore_changes_a_station(event, desk):
    Space.objects.filter(pk=event.space_id).update(public=False)
    desk.post(JUDGE + "desk/devices/", {"keep": ""})
    old = chosen(desk.get(JUDGE + "desk/").context["device_path"])
    backup, new = dump_event(event), chosen(device_link(desk))
    for entry in event.space.changes.filter(number__gt=1).order_by("-number"):
        desk.post(f"/e/maple-open/history/{entry.number}/undo/")
    assert (Event.objects.get().judge_key, can_judge(old, new)) == ("", [False, True])
    restore_in_place(parsed(backup, Place("backup")), Event.objects.get())
    assert can_judge(old, new) == [False, True]


def test_a_clubs_stations_carry_on_until_they_are_shut_out(event, desk, make_event):
    old, new = chosen(device_link(desk)), chosen(device_link(desk))
    night = start_next_night(Event.objects.get(), COMMAND_LINE, "Next", date(2030, 1, 8))
    other = make_event(field(2), name="Other", judge_key="kept", station_key=night.station_key)
    assert can_judge(old, new, path=f"/e/{night.slug}/judge/") == [False, True]
    assert can_judge(new, path=f"/e/{other.slug}/judge/") == [False]
    device_link(desk)
    assert can_judge(new, path=f"/e/{night.slug}/judge/") == [False]


@pytest.mark.parametrize("key", ["", "0123456789abcdef"])
def test_a_station_chosen_under_release_1_0_keeps_working(event, desk, client, key):
    Space.objects.filter(pk=event.space_id).update(public=False)
    Event.objects.update(judge_key=key, station_key=key)  # as the migration leaves it
    client.cookies["judge"] = salted_hmac("judge", event.pk + key, algorithm="sha256").hexdigest()[
        :24
    ]
    for button in ("open", "keep"):
        desk.post(JUDGE + "desk/devices/", {button: ""})
        assert can_judge(client) == [True]


def test_a_page_left_open_does_not_shut_out_stations_that_it_never_showed(event, desk):
    device_link(desk)
    (form,) = (form for form in forms_of(desk.get(JUDGE + "desk/")) if "devices" in form.action)
    station = chosen(device_link(desk))
    assert "has just changed" in desk.post(form.action, form.values, follow=True).text
    assert can_judge(station) == [True]
