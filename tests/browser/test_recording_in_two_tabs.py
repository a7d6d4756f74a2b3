"""An annotator's page that stays open while the director changes its record."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rackside.base.changes import COMMAND_LINE
from tests.browser.test_recording import enter, expect_scores
from tests.games.made_up import OPENING, game
from tests.made_up import field, with_rounds
from tournament.core.snapshot import PairingRow, Start
from tournament.models import Division, Pairing
from tournament.services import records
from tournament.services.undo import undo

PAIRING = PairingRow(1, 2, table=1)
LONG_NAME = "Ana María de los Ángeles Fernández-Villaverde y Quiroga"


@pytest.fixture
def annotate(visit, director, make_event):
    def open_game(first="Ada Alder", **options):
        snapshot = with_rounds(field(2), [PAIRING])
        make_event(snapshot.with_players(replace(snapshot.by_number[1], name=first)))
        direct(records.begin_record, Start.A, game(*OPENING))
        return visit(f"/e/maple-open/d/1/records/{PAIRING.id}/", director, **options)

    return open_game


def direct(service, *arguments):
    service(Division.objects.get(), COMMAND_LINE, PAIRING.id, *arguments)


def test_after_a_swap_the_one_who_is_named_resigns_and_one_press_takes_it_back(annotate):
    page = annotate()
    page.get_by_text("Resignation, loss on time or penalty").click()
    player = page.get_by_label("Player").first
    player.select_option("Ada Alder")
    direct(records.swap_seats)
    page.get_by_role("button", name="Resigned").click()
    expect(page.locator("#said")).to_contain_text("Not saved")
    expect(player).to_have_value("")
    player.select_option("Ada Alder")
    page.get_by_role("button", name="Resigned").click()
    expect(page.locator("#notices")).to_contain_text("Ada Alder -40, Bram Birch 40")
    page.get_by_role("button", name="Take it back").click()
    expect(page.locator("#said")).to_contain_text("taken out of the standings")
    assert Pairing.objects.get().score_a is None


def test_turns_for_a_replaced_record_never_go_into_the_next(annotate):
    page = annotate()
    direct(records.begin_record, Start.B)
    enter(page, "-", "-2")
    expect(page.locator("#waiting li")).to_have_text(["-", "-2"])
    page.get_by_role("link", name="Open the new record").click()
    expect_scores(page, 0, 0)
    expect(page.locator("#line")).to_be_focused()
    expect(page.locator("#line")).to_have_value("")
    enter(page, OPENING[0])
    expect_scores(page, 26, 0)
    expect(page.locator(".sheet tbody tr")).to_have_count(1)


@pytest.mark.parametrize(("line", "turns"), [("", 4), ("-3", 5)])
def test_enter_saves_the_waiting_turns_once_the_record_is_back(annotate, line, turns):
    page = annotate()
    direct(records.take_off)
    enter(page, "-")
    expect(page.locator("#refused-note")).to_contain_text("taken off its pairing")
    event = Division.objects.get().event
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    enter(page, line)
    expect(page.locator(".sheet tbody tr")).to_have_count(turns)
    expect(page.locator("#refused-note")).to_be_hidden()


def test_the_penalties_fit_a_phone_in_spanish_beside_a_long_name(annotate):
    page = annotate(LONG_NAME, width=360, locale="es")
    page.locator(".penalties summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_results_desk_leads_to_taking_a_record_off(annotate):
    page = annotate()
    page.goto(f"/e/maple-open/results/?game={PAIRING.id}")
    page.get_by_role("link", name="Whole game").click()
    page.get_by_role("link", name="take the record off").click()
    page.get_by_role("button", name="Take the record off").click()
    expect(page.get_by_text("The record is off its pairing")).to_be_visible()
