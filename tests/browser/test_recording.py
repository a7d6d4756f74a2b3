import pytest
from playwright.sync_api import expect

from games.models import Record
from games.services.records import create_record
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Level, Role, Space, User
from tests.games.made_up import OPENING, WHOLE, game
from tests.made_up import field, with_rounds
from tournament.core.snapshot import PairingRow, Start


@pytest.fixture
def annotate(visit, director):
    def open_game(played=None, **options):
        record = create_record(Space(owner=director), COMMAND_LINE, played or game())
        return visit(f"/games/{record.pk}/record/", director, **options)

    return open_game


def enter(page, *lines):
    """Without waiting for the site between one and the next."""
    for line in lines:
        page.keyboard.insert_text(line)
        page.keyboard.press("Enter")


def expect_scores(page, *scores):
    expect(page.locator(".seats strong")).to_have_text(list(map(str, scores)))


def square(page, name):
    row = page.locator(".board tbody tr").nth(int(name[1:]) - 1)
    return row.locator("td").nth(ord(name[0]) - ord("A"))


def test_a_whole_game_by_keyboard_becomes_its_pairings_result(visit, director, make_event):
    pairing = PairingRow(1, 2, table=1, assigned=Start.B)
    make_event(with_rounds(field(2), [pairing]))
    page = visit(f"/e/maple-open/d/1/records/{pairing.id}/", director)
    expect(page.get_by_role("button", name="Begin")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Next turn")).to_be_focused()

    enter(page, "8D WINTRE")
    page.keyboard.press("!")
    expect(page.locator(".verdict")).to_contain_text("not acceptable")
    expect(page.locator(".verdict")).to_contain_text("not for rated play")
    expect(page.locator(".board .tile")).to_have_count(0)

    enter(page, "-", *WHOLE[:-1], "7N ?O?H")
    expect(page.locator(".closing")).to_contain_text("IQ, 2 × 11")
    page.keyboard.press("Control+z")
    enter(page, WHOLE[-1], "", "+", "=")
    expect(page.locator("#notices")).to_contain_text("Ada Alder 968, Bram Birch 985")
    expect(page.locator("#sheet")).to_contain_text("Challenged: stands")

    public = visit("/e/maple-open/standings/")
    expect(public.locator("tbody tr").first).to_contain_text("Bram Birch")
    expect(public.locator("tbody tr").first).to_contain_text("+17")


def test_a_failed_challenge_costs_the_turn_after_a_preview_of_the_score(annotate):
    page = annotate()
    page.keyboard.press("!")
    expect(page.locator("#said")).to_contain_text("straight after a play")
    page.keyboard.type("8d winter")
    expect(page.locator("#coming")).to_contain_text("WINTER 26")
    expect(page.locator(".board .sketch")).to_have_count(6)
    page.keyboard.press("Enter")
    page.keyboard.press("!")
    expect(page.locator(".verdict")).to_contain_text("The play is acceptable")
    expect(page.locator(".seats .marked")).to_contain_text("Ada")


def test_spanish_digraphs_are_one_tile_each_typed_or_tapped(annotate):
    page = annotate(game(rules="fise"), width=768, has_touch=True, is_mobile=True)
    page.get_by_label("Next turn").tap()
    enter(page, "8G CHORRO")
    expect(square(page, "G8")).to_have_text("CH5")
    expect(square(page, "I8")).to_have_text("RR8")
    page.get_by_role("button", name="Challenge").tap()
    expect(page.locator(".verdict")).to_contain_text("The play is acceptable")

    square(page, "H6").tap()
    square(page, "H6").tap()
    for key in ("A", "Ñ", "Enter"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.locator("#sheet")).to_contain_text("H6 AÑ(O)")
    page.get_by_label("Next turn").tap()
    enter(page, "J5 CAllO")
    expect(square(page, "J7")).to_have_text("LL blank")
    expect_scores(page, 37, 10)


def test_turns_typed_behind_a_refused_one_wait_for_it(annotate):
    page = annotate()
    page.route("**/record/", lambda route: route.abort())
    enter(page, OPENING[0], "A1 TRAIN", OPENING[2])
    expect(page.locator("#waiting li")).to_have_count(3)
    page.unroute("**/record/")
    expect(page.locator("#said")).to_contain_text("must use or touch")
    expect(page.locator("#line")).to_have_value("A1 TRAIN")
    expect_scores(page, 26, 0)
    with page.expect_response("**/record/?line=*"):
        page.locator("#line").dispatch_event("input")
    expect(page.locator(".board .sketch")).to_have_count(5)
    expect(page.get_by_text("must use or touch")).to_have_count(1)
    page.locator("#line").fill("")
    enter(page, OPENING[1])
    expect_scores(page, 40, 10)


def test_a_turn_whose_answer_is_lost_is_entered_once(annotate):
    page = annotate()
    page.route("**/record/", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, "-", OPENING[0])
    expect_scores(page, 0, 26)
    assert len(Record.objects.get().turns) == 2


def test_an_earlier_turn_is_amended_by_the_arrow_keys(annotate):
    page = annotate(game(*OPENING))
    for _ in OPENING:
        page.keyboard.press("ArrowUp")
    expect(page.locator("#line")).to_have_value(OPENING[0])
    page.locator("#line").fill("")
    enter(page, "8D WONTER")
    expect(page.locator(".faults")).to_contain_text("E8 already holds O")
    expect(page.locator(".sheet tbody tr")).to_have_count(3)


def test_undo_takes_back_a_removal(annotate):
    page = annotate(game(*OPENING))
    page.get_by_role("button", name="TRA(I)N").click()
    page.get_by_role("button", name="Remove").click()
    expect_scores(page, 40, 0)
    page.keyboard.press("Control+z")
    expect_scores(page, 40, 10)


def test_the_last_racks_keep_their_spaces_and_survive_a_refusal(annotate):
    page = annotate(game(*"----", rules="fise"))
    page.get_by_label("Tiles left with Ada").fill("C HAAAAA")
    page.get_by_label("Tiles left with Bram").fill("EEE")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("EEE cannot be that rack")
    expect(page.get_by_label("Tiles left with Ada")).to_have_value("C HAAAAA")
    page.get_by_label("Tiles left with Bram").fill("EEEEEEE")
    page.keyboard.press("Enter")
    expect_scores(page, -12, -7)


def test_a_penalty_and_a_resignation_by_their_buttons(annotate):
    page = annotate(game(*OPENING), width=360)
    page.get_by_text("Resignation, loss on time or penalty").click()
    loss, penalty = page.locator(".penalties form").all()
    penalty.get_by_label("Player").select_option("Bram Birch")
    penalty.get_by_label("Points").fill("5")
    penalty.get_by_role("button").click()
    expect(penalty.get_by_label("Points")).to_have_value("")
    loss.get_by_label("Player").select_option("Ada Alder")
    loss.get_by_role("button", name="Resigned").click()
    expect_scores(page, -45, 5)
    expect(page.locator(".seats .marked")).to_contain_text("Bram Birch")


@pytest.mark.parametrize("lost", [Role, Space])
def test_a_removed_role_or_record_is_told_with_the_way_on(visit, director, lost):
    record = create_record(Space(owner=director, public=True), COMMAND_LINE, game(OPENING[0]))
    keeper = User.objects.create_user("keeper")
    Role.objects.create(space=record.space, user=keeper, level=Level.SCOREKEEPER)
    page = visit(f"/games/{record.pk}/record/", keeper)
    lost.objects.all().delete()
    enter(page, *OPENING[1:])
    expect(page.locator("#waiting p:visible")).to_contain_text("These turns are not saved.")
    expect(page.locator("#waiting li")).to_have_text(list(OPENING[1:]))
    page.locator("#refused-note a").click()
    expect(page.locator("#line")).to_have_count(0)


def test_a_follower_is_told_that_the_game_is_gone(visit, director):
    record = create_record(Space(owner=director), COMMAND_LINE, game(*OPENING))
    page = visit(record.get_absolute_url())
    record.space.delete()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#refused-note a")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_anyone_steps_through_a_game(visit, director):
    record = create_record(Space(owner=director), COMMAND_LINE, game(*OPENING))
    page = visit(record.get_absolute_url())
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect_scores(page, 26, 0)
    page.get_by_role("link", name="H5 QUI(E)T").click()
    expect_scores(page, 40, 10)
