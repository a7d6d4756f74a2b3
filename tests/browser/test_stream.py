from playwright.sync_api import expect

from games.models import Record
from games.rules.amending import Edit
from games.services.records import edit_turns
from rackside.base.changes import COMMAND_LINE
from tests.games.made_up import OPENING, game
from tests.made_up import field, with_rounds
from tournament.core.snapshot import Start
from tournament.services.records import begin_record
from tournament.services.stream import set_link, token_of

TROUBLES = [
    lambda route: route.abort(),
    lambda route: route.fulfill(status=502, body="Bad gateway"),
    lambda route: route.fulfill(content_type="text/html", body="<html>Hotel Wi-Fi</html>"),
    lambda route: route.fulfill(content_type="text/html", body='<main id="overlay"><table>'),
]


def test_an_overlay_keeps_its_picture_through_any_trouble_and_catches_up(visit, make_event):
    division = with_rounds(field(2), [(1, 2)])
    stored = make_event(division).divisions.get()
    begin_record(stored, COMMAND_LINE, division.round(1).games[0].id, Start.A, game(OPENING[0]))
    page = visit("/e/maple-open/table/1/board/")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    board, shown = page.query_selector(".board"), page.inner_html("body")
    for trouble in TROUBLES:
        page.route("**/board/", trouble)
        for _twice in range(2):  # the second is asked for once the first has been dealt with
            page.wait_for_event("request")
        assert page.inner_html("body") == shown
    record = Record.objects.get()
    edit_turns(record, COMMAND_LINE, record.version, Edit(line=OPENING[1]), None)
    page.unroute("**/board/")
    expect(page.locator(".tile")).to_have_count(10)
    assert board.evaluate("(board) => board.isConnected")
    page.close()


def test_open_pages_lose_the_racks_when_the_link_is_withdrawn(visit, make_event):
    division = with_rounds(field(2), [(1, 2)])
    event = make_event(division)
    own = division.round(1).games[0].id
    begin_record(event.divisions.get(), COMMAND_LINE, own, Start.A, game(OPENING[0]))
    for name in ("racks", "commentary"):
        set_link(event, COMMAND_LINE, wanted=True)
        page = visit(f"/e/maple-open/table/1/{name}/?key={token_of(event)}")
        expect(page.get_by_text("EINRTWX").first).to_be_visible()
        set_link(event, COMMAND_LINE, wanted=False)
        expect(page.get_by_text("EINRTWX").first).to_be_hidden()
        page.close()
