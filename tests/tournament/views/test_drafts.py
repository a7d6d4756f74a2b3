"""A draft says when it is out of date, and nobody acts on one that they have not seen."""

from dataclasses import replace

import pytest

from rackside.base.changes import COMMAND_LINE, Stale
from rackside.base.plain.i18n import phrase
from tests.made_up import field, played, with_rounds
from tests.pages import forms_of, text_of
from tests.tournament.pairing.rounds import changed, games, paired, planned, ranked_by
from tournament.core.plan import FixedPairing, ScheduleEntry
from tournament.core.ranking import Adjustment
from tournament.pairing import basis
from tournament.services import rounds
from tournament.storage.load import load
from tournament.storage.save import edit

ROUND = "/e/maple-open/d/1/round/%d/"
TWO_ROUNDS = [(1, 3, 400, 300), (2, 4, 400, 300)], [(1, 2, 400, 300), (3, 4)]
ONE_OUT = with_rounds(field(4, length=9), *TWO_ROUNDS)


def rescored(division, number, player, a, b):
    game = division.round(number).by_player[player]
    return division.with_game(number, replace(game, score_a=a, score_b=b))


def adjusted(division, number):
    return changed(division, 1, adjustments=(Adjustment(number, spread=-20, reason="Late"),))


def alter(division, function):
    edit(division, COMMAND_LINE, phrase("Test"), function)


def form_to(page, ending):
    return next(form for form in forms_of(page) if form.action.endswith(ending))


def press_again(desk, page):
    form = form_to(page, "pair/")
    return desk.post(form.action, {**form.values, "again": "1"}, follow=True)


@pytest.mark.parametrize(
    ("system", "lag", "change", "expected"),
    [
        ("swiss", 0, lambda d: rescored(d, 2, 1, 300, 400), [basis.RESULTS]),
        ("swiss", 0, lambda d: rescored(d, 2, 1, 410, 310), []),
        ("swiss", 0, lambda d: rescored(d, 2, 3, 400, 300), []),
        ("swiss", 1, lambda d: rescored(d, 2, 1, 300, 400), []),
        ("swiss", 1, lambda d: rescored(d, 1, 1, 300, 400), [basis.RESULTS]),
        ("random", 0, lambda d: rescored(d, 1, 1, 300, 400), []),
        ("swiss", 0, lambda d: changed(d, 4, away=(3,)), [basis.PLAYERS]),
        ("swiss", 0, lambda d: changed(d, 4, away=(8,), name="Dov Dee", checked_in=True), []),
        ("chew", 0, lambda d: changed(d, 4, away=(8,)), [basis.PLAYERS]),
        ("swiss", 0, lambda d: planned(d, fixed=(FixedPairing(3, 1, 2),)), [basis.WISHES]),
        ("swiss", 0, lambda d: planned(d, fixed=(FixedPairing(4, 1, 2),), places=2), []),
        ("chew", 0, lambda d: planned(d, places=2), [basis.WISHES]),
        ("swiss", 0, lambda d: ranked_by(d, "wins,buchholz"), [basis.RANKING]),
        ("random", 0, lambda d: ranked_by(d, "wins,buchholz"), []),
        ("swiss", 0, lambda d: adjusted(d, 2), [basis.RANKING]),
        ("swiss", 1, lambda d: adjusted(d, 2), []),
        ("swiss", 0, lambda d: adjusted(d, 8), []),
        ("chew", 0, lambda d: adjusted(d, 8), [basis.RANKING]),
    ],
)
def test_a_draft_is_out_of_date_only_for_what_it_used(system, lag, change, expected):
    division = change(paired(ONE_OUT, system, lag=lag))
    assert basis.changes(division, division.round(3)) == expected


def test_where_points_rank_a_corrected_score_counts_even_with_the_same_margin():
    division = rescored(paired(ranked_by(ONE_OUT, "wins,points"), "swiss"), 2, 1, 410, 310)
    assert basis.changes(division, division.round(3)) == [basis.RESULTS]


@pytest.mark.parametrize("stored", ["", "not json", "[1]"])
def test_a_draft_with_no_basis_is_not_called_out_of_date(stored):
    division = rescored(paired(ONE_OUT, "swiss"), 1, 1, 300, 400)
    assert basis.changes(division, replace(division.round(3), basis=stored)) == []


@pytest.fixture
def division(make_event):
    """With a draft of round 2 by king of the hill: 1-2 and 3-4."""
    first = [(1, 3, 500, 300), (2, 4, 500, 200)]
    division = make_event(with_rounds(field(4, length=3), first)).divisions.get()
    rounds.pair(division, COMMAND_LINE, 2, "koth")
    return division


@pytest.mark.parametrize("path", [ROUND % 2, "/e/maple-open/desk/"])
def test_a_draft_from_old_standings_is_paired_again_in_one_press(desk, division, path):
    assert "round 2 is out of date" not in text_of(desk.get(path))
    alter(division, lambda d: rescored(d, 1, 1, 300, 500))
    page = desk.get(path)
    assert "The draft of round 2 is out of date. An earlier game or result" in text_of(page)
    changes = division.event.space.changes.count()
    assert "round 2 is out of date" not in text_of(press_again(desk, page))
    assert (games(load(division)), load(division).round(2).system) == ({(2, 3), (1, 4)}, "koth")
    assert division.event.space.changes.count() == changes + 1


def test_a_scheduled_draft_is_paired_again_by_the_new_schedule(desk, make_event, finish_job):
    division = make_event(played(6, 2, length=4)).divisions.get()
    rounds.pair(division, COMMAND_LINE, 3)
    alter(division, lambda d: planned(d, schedule=(ScheduleEntry(1, "contenders"),)))
    press_again(desk, desk.get(ROUND % 3))
    finish_job()
    assert load(division).round(3).system == "contenders"


def test_a_published_round_says_that_its_reasons_follow_a_correction(desk, division):
    rounds.publish(division, COMMAND_LINE, 2)
    assert "take in that change" not in text_of(desk.get(ROUND % 2))
    alter(division, lambda d: rescored(d, 1, 1, 300, 500))
    assert "take in that change" in text_of(desk.get(ROUND % 2))


@pytest.mark.parametrize("action", ["publish/", "discard/", "swap/"])
@pytest.mark.parametrize("meanwhile", ["swap", "correction"])
def test_an_old_page_does_nothing_to_a_draft_that_it_did_not_show(
    desk, division, action, meanwhile
):
    form = form_to(desk.get(ROUND % 2), "swap/" if action == "swap/" else "publish/")
    if meanwhile == "swap":
        rounds.swap(division, COMMAND_LINE, 2, 2, 3)
    else:
        alter(division, lambda d: rescored(d, 1, 1, 300, 500))
    before = load(division)
    desk.post(ROUND % 2 + action, {**form.values, "x": 1, "y": 4})
    assert load(division) == before
    page = desk.get(ROUND % 2)
    assert "Nothing was done: the draft of round 2" in text_of(page)
    desk.post(ROUND % 2 + action, {**form_to(page, "publish/").values, "x": 1, "y": 4})
    assert load(division) != before


def test_a_late_job_does_not_replace_a_newer_draft(desk, make_event, finish_job):
    division = make_event(played(6, 2, length=4)).divisions.get()
    rounds.pair(division, COMMAND_LINE, 3, "contenders")
    alter(division, lambda d: changed(d, 1, rating=900))
    press_again(desk, desk.get(ROUND % 3))
    newer = rounds.pair(division, COMMAND_LINE, 3, "koth", again=True)
    assert "Nothing was done" in finish_job().messages[0]
    assert load(division) == newer


def test_a_pairing_page_does_not_overrule_a_schedule_that_it_did_not_show(desk, make_event):
    division = make_event(played(6, 2)).divisions.get()
    form = form_to(desk.get(ROUND % 3 + "pair/"), "pair/")
    alter(division, lambda d: planned(d, schedule=(ScheduleEntry(3, "koth"),)))
    assert "schedule for round 3 has just changed" in text_of(desk.post(form.action, form.values))
    assert len(load(division).rounds) == 2


def test_a_score_corrected_while_the_round_is_worked_out_stops_it(make_event):
    division = make_event(played(6, 2)).divisions.get()

    def correct(_done):
        alter(division, lambda d: rescored(d, 1, 1, 999, 0))

    with pytest.raises(Stale, match="changed while the round was paired"):
        rounds.pair(division, COMMAND_LINE, 3, progress=correct)


def test_a_published_round_names_its_unmet_wishes_while_games_are_out(desk, division):
    rounds.publish(division, COMMAND_LINE, 2)
    alter(division, lambda d: planned(d, fixed=(FixedPairing(2, 1, 4),)))
    assert "do not have their fixed game" in text_of(desk.get(ROUND % 2))
