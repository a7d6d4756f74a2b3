"""From a tsh file in mid-round to the workbook, all in the browser."""

import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.made_up import DATA, needs_data
from tests.pages import choose

MADE_UP = """\
Alder, Ada   1900 3 2; 420; board 1 1; p12 1 2
Birch, Bram  1800 4 1; 390; board 2 1; p12 2 1
Cedar, Cleo  1700 1 5; 350; board 1 2; p12 2 1
Dunlin, Dov  1600 2 0; 380; board 2; p12 1 0
Egret, Edie  1500 0 3; 50; board 0 2; p12 0 2
"""


@pytest.mark.parametrize(
    ("real", "winner", "record"),
    [
        (False, "Alder, Ada", ["2", "0", "+922"]),
        pytest.param(True, "Birch, Edie", ["3", "0", "+1504"], marks=needs_data),
    ],
    ids=["made-up", "real"],
)
def test_an_event_is_taken_over_from_tsh(visit, director, tmp_path, real, winner, record):
    file = tmp_path / "mid-event.t"
    file.write_bytes((DATA / "tsh" / file.name).read_bytes() if real else MADE_UP.encode())
    page = visit("/", director)
    page.get_by_role("link", name="Import an event").click()
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import the event").click()
    page.get_by_role("link", name="Enter results").click()
    event = page.url.removesuffix("results/")

    page.get_by_label("Table or name").fill(winner)
    page.get_by_role("link", name="Final racks").click()
    page.get_by_role("group", name="Who went out?").get_by_label(winner).check()
    own = page.get_by_role("group", name=winner)
    other = page.get_by_role("group").filter(has_text="Tiles left", has_not_text=winner)
    own.get_by_label("Score before").fill("980")
    other.get_by_label("Score before").fill("150")
    other.get_by_label("Tiles left").fill("QI")
    expect(page.locator("#sum")).to_contain_text("1002")
    page.get_by_role("button", name="Save the result").click()
    page.get_by_label("Yes, these scores are right").check()
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_text(f"{winner} wins by 852")).to_be_visible()

    expect(page.get_by_label("Table or name")).to_be_focused()
    for table in page.locator("#games section > ul b").all_text_contents():
        page.keyboard.type(f"{table}\n400\n353\n")
    page.get_by_role("link", name="Go to the desk").click()
    page.get_by_role("button", name="Pair round").click()
    page.get_by_role("button", name="Publish round").click()
    expect(page.get_by_text(f"Round {4 if real else 3} is published")).to_be_visible()

    phone = visit(event + "judge/", width=360)
    expect(phone.get_by_text("How many words")).to_be_visible()
    phone.keyboard.type("2quiet zzzq")
    phone.keyboard.press("Tab")
    expect(phone.locator(".verdict")).to_contain_text(re.compile("not acceptable", re.I))
    phone.goto(event + "standings/")
    assert phone.locator("tbody tr").first.locator("td").all_text_contents()[1:5] == [
        winner,
        *record,
    ]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    choose(page, "Export")
    page.get_by_role("button", name="Export: Workbook").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "event.xlsx")
    leader = [cell.value for cell in load_workbook(tmp_path / "event.xlsx")["Standings"][2]]
    assert {winner, int(record[2])} <= set(leader)
