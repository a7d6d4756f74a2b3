from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.made_up import field
from tests.pages import text_of
from tournament.models import Event
from tournament.services import clock

EVENT = "/e/maple-open/"
START = {"minutes": 50}


@pytest.fixture
def event(make_event):
    return make_event(field(2))


@pytest.fixture
def wait(monkeypatch):
    """Move the time of day and the monotonic clock, each by some minutes."""
    now = SimpleNamespace(day=timezone.now(), tick=0)
    monkeypatch.setattr(clock, "timezone", SimpleNamespace(now=lambda: now.day))
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now.tick))

    def wait(day, tick):
        now.day += timedelta(minutes=day)
        now.tick += tick * 60

    return wait


def minutes_left():
    return clock.seconds_left(Event.objects.get()) / 60


def press(desk, data):
    headers = {"Referer": EVENT + "desk/"}
    return text_of(desk.post(EVENT + "clock/", data, follow=True, headers=headers))


def shown(desk, seen):
    value = seen(Event.objects.get())
    assert f'name="seen" value="{value}"' in desk.get(EVENT + "desk/").text
    return {"seen": value}


@pytest.mark.parametrize("stored", [50, None], ids=["started now", "started by release 1.0"])
def test_the_settings_do_not_change_a_running_clock(event, desk, wait, stored):
    press(desk, START)
    assert Event.objects.get().clock_minutes == 50
    Event.objects.update(clock_minutes=stored)
    desk.post(EVENT + "settings/", {"name": "Maple Open", "round_minutes": 20})
    assert (Event.objects.get().round_minutes, minutes_left()) == (20, 50)


def test_the_clock_counts_sleep_but_not_a_laptop_s_clock_put_back(event, desk, wait):
    press(desk, START)
    wait(day=5 - 60, tick=5)
    assert minutes_left() == 45
    wait(day=10, tick=0)  # asleep
    assert minutes_left() == 35
    wait(day=1 + 60, tick=1)  # put right again
    assert minutes_left() == 34


def test_a_stale_tab_neither_restarts_nor_stops_a_clock_that_it_never_showed(event, desk, wait):
    start = START | shown(desk, clock.start_seen)
    press(desk, start)
    wait(day=10, tick=10)
    assert "Nothing was done" in press(desk, start)
    assert minutes_left() == 40
    stop = {"stop": ""} | shown(desk, clock.stop_seen)
    press(desk, START | shown(desk, clock.start_seen))
    assert "Nothing was done" in press(desk, stop)
    assert minutes_left() == 50


def test_a_stale_start_does_not_take_back_the_minutes_of_the_settings(event, desk):
    start = {"minutes": 55} | shown(desk, clock.start_seen)
    Event.objects.update(round_minutes=40)
    assert "Nothing was done" in press(desk, start)
    assert Event.objects.get().round_minutes == 40
