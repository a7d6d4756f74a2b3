from itertools import count

from playwright.sync_api import expect

from tests.made_up import field

NAMES = {"Ada Alder": 1900, "Bram Birch": 1700, "Cleo Cedar": 1200, "Dov Dunlin": 900}
SCORES = count(300)  # the desk asks about a slip with the same scores as another


def walk_in(page, name, rating):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Rating").fill(str(rating))
    page.get_by_role("button", name="Add them").click()
    expect(tick(page, name)).to_have_attribute("aria-pressed", "true")


def tick(page, name):
    return page.get_by_role("button", name=name, exact=True)


def game_of(page, name):
    return page.locator("#in-play li", has_text=name)


def wins(page, winner, loser):
    game_of(page, winner).filter(has_text=loser).get_by_role("link", name="Result").click()
    score = next(SCORES)
    page.get_by_role("textbox", name=winner).fill(str(score + 100))
    page.get_by_role("textbox", name=loser).fill(str(score))
    page.get_by_role("button", name="Save the result").click()
    expect(page.locator("#slips")).to_contain_text(f"{winner} wins by 100")
    page.get_by_role("link", name="Desk", exact=True).click()


def records(page):
    rows = (row.get_by_role("cell").all_inner_texts() for row in page.locator("tbody tr").all())
    return {row[1]: tuple(row[2:5]) for row in rows}


def test_a_club_night_from_a_phone_and_the_week_after(visit, director, transactional_db):
    page = visit("/new/", director, width=360)
    page.get_by_label("Name", exact=True).fill("Maple Club")
    page.get_by_label("Club night").check()
    page.locator("main button.primary").click()
    page.get_by_role("link", name="Desk", exact=True).click()
    for name, rating in NAMES.items():
        walk_in(page, name, rating)
    page.get_by_role("button", name="Pair by rating").click()
    wins(page, "Ada Alder", "Bram Birch")

    # Milo comes late and Bram goes home, while Cleo and Dov are still playing.
    walk_in(page, "Milo Maple", 1800)
    tick(page, "Bram Birch").click()
    expect(page.get_by_role("heading", name="2 players are free")).to_be_visible()
    page.get_by_role("button", name="Pair by tonight’s results").click()
    expect(game_of(page, "Milo Maple")).to_contain_text("Ada Alder")
    room = visit("/e/maple-club/pairings/", width=360)
    expect(room.locator("tbody tr", has_text="Milo Maple")).to_have_count(1)
    expect(room.locator("tbody tr", has_text="Dov Dunlin")).to_have_count(1)
    wins(page, "Milo Maple", "Ada Alder")
    wins(page, "Dov Dunlin", "Cleo Cedar")

    page.get_by_text("Pair two by hand").click()
    page.get_by_label("Player", exact=True).select_option(label="Cleo Cedar")
    page.get_by_label("Opponent").select_option(label="Milo Maple")
    page.get_by_role("button", name="Pair them").click()
    wins(page, "Milo Maple", "Cleo Cedar")
    room.goto("/e/maple-club/standings/")
    tonight = {
        "Milo Maple": ("2", "0", "+200"),
        "Dov Dunlin": ("1", "0", "+100"),
        "Ada Alder": ("1", "1", "0"),
        "Bram Birch": ("0", "1", "−100"),
        "Cleo Cedar": ("0", "2", "−200"),
    }
    assert list(records(room).items()) == list(tonight.items())

    page.get_by_role("link", name="Start the next night").click()
    page.get_by_role("button", name="Start it").click()
    for name in ("Ada Alder", "Bram Birch"):
        tick(page, name).click()
    expect(page.get_by_role("heading", name="2 players are free")).to_be_visible()
    page.get_by_role("button", name="Pair by rating").click()
    wins(page, "Bram Birch", "Ada Alder")
    room.goto("/e/maple-club/season/")
    assert records(room) == tonight | {
        "Ada Alder": ("1", "2", "−100"),
        "Bram Birch": ("1", "1", "0"),
    }


def test_two_desks_see_each_other_s_ticks(visit, director, make_event, transactional_db):
    make_event(field(3), club=True)
    one, other = (visit("/e/maple-open/club/", director, width=360) for _desk in range(2))
    other.get_by_label("Name").fill("Half typ")
    tick(one, "Ada Alder").click()
    expect(tick(other, "Ada Alder")).to_have_attribute("aria-pressed", "true")
    tick(other, "Bram Birch").click()
    expect(other.get_by_role("heading", name="2 players are free")).to_be_visible()
    expect(other.get_by_label("Name")).to_have_value("Half typ")
