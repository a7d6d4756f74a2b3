from playwright.sync_api import expect

from tests.made_up import field, with_rounds


def test_a_word_is_added_to_the_last_result_by_keyboard(visit, make_event, director):
    make_event(with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 350, 320)], [(1, 3), (2, 4)]))
    page = visit("/e/maple-open/results/", director)
    expect(page.get_by_label("Table or name")).to_be_focused()
    page.keyboard.type("2+")
    expect(page.get_by_label("Words of Cleo Cedar")).to_be_focused()
    page.keyboard.type("quiz 62\n")
    expect(page.get_by_text("Added: QUIZ 62.")).to_be_visible()
    expect(page.get_by_label("Table or name")).to_be_focused()
    phone = visit("/e/maple-open/d/1/words/", width=360)
    expect(phone.locator(".high-word")).to_contain_text("Cleo Cedar")
