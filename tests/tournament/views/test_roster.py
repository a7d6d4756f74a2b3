from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rackside.base.models import Job
from tests.made_up import field, played
from tests.pages import forms_of
from tournament.core.snapshot import Player, Snapshot
from tournament.models import Pairing
from tournament.storage.load import load_event
from tournament.tables import roster_lines

PAGE = "/e/maple-open/roster/"


def preview(desk, typed="", **values):
    return desk.post(PAGE, {"typed": typed, **values}, follow=True)


def save(desk, page, **values):
    return desk.post(page.request["PATH_INFO"], {"save": "", **values}, follow=True)


def ratings(event):
    return {d.name: [p.rating for p in d.players] for d in load_event(event).divisions}


def listed(count):
    return "\n".join(f"{player.name} {player.rating}" for player in field(count).players)


def test_a_typed_list_is_previewed_and_only_then_saved(desk, make_event):
    event = make_event(Snapshot("A"))
    page = preview(desk, "Ann Alder 1790\nBob Birch, 1900\nCy Cedar\nBye")
    assert "3 new players" in page.text
    assert ratings(event) == {"A": []}
    assert "New: 3" in save(desk, page).text
    assert ratings(event) == {"A": [1790, 1900, 0]}
    assert "saved already" in save(desk, page).text
    assert ratings(event) == {"A": [1790, 1900, 0]}


def test_going_back_keeps_what_was_typed(desk, make_event):
    make_event(Snapshot("A"))
    token = preview(desk, "Ann Alder 1790").context["token"]
    assert "Ann Alder 1790" in desk.get(PAGE, {"again": token}).text


@pytest.mark.parametrize(
    ("cut", "sizes"),
    [({"parts": 2}, {"A": 6, "B": 5}), ({"floors": "1000, 1800"}, {"A": 2, "B": 6, "C": 3})],
)
def test_a_field_is_cut_into_divisions_by_rating(desk, make_event, cut, sizes):
    event = make_event(Snapshot("A", length=7))
    save(desk, preview(desk, listed(11)), **cut)
    found = ratings(event)
    assert {name: len(own) for name, own in found.items()} == sizes
    assert min(found["A"]) > max(found["B"])
    assert {division.length for division in load_event(event).divisions} == {7}


def test_a_late_entry_goes_to_the_division_of_their_rating(desk, make_event):
    top, low = Snapshot("A", (Player(1, "Ann", 1600),)), Snapshot("B", (Player(1, "Bob", 900),))
    event = make_event(top, low)
    save(desk, preview(desk, "Cy Cedar 1700\nDot Dunlin 1200\nEve Egret"))
    assert ratings(event) == {"A": [1600, 1700], "B": [900, 1200, 0]}


def test_a_rosters_divisions_take_the_place_of_an_empty_one(desk, make_event):
    event = make_event(Snapshot("A"))
    file = SimpleUploadedFile("r.csv", b"Name,Rating,Division\nAnn,1800,Open\nBob,900,Novice")
    save(desk, preview(desk, uploads=file))
    assert ratings(event) == {"Open": [1800], "Novice": [900]}


def test_uploading_the_roster_again_after_round_4_touches_no_game(desk, make_event):
    event = make_event(played(4, 4))
    games = list(Pairing.objects.values())
    save(desk, preview(desk, "Ada Alder 2050\nBram Birch\nNora Nettle 1300"))
    assert ratings(event) == {"A": [2050, 1625, 1250, 875, 1300]}
    assert all(game in Pairing.objects.values() for game in games)
    (division,) = load_event(event).divisions
    assert [round_.by_player[5].score_a for round_ in division.rounds] == [-50] * 4


@pytest.mark.parametrize("merge", [False, True])
def test_a_near_match_is_offered_and_namesakes_are_two_people(desk, make_event, merge):
    kai = Player(1, "Kai Lindström", 1500)
    event = make_event(Snapshot("A", (kai,)))
    page = preview(desk, "Kai Lindstrom 1550\nLena Birch 1400\nLena Birch 900")
    assert f'<option value="{kai.person}">Is Kai Lindström (#1 · Division A · 1500)' in page.text
    assert "Say below who Kai Lindstrom is" in save(desk, page, **{"who-0": "?"}).text
    assert "Check that they are two people" in page.text
    save(desk, page, **{"who-0": kai.person if merge else ""})
    assert ratings(event) == {"A": [1550, 1400, 900] if merge else [1500, 1550, 1400, 900]}


def test_namesakes_are_updated_by_their_member_numbers(desk, make_event):
    lena = Player(1, "Lena Birch", 1400, member="AA000001")
    event = make_event(Snapshot("A", (lena, Player(2, lena.name, 900, member="AA000002"))))
    page = preview(desk, "Name,Rating,NASPA\nLena Birch,950,AA000002\nLena Birch,7,AA000003")
    save(desk, page, **{"who-1": ""})
    assert ratings(event) == {"A": [1400, 950, 7]}


def test_two_lines_cannot_be_one_player(desk, make_event):
    division = field(1)
    event = make_event(division)
    page = preview(desk, "Ada Alder 1000\nAda Adler 1100")
    assert "cannot both be" in save(desk, page, **{"who-1": division.players[0].person}).text
    assert ratings(event) == {"A": [2000]}


def test_an_upload_moves_nobody_between_divisions(desk, make_event):
    event = make_event(field(2), replace(field(0), name="B"))
    page = preview(desk, "Name,Division\nAda Alder,B")
    assert "Stays in this division" in page.text
    save(desk, page)
    assert ratings(event) == {"A": [2000, 1250], "B": []}


def test_queries_do_not_grow_with_the_roster(desk, make_event):
    counts = []
    for size in 4, 40:
        event = make_event(Snapshot("A"), slug=f"of-{size}")
        with CaptureQueriesContext(connection) as queries:
            save(desk, desk.post(f"/e/{event.slug}/roster/", {"typed": listed(size)}, follow=True))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("same", "names"), [(True, ["Totally Other"]), (False, ["Łukasz Nowak", "Totally Other"])]
)
def test_another_s_member_number_must_be_answered(desk, make_event, same, names):
    listed = Player(1, "Łukasz Nowak", member="2")
    event = make_event(Snapshot("A", (listed,)))
    page = preview(desk, "Name,Member number\nTotally Other,2")
    assert "has the member number of Łukasz Nowak" in page.text
    assert "Say below who Totally Other is" in save(desk, page, **{"who-0": "?"}).text
    save(desk, page, **{"who-0": listed.person if same else ""})
    assert [player.name for player in load_event(event).divisions[0].players] == names


@pytest.mark.parametrize(("answer", "saved"), [("?", []), ("-", [1400]), ("", [1400, 1400])])
def test_a_repeated_line_must_be_answered(desk, make_event, answer, saved):
    event = make_event(Snapshot("A"))
    save(desk, preview(desk, "Lena Birch 1400\nLena Birch 1400"), **{"who-1": answer})
    assert ratings(event) == {"A": saved}


def press(desk, page, /, **values):
    form = next(form for form in forms_of(page) if "version" in form.values)
    return desk.post(page.request["PATH_INFO"], form.values | values, follow=True)


def test_likely_matches_are_accepted_at_once_and_stay_in_doubt_until_then(desk, make_event):
    event = make_event(field(3))
    page = press(
        desk, preview(desk, "Ada Adler 1100\nBram Brich 1200\nCleo Cedra 1300"), **{"who-2": ""}
    )
    assert "Accept the 2 likely matches" in page.text
    page = press(desk, page, accept="")
    assert "likely match" not in page.text
    press(desk, page, save="")
    assert ratings(event) == {"A": [1100, 1200, 1000, 1300]}


def test_an_update_is_kept_to_the_listed_players(desk, make_event):
    event = make_event(field(2))
    page = press(desk, preview(desk, "Zoë Yew 900\nAda Alder 1500"), only_listed="on")
    assert "1 line is left out: Zoë Yew" in page.text
    press(desk, page, save="")
    assert ratings(event) == {"A": [1500, 1250]}


def menus(page):
    return {name for form in forms_of(page) for name in form.values if name.startswith("who-")}


def test_a_long_roster_is_paged_with_its_questions_first(desk, make_event, monkeypatch):
    monkeypatch.setattr(roster_lines, "LINES", 2)
    division = field(4)
    event, (ada, bram, cleo, dov) = make_event(division), division.players
    slips = "Ada Adler 801\nBram Brich 802\nCleo Cedra 803"
    page = preview(desk, f"{slips}\n{dov.name} 1900\nZoë Yew 805")
    assert (menus(page), "5 players" in page.text) == ({"who-1", "who-2"}, True)
    page = press(desk, page, page="3", **{"who-1": bram.person, "who-2": ""})
    assert menus(page) == {"who-3"}
    page = press(desk, page, save="")
    assert "Say below who Ada Adler is" in page.text
    assert menus(page) == {"who-0"}
    page = press(desk, page, q=f"{dov.name.upper()} &", **{"who-0": ada.person})
    assert menus(page) == {"who-3"}
    press(desk, page, save="", **{"who-3": ""})
    assert ratings(event) == {"A": [801, 802, cleo.rating, dov.rating, 803, 1900, 805]}


def test_a_tab_saves_its_own_answers_of_other_pages(desk, make_event, monkeypatch):
    monkeypatch.setattr(roster_lines, "LINES", 1)
    event = make_event(field(2))
    first = preview(desk, "Ada Adler 1100\nBram Brich 1000")
    accepted = press(desk, first, accept="")
    press(desk, first, page="2", **{"who-0": ""})
    press(desk, accepted, save="")
    assert ratings(event) == {"A": [1100, 1000]}


def test_turning_a_page_places_the_roster_again_only_after_a_change(desk, make_event, monkeypatch):
    monkeypatch.setattr(roster_lines, "LINES", 1)
    make_event(field(2))
    page = press(desk, preview(desk, "Ada Adler 1100\nBram Birch 1000\nZoë Yew 900"), page="3")
    assert (menus(page), Job.objects.count()) == ({"who-1"}, 1)
    assert "1 new player." in page.text  # one in doubt is not yet new
    page = press(desk, page, page="2", **{"who-1": ""})
    assert "2 new players." in page.text
    assert "lines are left out" in press(desk, page, page="1", only_listed="on").text


def test_the_preview_claims_only_what_is_so(desk, make_event):
    make_event(Snapshot("A"))
    assert "new player" not in preview(desk, "Ada Alder, Bram Birch, Cleo Cedar").text
    assert "Only its first lines" not in preview(desk, listed(8)).text
    assert "Only its first lines" in preview(desk, listed(9)).text


@pytest.mark.parametrize("same", [True, False])
def test_a_club_roster_knows_those_of_other_nights(desk, make_event, same):
    ann = Player(1, "Ann Alder", 1500, team="Hens")
    night = make_event(Snapshot("A"), club=True)
    make_event(Snapshot("A", (ann,)), name="Last week", club=True, season=night.season)
    page = preview(desk, "Ann Alder 1600")
    assert "1 new player" in page.text
    save(desk, page, **{"who-0": ann.person if same else ""})
    (added,) = load_event(night).divisions[0].players
    assert (added.person == ann.person, added.team == "Hens", added.rating) == (same, same, 1600)
