from playwright.sync_api import expect

from tests.made_up import field


def test_a_name_is_found_and_ticked_and_a_lost_tick_is_noticed(
    live_server, make_event, visit, director
):
    make_event(field(30))
    page = visit("/e/maple-open/players/", director, width=360)
    page.get_by_role("searchbox").fill("ada ald")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    tick = page.get_by_role("button", name="Ada Alder")
    tick.click()
    expect(page.get_by_text("1 of 30 here")).to_be_visible()
    page.context.set_offline(True)
    tick.click()
    expect(page.get_by_text("That tick was not saved")).to_be_visible()
    expect(tick).to_have_attribute("aria-pressed", "true")
