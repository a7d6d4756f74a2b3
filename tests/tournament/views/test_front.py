"""An event's front page, its settings, the previews of shared links, and the home page."""

import gzip
import re
from dataclasses import replace
from datetime import date, time, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from games.models import Record
from games.rules import Game
from rackside.base.changes import COMMAND_LINE, change
from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.made_up import field, in_playoff, played, with_rounds
from tests.pages import forms_of, text_of, words
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Start, Tournament
from tournament.core.timetabling import Outline
from tournament.demo import create_demo
from tournament.services.events import create_event
from tournament.services.records import begin_record
from tournament.services.timetable import make_timetable
from tournament.tables.days import day_span

EVENT = "/e/maple-open/"
SETTINGS = EVENT + "settings/about/"
FIRST = [(1, 2, 450, 300), (3, 4, 400, 380)]
IN_PLAY = with_rounds(field(4, length=3), FIRST, [(1, 3, 300, 400), (2, 4)])
PRIZES = PrizeList((Prize(PrizeKind.PLACE, cents=5000),), currency="$")


@pytest.fixture
def make(director):
    """An event that begins in so many days."""

    def made(*divisions, name="Maple Open", days=0, **options):
        day = None if days is None else timezone.localdate() + timedelta(days)
        return create_event(Tournament(name, divisions, day), COMMAND_LINE, director, **options)

    return made


def preview(response):
    found = re.findall(r'<meta property="og:(\w+)" content="(.*?)">', response.text)
    return {name: unescape(value) for name, value in found}


def queries(client, address, **options):
    with CaptureQueriesContext(connection) as asked:
        assert client.get(address, **options).status_code == 200
    return len(asked)


def test_beforehand_it_shows_the_place_the_description_and_the_entrants(make, client):
    division = field(4, length=3)
    gone = replace(division.players[1], withdrawn=True)
    make(division.with_players(gone), days=30, venue="Maple Hall", description="Cake.")
    text = text_of(client.get(EVENT))
    assert "Maple Hall 3 players · 3 rounds Coming up Find your game" in text
    assert "About this event Cake. Entrants Players 3 entrants Ada Alder Rating 2000 Cleo" in text


def test_with_no_players_there_is_no_game_to_find(make, client):
    make(field(0), days=None)
    text = text_of(client.get(EVENT))
    assert "Coming up No players yet" in text


def test_during_play_it_shows_the_round_the_next_time_and_the_leaders(make, client):
    event = make(IN_PLAY)
    day = Outline(timezone.localdate(), time(10), 60, 3, 3, time(12), 45, "UTC")
    make_timetable(event, COMMAND_LINE, day)
    text = text_of(client.get(EVENT))
    assert "Live Round 2 of 3 Results in: 1 of 2 Next: Lunch 12:00 Round 3 12:45" in text
    assert "1 1 Cleo Cedar W W 2–0 +120 2 1 Ada Alder W L 1–1 +50" in text


def test_until_there_is_a_result_nobody_leads(make, client):
    make(with_rounds(field(4), [(1, 2), (3, 4)]))
    assert "Round 1 Results in: 0 of 2 Find your game Entrants" in text_of(client.get(EVENT))


def test_the_first_to_lose_is_not_among_the_leaders(make, client):
    make(with_rounds(field(4), [(1, 2, 400, 300), (3, 4)]))
    text = text_of(client.get(EVENT))
    assert "1 Ada Alder W 1–0 +100" in text
    assert "Bram Birch" not in text


def test_the_podium_follows_the_playoff(make, client):
    main = with_rounds(field(4, length=1, prize_list=PRIZES), FIRST)
    make(in_playoff(main, (1,), [(1, 2, 300, 400)]))
    text = text_of(client.get(EVENT))
    assert "1 Cleo Cedar Won the final 1–0 2 Ada Alder Lost the final 0–1 3 Dov Dunlin" in text
    assert "Prizes Champion Cleo Cedar $50" in text


def test_a_playoff_in_play_names_its_stage_and_gives_no_podium(make, client):
    make(in_playoff(with_rounds(field(4, length=1, prize_list=PRIZES), FIRST), (3,), [(1, 2)]))
    text = text_of(client.get(EVENT))
    assert "Live Final Find your game" in text
    assert "Final · best of 3" in text
    assert "$50" not in text


def test_an_old_import_has_a_podium_with_its_ties(make, client):
    make(with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)]), days=None)
    text = text_of(client.get(EVENT))
    assert "1 shared Ada Alder 1–0, spread +100 Cleo Cedar 1–0, spread +100 3 shared" in text


def test_an_abandoned_event_crowns_nobody(make, client):
    make(replace(IN_PLAY, prize_list=PRIZES), days=-400)
    text = text_of(client.get(EVENT))
    assert "Finished Find your results Results Standings After round 2 (1 game still out)" in text
    assert "$50" not in text


def test_a_club_night_ends_with_its_day_though_nothing_is_written(make, client, monkeypatch):
    make(with_rounds(field(9), FIRST), club=True)
    assert "Club night · 4 players Live" in text_of(client.get(EVENT))
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert "Final places After round 1 1 Ada Alder" in text_of(client.get(EVENT))


def test_a_live_game_follows_its_record_from_the_cache_and_shows_no_rack(make, client):
    event = make(IN_PLAY)
    game = Game(("one", "two")).play("AHJQVXZ 8G AH")
    begin_record(event.divisions.get(), COMMAND_LINE, IN_PLAY.round(2).games[1].id, Start.B, game)
    page = client.get(EVENT)
    assert "Table 2 · Round 2 Dov Dunlin 10 Bram Birch 0 Last play: AH for 10" in text_of(page)
    assert "JQV" not in page.text
    assert queries(client, EVENT) == 2
    assert client.get(EVENT, headers={"If-None-Match": page["ETag"]}).status_code == 304
    record = Record.objects.get()
    with change(record.space, COMMAND_LINE, phrase("A change")) as log:
        log.update(record, turns=to_json(game.play("8G AHS").turns))
    later = client.get(EVENT, headers={"If-None-Match": page["ETag"]})
    assert "Dov Dunlin 10 Bram Birch 6 Last play: AHS for 6" in text_of(later)


def test_a_phone_that_has_picked_a_name_can_still_see_the_event(make, client):
    make(IN_PLAY)
    assert "Who are you?" in text_of(client.get(EVENT + "me/"))
    client.get(EVENT + "d/1/p/4/me/")
    for address in (EVENT, EVENT + "me/"):
        assert "Not you?" in text_of(client.get(address))
    assert "Leaders" in text_of(client.get(EVENT + "about/"))
    assert "Leaders" in text_of(Client().get(EVENT))


def test_fifty_divisions_make_a_light_page(make, client):
    make(*(played(6, 1, name=f"G{n}", length=2) for n in range(limits.DIVISIONS)))
    page = client.get(EVENT)
    assert "300 players · 50 divisions · 2 rounds" in text_of(page)
    assert len(gzip.compress(page.content)) < 20_000


def save(desk, form, **values):
    return desk.post(SETTINGS, {**form.values, **values})


def test_a_description_keeps_its_paragraphs_and_links_only_what_is_safe(make, desk, client):
    make(field(4))
    typed = "<b>Hi</b>\r\n\r\n\r\njavascript:alert(1) https://example.org/?a=1&b=2"
    save(desk, forms_of(desk.get(SETTINGS))[0], venue=" Maple  Hall ", description=typed)
    shown = re.search(r'<div class="description">(.*?)</div>', client.get(EVENT).text, re.S)[1]
    assert shown.startswith("<p>&lt;b&gt;Hi&lt;/b&gt;</p>")
    assert re.findall('href="(.*?)"', shown) == ["https://example.org/?a=1&amp;b=2"]
    answer = client.get("/api/v1/events/maple-open").json()
    assert (answer["venue"], answer["description"][:15]) == ("Maple Hall", "<b>Hi</b>\n\njava")
    assert "Venue: Maple Hall" in text_of(desk.get(EVENT + "history/"))


def test_a_new_paragraph_alone_is_saved_and_an_old_tab_undoes_nothing(make, desk):
    event = make(field(4), description="One. Two.")
    old_tab = forms_of(desk.get(SETTINGS))[0]
    save(desk, forms_of(desk.get(SETTINGS))[0], description="One.\r\n\r\nTwo.")
    save(desk, old_tab, venue="Maple Hall")
    event.refresh_from_db()
    assert (event.venue, event.description) == ("Maple Hall", "One.\n\nTwo.")


def test_too_long_a_description_is_refused_and_kept_in_the_form(make, desk):
    event, typed = make(field(4)), "x" * (limits.DESCRIPTION + 1)
    page = save(desk, forms_of(desk.get(SETTINGS))[0], description=typed)
    assert "at most 5000 characters" in text_of(page)
    assert forms_of(page)[0].values["description"] == [typed]
    event.refresh_from_db()
    assert event.description == ""


@pytest.mark.parametrize(
    ("page", "title", "text"),
    [
        ("", "", "Live: Round 2 of 3 · Cleo Cedar leads, on 2–0, +120"),
        ("standings/", "Standings · ", "After round 2 · Cleo Cedar leads, on 2–0, +120"),
        ("standings/?round=1", "Standings · ", "After round 1 · Ada Alder leads, on 1–0, +150"),
        ("pairings/", "Pairings · ", "Round 2 · Ada Alder against Cleo Cedar"),
        ("d/1/p/1/", "Ada Alder · ", "Rank 2 of 4, on 1–1, +50 · After round 2"),
    ],
)
def test_a_link_has_a_preview_of_its_page(make, client, page, title, text):
    make(IN_PLAY)
    found = preview(client.get(EVENT + page))
    assert (found["title"], found["description"]) == (title + "Maple Open", text)
    assert found["url"] == f"http://testserver{EVENT}{page}"
    assert client.get(found["image"])["Content-Type"] == "image/png"


def test_a_preview_has_the_logo(db, client):
    event = create_demo()
    assert event.pictures.get().pk in preview(client.get("/e/demo/"))["image"]


def test_one_visitors_host_reaches_no_other_and_each_has_the_short_way(make, client, settings):
    make(IN_PLAY)
    for host in ("one.test", "two.test", "one.test"):
        assert preview(client.get(EVENT, HTTP_HOST=host))["url"] == f"http://{host}{EVENT}"
        assert queries(client, EVENT, HTTP_HOST=host) == 1
    settings.SITE_URL = "https://site.test"
    assert preview(client.get(EVENT, HTTP_HOST="three.test"))["url"] == f"https://site.test{EVENT}"


def test_a_private_event_has_no_preview(make, client, desk):
    make(IN_PLAY, public=False, venue="Maple Hall")
    assert preview(desk.get(EVENT)) == {}
    assert "Maple Hall" not in client.get(EVENT, follow=True).text + client.get("/").text


@pytest.mark.parametrize(
    ("last", "english", "spanish"),
    [
        (None, "30 May 2026", "30 de mayo de 2026"),
        (date(2026, 5, 31), "30–31 May 2026", "30–31 de mayo de 2026"),
        (date(2026, 6, 1), "30 May – 1 June 2026", "30 de mayo – 1 de junio de 2026"),
        (date(2027, 5, 1), "30 May 2026 – 1 May 2027", "30 de mayo de 2026 – 1 de mayo de 2027"),
    ],
)
def test_days_are_told_in_few_words(last, english, spanish):
    assert day_span(date(2026, 5, 30), last) == english
    with translation.override("es"):
        assert day_span(date(2026, 5, 30), last) == spanish


def headings(page):
    return [words(each) for each in re.findall(r"<h[23]>(.*?)</h[23]>", page.text)]


def test_the_home_page_sorts_events_by_phase(make, client, desk):
    make(IN_PLAY)
    make(field(4), name="Later", days=30)
    make(field(4), name="Sooner", days=1)
    make(played(4, 1, length=3), name="Abandoned", days=-400)
    make(played(4, 1, length=1), name="Played", days=-1)
    page = client.get("/")
    assert headings(page) == [
        *("Live", "Maple Open"),
        *("Coming up", "Sooner", "Later"),
        *("Finished", "Played", "Abandoned"),
    ]
    assert "Live Round 2 of 3 4 entrants" in text_of(page)
    assert "In 30 days" in text_of(page)
    assert f'href="{EVENT}"' in page.text
    assert f'href="{EVENT}desk/"' in desk.get("/").text


def test_the_home_page_and_the_front_page_count_the_same_players(make, client):
    division = with_rounds(field(6, length=3), FIRST)
    left, never_came = division.by_number[2], division.by_number[6]
    make(division.with_players(*(replace(p, withdrawn=True) for p in (left, never_came))))
    assert "5 players" in text_of(client.get(EVENT))
    assert "5 entrants" in text_of(client.get("/"))


def test_where_some_have_photos_the_others_keep_their_place(make, client):
    event = make(IN_PLAY)
    event.pictures.create(person=event.people.get(name="Ada Alder"), content="")
    assert re.findall(r'<(\w+) class="photo"', client.get(EVENT).text).count("span") == 3


def test_more_events_cost_the_home_page_no_more_queries_and_all_can_be_reached(make, client):
    make(IN_PLAY)
    few = queries(client, "/")
    for number in range(1, 27):
        make(played(2, 1, length=1), name=f"Old {number}", days=-number)
    make(played(4, 1, length=3), name="Another")
    assert queries(client, "/") == few
    assert headings(client.get("/?page=2")) == ["Finished", "Old 25", "Old 26"]
