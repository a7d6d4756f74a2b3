import pytest
from playwright.sync_api import expect

from lexicon.lists import add_list
from lexicon.models import Ruling
from lexicon.packing import pack
from lexicon.tiles import TILE_SETS
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Space
from tests.made_up import field
from tournament.models import Event
from tournament.services.judge import keep_to_devices


@pytest.fixture
def station(transactional_db, make_event, visit):
    make_event(field(2))
    page = visit("/e/maple-open/judge/")
    at_rest(page)
    page.clock.install()
    return page


def at_rest(page):
    """Waiting for a challenge, with no trace of the last one."""
    expect(page.get_by_text("How many words")).to_be_visible()
    assert page.evaluate("[...document.querySelectorAll('input')].every((box) => !box.value)")
    expect(page.locator(".verdict")).to_have_count(0)


def challenge(page, keys):
    page.keyboard.type(keys)
    page.keyboard.press("Tab")


def test_the_challenger_types_and_the_opponent_presses_tab(station):
    challenge(station, "3quiet, za")  # with a word missing, Tab only moves on
    station.keyboard.type("qi \n")
    assert not Ruling.objects.exists()
    station.keyboard.press("Tab")
    expect(station.locator(".verdict.yes")).to_contain_text("QUIET ZA QI")
    expect(station.locator("header")).to_contain_text("Not for rated play")
    station.clock.fast_forward(600)
    station.keyboard.press("x")
    at_rest(station)


@pytest.mark.parametrize("offline", [False, True])
def test_no_verdict_is_given_on_a_word_that_nobody_typed(station, desk, tmp_path, offline):
    if offline:
        (tmp_path / "judge.html").write_bytes(desk.get("/e/maple-open/d/1/judge/offline/").content)
        station.goto((tmp_path / "judge.html").as_uri())
    for keys, why in [
        ("1car pet", "more words"),
        ("1car\npet", "more words"),
        ("2za car;pet", "more words"),
        ("1car-pet", "only letters"),
        ("1car2pet", "only letters"),
    ]:
        at_rest(station)
        challenge(station, keys)
        expect(station.get_by_role("alert")).to_contain_text(why)
        station.get_by_role("button", name="Cancel").click()
    station.keyboard.type("2cat dog")
    station.get_by_label("Word 1").fill("car pet")  # the next box is not free for PET
    station.keyboard.press("Tab")
    expect(station.get_by_role("alert")).to_contain_text("more words")
    assert not Ruling.objects.exists()
    station.get_by_label("Word 1").fill("car")
    station.keyboard.press("Tab")
    expect(station.locator(".verdict.yes .words")).to_have_text("CAR DOG")


def test_typing_on_after_tab_does_not_lengthen_the_word(station):
    station.context.set_offline(True)
    challenge(station, "1car")
    challenge(station, "pet")
    expect(station.get_by_role("alert")).to_contain_text("more words")


def test_a_station_says_why_it_can_judge_no_more(station):
    event = Event.objects.get()
    station.keyboard.type("1cat")
    for happen, why in [
        (lambda: keep_to_devices(event, COMMAND_LINE), "kept the judge to chosen devices"),
        (lambda: Space.objects.update(public=False), "the event is private"),
        (event.space.delete, "has been deleted"),
    ]:
        happen()
        station.keyboard.press("Tab")
        expect(station.get_by_role("alert")).to_contain_text(why)


def test_the_next_player_sees_nothing_of_the_last_challenge(station):
    station.keyboard.type("1quates")
    station.clock.fast_forward(15_000)
    at_rest(station)
    station.keyboard.press("1")
    station.keyboard.press("Control+z")
    expect(station.get_by_label("Word 1")).to_have_value("")

    challenge(station, "quates")
    expect(station.locator(".verdict.no")).to_contain_text("not acceptable")
    station.clock.fast_forward(10_000)
    at_rest(station)


def test_escape_clears_and_then_goes_back(station):
    station.keyboard.type("2cat d")
    station.keyboard.press("Escape")
    expect(station.get_by_label("Word 1")).to_be_focused()
    expect(station.get_by_label("Word 1")).to_have_value("")
    station.keyboard.press("Escape")
    at_rest(station)


def test_with_no_network_there_is_no_verdict_and_the_words_stay(station):
    station.context.set_offline(True)
    challenge(station, "1cat")
    expect(station.get_by_role("alert")).to_contain_text("not judged")
    station.context.set_offline(False)
    station.get_by_role("button", name="Opponent: judge").click()
    expect(station.locator(".verdict.yes")).to_contain_text("CAT")


def test_the_downloaded_judge_works_alone(transactional_db, make_event, director, visit, tmp_path):
    words = ["AÑO", "AÑOS", "CANCION", "CHOZA"]
    spanish = add_list("</script> FILE", pack(words), TILE_SETS["spanish"], COMMAND_LINE, director)
    make_event(field(2)).divisions.update(word_list=spanish)
    page = visit("/e/maple-open/judge/desk/", director, width=360)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the judge").click()
    download.value.save_as(tmp_path / "judge.html")
    page.context.set_offline(True)
    for keys, verdict in (("3años canción choza", "yes"), ("2choza ano", "no")):
        page.goto((tmp_path / "judge.html").as_uri())
        at_rest(page)
        challenge(page, keys)
        expect(page.locator(f".verdict.{verdict}")).to_contain_text("CHOZA")
        expect(page.locator("h1")).to_contain_text("</script> FILE")
