"""Dismissing findings of the check, and when they come back."""

from dataclasses import replace

import pytest
from django.utils import translation

from games.rules.profiles import NASPA, Firsts
from rackside.base.changes import COMMAND_LINE, Stale
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.check import Fix, findings
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan
from tournament.core.results import Result, with_result
from tournament.core.snapshot import PairingRow, Start
from tournament.models import Dismissal
from tournament.pairing import wishes
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, restore
from tournament.services.check import dismiss, dismiss_all, event_findings
from tournament.storage.load import load
from tournament.storage.save import edit

E = "/e/maple-open/"
TOSSED = replace(NASPA, firsts=Firsts.SITE_DRAW)
ODD = with_rounds(field(4, profile=TOSSED), [(1, 2, 900, 300), (3, 4, 400, 50)])
FIRST = "Round 1: Ada Alder 900, Bram Birch 300 is an unusual score."


def standing(event):
    return [str(each.text) for found in event_findings(event).values() for each in found]


def press(client, ending):
    """The first button of the check's form that goes there, ready to send."""
    form = next(f for f in forms_of(client.get(E + "check/")) if f.action.endswith(ending))
    button = form.buttons[0]
    values = form.values | ({button["name"]: button["value"]} if "name" in button else {})
    return lambda: client.post(form.action, values, follow=True, HTTP_REFERER=E + "check/")


def alter(event, action):
    edit(event.divisions.get(), COMMAND_LINE, phrase("Entered a result"), action)


def rescore(event, *scores):
    alter(event, lambda d: with_result(d, d.round(1).by_player[1].id, Result(*scores)))


def undo(client, event, back=0):
    number = event.space.changes.order_by("-number")[back].number
    return client.post(f"{E}history/{number}/undo/", follow=True)


def test_one_is_dismissed_and_brought_back_and_the_desk_follows(desk, make_event):
    event = make_event(ODD)
    assert "The check found 2 things" in text_of(desk.get(E + "desk/"))
    assert "1 dismissed finding" in text_of(press(desk, "1/check/dismiss/")())
    assert FIRST not in standing(event)
    assert "The check found 1 thing" in text_of(desk.get(E + "desk/"))
    press(desk, "bring-back/")()
    assert FIRST in standing(event)
    history = text_of(desk.get(E + "history/"))
    assert f"Dismissed a finding: {FIRST}" in history
    assert f"Brought back a finding: {FIRST}" in history


def test_dismissing_all_is_one_change_to_undo(desk, make_event):
    event = make_event(ODD, replace(with_rounds(field(2), [(1, 2, 10, 20)]), name="B"))
    before = standing(event)
    assert "Nothing else looks wrong" in text_of(press(desk, "open/check/dismiss/")())
    assert "The check found" not in text_of(desk.get(E + "desk/"))
    undo(desk, event)
    assert standing(event) == before


def test_undoing_a_return_after_a_second_dismissal_harms_nothing(desk, make_event):
    event = make_event(ODD)
    for ending in ("1/check/dismiss/", "bring-back/", "1/check/dismiss/"):
        press(desk, ending)()
    assert undo(desk, event, back=1).status_code < 500
    assert FIRST not in standing(event)


@pytest.mark.parametrize("ending", ["1/check/dismiss/", "open/check/dismiss/"])
def test_a_tab_left_open_dismisses_nothing_that_it_did_not_show(desk, make_event, ending):
    event = make_event(ODD)
    send = press(desk, ending)
    rescore(event, 990, 300)
    assert "the list has changed" in send().text
    assert len(standing(event)) == 2


def test_a_key_of_no_finding_is_refused(make_event):
    with pytest.raises(Stale):
        dismiss(make_event(ODD).divisions.get(), COMMAND_LINE, "nonsense")


def test_it_returns_with_another_score_but_not_with_another_name(make_event):
    event = make_event(ODD)
    dismiss_all(event, COMMAND_LINE)
    alter(event, lambda d: d.with_players(replace(d.players[0], name="Ada Aspen")))
    assert standing(event) == []
    rescore(event, 901, 300)
    assert standing(event) == ["Round 1: Ada Aspen 901, Bram Birch 300 is an unusual score."]


def wishful():
    """A round in play that fails a fixed game, a group and a fixed table."""
    plan = Plan(fixed=(FixedPairing(1, 1, 3),), apart=(KeepApartGroup("Car", (1, 2)),))
    division = with_rounds(field(4, profile=TOSSED, plan=plan), [(1, 2), (3, 4)])
    return division.with_players(replace(division.players[0], table=9))


def respell(division):
    return division.with_players(*(replace(p, name=p.name + "e") for p in division.players))


def test_an_unmet_wish_returns_with_other_facts_but_not_with_other_names(make_event):
    event = make_event(wishful())
    assert len(standing(event)) == 3
    dismiss_all(event, COMMAND_LINE)
    alter(event, respell)
    assert standing(event) == []
    alter(event, lambda d: d.with_players(replace(d.players[0], table=8)))
    assert standing(event) == ["Round 1: Ada Aldere plays at table 1, not at their own table 8."]


def test_a_wish_that_is_allowed_for_good_is_dismissed_until_it_is_brought_back(desk, make_event):
    event = make_event(wishful())
    division = event.divisions.get()
    for failure in wishes.failures(load(division), 1):
        Dismissal.objects.create(division=division, finding=failure.wish_key)
    alter(event, respell)
    assert standing(event) == []
    press(desk, "bring-back/")()
    assert standing(event) == ["Round 1: Ada Aldere and Cleo Cedare do not have their fixed game."]
    assert division.dismissals.count() == 2


def test_it_stays_dismissed_in_any_language_after_a_restore_and_in_a_copy(make_event, director):
    wished = with_rounds(ODD, [(1, 3), (2, 4)])
    event = make_event(wished.with_players(replace(wished.players[0], table=9)))
    assert any("not at their own table 9" in text for text in standing(event))
    with translation.override("es"):
        dismiss_all(event, COMMAND_LINE)
    assert standing(event) == []
    restore(event, COMMAND_LINE, back_up(event, "manual").path.name)
    assert standing(event) == []
    assert standing(import_archive(dump_event(event), COMMAND_LINE, director).event) == []


def test_lopsided_starts_return_only_when_they_get_worse():
    def lopsided(starts):
        rows = ([PairingRow(1, 2, 400, 300, started=Start(side))] for side in starts)
        return next(f for f in findings(with_rounds(field(2), *rows)) if f.fix is Fix.START)

    keys = [lopsided("aaaaa").key]
    later = {"aaaaab": True, "aaaaaba": True, "aaaaaa": False, "bbbb": False}
    assert {starts: bool(lopsided(starts).dismissed_by(keys)) for starts in later} == later


def test_rounds_missed_stay_dismissed_as_play_goes_through_them():
    division = field(3)
    missed = division.missed(division.players[2])
    opening = [(1, 3, 400, 300), (2,)]

    def key(*second):
        later = with_rounds(division, opening, [second, missed], [(1, 2), missed])
        return next((f.round, f.key) for f in findings(later) if f.fix is Fix.RETURN)

    (early, before), (late, after) = key(1, 2), key(1, 2, 400, 300)
    assert (early, late, before) == (2, 3, after)


def test_dismissed_draws_leave_the_desk(desk, make_event):
    event = make_event(with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)]))
    assert "Nobody said who won the draw in 2 games" in text_of(desk.get(E + "desk/"))
    dismiss_all(event, COMMAND_LINE)
    assert "Nobody said" not in text_of(desk.get(E + "desk/"))
