from dataclasses import replace

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tests.made_up import field, played, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.plan import FixedPairing, Plan
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.results import Result
from tournament.core.roster import add_player, remove_player
from tournament.core.snapshot import Player
from tournament.mishaps.attendance import withdraw
from tournament.models import Division, Report
from tournament.services import club, rounds
from tournament.services.backups import back_up, restore
from tournament.services.self_reports import send_report
from tournament.services.undo import undo
from tournament.storage.load import load
from tournament.storage.save import edit

HISTORY = "/e/maple-open/history/"
WISH = Plan(fixed=(FixedPairing(1, 1, 5),))
PRIZE = PrizeList((Prize(PrizeKind.OTHER, text="Best hat", winners=(5,)),))


@pytest.fixture
def division(make_event):
    return make_event(field(4)).divisions.get()


def do(division, summary, function):
    edit(division, COMMAND_LINE, phrase(summary), function)
    return division.event.space.changes.latest("number")


def add(division, name):
    return do(division, f"Added {name}", lambda d: add_player(d, Player(0, name)))


@pytest.mark.parametrize("given", [{"plan": WISH}, {"prize_list": PRIZE}])
def test_adding_a_player_is_not_undone_while_a_wish_or_prize_names_them(division, given):
    added = add(division, "Xavier")
    gave = do(division, "Gave", lambda d: replace(d, **given))
    with pytest.raises(Refusal, match="depends on it: “Gave”"):
        undo(division.event, COMMAND_LINE, added)
    for entry in (gave, added):
        undo(division.event, COMMAND_LINE, entry)
    assert load(division) == field(4)


@pytest.mark.parametrize("newcomer", [True, False])
def test_a_wish_does_not_come_back_without_its_player(division, newcomer):
    add(division, "Xavier")
    do(division, "Wished", lambda d: replace(d, plan=WISH))
    dropped = do(division, "Dropped", lambda d: replace(d, plan=Plan()))
    do(division, "Removed Xavier", lambda d: remove_player(d, 5))
    if newcomer:
        add(division, "Yolanda")
    with pytest.raises(Refusal, match="Added Yolanda" if newcomer else "Removed Xavier"):
        undo(division.event, COMMAND_LINE, dropped)


def test_a_stored_number_that_dangles_is_cleaned_and_not_inherited(division):
    Division.objects.update(plan=to_json(WISH), prize_list=to_json(PRIZE))
    for _again in range(2):
        added, snapshot = add(division, "Yolanda"), load(division)
        assert (snapshot.plan.fixed, snapshot.prize_list.prizes[0].winners) == ((), ())
        undo(division.event, COMMAND_LINE, added)


def test_a_wish_for_somebody_who_is_not_listed_is_refused(division):
    with pytest.raises(Refusal, match="no longer on the list"):
        do(division, "Wished", lambda d: replace(d, plan=WISH))


def test_undoing_a_withdrawal_tells_of_the_forfeit_that_stays(make_event, desk):
    division = make_event(played(5, 1)).divisions.get()
    withdrew = do(division, "Withdrew", lambda d: withdraw(d, d.players[0], 2))
    rounds.pair(division, COMMAND_LINE, 2)
    rounds.publish(division, COMMAND_LINE, 2)
    page = desk.post(f"{HISTORY}{withdrew.number}/undo/", follow=True)
    assert "which were paired without them: 2 (forfeit). Put it right" in text_of(page)
    assert 'href="/e/maple-open/d/1/mishaps/return/?player=1&amp;round=2"' in page.text


def test_undoing_a_call_off_brings_the_reports_back(make_event):
    division = make_event(with_rounds(field(2), [(1, 2)]), club=True).divisions.get()
    (game,) = load(division).round(1).games
    send_report(division.entries.first(), COMMAND_LINE, game.id, game.version, Result(400, 300))
    reported = list(Report.objects.values())
    club.call_off(division, COMMAND_LINE, game.id)
    undo(division.event, COMMAND_LINE, division.event.space.changes.latest("number"))
    assert list(Report.objects.values()) == reported != []


def test_a_history_from_before_a_restore_does_not_undo_another_change(division, desk):
    backup = back_up(division.event, "manual")
    add(division, "Xavier")
    add(division, "Yolanda")
    (form, *_others) = forms_of(desk.get(HISTORY))
    restore(division.event, COMMAND_LINE, backup.path.name)
    add(division, "Zoë")
    button = form.buttons[0]
    page = desk.post(button["formaction"], form.values | {"seen": button["value"]}, follow=True)
    assert "a backup was restored" in text_of(page)
    assert load(division).players[-1].name == "Zoë"
