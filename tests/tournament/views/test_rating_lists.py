"""Loading a rating list, and what it fills in."""

from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import User
from rackside.base.plain.i18n import phrase
from tests.made_up import with_rounds
from tests.pages import text_of
from tests.site.world import client_of
from tournament.core.snapshot import Player, Snapshot
from tournament.models import RatingList
from tournament.storage.load import load_event
from tournament.storage.save import edit

CASES = Path(__file__).parents[2] / "cases/ratings"
NASPA = (CASES / "naspa.txt").read_bytes()
LISTS, REFRESH = "/rating-lists/", "/e/maple-open/refresh-ratings/"
FIELD = Player(1, "Ada Alder", 1700), Player(2, "Bram Birhc"), Player(3, "Edie Egret", 800)


def preview(desk, data, name="NASPA"):
    return desk.post(LISTS, {"name": name, "file": SimpleUploadedFile("a.txt", data)}, follow=True)


def save(desk, page, **values):
    return desk.post(page.request["PATH_INFO"], {"save": "", **values}, follow=True)


def players(event):
    found = (player for division in load_event(event).divisions for player in division.players)
    return [(p.rating, p.member, p.career_games) for p in found]


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, stderr=out)
    return out.getvalue()


@pytest.fixture
def naspa(desk):
    save(desk, preview(desk, NASPA))
    return RatingList.objects.get()


def test_a_list_is_replaced_only_by_one_that_was_seen_and_is_whole(desk, naspa):
    cut = preview(desk, NASPA[:-12], "naspa")
    assert "It replaces your list of that name: 4 players" in text_of(cut)
    assert "1 problem" in text_of(save(desk, cut))
    assert "cannot be read" in text_of(preview(desk, b"%PDF-1.4"))
    assert RatingList.objects.get().count == 4
    assert "naspa: 3 players" in text_of(save(desk, cut, partial="on"))
    assert "McDunlin" not in desk.get(LISTS + "search/?q=mcd").text


def test_a_list_is_its_directors_alone(desk, naspa):
    assert "Ada Alder" in desk.get(LISTS + "search/?q=ald").text
    other = client_of(User.objects.create_user("other"))
    assert "Ada Alder" not in other.get(LISTS + "search/?q=ald").text
    other.post(f"{LISTS}{naspa.pk}/delete/")
    assert RatingList.objects.count() == 1
    desk.post(f"{LISTS}{naspa.pk}/delete/")
    assert "Ada Alder" not in desk.get(LISTS + "search/?q=ald").text


def test_a_refresh_leaves_doubts_to_the_director_and_begun_divisions_alone(desk, naspa, make_event):
    begun = Snapshot("B", (Player(1, "Cleo van der Cedar", 1400), Player(2, "Finn Fennel")))
    event = make_event(Snapshot("A", FIELD), with_rounds(begun, [(1, 2)]))
    page = desk.get(REFRESH)
    for said in ("Cleo van der Cedar : Suspended", "Play has begun in division B", "1790 +90"):
        assert said.replace(" ", "") in text_of(page).replace(" ", "")
    assert "Players updated: 1" in text_of(save(desk, page))
    rest = [(800, "", None), (1400, "", None), (0, "", None)]
    assert players(event) == [(1790, "AA000123", 400), (0, "", None), *rest]
    save(desk, page, **{"who-1-2": "1", "who-2-1": "1"})
    assert players(event) == [(1790, "AA000123", 400), (1900, "", 1204), *rest]


def test_a_refresh_from_a_tab_left_open_overwrites_nothing(desk, naspa, make_event):
    event = make_event(Snapshot("A", FIELD))
    seen = desk.get(REFRESH).context["refresh"].seen
    typed = replace(load_event(event).divisions[0].players[0], rating=1234)
    edit(event.divisions.get(), COMMAND_LINE, phrase("Saved."), lambda d: d.with_players(typed))
    assert "Not saved" in text_of(desk.post(REFRESH, {"seen": seen}))
    assert players(event)[0] == (1234, "", None)


def test_a_roster_of_names_is_filled_in_once_its_doubts_are_settled(desk, naspa, make_event):
    event = make_event(Snapshot("A"))
    typed = {"typed": "Ada Alder 1700\nBram Birhc 1500\nEdie Egret 800", "ratings": naspa.pk}
    page = desk.post("/e/maple-open/roster/", typed, follow=True)
    for said in ("Who is Bram Birhc", "in place of 1700", "not on the rating list: Edie Egret"):
        assert said in text_of(page)
    save(desk, page)
    assert players(event) == []
    answer = {"answer:Your list:2:listed": "1"}
    assert "lapsed on 2019-12-31" in text_of(save(desk, page, **answer))
    save(desk, page, **answer)
    assert players(event) == [(1790, "AA000123", 400), (1900, "", 1204), (800, "", None)]


def test_by_command(make_event, tmp_path):
    event, roster = make_event(Snapshot("A")), tmp_path / "roster.csv"
    roster.write_text("Name\nAda Alder\nBram Birch\n")
    with pytest.raises(CommandError, match="no rating list “CoCo”"):
        run("import_roster", event.slug, roster, "--ratings", "CoCo")
    assert run("load_ratings", "CoCo", CASES / "coco.csv") == "CoCo: 3 players\n"
    run("import_roster", event.slug, roster, "--ratings", "coco")
    assert players(event) == [(1790, "", 400), (1900, "", 100)]
    assert load_event(event).divisions[0].players[0].deviation == 70.25
    edit(event.divisions.get(), COMMAND_LINE, phrase("Saved."), lambda d: with_rounds(d, [(1, 2)]))
    run("load_ratings", "CoCo", CASES / "absp.txt")
    roster.write_text("Name\nAda Alder\nCleo de Cedar\n")
    assert "Play has begun" in run("import_roster", event.slug, roster, "--ratings", "CoCo")
    assert [rating for rating, *_rest in players(event)] == [1790, 1900, 121]


@pytest.mark.parametrize(("member", "rating"), [("", 600), ("AA000123", 1790)])
def test_a_leap_on_a_name_alone_is_asked_about(desk, naspa, make_event, member, rating):
    event = make_event(Snapshot("A", (Player(1, "Ada Alder", 600, member=member),)))
    page = desk.get(REFRESH)
    assert ("Who are these?" in text_of(page)) == (not member)
    save(desk, page)
    assert players(event)[0][0] == rating


def test_no_list_reaches_those_who_may_be_playing(desk, naspa, make_event):
    twins = Player(1, "Ada Aldre", 700), Player(2, "Ada Aldor", 800)
    event = make_event(with_rounds(Snapshot("A", twins), [(1, 2)]))
    typed = {"typed": "Ada Alder", "ratings": naspa.pk}
    page = desk.post("/e/maple-open/roster/", typed, follow=True)
    assert "the rating list is not used for: Ada Alder" in text_of(page)
    edit_page = desk.get(reverse("edit-player", args=[event.slug, event.entries.first().pk]))
    assert "data-lookup" not in edit_page.text


def test_in_spanish_a_rating_list_is_not_called_a_word_list(desk):
    page = text_of(desk.get(LISTS, headers={"accept-language": "es"}))
    assert "Cargar una lista de rating" in page
    assert "léxico" not in page
