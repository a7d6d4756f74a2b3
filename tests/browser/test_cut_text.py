"""No text on a wall or on paper is cut, overflows, runs into other text or breaks in a word."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from tests.browser.walls import (
    LONG_NAMES,
    LONG_TEXT,
    dress,
    hard_divisions,
    named,
    on_each_page,
    resize,
)
from tests.made_up import field, with_rounds
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.team_rules import TeamMethod, TeamRules
from tournament.services.clock import start_clock
from tournament.tables.sheets import SHEETS

EVENT = "/e/maple-open/"
CUT_TEXT = Path(__file__).with_name("cut_text.js").read_text("utf-8").rstrip(";\n")
SCREENS = [(1024, 768), (1280, 720), (1920, 1200), (1080, 1920), (3840, 2160)]
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}  # mm
LANDSCAPE = ("wall-chart", "by-hand")
in_both_languages = pytest.mark.parametrize("locale", ["en", "es"])


@pytest.fixture
def event(make_event):
    rules = TeamRules(TeamMethod.MATCHES)
    divisions = (replace(division, team_rules=rules) for division in hard_divisions())
    settings = {"players_report": True, "players_check_in": True}
    event = make_event(*divisions, name=LONG_TEXT, slug="maple-open", **settings)
    start_clock(event, COMMAND_LINE, 600)
    return dress(event, LONG_TEXT, LONG_TEXT.upper(), "Lunch is upstairs", days=2)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 900px", None),
        (
            "width: 60px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis",
            "is cut by",
        ),
        ("width: 150px; height: 30px; overflow: hidden", "is cut by p"),
        ("width: 60px; white-space: nowrap", "overflows p"),
        ("width: 60px; overflow-wrap: anywhere", "“Featherstonehaugh” is broken"),
        ("width: 900px; margin-left: 1200px", "is off the screen"),
        ("width: 900px; margin-bottom: -1em", "runs into “Ada Alder”"),
    ],
)
def test_the_detector_detects(browser, style, fault):
    with browser.new_page() as page:
        page.set_content(
            f'<p style="margin: 0; {style}"><b>Bartholomew Featherstonehaugh</b></p>Ada Alder'
        )
        found = " ".join(page.evaluate(CUT_TEXT))
    assert fault in found if fault else found == ""


@in_both_languages
def test_the_projector_cuts_nothing_on_any_page_of_any_screen(event, visit, locale):
    screen = visit(EVENT + "projector/", locale=locale)
    expect(screen.get_by_role("timer")).to_be_visible()
    screen.locator("#pause").dispatch_event("click")
    kinds = {"pairings", "playoff", "places", "standings", "teams"}
    look = f"() => [document.querySelector('.shown').dataset.key, (\n{CUT_TEXT})()]"
    for size in SCREENS:
        resize(screen, *size)
        pages = on_each_page(screen, look)
        assert {key.split()[0] for key, _faults in pages} == kinds
        assert [page for page in pages if page[1]] == [], size


@in_both_languages
def test_nor_before_play_with_no_network_or_with_no_javascript(make_event, visit, locale):
    dress(make_event(field(4), name=LONG_TEXT, slug="maple-open"), LONG_TEXT, days=2)
    screen = visit(EVENT + "projector/", locale=locale)
    screen.context.set_offline(True)
    screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(screen.locator("#offline")).to_be_visible()
    make_event(with_rounds(named(field(8), *LONG_NAMES), [(1, 2, 400, 300), (3, 4)]), slug="plain")
    plain = visit("/e/plain/projector/", locale=locale, java_script_enabled=False)
    expect(plain.get_by_text(LONG_NAMES[1]).last).to_be_visible()
    assert plain.evaluate(CUT_TEXT) == []
    for size in SCREENS:
        resize(screen, *size)
        assert screen.evaluate(CUT_TEXT) == [], size


@in_both_languages
def test_the_prize_slides_cut_nothing(make_event, visit, locale):
    prizes = (
        Prize(PrizeKind.PLACE, 1, cents=123_456_700, text=LONG_TEXT[:100], note=LONG_TEXT),
        Prize(PrizeKind.HIGH_GAME, cents=5_000),
        Prize(PrizeKind.OTHER, text=LONG_TEXT[:100], winners=(1, 2, 3)),
        Prize(PrizeKind.EACH_WIN, cents=500),
    )
    division = named(field(24, length=1, prize_list=PrizeList(prizes)), *LONG_NAMES)
    games = [(n, n + 12, 500 - n, 300) for n in range(1, 13)]
    dress(make_event(with_rounds(division, games), name=LONG_TEXT, slug="maple-open"), photos=24)
    show = visit(EVENT + "d/1/prizes/slides/", locale=locale, reduced_motion="reduce")
    for _prize in prizes:
        show.keyboard.press("ArrowRight")
    for prize in range(len(prizes), -1, -1):  # backwards, as names then show at once
        expect(show.locator(".shown .photo" if prize else ".shown .logo").first).to_be_visible()
        for size in SCREENS:
            resize(show, *size)
            assert show.evaluate(CUT_TEXT) == [], (prize, size)
        show.keyboard.press("ArrowLeft")


@in_both_languages
def test_no_printout_cuts_anything_on_a4_or_letter(event, visit, director, locale):
    page, faults = visit("/", director, locale=locale), {}
    page.emulate_media(media="print")
    addresses = {name: f"print/{name}/" for name in SHEETS} | {"prizes": "d/1/prizes/ceremony/"}
    for name, address in addresses.items():
        assert page.goto(EVENT + address).ok
        for paper, sides in PAPERS.items():
            across, down = (round((mm - 2 * 12) * 96 / 25.4) for mm in sides)  # less the margins
            resize(page, *((down, across) if name in LANDSCAPE else (across, down)))
            faults[name, paper] = page.evaluate(CUT_TEXT)
    assert {sheet: found for sheet, found in faults.items() if found} == {}


def test_long_names_take_no_more_paper_where_a_sheet_is_one_size(make_event, visit, director):
    division = with_rounds(named(field(16), *LONG_NAMES), [(n, n + 8) for n in range(1, 9)])
    settings = {"players_report": True, "players_check_in": True}
    dress(make_event(division, name=LONG_TEXT, slug="maple-open", **settings))
    page = visit("/", director, locale="es")
    for name, sheets in {"slips": 1, "codes": 2, "links": 2, "signs": 4, "poster": 1}.items():
        page.goto(f"{EVENT}print/{name}/")
        for paper in PAPERS:
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets, name
