"""How long a turn takes to be saved and drawn.

Chromium records six real games from their pairings, on a laptop-size site run by `serve`.
The browser's own clock runs from the Enter key until the frame after the site's answer is put in
the page. That covers the request, the commit to disk, the rendering and the paint. The last entry
of each game also posts its result.
"""

import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import EVENT, made_up, new_site, percentile
from benchmarks.replay import GAMES
from benchmarks.services import HOST
from games.rules import read_gcg

FILES = [GAMES / f"cgpbot_{number:04}.gcg" for number in range(1, 7)]
STOPWATCH = """() => {
  let pressed;
  window.seconds = [];
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const stop = () => seconds.push((performance.now() - pressed) / 1000);
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(stop)))
    .observe(document.getElementById("said"), { childList: true });
}"""


def record(page: Page, file: Path) -> list[float]:
    page.get_by_role("radio").first.check()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_load_state("networkidle")
    page.evaluate(STOPWATCH)
    for place, line in enumerate(read_gcg(file.read_bytes()).game.lines()):
        page.keyboard.insert_text(line)
        page.wait_for_selector("#coming .told")
        page.keyboard.press("Enter")
        page.wait_for_function("(count) => seconds.length > count", arg=place)
        assert page.locator(".sheet tbody tr").count() == place + 1
    seconds: list[float] = page.evaluate("seconds")
    return seconds


def main() -> None:
    division, seconds = made_up(100, played=10, unplayed=1), []
    with new_site() as site, sync_playwright() as playwright:
        site.add_event(division)
        site.start()
        address = f"http://{HOST}:{site.port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800}, bypass_csp=True)
        page.context.add_cookies([{"name": "sessionid", "value": site.session, "url": address}])
        for file, pairing in zip(FILES, division.rounds[-1].games, strict=False):
            page.goto(f"{address}{EVENT}d/1/records/{pairing.id}/")
            seconds += record(page, file)
    median, p95, slowest = (percentile(seconds, share) for share in (0.5, 0.95, 1))
    print(f"{len(seconds)} turns: median {median}, 95th percentile {p95}, slowest {slowest}")


if __name__ == "__main__":
    main()
