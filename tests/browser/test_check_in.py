from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, User
from rackside.base.plain.text import search_words
from tests.made_up import field
from tests.tournament.views.test_finding_names import SEARCHES
from tournament.services.players import remove_player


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


def test_a_tick_says_when_the_player_or_the_event_is_gone(live_server, make_event, visit, director):
    event = make_event(field(3))
    page = visit("/e/maple-open/players/", director)
    note = page.locator("#lost-tick")
    remove_player(event.divisions.get().entries.get(number=1), COMMAND_LINE)
    page.get_by_role("button", name="Ada Alder").click()
    expect(note).to_contain_text("it may have been removed", use_inner_text=True)
    expect(note).not_to_contain_text("connection", use_inner_text=True)
    event.space.delete()
    page.get_by_role("button", name="Bram Birch").click()
    expect(note).to_contain_text("has been deleted", use_inner_text=True)
    expect(note.get_by_role("link")).to_have_attribute("href", "/")


def test_a_tick_says_when_the_role_is_gone(live_server, make_event, visit):
    helper = User.objects.create_user("helper")
    space = make_event(field(3), public=True).space
    role = Role.objects.create(space=space, user=helper, level=Level.DIRECTOR)
    page = visit("/e/maple-open/players/", helper)
    role.delete()
    page.get_by_role("button", name="Ada Alder").click()
    expect(page.locator("#lost-tick")).to_contain_text("taken away", use_inner_text=True)


def test_a_tick_after_a_sign_out_says_so_and_keeps_its_button(
    live_server, make_event, visit, director
):
    make_event(field(3))
    page = visit("/e/maple-open/players/", director)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Ada Alder").click()
    expect(page.locator("#lost-tick")).to_contain_text("signed out", use_inner_text=True)
    expect(page.get_by_role("button", name="Ada Alder")).to_have_attribute("aria-pressed", "false")


def test_the_script_finds_names_just_as_the_site_does(live_server, visit, db):
    letters = map(chr, (*range(0x20, 0x250), *range(0x386, 0x3CF), *range(0x1E00, 0x1F00)))
    texts = [f"a{letter}b" for letter in letters]
    words, found = visit("/login/").evaluate(
        """async ([texts, searches]) => {
          const { finds, searchWords } = await import("/static/tournament/names.js");
          return [texts.map(searchWords), searches.map(([typed, name]) => finds(typed, name))];
        }""",
        [texts, SEARCHES],
    )
    assert words == [list(search_words(text)) for text in texts]
    assert found == [expected for _typed, _name, expected in SEARCHES]
