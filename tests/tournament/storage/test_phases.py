from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain.i18n import phrase
from tests.made_up import field, in_playoff, played, with_rounds
from tournament.core.snapshot import Tournament
from tournament.models import Event
from tournament.services.events import create_event
from tournament.services.settings import update_event
from tournament.storage.phases import activity_of, phase
from tournament.storage.save import edit

PAIRED = with_rounds(field(4, length=3), [(1, 2), (3, 4)])
HALF_WAY = played(4, 1, length=3)
OPEN_ENDED = played(4, 2)
ALL_PLAYED = played(4, 2, length=2)


def event_of(*divisions, first=None, last=None, **options):
    """`first` and `last` are in days from today."""
    days = (None if n is None else timezone.localdate() + timedelta(n) for n in (first, last))
    return create_event(Tournament("Maple Open", divisions, *days), COMMAND_LINE, **options)


def wait(monkeypatch, **time):
    then = timezone.now() + timedelta(**time)
    monkeypatch.setattr(timezone, "now", lambda: then)


def fresh(event):
    return Event.objects.get(pk=event.pk)


@pytest.mark.parametrize(
    ("division", "first", "last", "expected"),
    [
        (field(0), None, None, "coming"),
        (field(4), 90, None, "coming"),
        (field(4), -3, None, "coming"),  # the first day that a new event is offered is today
        (field(4), -3, -2, "finished"),
        (PAIRED, 1, None, "coming"),  # posted the night before
        (PAIRED, 0, None, "live"),
        (HALF_WAY, -1, 1, "live"),
        (HALF_WAY, None, None, "live"),  # just imported
        (HALF_WAY, -400, None, "finished"),
        (OPEN_ENDED, 0, None, "live"),
        (OPEN_ENDED, None, None, "finished"),  # an old import
        (ALL_PLAYED, 0, 1, "finished"),
        (in_playoff(ALL_PLAYED, (1,), [(1, 2)]), 0, None, "live"),
        (in_playoff(ALL_PLAYED, (3,), [(1, 2, 400, 300)]), 0, None, "live"),
        (in_playoff(ALL_PLAYED, (1,), [(1, 2, 400, 300)]), 0, None, "finished"),
    ],
)
def test_the_phase_follows_the_play_and_the_dates(db, division, first, last, expected):
    assert phase(event_of(division, first=first, last=last)) == expected


def test_only_a_division_that_can_play_holds_up_the_end(db):
    assert phase(event_of(ALL_PLAYED, field(1, name="B", length=2), first=0)) == "finished"
    assert phase(event_of(played(4, 2, length=2), field(2, name="B", length=2), first=0)) == "live"


@pytest.mark.parametrize(
    ("length", "club", "hours"), [(9, False, 14 * 24), (None, False, 18), (None, True, 3)]
)
def test_past_its_dates_an_event_is_live_while_it_is_played(db, monkeypatch, length, club, hours):
    event = event_of(replace(OPEN_ENDED, length=length), first=-5, club=club)
    another = [(1, 2, 400, 300), (3, 4, 400, 300)]
    edit(event.divisions.get(), COMMAND_LINE, phrase("A change"), lambda d: with_rounds(d, another))
    wait(monkeypatch, hours=hours - 1)
    assert phase(fresh(event)) == "live"
    wait(monkeypatch, hours=2)
    assert phase(fresh(event)) == "finished"


def test_describing_an_abandoned_event_does_not_revive_it(db):
    event = event_of(HALF_WAY, first=-400)
    update_event(event, COMMAND_LINE, lambda _stored: {"description": "tournament.pairing"})
    assert phase(fresh(event)) == "finished"


def test_an_event_that_never_began_is_not_coming_for_ever(db, monkeypatch):
    event = event_of(field(4), first=0)
    wait(monkeypatch, days=31)
    assert phase(event) == "finished"


def test_neither_a_game_put_off_nor_a_round_paired_ahead_names_the_round(db):
    rounds = [(1, 2), (3, 4, 400, 300)], [(1, 3, 400, 300), (2, 4)], [(1, 4), (2, 3)]
    assert activity_of(event_of(with_rounds(field(4), *rounds), first=0)).round == 2
