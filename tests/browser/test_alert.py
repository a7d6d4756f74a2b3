from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from rackside.base.pagecache import ScopeState
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tournament.core.results import Result, with_result
from tournament.core.snapshot import PairingRow, Start
from tournament.storage.save import edit

EVENT = "/e/maple-open/"
REFRESH = "document.dispatchEvent(new Event('visibilitychange'))"
LISTEN = """
window.heard = {buzzes: 0, notes: 0};
navigator.vibrate = () => ++heard.buzzes;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
"""
NEXT = [PairingRow(1, 3, table=7, assigned=Start.A), (2, 4)]


@pytest.fixture
def event(make_event):
    return make_event(
        with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 380, 350)]), players_report=True
    )


@pytest.fixture
def change(event):
    return lambda action: edit(event.divisions.get(), COMMAND_LINE, phrase("Game"), action)


@pytest.fixture
def pick(event, visit):
    def open_phone(script=""):
        phone = visit("/health/", width=360, has_touch=True)
        phone.add_init_script(LISTEN + script)
        phone.goto(f"{EVENT}me/{event.people.get(name='Ada Alder').token}/")
        return phone

    return open_phone


def rings(phone):
    heard = phone.evaluate("heard")
    return heard["buzzes"], heard["notes"] // 3


def switch_on(phone):
    phone.get_by_role("switch").check()
    phone.wait_for_function("() => heard.notes === 3")


def game_of(division, player):
    return division.rounds[-1].by_player[player]


def test_it_rings_once_for_a_new_table_and_again_only_if_that_changes(pick, change):
    phone = pick()
    switch_on(phone)
    change(lambda d: with_rounds(d, NEXT))
    expect(phone).to_have_title("Table 7, you start · Ada Alder · Maple Open")
    assert rings(phone) == (2, 2)

    change(lambda d: d.with_players(replace(d.players[2], name="Cleo Cypress")))
    phone.evaluate(REFRESH)
    expect(phone.locator(".against")).to_have_text("Against Cleo Cypress")
    assert rings(phone) == (2, 2)

    change(lambda d: d.with_game(2, replace(game_of(d, 1), table=9)))
    phone.evaluate(REFRESH)
    expect(phone).to_have_title("Table 9, you start · Ada Alder · Maple Open")
    assert rings(phone) == (3, 3)

    phone.reload()
    expect(phone.get_by_role("switch")).to_be_checked()
    change(lambda d: with_result(d, game_of(d, 1).id, Result(400, 300)))
    phone.evaluate(REFRESH)
    expect(phone).to_have_title("Ada Alder · Maple Open")
    assert rings(phone) == (0, 0)


def test_it_is_silent_unless_asked(pick, change):
    phone = pick()
    expect(phone.get_by_role("switch")).not_to_be_checked()
    change(lambda d: with_rounds(d, NEXT))
    expect(phone.locator("#alert [role=status]")).to_have_text("Table 7, you start")
    assert rings(phone) == (0, 0)


def test_a_hidden_tab_goes_on_asking_once_it_is_switched_on(pick, change):
    phone = pick()
    switch_on(phone)
    phone.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    change(lambda d: with_rounds(d, NEXT))
    expect(phone).to_have_title("Table 7, you start · Ada Alder · Maple Open")
    assert rings(phone) == (2, 2)


def test_a_phone_like_an_iphone_says_what_it_cannot_do_and_asks_for_a_tap(pick):
    phone = pick("""
        delete navigator.vibrate, delete Navigator.prototype.vibrate;
        delete Navigator.prototype.wakeLock;
        const resume = AudioContext.prototype.resume;
        let tapped = false;
        addEventListener("click", () => (tapped = true), true);
        AudioContext.prototype.resume = function () {
          return tapped ? resume.call(this) : this.suspend();
        };
    """)
    switch_on(phone)
    expect(phone.get_by_role("switch")).to_have_accessible_name("Chime for my next table")
    expect(phone.get_by_text("This browser cannot vibrate.")).to_be_visible()
    expect(phone.get_by_text("a locked phone stays silent")).to_be_visible()
    phone.reload()
    tap = phone.get_by_role("button", name="Tap to let this page make a sound")
    tap.click()
    expect(tap).to_be_hidden()


def test_the_next_table_comes_to_the_page_that_read_the_result_back(pick, change):
    change(lambda d: with_rounds(d, NEXT))
    phone = pick()
    phone.get_by_role("link", name="Report the result").click()
    change(lambda d: with_result(d, game_of(d, 1).id, Result(400, 390)))
    phone.evaluate(REFRESH)
    expect(phone.locator(".totals")).to_contain_text("+110")
    switch_on(phone)
    change(lambda d: with_rounds(d, [PairingRow(1, 4, table=5, assigned=Start.B), (2, 3)]))
    expect(phone.locator("#alert [role=status]")).to_have_text("Table 5, you go second")
    assert rings(phone) == (2, 2)
    # The heading names the last opponent and table, so it must not be read first.
    assert phone.locator(".call").bounding_box()["y"] < phone.locator("h1").bounding_box()["y"]


def test_the_title_follows_a_rename_and_keeps_the_table(pick, change):
    change(lambda d: with_rounds(d, NEXT))
    phone = pick()
    expect(phone).to_have_title("Table 7, you start · Ada Alder · Maple Open")
    change(lambda d: d.with_players(replace(d.players[0], name="Ada Aspen")))
    phone.evaluate(REFRESH)
    expect(phone).to_have_title("Table 7, you start · Ada Aspen · Maple Open")


def test_a_card_that_lags_behind_a_correction_says_so_until_it_catches_up(
    pick, change, monkeypatch
):
    phone = pick()
    note = phone.get_by_text("do not show the latest result yet")
    expect(note).to_be_hidden()
    with monkeypatch.context() as crowd:
        crowd.setattr(ScopeState, "gives_way", lambda _self, _as_of, seconds: seconds > 0)
        change(lambda d: d.with_game(1, replace(game_of(d, 1), score_a=290)))
        expect(phone.locator(".headline")).to_have_text("Lost 290–300")
        expect(note).to_be_visible()
        expect(phone.locator("#player")).to_contain_text("400–300")
    phone.evaluate(REFRESH)
    expect(phone.locator("#player")).to_contain_text("290–300")
    expect(note).to_be_hidden()
