from playwright.sync_api import expect

from tournament.core.snapshot import Snapshot


def test_a_director_pastes_a_roster_and_cuts_it_in_two(visit, director, make_event):
    make_event(Snapshot("A"))
    page = visit("/e/maple-open/roster/", director, width=360)
    page.get_by_label("Type or paste").fill("Ann Alder 1790\nBob Birch 900\nCy Cedar 1500\nDot")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Divisions").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("table").last).to_contain_text("Bob Birch")
    expect(page.get_by_role("table").last).not_to_contain_text("Cy Cedar")
    page.get_by_role("button", name="Save the roster").click()
    expect(page.get_by_text("The roster is saved. New: 4.")).to_be_visible()
