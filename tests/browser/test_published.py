"""The static site in a browser, under a sub-path of a plain web server and from a disk."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from games.rules import Game
from rackside.base.changes import COMMAND_LINE
from tests.browser.test_accessibility import FAULTS
from tests.made_up import field, played, with_rounds
from tests.site import world as site
from tests.site.test_published import division_of, enter
from tournament.core.snapshot import Start
from tournament.services.clock import start_clock
from tournament.services.notices import post_notice
from tournament.services.records import begin_record
from tournament.services.settings import remove_division, update_event
from tournament.services.static_site import site_files
from tournament.storage.load import load

LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.href)"
ASK_NOW = "document.dispatchEvent(new Event('visibilitychange'))"


class Files(SimpleHTTPRequestHandler):
    def parse_request(self):
        """Its times are whole seconds, and a test publishes more often than that."""
        good = super().parse_request()
        del self.headers["If-Modified-Since"]
        return good

    def log_message(self, *_arguments):
        pass


@pytest.fixture(params=["web", "disk"])
def host(request, browser, db, tmp_path):
    folder, errors, written = tmp_path / "club" / "our open", [], set()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path))
    Thread(target=server.serve_forever, daemon=True).start()
    web = f"http://127.0.0.1:{server.server_port}/club/our%20open"
    root = (web if request.param == "web" else folder.as_uri()) + "/"

    def publish(event):
        files = site_files(event)
        for name, data in files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_bytes() != data:
                path.write_bytes(data)
        for name in written - files.keys():
            Path(folder, name).unlink()
        written.clear()
        written.update(files)
        return files

    context = browser.new_context(viewport={"width": 360, "height": 640})
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    page.on("request", lambda asked: asked.url.startswith(root) or errors.append(asked.url))
    yield SimpleNamespace(page=page, root=root, publish=publish, on_disk=request.param == "disk")
    context.close()
    server.shutdown()
    server.server_close()
    assert errors == []


def kind_of(name):
    return re.sub(r"/\d-\d.*", "/player", re.sub(r"/(?!round|\d-).*|(?<=round).*", "/", name))


def test_every_link_leads_to_a_page_that_works(host, director):
    """Every link is checked, and one page of each kind is opened."""
    files, page = host.publish(site.build(director, size=4).event), host.page
    waiting, met = ["index.html"], {"index.html"}
    while waiting:
        name = waiting.pop()
        page.goto(host.root + name)
        expect(page.locator("#updated")).to_contain_text("Updated ")
        assert page.locator("form, button").count() == 0
        if not host.on_disk and name.startswith(("index", "games", "players")):
            page.evaluate(AXE_SCRIPT)
            assert page.evaluate(FAULTS) == [], name
        for link in page.evaluate(LINKS):
            target = urlsplit(link)._replace(query="", fragment="").geturl().removeprefix(host.root)
            assert target in files, name
            if target.endswith(".html") and kind_of(target) not in met:
                met.add(kind_of(target))
                waiting.append(target)
    # Only the calendar and previews lead to the timetable, which the front page shows too.
    assert {kind_of(name) for name in files if name.endswith(".html")} - met == {"timetable/"}


def test_a_family_finds_a_name_and_follows_it(host, make_event):
    rows = [(n, n + 1) for n in range(1, 24, 2)]
    event, page = make_event(with_rounds(played(24, 1, length=3), rows)), host.page
    name = load(division_of(event)).by_number[1].name
    host.publish(event)
    page.goto(host.root + "index.html")
    page.get_by_role("link", name="Find your game").click()
    page.get_by_role("searchbox").fill(name.lower())
    page.locator(".names a:visible").click()
    expect(page.get_by_role("link", name="Not you?")).to_be_visible()
    expect(page.get_by_role("link", name="This is me")).to_be_hidden()

    page.get_by_role("link", name="Pairings").click()
    expect(page.locator(".own-row")).to_contain_text(name)
    page.get_by_role("searchbox").fill("a")
    page.evaluate("scrollTo(0, 120)")
    enter(event, 2, 1, (543, 321))
    host.publish(event)
    page.evaluate(ASK_NOW)
    expect(page.locator(".own-row")).to_contain_text(re.compile("543–321|321–543"))
    expect(page.get_by_role("searchbox")).to_have_value("a")
    page.wait_for_function("scrollY === 120")

    page.get_by_role("link", name="My game").click()
    expect(page.locator("#own-game")).to_contain_text("543–321")
    update_event(event, COMMAND_LINE, lambda _stored: {"initials": True})
    host.publish(event)
    page.evaluate(ASK_NOW)
    expect(page.locator("#who h1")).not_to_contain_text(name)
    page.get_by_role("link", name="Not you?").click()
    expect(page.get_by_role("heading", name="Who are you?")).to_be_visible()
    page.goto(host.root + "players/1-2.html")
    page.get_by_role("link", name="This is me").click()
    expect(page.get_by_role("link", name="Not you?")).to_be_visible()
    event.entries.filter(number=2).update(number=30)
    update_event(event, COMMAND_LINE, lambda _stored: {"initials": False})
    host.publish(event)
    page.evaluate(ASK_NOW)
    expect(page).to_have_url(host.root + "players/1-30.html")


def test_a_game_is_stepped_through_and_the_clock_and_notices_lapse(host, make_event):
    event, page = make_event(with_rounds(played(4, 1, length=3), [(1, 2), (3, 4)])), host.page
    division, game = division_of(event), Game(("one", "two")).play("8G AH").play("9G HA")
    begin_record(division, COMMAND_LINE, load(division).round(2).games[0].id, Start.A, game)
    start_clock(event, COMMAND_LINE, 50)
    post_notice(event, COMMAND_LINE, "Lunch is served")
    host.publish(event)
    page.goto(host.root + "index.html")
    expect(page.locator("[data-until]:visible")).to_have_count(2)
    page.locator(".scoreboard").click()
    tiles = page.locator("#board .tile")
    expect(tiles).to_have_count(4)
    page.get_by_role("link", name="The turn before").click()
    expect(tiles).to_have_count(2)
    page.reload()
    expect(page.locator("#sheet [aria-current]")).to_contain_text("AH")
    page.keyboard.press("ArrowLeft")
    expect(tiles).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".steps")).to_contain_text("Turn 2 of 2")

    page.clock.set_fixed_time("2100-01-01")
    page.goto(host.root + "index.html")
    expect(page.locator("[data-until]:visible")).to_have_count(0)


def test_open_pages_follow_a_removed_division_and_a_notice(host, make_event):
    event = make_event(played(4, 1), field(0, name="B"), field(0, name="C"))
    host.publish(event)
    stays, goes = host.page, host.page.context.new_page()
    stays.goto(host.root + "standings/index.html")
    goes.goto(host.root + "standings/division-3.html")
    expect(goes.locator("#updated")).to_contain_text("Updated ")
    remove_division(event.divisions.get(name="C"), COMMAND_LINE)
    post_notice(event, COMMAND_LINE, "<b>Lunch")
    host.publish(event)
    for page in (stays, goes):
        page.evaluate(ASK_NOW)
    expect(stays.locator(".divisions a")).to_have_text(["All", "A", "B"])
    expect(stays.locator(".notice")).to_contain_text("<b>Lunch")
    expect(goes).to_have_url(host.root + "index.html")
