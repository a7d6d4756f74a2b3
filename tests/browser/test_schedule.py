from playwright.sync_api import expect

from tests.made_up import field


def test_a_director_sets_a_schedule_and_wishes_on_a_phone(visit, director, make_event):
    make_event(field(16, length=6))
    page = visit("/e/maple-open/d/1/plan/", director, width=360)
    page.get_by_text("Change the schedule").click()
    page.get_by_label("System", exact=True).select_option(label="King of the hill")
    page.get_by_role("button", name="Put it in the schedule").click()
    page.get_by_text("Add a group").click()
    page.get_by_label("Name of the group").fill("The car")
    page.get_by_role("checkbox", name="Ada Alder").check()
    page.get_by_role("button", name="Keep them apart").click()
    expect(page.get_by_text("Tick at least two players")).to_be_visible()
    page.get_by_role("checkbox", name="Bram Birch").check()
    page.get_by_role("button", name="Keep them apart").click()
    expect(page.get_by_text("Ada Alder; Bram Birch")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.goto("/e/maple-open/d/1/round/1/pair/")
    page.locator("main button.primary").click()
    expect(page.get_by_role("row").filter(has_text="Ada Alder")).to_contain_text("Cleo Cedar")
