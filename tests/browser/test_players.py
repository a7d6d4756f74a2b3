import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.made_up import field, in_playoff, played, with_rounds

EVENT = "/e/maple-open/"
REFRESH = "document.dispatchEvent(new Event('visibilitychange'))"  # sooner than the next poll


def test_a_phone_with_no_javascript_finds_its_name_and_then_its_game(make_event, visit):
    make_event(with_rounds(field(4), [(1, 2), (3, 4)]))
    phone = visit(EVENT, width=360, java_script_enabled=False)
    phone.get_by_role("link", name="Find your game").click()
    phone.get_by_label("Find a name").fill("dov")
    phone.keyboard.press("Enter")
    expect(phone.locator(".names a")).to_have_text(["Dov Dunlin"])
    phone.get_by_role("link", name="Dov Dunlin").click()
    phone.goto(EVENT)
    expect(phone.locator("#own-game")).to_contain_text("Against Cleo Cedar")


def test_two_phones_settle_a_game_and_a_searched_list_follows(make_event, visit):
    event = make_event(with_rounds(field(4), [(1, 2), (3, 4)]), players_report=True)
    watcher = visit(EVENT + "pairings/", width=360)
    watcher.get_by_label("Find a name").fill("BRÁM")
    ada, bram = (
        visit(f"{EVENT}me/{event.people.get(name=name).token}/", width=360)
        for name in ("Ada Alder", "Bram Birch")
    )
    ada.get_by_role("link", name="Report the result").click()
    ada.get_by_role("link", name="Final racks").click()
    ada.get_by_role("group", name="Who went out?").get_by_label("Ada Alder").check()
    for name, value in {"before_a": "380", "before_b": "350", "rack_b": "qi"}.items():
        ada.locator(f"[name={name}]").fill(value)
    expect(ada.locator("#sum")).to_contain_text("402")
    ada.get_by_role("button", name="Send the result").click()
    expect(ada.get_by_text("It counts once Bram Birch agrees")).to_be_visible()

    bram.evaluate(REFRESH)
    bram.get_by_role("link", name="Check the result").click()
    bram.get_by_role("button", name="Yes, that is right").click()
    expect(bram.get_by_text("Ada Alder wins by 52")).to_be_visible()
    ada.evaluate(REFRESH)
    expect(ada.get_by_text("Ada Alder wins by 52")).to_be_visible()
    watcher.evaluate(REFRESH)
    expect(watcher.locator("tbody tr:visible")).to_have_text([re.compile("Bram Birch402–350")])


def test_one_click_prints_a_sheet_that_fits_a4_and_letter(make_event, visit, director):
    make_event(played(16, 1))
    page = visit(EVENT + "print/", director)
    page.add_init_script("window.print = () => (document.title = 'printing')")
    page.get_by_role("link", name="Result slips").click()
    expect(page).to_have_title("printing")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize("tabs", [5, 6, 7])
def test_the_tabs_keep_to_one_row_of_a_phone(make_event, visit, locale, tabs):
    division = played(4, 2)
    if tabs > 5:
        division = division.with_players(replace(division.players[0], team="Oak Lane"))
    make_event(in_playoff(division, (1,)) if tabs > 6 else division)
    links = visit(EVENT + "standings/", width=360, locale=locale).locator(".tabs a").all()
    tops = [link.bounding_box()["y"] for link in links]
    assert len(tops) == tabs
    assert len(set(tops[:-1])) == 1
    assert tops[-1] < tops[0] if tabs > 5 else tops[-1] == tops[0]  # the judge makes way
