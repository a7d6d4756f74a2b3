import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tournament.core.results import with_result
from tournament.core.snapshot import Start
from tournament.storage.load import load
from tournament.storage.save import edit


@pytest.fixture
def event(live_server, make_event):
    return make_event(with_rounds(field(6), [(1, 2), (3, 4), (5, 6)]))


@pytest.fixture
def open_desk(visit, director):
    def open_page(width=1280):
        page = visit("/e/maple-open/results/", director, width)
        expect(page.get_by_label("Table or name")).to_be_focused()
        return page

    return open_page


@pytest.fixture
def page(event, open_desk):
    return open_desk()


def games(event):
    return load(event.divisions.get()).round(1).games


def test_slips_go_in_by_keyboard_alone(page, event):
    page.keyboard.type("1\n427\n380\ndun\n*410\n410\n3\n-6\n-10\n")
    expect(page.get_by_role("alert")).to_contain_text("unusual score")
    page.keyboard.press("Enter")
    expect(page.locator("#slips")).to_contain_text("Ada Alder wins by 47")
    expect(page.locator("#slips")).to_contain_text("After round 1: Ada Alder 1–0, +47")
    expect(page.locator("#slips")).to_contain_text("wins by 4: −6 to −10")
    expect(page.locator("#slips")).to_contain_text("Edie Egret −6, Finn Fennel −10")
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


def test_a_clash_with_another_scorekeeper_is_shown_and_can_be_settled(page, event, open_desk):
    page.context.set_offline(True)
    page.keyboard.type("1\n400\n300\n")
    other = open_desk()
    other.keyboard.type("1\n300\n400\n")
    expect(other.locator("#slips .success")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#slips .error")).to_contain_text("Bram Birch wins by 100")
    page.get_by_role("button", name="Replace it with mine").click()
    expect(page.locator("#slips .success")).to_contain_text("Ada Alder wins by 100")


def test_after_a_real_draw_one_key_says_who_started(page, event):
    for table, key in ((1, "ArrowLeft"), (2, "ArrowRight"), (3, "Escape")):
        page.keyboard.type(f"{table}\n400\n300\n")
        expect(page.locator("#draw")).to_contain_text("Round 1 · They drew tiles. Who started?")
        page.keyboard.press(key)
        expect(page.locator("#draw")).to_be_hidden()
    expect(page.locator("#slips .success")).to_have_count(3)
    expect(page.get_by_text("who won the draw in 1 game,")).to_be_visible()
    assert [game.started for game in games(event)] == [Start.A, Start.B, Start.UNKNOWN]


def test_a_correction_goes_in_the_order_of_the_slip_whoever_started(page, event):
    page.keyboard.type("1\n420\n380\n")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#slips")).to_contain_text("Bram Birch started.")
    expect(page.locator("#games [data-started=b]")).to_be_attached()
    page.keyboard.type("1\n380\n421\n")
    expect(page.get_by_role("alert")).to_have_text(
        "Round 1: Ada Alder 420, Bram Birch 380*. This game has a result already. You typed: "
        "Ada Alder 380, Bram Birch 421. That changes who won. Press Enter again to replace it."
    )
    page.keyboard.press("Escape")
    page.keyboard.type("1\n421\n380\n")
    expect(page.get_by_role("alert")).not_to_contain_text("who won")
    page.keyboard.press("Enter")
    expect(page.locator("#slips")).to_contain_text("Ada Alder wins by 41")
    assert games(event)[0].started is Start.B


def test_the_same_result_again_gets_a_question_only_if_its_starter_differs(page):
    page.keyboard.type("1\n420*\n380\n")
    expect(page.locator("#games [data-started=a]")).to_be_attached()
    page.keyboard.type("1\n420\n380\n")
    expect(page.locator("#slips .success")).to_have_count(2)
    page.keyboard.type("1\n420\n380*\n")
    expect(page.get_by_role("alert")).to_contain_text("You typed: Ada Alder 420, Bram Birch 380*.")


def test_saying_who_started_does_not_bring_back_a_result(page, event):
    page.keyboard.type("1\n420\n380\n")
    expect(page.locator("#slips .success")).to_be_visible()
    game = games(event)[0].id
    edit(event.divisions.get(), COMMAND_LINE, phrase("Undo"), lambda d: with_result(d, game, None))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#slips .error")).to_contain_text("that game has just been changed")
    assert games(event)[0].open


def test_a_slip_and_its_starter_wait_for_the_network_together(page, event):
    page.context.set_offline(True)
    page.keyboard.type("1\n420\n380\n")
    page.keyboard.press("ArrowRight")
    page.context.set_offline(False)
    expect(page.locator("#slips .note")).to_contain_text(["against Bram Birch. Bram Birch started"])
    expect(page.locator("#slips .note")).to_have_count(1)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_latest_note_is_in_view_and_a_refused_slip_asks_nothing(event, open_desk, width):
    page = open_desk(width)
    page.keyboard.type("1\n420\n380\n")
    for part in ("#find", "#draw", "#slips .success"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.route("**/slip/", lambda route: route.fulfill(json={"saved": False, "message": "No."}))
    page.keyboard.type("2\n420\n380\n")
    expect(page.locator("#slips .error")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#draw")).to_be_hidden()
    expect(page.locator("#games [data-scores]")).to_be_attached()
    page.keyboard.type("1\n80\n420\n")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_a_slip_of_a_complete_round_is_known_again_and_can_be_corrected(make_event, open_desk):
    make_event(with_rounds(field(4), [(1, 2, 401, 351), (3, 4, 380, 300)], [(1, 3), (2, 4)]))
    page = open_desk()
    page.keyboard.type("1\n401\n351\n")
    expect(page.get_by_role("alert")).to_contain_text("Bram Birch 351. That result is in already")
    page.keyboard.press("Escape")
    page.keyboard.type("1")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\n411\n351\n\n")
    expect(page.locator("#slips .success")).to_contain_text("Round 1: Ada Alder 411")


def test_the_finder_is_sure_only_of_the_one_who_is_meant(make_event, open_desk):
    division = field(6)
    names = {3: "Mark Young", 4: "Adam Dogwood", 5: "Mark Young"}
    renamed = (replace(division.by_number[n], name=name) for n, name in names.items())
    make_event(with_rounds(division.with_players(*renamed), [(1, 2, 400, 300), (3, 4), (5, 6)]))
    page = open_desk()
    chosen = page.get_by_role("option", selected=True)
    # The two called Mark Young are told apart by their ratings, which begin with 1.
    for typed, table in (("ada", []), ("adam", ["2"]), ("1", ["1"]), ("19", []), ("A3", ["3"])):
        page.get_by_label("Table or name").fill(typed)
        expect(chosen.locator("b")).to_have_text(table)


def test_an_open_game_comes_first_and_every_question_names_its_round(make_event, open_desk):
    event = make_event(with_rounds(field(4), [(1, 2, 400, 300), (3, 4)], [(1, 3), (2, 4)]))
    page = open_desk()
    page.keyboard.type("1")
    expect(page.get_by_role("option")).to_contain_text(["Round 2", "Round 1"])
    page.keyboard.type("\n400\n300\n")
    expect(page.get_by_role("alert")).to_contain_text(
        "Round 1: Ada Alder 400, Bram Birch 300. That result is in already"
    )
    page.keyboard.press("Escape")
    page.keyboard.type("1")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\n410\n300\n")
    expect(page.get_by_role("alert")).to_contain_text("Round 1: Ada Alder 400, Bram Birch 300.")
    expect(page.get_by_role("alert")).to_contain_text("Press Enter again to replace it")
    page.keyboard.press("Escape")
    page.keyboard.type("1\n450\n350\n")
    expect(page.locator("#slips .success")).to_contain_text("Round 2: Ada Alder 450")
    assert [r.games[0].scores(1) for r in load(event.divisions.get()).rounds] == [
        (400, 300),
        (450, 350),
    ]


def test_a_slip_that_release_one_left_in_the_browser_is_sent(page, event):
    game = games(event)[0]
    slip = {
        "url": f"/e/maple-open/d/1/game/{game.id}/slip/",
        "typed": "Ada Alder 400, Bram Birch 300",
        "fields": {"version": game.version, "score_a": "400", "score_b": "300", "started": ""},
        "failure": None,
        "key": "1-2",
        "at": 1790000000000,
    }
    page.evaluate(
        "([k, v]) => localStorage.setItem(k, v)", [f"slip:{event.pk}:1-2", json.dumps(slip)]
    )
    page.reload()
    expect(page.locator("#slips .success")).to_contain_text("Ada Alder wins by 100")


def test_a_slip_for_a_game_that_is_gone_can_go_to_another(page, event):
    page.context.set_offline(True)
    page.keyboard.type("1\n400*\n300\n")
    again = [(1, 3), (2, 4), (5, 6)]
    edit(
        event.divisions.get(),
        COMMAND_LINE,
        phrase("Again"),
        lambda d: with_rounds(d.after(0), again),
    )
    page.context.set_offline(False)
    expect(page.locator("#slips .error")).to_contain_text("no longer in the pairings")
    expect(page.locator("#games")).to_contain_text("Ada Alder – Cleo Cedar")
    page.get_by_role("button", name="Choose another game for it").click()
    page.keyboard.type("1\n\n\n")
    expect(page.locator("#slips .success")).to_contain_text("400 to 300 against Cleo Cedar")
    assert games(event)[0].started is Start.A


def test_a_slip_is_kept_when_the_role_is_removed_and_goes_once_it_is_back(event, visit):
    keeper = User.objects.create_user("keeper")
    role = {"space": event.space, "user": keeper, "level": Level.SCOREKEEPER}
    Role.objects.create(**role)
    page = visit("/e/maple-open/results/", keeper)
    expect(page.get_by_label("Table or name")).to_be_focused()
    Role.objects.all().delete()
    page.keyboard.type("1\n400\n300\n")
    note = page.locator("#slips .error")
    expect(note).to_contain_text("Round 1: Ada Alder 400, Bram Birch 300")
    expect(note.get_by_role("link")).to_be_visible()
    Role.objects.create(**role)
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#slips .success")).to_contain_text("Ada Alder wins by 100")


def test_a_slip_for_an_event_that_is_gone_says_so(page, event):
    event.space.delete()
    page.keyboard.type("1\n400\n300\n")
    note = page.locator("#slips .error")
    expect(note).to_contain_text("Ada Alder 400, Bram Birch 300")
    expect(note.get_by_role("link", name="Go to the home page")).to_be_visible()


def test_a_name_typed_in_full_comes_before_others_that_it_fits(make_event, open_desk):
    division = field(6)
    names = {1: "Ada Alder B", 3: "Ada Alder A", 5: "Ada Alder"}
    renamed = (replace(division.by_number[n], name=name) for n, name in names.items())
    event = make_event(with_rounds(division.with_players(*renamed), [(1, 2), (3, 4), (5, 6)]))
    page = open_desk()
    page.keyboard.type("ada alder\n401\n300\nada alder a\n402\n300\n")
    expect(page.locator("#slips .success")).to_have_count(2)
    assert [game.score_a for game in games(event)] == [None, 402, 401]
