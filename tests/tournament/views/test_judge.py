import json

import pytest
from django.test import Client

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
from tests.pages import rows_of, text_of
from tournament.models import Event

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


def test_only_directors_see_the_log(event, desk, client):
    ask(client, "<b>qi</b>")
    game = Space.objects.create(parent=event.space)
    rule(choose_list(event, "A", "Club", ["ZA"]), [("z", "A")], game)
    assert [row[1:] for row in rows_of(desk.get(JUDGE + "desk/"))] == [
        ["ZA Club", "Acceptable"],
        ["<B>QI</B> practice-en", "Not acceptable"],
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
