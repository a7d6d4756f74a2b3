"""The static site: what it holds, what it must not, and which of its files a change touches."""

import re
from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from posixpath import dirname, join, normpath
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import translation

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.site import world as site
from tournament.core.results import Result
from tournament.core.self_reports import game_key, slip_code
from tournament.models import Event, Picture, Report
from tournament.publishing import pages
from tournament.services import static_site
from tournament.services.clock import start_clock
from tournament.services.exports import Export, format_of
from tournament.services.notices import post_notice
from tournament.services.results import record_result
from tournament.services.self_reports import send_report
from tournament.services.settings import show_chances, update_event
from tournament.services.static_site import draw_site, site_files
from tournament.services.timetable import set_timetable
from tournament.storage.load import load
from tournament.storage.save import edit

FIXED = {"index.html", "standings/index.html", "pairings/index.html", "standings.csv", "tourney.js"}


@pytest.fixture
def event(make_event):
    """Two rounds played, and a third in play."""
    return make_event(with_rounds(played(6, 2, length=5), [(1, 2), (3, 4), (5, 6)]))


def division_of(event):
    return Event.objects.get(pk=event.pk).divisions.first()


def enter(event, round_, table, scores=(500, 300)):
    division = division_of(event)
    game = load(division).round(round_).games[table - 1]
    record_result(division, COMMAND_LINE, game.id, game.version, Result(*scores))


def pages_of(files):
    return {name: data.decode() for name, data in files.items() if name.endswith(".html")}


def broken_links(files):
    for name, page in pages_of(files).items():
        for address in re.findall(r' (?:href|src|action)="([^"#?]*)[^"]*"', page):
            if address and normpath(join(dirname(name), address)) not in files:
                yield name, address


@pytest.mark.parametrize("club", [False, True])
def test_it_has_every_public_page_no_dead_control_and_no_secret(director, club):
    world = site.build(director, size=4, club=club)
    show_chances(world.event, COMMAND_LINE, True)
    report = Report.objects.select_related("entry__person", "pairing").get()
    send_report(report.entry, COMMAND_LINE, report.pairing_id, report.version, Result(876, 765))
    key = game_key(report.entry.person.token, report.pairing_id)
    secrets = (site.CONTACT, site.RACK, site.LOOKED_UP, site.LISTED, key, slip_code(key))
    drawn = [draw_site(event) for event in Event.objects.all()]
    for files, lost in drawn:
        assert (lost, list(broken_links(files))) == (set(), [])
        assert files.keys() >= FIXED
        for page in pages_of(files).values():
            assert not re.search(r'<form|<button|type="module"|="/|data-live="', page)
            assert site.HOSTILE not in page
            # An open page renews only its live parts.
            assert re.search(r'id="(?!room-notices)[^>]* data-live', page.partition("<main")[2])
        for secret in (*secrets, *world.links):
            assert [name for name, data in files.items() if secret.encode() in data] == []
        marked = rf"(?<![\w.])({site.DRAFT_TABLE}|7654|7655|876)(?![\w.])".encode()
        texts = (name for name in files if not name.startswith(("static/", "pictures/")))
        assert [name for name in texts if re.search(marked, files[name])] == []
    names = {name for files, _lost in drawn for name in files}
    folders = {route.file.partition("/")[0] for route in static_site.ROUTES.values()}
    assert {name.partition("/")[0] for name in names} >= folders - {"" if club else "season"}
    assert {"pairings/division-2-round-3.html", "static/base/fonts/inter.LICENSE.txt"} <= names
    assert not {"pairings/round-4.html", "static/tournament/desk.css"} & names


def test_a_link_to_a_page_that_is_not_published_becomes_text(event, monkeypatch, caplog):
    monkeypatch.delitem(static_site.ROUTES, "wall-chart")
    files = site_files(event)
    assert list(broken_links(files)) == []
    assert re.search(r"\n\s*Wall chart\n", files["standings/index.html"].decode())
    assert "/wall-chart/" in caplog.text


def test_a_result_changes_only_the_files_that_show_it(event):
    set_timetable(event, COMMAND_LINE, lambda _none: site.todays_timetable())
    enter(event, 3, 1)
    before = site_files(event)
    static_site._round_pages.cache_clear()
    assert site_files(event) == before
    enter(event, 3, 1, (501, 300))
    after = site_files(event)
    changed = {name for name in after if after[name] != before[name]}
    assert changed >= FIXED | {"updated.js", "players/1-1.html"}
    same = {"timetable.ics", "players/index.html", "players/1-5.html", "standings/round-2.html"}
    assert same <= after.keys() - changed
    assert list(after)[-1] == "updated.js"
    said = [name for name, page in pages_of(after).items() if "Updated " in page]
    assert said == ["index.html"]
    post_notice(event, COMMAND_LINE, "Lunch is served")
    told = {name: data for name, data in site_files(event).items() if data != after.get(name)}
    assert told.keys() == {"index.html", "updated.js"}
    assert all(b"Lunch is served" in data for data in told.values())


def test_a_past_round_is_drawn_again_whenever_it_would_differ(event, monkeypatch):
    lists = {name: static_site.ROUTES[name] for name in ("standings", "pairings", "picture")}
    monkeypatch.setattr(static_site, "ROUTES", lists)

    def rename(division):
        return division.with_players(replace(division.players[0], name="Zoe Zelkova"))

    def photo():
        content = b64encode(b"\x89PNG\r\n\x1a\n").decode()
        Picture.objects.create(event=event, person=event.people.first(), content=content)
        enter(event, 3, 3)

    said = phrase("Stopped the clock")
    changes = [
        lambda: enter(event, 3, 1),
        lambda: enter(event, 3, 2),
        lambda: enter(event, 1, 1, (200, 600)),
        photo,
        lambda: edit(division_of(event), COMMAND_LINE, said, rename),
        lambda: post_notice(event, COMMAND_LINE, "Lunch is served"),
        lambda: show_chances(event, COMMAND_LINE, True),
        lambda: update_event(event, COMMAND_LINE, lambda old: old | {"initials": True}),
        lambda: edit(division_of(event), COMMAND_LINE, said, lambda d: with_rounds(d, [(1, 3)])),
        lambda: translation.activate("es"),
    ]
    site_files(event)
    with translation.override("en"):
        for make in changes:
            make()
            warm = site_files(event)
            static_site._round_pages.cache_clear()
            assert warm == site_files(event)
    assert b"Zoe Z" in warm["standings/round-1.html"]
    assert not any(b"Zelkova" in data for data in warm.values())
    assert b'lang="es"' in warm["pairings/round-1.html"]


def test_a_result_that_comes_while_it_is_drawn_waits_for_the_next_run(event, monkeypatch):
    before, drawn = site_files(event), []

    def meanwhile(page):
        if not drawn:
            enter(event, 3, 1)
        drawn.append(page)
        return addresses_in(page)

    addresses_in = pages.addresses_in
    monkeypatch.setattr(pages, "addresses_in", meanwhile)
    assert site_files(event) == before
    assert "500–300" in site_files(event)["pairings/index.html"].decode()


def test_the_live_site_and_the_files_never_get_each_others_pages(event):
    path = f"/e/{event.slug}/standings/"
    files = site_files(event)
    assert "/judge/" in Client().get(path).text
    assert site_files(event) == files
    assert b"/judge/" not in files["standings/index.html"]


def test_previews_and_the_calendar_have_the_public_address_or_none(event):
    set_timetable(event, COMMAND_LINE, lambda _none: site.todays_timetable())
    files = site_files(event, "https://example.org/open")
    page = files["standings/round-1.html"].decode()
    assert '"og:url" content="https://example.org/open/standings/round-1.html"' in page
    assert '"og:image" content="https://example.org/open/static/base/preview.png"' in page
    assert "static/base/preview.png" in files
    assert b"URL:https://example.org/open/timetable/index.html" in files["timetable.ics"]
    bare = site_files(event)
    assert b"og:url" not in bare["index.html"]
    assert b"URL:" not in bare["timetable.ics"]


def test_the_clock_is_a_time_of_day(event):
    start_clock(event, COMMAND_LINE, 50)
    page = site_files(event)["index.html"].decode()
    assert re.search(r"clock runs out at <strong>\d\d:\d\d<", page)
    assert 'role="timer"' not in page


def test_an_event_with_nobody_in_it_has_a_site(make_event):
    files, lost = draw_site(make_event(field(0)))
    assert files.keys() >= FIXED
    assert not lost


def test_the_zip_is_the_site_and_a_private_event_has_none(event, make_event):
    write = format_of("open.site.zip").write
    with ZipFile(BytesIO(write(Export(event)).content)) as folder:
        assert {name: folder.read(name) for name in folder.namelist()} == site_files(event)
    with pytest.raises(Refusal, match="no --division"):
        write(Export(event, "A"))
    with pytest.raises(Refusal, match="private event"):
        write(Export(make_event(played(4, 1), public=False)))
