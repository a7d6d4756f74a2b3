import re

from playwright.sync_api import expect

from benchmarks.services import wait_for
from rackside.base import jobs
from rackside.base.changes import COMMAND_LINE
from tests.made_up import GIVEN, played
from tournament.core.automatic import AutomaticRounds
from tournament.core.snapshot import Player, Snapshot
from tournament.services.automatic import set_automatic
from tournament.storage.load import load

EVENT = "/e/maple-open/"
REFRESH = "document.dispatchEvent(new Event('visibilitychange'))"  # sooner than the next poll


def division(name, size):
    players = (Player(n, f"{GIVEN[n]} of {name}", 1500 - n) for n in range(1, size + 1))
    return Snapshot(name, tuple(players), length=5)


def report(phone, game, scores):
    """Send `scores`, or with None agree to the opponent's."""
    phone.goto(f"{EVENT}report/{game.id}/", wait_until="domcontentloaded")
    if scores:
        for name, score in zip(("score_a", "score_b"), scores, strict=True):
            phone.locator(f"[name={name}]").fill(str(score))
    phone.get_by_role("button", name="Send the result" if scores else "Yes, that is right").click()
    expect(
        phone.get_by_text(re.compile("It counts once|reports differ|The result is in"))
    ).to_be_visible()


def test_three_divisions_play_five_rounds_with_no_press_after_the_first(
    make_event, director, visit
):
    event = make_event(division("A", 4), division("B", 3), division("C", 2), players_report=True)
    divisions, phones = list(event.divisions.all()), {}
    for person in event.people.all():
        # Only one division's phones run scripts, so that the others do not keep polling.
        link, scripts = f"{EVENT}me/{person.token}/", person.name.endswith("C")
        phones[person.name] = visit(link, width=360, java_script_enabled=scripts)

    desk = visit(EVENT + "desk/", director)
    panel = desk.locator("#round-control")
    panel.get_by_role("link", name="Count and clock").click()
    desk.get_by_label("Pair and publish each round by itself").check()
    desk.get_by_label("Seconds before a round is published").fill("1")
    desk.get_by_label("Start the clock with each round").check()
    desk.get_by_role("button", name="Save").click()
    panel.get_by_role("button", name="Pair and publish all").click()
    expect(desk.get_by_text("Published: Division A, round 1")).to_be_visible()
    pressed = event.space.changes.filter(who="director").count()

    def published():
        jobs.requeue_stale()  # as the site's watcher does
        return [len(load(each).public.rounds) for each in divisions]

    for number in range(1, 6):
        wait_for(lambda number=number: published() == [number] * 3)
        games = [
            (game, *(phones[now.by_number[player].name] for player in game.players))
            for now in map(load, divisions)
            for game in now.round(number).open_games
        ]
        for game, one, other in games:
            report(one, game, (410, 350))
            if number == 3 and game is games[-1][0]:
                report(other, game, (350, 410))
                desk.evaluate(REFRESH)
                expect(panel).to_contain_text("of C report different results.")
                expect(panel).to_contain_text("it waits for these divisions: C.")
                assert published() == [3, 3, 3]
                assert [len(load(each).rounds) for each in divisions] == [3, 3, 3]
                other.get_by_role("button", name="Yes, that is right").click()
                expect(other.get_by_text("The result is in.")).to_be_visible()
            else:
                report(other, game, None)

    assert not any(game.open for each in divisions for _n, game in load(each).games())
    assert published() == [5, 5, 5]
    assert event.space.changes.filter(who="director").count() == pressed
    event.refresh_from_db()
    assert event.clock_started


def test_the_count_runs_down_on_the_results_page_until_it_is_stopped(make_event, director, visit):
    event = make_event(played(4, 1, length=3))
    set_automatic(event, COMMAND_LINE, AutomaticRounds(on=True, seconds=600))
    wait_for(lambda: len(load(event.divisions.get()).rounds) == 2)
    desk = visit(EVENT + "results/", director)
    expect(desk.get_by_role("timer").filter(has_text="Publishing")).to_contain_text(" 9:")
    desk.get_by_role("button", name="Stop the count").click()
    expect(desk.get_by_text("The count is stopped")).to_be_visible()
    desk.get_by_role("button", name="Publish now").click()
    expect(desk.locator("#round-control")).to_contain_text("2 games are still out.")
