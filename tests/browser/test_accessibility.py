import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.site import world as site

FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter((found) => ["serious", "critical"].includes(found.impact));
  const faults = serious.map((found) => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
  const paper = location.pathname.includes("/print/");
  if (!paper && document.documentElement.scrollWidth > innerWidth) faults.push("too wide");
  return faults;
}"""


@pytest.mark.parametrize(
    ("width", "options", "club"),
    [(1280, {}, False), (360, {"color_scheme": "dark", "locale": "es"}, False), (360, {}, True)],
    ids=["laptop", "dark Spanish phone", "club night"],
)
def test_no_page_has_a_serious_fault_or_overflows(
    visit, director, desk, width, options, club, monkeypatch
):
    monkeypatch.setattr(site, "HOSTILE", "W" * 28)  # one word that is wider than a phone
    world = site.build(director, size=4, club=club)
    page, faults = visit("/", director, width, **options), {}
    page.add_init_script(AXE_SCRIPT)
    for name, address in [*world.addresses, ("round", world.draft)]:
        if club != (name in ("club", "next-night")) or name in (
            "language",
            "own-game",
            "rating-list-search",
        ):
            continue  # the last two are parts of pages
        answer = desk.get(address)
        is_page = (
            answer["Content-Type"].startswith("text/html") and "Content-Disposition" not in answer
        )
        if is_page and answer.status_code in (200, 404):
            page.goto(address)
            faults[address] = page.evaluate(FAULTS)
    assert faults
    assert {address: found for address, found in faults.items() if found} == {}
