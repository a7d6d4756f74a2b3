"""How the projector lays out its lists, turns its pages and follows the play."""

import re

import pytest
from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.browser.walls import (
    LONG_NAMES,
    after_playoff,
    dress,
    named,
    on_each_page,
    paired,
    resize,
)
from tests.made_up import played
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.results import Result
from tournament.services.clock import start_clock
from tournament.services.results import record_result
from tournament.storage.load import load
from tournament.storage.save import edit

PROJECTOR = "/e/maple-open/projector/"
REFRESH = "async () => (await import(document.querySelector('[src*=live]').src)).refresh()"
SCREENS = [(1024, 768), (1920, 1080), (1920, 1200), (1080, 1920), (3840, 2160)]
PAGE = """() => {
  const slide = document.querySelector(".shown"), frame = slide.getBoundingClientRect();
  const rows = [...slide.querySelectorAll("li:not(.head)")].filter((row) => row.checkVisibility());
  const names = rows.map((row) => row.querySelector(".name"));
  const boxes = rows.map((row) => row.getBoundingClientRect());
  const area = ({ width, height }) => width * height;
  return {
    key: slide.dataset.key,
    names: names.map((name) => name.textContent),
    sizes: names.map((name) => parseFloat(getComputedStyle(name).fontSize)),
    spots: boxes.map(({ x, y, width, height }) => [x, y, width, height]),
    filled: boxes.reduce((sum, box) => sum + area(box), 0) / area(frame),
  };
}"""


def paused(screen):
    screen.locator("#pause").dispatch_event("click")
    resize(screen, 1280, 720)
    return screen


def test_lists_fill_the_screen_and_are_split_evenly(make_event, visit):
    counts = {1: 8, 2: 20, 3: 37, 4: 101}
    divisions = [paired(played(count, 2, name=str(n))) for n, count in counts.items()]
    make_event(*divisions)
    screen = paused(visit(PROJECTOR))
    for width, height in SCREENS:
        resize(screen, width, height)
        pages, short_side = on_each_page(screen, PAGE), min(width, height)
        for n, division in enumerate(divisions, 1):
            for kind in ("pairings", "standings"):
                own = [page for page in pages if page["key"].startswith(f"{kind} {n}")]
                lengths, where = [len(page["names"]) for page in own], (width, height, kind, n)
                shown = sorted(name for page in own for name in page["names"])
                assert shown == sorted(player.name for player in division.players), where
                assert max(lengths) - min(lengths) <= 1, where
                assert len(own) == 1 or counts[n] > 20, where
                assert min(page["filled"] for page in own) > 0.65, where
                smallest = min(size for page in own for size in page["sizes"])
                assert smallest > short_side * (0.043 if counts[n] == 8 else 0.024), where


def test_a_long_name_shrinks_by_itself(make_event, visit):
    make_event(played(20, 2), named(played(20, 2, name="B"), LONG_NAMES[0]))
    usual, with_long = on_each_page(paused(visit(PROJECTOR)), PAGE)
    sizes = dict(zip(with_long["names"], with_long["sizes"], strict=True))
    long = sizes.pop(LONG_NAMES[0])
    (others,) = set(sizes.values())
    assert others > 0.85 * usual["sizes"][0]
    assert others > long > 0.55 * others


def test_so_it_does_in_a_bracket_and_on_a_prize_slide(make_event, visit):
    shared = PrizeList((Prize(PrizeKind.OTHER, text="Best dressed", winners=(1, 2, 3)),))
    usual = played(8, 2, length=2, prize_list=shared)
    long = named(played(8, 2, name="B", length=2, prize_list=shared), LONG_NAMES[0])
    make_event(*(after_playoff(division, (3, 3, 5), 1) for division in (usual, long)))
    size = """() => {
      const names = [...document.querySelectorAll(".shown [data-letters]")];
      const bram = names.find((name) => name.textContent === "Bram Birch");
      return parseFloat(getComputedStyle(bram).fontSize);
    }"""
    screen = paused(visit(PROJECTOR + "?show=playoff"))
    alone, beside_long = on_each_page(screen, size)
    assert beside_long > 0.9 * alone
    sizes = []
    for position in (1, 2):
        screen.goto(f"/e/maple-open/d/{position}/prizes/slides/")
        screen.keyboard.press("ArrowRight")
        resize(screen, 1280, 720)
        sizes.append(screen.evaluate(size))
    assert sizes[1] > 0.9 * sizes[0]


def test_it_pages_through_everyone_with_no_network_and_a_wrong_clock(make_event, visit):
    division = paired(named(played(50, 1), "Ada" + " Longname" * 9))
    start_clock(make_event(division), COMMAND_LINE, 50)
    screen = visit("/")
    screen.clock.install(time="2001-01-01")
    screen.goto(PROJECTOR)
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"^(50:00|49:\d\d)$"))
    screen.context.set_offline(True)
    screen.clock.pause_at("2001-01-01T00:05:00")

    seen = []
    for _page in range(int(screen.locator("#page").inner_text().rpartition("/")[2] or 1)):
        seen += screen.evaluate(PAGE)["names"]
        screen.clock.run_for(10_000)
    assert sorted(seen) == sorted(player.name for player in division.players * 2)
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"^4[34]:"))
    expect(screen.get_by_text("No connection")).to_be_visible()


def test_results_change_neither_its_page_nor_its_layout_but_a_new_round_does(make_event, visit):
    division = make_event(paired(played(60, 9))).divisions.get()
    screen = paused(visit(PROJECTOR, reduced_motion="reduce"))
    for _ in range(2):
        screen.keyboard.press("ArrowLeft")
    before = screen.evaluate(PAGE)
    expect(screen.locator(".shown .range")).to_have_text("21–40")
    for n, game in enumerate(load(division).round(10).games):
        record_result(division, COMMAND_LINE, game.id, game.version, Result(1400, 300 + n))
        if n % 10 == 9:  # with the last, the pairings before this page go
            screen.evaluate(REFRESH)
            after = screen.evaluate(PAGE)
            assert after["names"] != before["names"]
            assert all(after[same] == before[same] for same in ("key", "spots", "sizes"))
    expect(screen.locator("#page")).to_have_text("2 / 3")
    edit(division, COMMAND_LINE, phrase("Paired"), paired)
    screen.evaluate(REFRESH)
    expect(screen.locator(".shown h2")).to_have_text("Pairings, round 11")


@pytest.mark.parametrize("size", [(1280, 720), (1080, 1920)])
def test_a_notice_takes_its_room_from_the_list(make_event, visit, size):
    event = make_event(played(20, 2))
    screen = paused(visit(PROJECTOR, reduced_motion="reduce"))
    resize(screen, *size)
    dress(event, "Lunch is upstairs")
    screen.evaluate(REFRESH)
    notice, page = screen.get_by_text("Lunch is upstairs").bounding_box(), screen.evaluate(PAGE)
    assert notice["height"] > 1.2 * page["sizes"][0]
    assert len(page["names"]) == 20
    assert all(notice["y"] + notice["height"] < y < size[1] - h for _x, y, _w, h in page["spots"])
    expect(screen.locator("#notices time")).to_contain_text("(posted ")
    expect(screen.locator("aside .logo")).to_be_visible()


def test_an_address_of_any_length_leaves_no_scrap_on_its_last_line(make_event, visit):
    make_event(played(4, 1))
    screen = visit("/e/maple-open/projector/")
    shortest = screen.locator(".scan .address").evaluate("""(address) => {
      const path = address.lastChild.firstChild;
      const top = (at) => {
        const letter = new Range();
        letter.setStart(path, at);
        letter.setEnd(path, at + 1);
        return letter.getBoundingClientRect().top;
      };
      return Math.min(...Array.from({ length: 50 }, (_, more) => {
        path.data = `/e/a${"a".repeat(more)}/`;
        return [...path.data].filter((_, at) => top(at) === top(path.length - 1)).length;
      }));
    }""")
    assert shortest == len("/e/a/")
