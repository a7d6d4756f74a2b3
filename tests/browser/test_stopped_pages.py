from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from tests.made_up import played
from tournament.services.settings import delete_event, update_event

POLL = "document.dispatchEvent(new Event('visibilitychange'))"


def test_a_live_page_tells_why_it_has_stopped(visit, make_event):
    event = make_event(played(4, 1))
    page = visit("/e/maple-open/standings/")
    notes = page.locator("#offline, #signed-out-note, #refused-note").locator("visible=true")
    for public, told in ((False, ["made private"]), (True, [])):
        update_event(event, COMMAND_LINE, lambda _, public=public: {"public": public})
        page.evaluate(POLL)
        expect(notes).to_contain_text(told) if told else expect(notes).to_have_count(0)
    delete_event(event, COMMAND_LINE)
    page.evaluate(POLL)
    expect(notes).to_contain_text(["This has been deleted"])
    expect(notes.get_by_role("link")).to_have_attribute("href", "/")
