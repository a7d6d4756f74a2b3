import pytest
from playwright.sync_api import expect

from tests.made_up import field, with_rounds
from tournament.core.snapshot import Start
from tournament.loading import load


@pytest.fixture
def event(live_server, make_event):
    return make_event(with_rounds(field(6), [(1, 2), (3, 4), (5, 6)]))


@pytest.fixture
def page(event, visit, director):
    page = visit("/e/maple-open/results/", director)
    expect(page.get_by_label("Table or name")).to_be_focused()
    return page


def games(event):
    return load(event.divisions.get()).round(1).games


def test_slips_go_in_by_keyboard_alone(page, event):
    page.keyboard.type("1\n427\n380\ndun\n*410\n410\n3\n-6\n-10\n")
    expect(page.get_by_role("alert")).to_contain_text("unusual score")
    page.keyboard.press("Enter")
    expect(page.locator("#slips")).to_contain_text("Ada Alder wins by 47")
    expect(page.locator("#games")).to_contain_text("Round 1 is all in")
    assert [game.scores(game.a) for game in games(event)] == [(427, 380), (410, 410), (-6, -10)]
    assert games(event)[1].started is Start.B


def test_a_result_typed_with_no_network_is_kept_and_sent_once(page, event):
    page.context.set_offline(True)
    page.keyboard.type("bram\n450\n300\n")
    expect(page.get_by_text("Not saved yet: there is no connection")).to_be_visible()
    assert games(event)[0].open

    # The network comes back just long enough for the result to go out, but not the answer.
    page.route("**/slip/", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_event("requestfailed", lambda request: not games(event)[0].open):
        page.context.set_offline(False)
    page.reload()
    expect(page.locator("#slips .success")).to_be_visible()
    assert games(event)[0].scores(2) == (450, 300)
    assert event.space.changes.count() == 2
    assert page.evaluate("localStorage.length") == 0


def test_a_clash_with_another_scorekeeper_is_shown_and_can_be_settled(page, event, visit, director):
    page.context.set_offline(True)
    page.keyboard.type("1\n400\n300\n")
    other = visit("/e/maple-open/results/", director)
    expect(other.get_by_label("Table or name")).to_be_focused()
    other.keyboard.type("1\n300\n400\n")
    expect(other.locator("#slips .success")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#slips .error")).to_contain_text("Bram Birch wins by 100")
    page.get_by_role("button", name="Replace it with mine").click()
    expect(page.locator("#slips .success")).to_contain_text("Ada Alder wins by 100")
