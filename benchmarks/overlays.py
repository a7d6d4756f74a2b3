"""How soon the stream's overlays follow a turn.

Chromium records 20 turns of a real game in the last round of 100 players, on a laptop-size site
run by `serve`. Beside it are all of that table's overlays but the secret one, each asking for news
as it does in OBS. The computer's clock runs from the annotator's Enter key, so it includes the
saving, until the frame after an overlay has changed. The turns come at uneven intervals, so as to
fall anywhere between two of an overlay's requests.
"""

import random
import shutil
from dataclasses import replace

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import EVENT, made_up, new_site, percentile
from benchmarks.replay import GAMES
from benchmarks.services import HOST
from games.rules import read_gcg

TURNS = 20
TIMED = ("scores", "play", "board", "unseen")
BESIDE = ("players", "standings", "pairings", "stakes")
NOTE_KEYS = 'addEventListener("keydown", () => (window.pressed = Date.now()), true)'
NOTE_CHANGES = """() => {
  const note = () => requestAnimationFrame(() => setTimeout(() => (window.changed = Date.now())));
  const all = { childList: true, characterData: true, subtree: true };
  new MutationObserver(note).observe(document.getElementById("overlay"), all);
}"""


def followed(annotator: Page, overlays: list[Page], line: str) -> float:
    """The seconds until the last of `overlays` shows the turn."""
    annotator.keyboard.insert_text(line)
    annotator.wait_for_selector("#coming .told")
    annotator.keyboard.press("Enter")
    pressed: int = annotator.evaluate("pressed")
    since = "(pressed) => window.changed > pressed && changed"
    times: list[int] = [
        page.wait_for_function(since, arg=pressed, polling=100).json_value() for page in overlays
    ]
    return (max(times) - pressed) / 1000


def main() -> None:
    division, rng = replace(made_up(100, played=10, unplayed=1), length=11), random.Random(0)
    lines = read_gcg((GAMES / "cgpbot_0001.gcg").read_bytes()).game.lines()[:TURNS]
    with new_site() as site, sync_playwright() as playwright:
        site.add_event(division)
        site.start()
        address = f"http://{HOST}:{site.port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        annotator = browser.new_page(bypass_csp=True)
        add_cookies = annotator.context.add_cookies
        add_cookies([{"name": "sessionid", "value": site.session, "url": address}])
        annotator.goto(f"{address}{EVENT}d/1/records/{division.rounds[-1].games[0].id}/")
        annotator.get_by_role("radio").first.check()
        annotator.get_by_role("button", name="Begin").click()
        annotator.wait_for_load_state("networkidle")
        annotator.evaluate(NOTE_KEYS)
        # A window each, as in OBS: a tab that is behind another draws only one frame a second.
        pages = {name: browser.new_page(bypass_csp=True) for name in TIMED + BESIDE}
        for name, page in pages.items():
            page.goto(f"{address}{EVENT}table/1/{name}/")
            page.evaluate(NOTE_CHANGES)
        seconds = []
        for line in lines:
            annotator.wait_for_timeout(rng.uniform(300, 700))
            laid = line.split()[-1][0] != "-"  # else the board stays as it is
            timed = [pages[name] for name in (TIMED if laid else TIMED[:2])]
            seconds.append(followed(annotator, timed, line))
    median, slowest = (percentile(seconds, share) for share in (0.5, 1))
    print(f"{len(seconds)} turns: median {median}, slowest {slowest}")


if __name__ == "__main__":
    main()
