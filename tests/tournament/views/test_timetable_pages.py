"""The timetable, running late and notices, as a director and the public meet them."""

import json
from datetime import UTC, date, datetime, time, timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.template import RequestContext, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from icalendar import Calendar
from openpyxl import load_workbook

from rackside.base.changes import COMMAND_LINE
from rackside.base.jobs import requeue_stale
from rackside.base.models import Change, Job, Level, Role, User
from rackside.base.plain.errors import Refusal
from tests.made_up import field, played
from tests.pages import forms_of, text_of, words
from tournament.core.results import Result
from tournament.formats.files import read_event
from tournament.forms.timetable import typed_time
from tournament.models import Event
from tournament.services import rounds
from tournament.services.archive import dump_event, import_archive
from tournament.services.backups import back_up, restore
from tournament.services.clock import start_clock
from tournament.services.club import start_next_night
from tournament.services.exports import Export, format_of
from tournament.services.notices import take_down
from tournament.services.results import record_result
from tournament.services.settings import update_division, update_event
from tournament.services.undo import undo
from tournament.storage.load import load

HERE = "/e/maple-open/"
SETTINGS, API = HERE + "settings/timetable/", "/api/v1/events/maple-open/"
SPANISH = {"Accept-Language": "es"}
SYDNEY = ZoneInfo("Australia/Sydney")  # its clocks go back between the two days
SATURDAY, SUNDAY = date(2027, 4, 3), date(2027, 4, 4)


@pytest.fixture
def clock(monkeypatch):
    """Sets the time in Sydney, for the site and for its log."""

    def set_to(hour, day=SATURDAY):
        now = datetime.combine(day, time.fromisoformat(hour), SYDNEY).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)
        monkeypatch.setitem(vars(Change._meta.get_field("at")), "_get_default", lambda: now)

    set_to("08:00")
    return set_to


@pytest.fixture
def event(clock, make_event, desk):
    made = make_event(field(4, length=12), field(4, name="B", length=10))
    update_event(made, COMMAND_LINE, lambda _: {"first_day": SATURDAY, "last_day": SUNDAY})
    assert send(desk, desk.get(SETTINGS), zone=SYDNEY.key).status_code == 302
    return fresh(made)


def fresh(event):
    return Event.objects.select_related("space").get(pk=event.pk)


def send(client, page, **typed):
    form = forms_of(page)[0]
    return client.post(form.action, form.values | {k.replace("_", "-"): typed[k] for k in typed})


def starts(event):
    return [f"{slot.start:%a %H:%M} {slot.label}" for slot in fresh(event).timetable.slots]


def panel(desk, event):
    request = desk.get(SETTINGS).wsgi_request
    context = RequestContext(request, {"event": fresh(event), "request": request})
    return words(Template("{% load timetable %}{% day_control event %}").render(context))


def entries(client):
    found = Calendar.from_ical(client.get(HERE + "timetable.ics").content).walk("VEVENT")
    return {str(entry["uid"]): entry for entry in found}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *{"9": "09:00", "9.30": "09:30", "930": "09:30", "0930": "09:30", "2": "14:00"}.items(),
        *{"2pm": "14:00", "2.15 P.M.": "14:15", "12am": "00:00", "12": "12:00"}.items(),
        *{"14h": "14:00", "9h30": "09:30", "1405": "14:05", "02:00": "02:00"}.items(),
        *{"7.30": "19:30", "24:00": "00:00", "noon": "12:00", "Mediodía": "12:00"}.items(),
        *dict.fromkeys(["25", "9.60", "13pm", "9.5", "soon", "-9", "09:001"]).items(),
    ],
)
def test_times_are_read_as_people_type_them(typed, meant):
    assert typed_time(typed) == (meant and time.fromisoformat(meant))


def test_an_hour_is_read_as_the_one_nearer_to_the_old_time():
    assert (typed_time("8", time(19, 30)), typed_time("1", time(0, 30))) == (time(20), time(1))


def test_one_press_makes_it_from_the_events_dates_and_lengths(event, client):
    assert starts(event)[3:8] == [
        "Sat 12:15 Round 4",
        "Sat 13:20 Lunch",
        "Sat 14:20 Round 5",
        "Sat 15:25 Round 6",
        "Sun 09:00 Round 7",
    ]
    page = text_of(client.get(HERE + "timetable/"))
    assert "14:20 Round 11 Division A only" in page
    assert "Almuerzo" in text_of(client.get(HERE + "timetable/", headers=SPANISH))


def test_saving_the_form_as_it_opens_changes_nothing_even_in_spanish(event, desk):
    form = forms_of(desk.get(SETTINGS, headers=SPANISH))[0]
    assert desk.post(SETTINGS, form.values, headers=SPANISH).status_code == 302
    assert fresh(event).space.revision == event.space.revision


def test_days_times_and_breaks_are_changed(event, desk):
    typed = {"line_14_title": "Prize-giving", "line_14_start": "5pm", "line_14_day": 3}
    typed |= {"day_2_date": "2027-04-06", "day_1_date": "2027-04-05", "line_4_remove": "on"}
    send(desk, desk.get(SETTINGS), line_0_start="8.30", **typed)
    now = starts(event)
    assert (now[0], now[4], now[6]) == (
        "Sat 08:30 Round 1",
        "Sat 14:20 Round 5",
        "Mon 09:00 Round 7",
    )
    assert now[-1] == "Tue 17:00 Prize-giving"
    assert "days differ from the dates" in panel(desk, event)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"line_1_start": "soon"}, "“soon” is not a time"),
        ({"line_1_start": ""}, "Give it a time"),
        ({"line_14_start": "6pm"}, "Give the break a name"),
        ({"line_1_day": 3}, "Day 3 has no date"),
        ({"day_0_date": "0027-04-03"}, "Check the year"),
        ({"line_1_round": 1}, "there twice"),
        ({"line_1_minutes": 0}, "greater than or equal to 1"),
    ],
)
def test_nonsense_is_named_and_not_saved(event, desk, typed, cause):
    assert cause in text_of(send(desk, desk.get(SETTINGS), **typed))
    assert fresh(event).times == event.times


def test_an_overlap_keeps_what_was_typed_and_offers_to_make_room(event, desk):
    refused = send(desk, desk.get(SETTINGS), line_4_minutes=90)
    assert "Lunch lasts until 14:50, but Round 5 starts at 14:20" in text_of(refused)
    assert "to make room" in text_of(refused)
    send(desk, refused, push="")
    assert starts(event)[5:8] == ["Sat 14:50 Round 5", "Sat 15:55 Round 6", "Sun 09:00 Round 7"]


def test_a_whole_day_follows_its_first_time_and_its_gaps_close(event, desk):
    tea = {"line_14_title": "Tea", "line_14_start": "11.10", "line_14_minutes": 10}
    send(desk, desk.get(SETTINGS), line_7_start="8", line_11_remove="on", day_1_close="on", **tea)
    assert [each[4:9] for each in starts(event)[7:]] == [
        *("08:00", "09:05", "10:10", "10:20", "11:25", "12:30", "13:35")
    ]
    assert starts(event)[9] == "Sun 10:10 Tea"


def test_an_old_tab_is_shown_what_it_would_replace(event, desk):
    old = desk.get(SETTINGS)
    desk.post(HERE + "desk/late/", {"first": "round-6", "minutes": 15, "way": "late"})
    refused = send(desk, old, line_0_start="8", line_6_start="15:30")
    assert "15:40 Round 6 was 15:25" in text_of(refused)
    assert starts(event)[0] == "Sat 09:00 Round 1"
    send(desk, refused)
    assert starts(event)[0] == "Sat 08:00 Round 1"


def test_a_longer_lunch_from_an_old_tab_keeps_the_days_delay(event, desk):
    old = desk.get(SETTINGS)
    desk.post(HERE + "desk/late/", {"first": "round-4", "minutes": 15, "way": "late"})
    refused = send(desk, old, line_4_minutes=90)
    assert "Lunch lasts until 15:05, but Round 5 starts at 14:35" in text_of(refused)
    send(desk, refused, push="")
    assert starts(event)[3:6] == ["Sat 12:30 Round 4", "Sat 13:35 Lunch", "Sat 15:05 Round 5"]
    desk.post(HERE + "desk/late/", {"first": "round-4", "way": "back"})
    assert starts(event)[3:6] == ["Sat 12:15 Round 4", "Sat 13:20 Lunch", "Sat 14:50 Round 5"]


def test_it_holds_when_the_number_of_rounds_changes(event, desk, client):
    first = event.divisions.first()
    update_division(first, COMMAND_LINE, lambda _: {"length": 11})
    assert "Round 12" not in text_of(client.get(HERE + "timetable/"))
    assert "Nobody plays after round 11" in panel(desk, event)
    update_division(first, COMMAND_LINE, lambda _: {"length": 14})
    assert "2 rounds have no time yet, from round 13" in panel(desk, event)
    send(desk, desk.get(SETTINGS))
    assert starts(event)[-2:] == ["Sun 16:30 Round 13", "Sun 17:35 Round 14"]


def test_the_calendar_follows_the_clocks_a_delay_and_new_dates(event, desk, client):
    before = entries(client)
    one, seven = (f"{event.pk}-round-{number}@rackside" for number in (1, 7))
    assert before[one].start == datetime(2027, 4, 2, 22, tzinfo=UTC)
    assert before[seven].start == datetime(2027, 4, 3, 23, tzinfo=UTC)
    desk.post(HERE + "desk/late/", {"first": "round-1", "minutes": 15, "way": "late"})
    late = entries(client)
    assert late.keys() == before.keys()
    assert late[one].start - before[one].start == timedelta(minutes=15)
    assert late[one]["sequence"] > before[one]["sequence"]
    assert late[seven].start == before[seven].start
    days = {"first_day": date(2027, 4, 10), "last_day": date(2027, 4, 11)}
    update_event(event, COMMAND_LINE, lambda _: days)
    assert entries(client)[one].start == datetime(2027, 4, 9, 23, tzinfo=UTC)


def test_an_event_put_off_half_way_goes_on_from_its_next_round(clock, make_event, desk):
    event = make_event(played(4, 2, length=4))
    update_event(event, COMMAND_LINE, lambda _: {"first_day": SATURDAY, "last_day": SATURDAY})
    send(desk, desk.get(SETTINGS), zone=SYDNEY.key)
    later = date(2027, 4, 10)
    update_event(event, COMMAND_LINE, lambda _: {"first_day": later, "last_day": later})
    assert "11:10 Round 3 Sat 10 Apr" in panel(desk, event)


def test_a_private_events_times_stay_private(event, desk, client):
    paths = [HERE + "timetable.ics", HERE + "timetable/", API + "timetable", API + "notices"]
    update_event(event, COMMAND_LINE, lambda _: {"public": False})
    assert [desk.get(path).status_code for path in paths] == [200] * 4
    assert [client.get(path).status_code for path in paths] == [302, 302, 404, 404]


def play(event, clock, number, published, ended):
    for division in event.main_divisions:
        clock(published)
        rounds.pair(division, COMMAND_LINE, number, "random")
        rounds.publish(division, COMMAND_LINE, number)
        if ended:
            clock(ended)
            for game in load(division).round(number).games:
                record_result(division, COMMAND_LINE, game.id, game.version, Result(400, 300))


def test_the_desk_follows_the_day_from_the_log(event, desk, clock):
    assert "09:00 Round 1 Play is due to end at 16:30" in panel(desk, event)
    play(event, clock, 1, "08:50", "10:15")
    play(event, clock, 2, "10:16", None)
    expected = "play ends at about 17:30 . The timetable says 16:30. 60 min behind"
    assert f"10:05 Round 2 At this pace {expected}" in panel(desk, event)
    clock("10:20")
    first = event.divisions.first()
    game = load(first).round(1).games[0]
    record_result(first, COMMAND_LINE, game.id, game.version, Result(410, 300))
    start_clock(event, COMMAND_LINE, 55)
    assert f"11:10 Round 3 At this pace {expected}" in panel(desk, event)
    desk.post(HERE + "desk/late/", {"first": "round-3", "minutes": 20, "way": "late"})
    assert "11:30 Round 3 20 min late" in panel(desk, event)
    assert "40 min behind" in panel(desk, event)
    clock("08:00", SUNDAY)
    assert "At this pace" not in panel(desk, event)


def test_history_tells_a_delay_and_undoes_it(event, desk):
    desk.post(HERE + "desk/late/", {"first": "round-6", "minutes": 10, "way": "early"})
    told = text_of(desk.get(HERE + "history/"))
    assert "Moved the rest of the day 10 min earlier" in told
    assert "Round 6: Sat 3 Apr, 15:15, 65 min" in told
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert fresh(event).times == event.times


def test_it_is_printed(event, desk):
    assert HERE + "print/timetable/" in desk.get(HERE + "print/").text
    assert "13:20 Lunch until 14:20" in text_of(desk.get(HERE + "print/timetable/"))


def test_the_api_gives_the_venues_times(event, client):
    answer = client.get(API + "timetable").json()
    assert answer["zone"] == "Australia/Sydney"
    assert answer["slots"][7] == {
        "id": "round-7",
        "round": 7,
        "title": "Round 7",
        "day": "2027-04-04",
        "start": "2027-04-04T09:00:00+10:00",
        "end": "2027-04-04T10:05:00+10:00",
        "late": 0,
    }


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_workbook_has_it_and_is_still_read_back(make_event, desk, language):
    event = make_event(played(4, 2, length=6))
    write = format_of("a.xlsx").write
    without = write(Export(fresh(event))).content
    send(desk, desk.get(SETTINGS))
    with translation.override(language):
        content = write(Export(fresh(event))).content
    rows = list(load_workbook(BytesIO(content)).worksheets[-1].values)
    assert (len(rows), rows[1][1:3]) == (8, ("09:00", "10:05"))
    reading = read_event([("file", content)])
    assert reading.problems == reading.warnings == []
    assert reading.tournament == read_event([("file", without)]).tournament


@pytest.mark.parametrize("damage", [{"minutes": 0}, {"round": 9}, {"start": "9999-12-31T23:59"}])
def test_an_archive_keeps_it_and_a_damaged_one_is_refused(event, director, damage):
    archive = json.loads(dump_event(event))
    import_archive(json.dumps(archive).encode(), COMMAND_LINE, director)
    assert [each.timetable for each in Event.objects.all()] == [event.timetable] * 2
    archive["tables"]["tournament.event"][0]["times"]["slots"][0] |= damage
    with pytest.raises(Refusal, match="damaged"):
        import_archive(json.dumps(archive).encode(), COMMAND_LINE, director)


def test_the_next_club_night_has_the_same_times(make_event, desk):
    night = make_event(field(4), club=True)
    send(desk, desk.get(SETTINGS), start="7.15")
    following = start_next_night(night, COMMAND_LINE, "Next", date(2031, 1, 7))
    assert starts(following) == ["Tue 19:15 Round 1", "Tue 20:20 Round 2", "Tue 21:25 Round 3"]


def post(client, text):
    return client.post(HERE + "notices/", {"text": text}, follow=True)


def up(client):
    return [notice["text"] for notice in client.get(API + "notices").json()["notices"]]


def test_a_scorekeeper_posts_a_notice_and_takes_it_down(event, desk, client):
    keeper = Client()
    keeper.force_login(user := User.objects.create_user("keeper"))
    Role.objects.create(space=event.space, user=user, level=Level.SCOREKEEPER)
    post(keeper, " Lunch is  <upstairs> ")
    assert "Notice: Lunch is <upstairs> (posted Sat 08:00)" in text_of(
        client.get(HERE + "standings/")
    )
    assert "Lunch is <upstairs> (posted Sat 08:00)" in text_of(client.get(HERE + "projector/"))
    form = forms_of(keeper.get(HERE + "notices/"))[1]
    keeper.post(form.action, form.values | {"notice": form.buttons[0]["value"]})
    assert up(client) == []
    assert "Lunch is <upstairs>" in text_of(desk.get(HERE + "history/"))
    undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    assert up(client) == ["Lunch is <upstairs>"]


def test_a_notice_that_is_refused_is_not_lost(event, desk):
    assert "Type the notice first" in text_of(post(desk, " \0"))
    assert "at most 140 letters, and this one has 141" in text_of(post(desk, "x" * 141))
    for text in ("One", "Two", "Two", "Three"):
        post(desk, text)
    refused = post(desk, "Four")
    assert "At most 3 notices" in text_of(refused)
    assert forms_of(refused)[0].values["text"] == ["Four"]
    assert sorted(up(desk)) == ["One", "Three", "Two"]


def test_a_forgotten_notice_leaves_cached_pages(event, desk, client, clock, finish_job):
    clock("12:30")
    post(desk, "Lunch is upstairs")
    clock("05:00", SUNDAY)
    requeue_stale()
    assert "upstairs" in text_of(client.get(HERE + "standings/"))
    clock("05:31", SUNDAY)  # 18 hours later, since the clocks went back
    requeue_stale()
    assert finish_job().state == "done"
    assert "upstairs" not in text_of(client.get(HERE + "standings/"))
    assert up(client) == []


@pytest.mark.parametrize("way", ["archive", "restore", "undo"])
def test_a_notice_runs_out_however_it_came(event, desk, client, clock, finish_job, way):
    post(desk, "Lunch is upstairs")
    Job.objects.all().delete()  # as on another site
    if way == "archive":
        event = import_archive(dump_event(event), COMMAND_LINE).event
    elif way == "restore":
        restore(event, COMMAND_LINE, back_up(event, "manual").path.name)
    else:
        take_down(event, COMMAND_LINE, event.notices.get().pk)
        undo(event, COMMAND_LINE, event.space.changes.latest("number"))
    page = f"/e/{event.slug}/standings/"
    assert "upstairs" in text_of(client.get(page))
    clock("02:01", SUNDAY)
    requeue_stale()
    finish_job()
    assert "upstairs" not in text_of(client.get(page))


def test_notices_cost_one_query_for_each_revision(event, desk, client):
    post(desk, "Lunch is upstairs")
    with CaptureQueriesContext(connection) as queries:
        pages = [client.get(HERE + page) for page in ("standings/", "pairings/", "timetable/") * 2]
    assert all("upstairs" in page.text for page in pages)
    assert sum("tournament_notice" in query["sql"] for query in queries) == 1
