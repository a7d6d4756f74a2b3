import pytest
from playwright.sync_api import expect

from tests.made_up import played
from tournament.formats.rating_lists.listed import Listed, packed
from tournament.services.rating_lists import keep_list
from tournament.storage.load import load_event

PEOPLE = Listed("Zed Zinnia", 1790, "AA000123", 400), Listed("Zoe Zinnober", 900, "AA000456", 7)


@pytest.mark.parametrize(
    ("path", "button"), [("club/", "Add them"), ("d/1/new-player/", "Save")], ids=["club", "add"]
)
def test_three_letters_fill_in_a_player(visit, make_event, director, path, button):
    event = make_event(played(4, 1), club=True)
    keep_list("NASPA", packed(PEOPLE), director)
    page = visit(f"/e/{event.slug}/{path}", director)
    name, rating = page.get_by_role("combobox", name="Name"), page.locator("[name=rating]")
    name.fill("zin")
    page.get_by_role("option", name="Zoe Zinnober").click()
    expect(rating).to_have_value("900")
    name.fill("Zak Zinnober")
    expect(rating).to_have_value("")
    name.fill("Zinnober, Zoë")
    expect(rating).to_have_value("900")
    name.fill("Someone Else")
    expect(rating).to_have_value("")
    expect(page.locator("[name=member]")).to_have_value("")
    name.fill("zin")
    expect(page.get_by_role("option", name="Zed Zinnia")).to_be_visible()
    name.press("ArrowDown")
    name.press("Enter")
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()
    new = load_event(event).divisions[0].players[-1]
    assert (new.name, new.rating, new.member, new.career_games) == PEOPLE[0][:4]
