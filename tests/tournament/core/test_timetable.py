from dataclasses import replace
from datetime import date, datetime, time

import pytest

from rackside.base.plain.errors import Refusal
from tournament.core.pace import DivisionDay, Progress, forecast, to_come
from tournament.core.timetable import Slot, Timetable, sound
from tournament.core.timetabling import Outline, Overlap, arranged, made, moved

SATURDAY = date(2027, 3, 20)
OUTLINE = Outline(SATURDAY, time(9), 60, 7, 4, time(11, 10), 45, "Europe/London")
WEEKEND = made(OUTLINE)


def at(clock, day=SATURDAY):
    return datetime.combine(day, time.fromisoformat(clock))


def told(timetable):
    return [
        " ".join(f"{s.round or s.title}@{s.start:%H:%M}" for s in d.slots) for d in timetable.days
    ]


def changed(timetable, key, push=False, **values):
    slots = [replace(s, **values) if s.key == key else s for s in timetable.slots]
    return arranged(timetable, slots, timetable.zone, push)


def test_it_is_made_with_lunch_between_the_nearest_rounds():
    assert told(WEEKEND) == [
        "1@09:00 2@10:00 Lunch@11:00 3@11:45 4@12:45",
        "5@09:00 6@10:00 Lunch@11:00 7@11:45",
    ]
    assert [n for n in range(1, 9) if WEEKEND.follows_break(n)] == [3, 5, 7]


@pytest.mark.parametrize("lunch", [None, time(8), time(13), time(20)])
def test_no_lunch_opens_or_closes_a_day(lunch):
    assert all(slot.round for slot in made(replace(OUTLINE, lunch=lunch)).slots)


def test_a_day_goes_on_past_midnight():
    night = made(replace(OUTLINE, start=time(22), lunch=None))
    assert told(night) == ["1@22:00 2@23:00 3@00:00 4@01:00", "5@22:00 6@23:00 7@00:00"]
    assert [n for n in range(1, 8) if night.follows_break(n)] == [5]
    assert told(moved(night, "round-2", 30))[0] == "1@22:00 2@23:30 3@00:30 4@01:30"


def test_the_hour_that_the_clocks_skip_is_never_used():
    night = made(replace(OUTLINE, first_day=date(2027, 3, 27), start=time(23, 30), rounds=3))
    assert told(night) == ["1@23:30 2@00:30 3@02:30"]
    with pytest.raises(Refusal, match="no 01:45 on 2027-03-28: the clocks go forward"):
        changed(night, "round-3", start=at("01:45", date(2027, 3, 28)))


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"start": time(3)}, "05:00 or later"), ({"minutes": 400}, "more than 24 hours")],
)
def test_nonsense_is_not_made(values, cause):
    with pytest.raises(Refusal, match=cause):
        made(replace(OUTLINE, **values))


def test_an_overlap_is_named_or_moved_on():
    with pytest.raises(Overlap, match="Lunch lasts until 12:30, but Round 3 starts at 11:45"):
        changed(WEEKEND, "lunch-1", minutes=90)
    longer = changed(WEEKEND, "lunch-1", push=True, minutes=90)
    assert told(longer) == ["1@09:00 2@10:00 Lunch@11:00 3@12:30 4@13:30", told(WEEKEND)[1]]


def test_rounds_stay_in_their_order():
    with pytest.raises(Overlap, match="Round 4 would start before round 3"):
        changed(WEEKEND, "round-3", start=at("15:00"))
    later = changed(WEEKEND, "round-3", push=True, start=at("15:00"))
    assert told(later)[0].endswith("3@15:00 4@16:00")


def test_a_new_break_goes_before_the_round_whose_time_it_takes():
    slots = [*WEEKEND.slots, Slot(at("12:45"), 15, title="Tea", id="tea")]
    assert told(arranged(WEEKEND, slots, "UTC", push=True))[0].endswith("Tea@12:45 4@13:00")


def test_late_moves_the_rest_of_that_day_and_is_taken_back():
    late = moved(WEEKEND, "round-2", 15)
    assert told(late) == ["1@09:00 2@10:15 Lunch@11:15 3@12:00 4@13:00", told(WEEKEND)[1]]
    assert moved(late, "round-2", None) == moved(late, "round-2", -15) == WEEKEND


def test_early_cuts_into_what_went_before_and_does_not_hinder_other_changes():
    early = moved(WEEKEND, "round-3", -20)
    assert early.end_of(early.slots[2]) == early.of_round(3).start == at("11:25")
    assert changed(early, "round-7", minutes=70).of_round(3).late == -20
    assert moved(early, "round-3", None) == WEEKEND


def test_a_move_that_makes_no_sense_is_refused():
    with pytest.raises(Refusal, match="Round 3 cannot start at 11:00: Lunch starts at 11:00"):
        moved(WEEKEND, "round-3", -45)
    with pytest.raises(Refusal, match="at most 240 minutes"):
        moved(moved(WEEKEND, "round-4", 200), "round-4", 50)
    with pytest.raises(Overlap):
        moved(made(replace(OUTLINE, minutes=345, lunch=None)), "round-3", 90)


@pytest.mark.parametrize(
    ("first", "last", "begins"),
    [(27, 28, 27), (27, None, 27), (21, 22, 21), (19, 21, 20), (20, 20, 20)],
)
def test_it_follows_the_events_dates_unless_it_still_fits(first, last, begins):
    late = replace(moved(WEEKEND, "round-1", 10), first_day=SATURDAY)
    now = late.following(date(2027, 3, first), last and date(2027, 3, last))
    assert now.slots[0].start == at("09:10" if begins == 20 else "09:00", date(2027, 3, begins))


@pytest.mark.parametrize(
    "timetable",
    [
        Timetable(WEEKEND.slots[::-1]),
        Timetable((Slot(at("09:00"), 60, 1), Slot(at("10:00"), 60, 1))),
        Timetable((Slot(at("09:00"), 60),)),
        Timetable((Slot(datetime(9999, 12, 31, 23, 59), 60, 1),)),
        Timetable(zone="Middle/Earth"),
        Timetable(zone="Europe"),
    ],
)
def test_what_the_site_would_not_store_is_unsound(timetable):
    assert sound(WEEKEND) is WEEKEND
    with pytest.raises(ValueError, match=r"\w"):
        sound(timetable)


def over(clock, published=None):
    return Progress(published and at(published), True, True, at(clock))


def division(*rounds, length=7):
    return DivisionDay(length, dict(enumerate(rounds, 1)))


@pytest.mark.parametrize(
    ("rounds", "now", "first"),
    [
        ([], "11:30", "round-1"),
        ([Progress(at("08:50"))], "09:20", "round-1"),
        ([Progress(at("08:50"))], "09:35", "round-2"),
        ([Progress(at("08:50"), begun=True)], "09:05", "round-2"),
        ([over("10:10"), Progress(begun=True)], "11:20", "lunch-1"),
        ([over("10:10"), over("11:15")], "11:20", "round-3"),
        ([over("09:50"), over("10:45")], "10:50", "lunch-1"),
    ],
)
def test_what_is_to_come_goes_by_the_play(rounds, now, first):
    assert to_come(WEEKEND.on(SATURDAY), [division(*rounds)], at(now))[0].key == first


def ends(timetable, divisions, now, last_day=None):
    found = forecast(timetable, divisions, at(now), last_day)
    return found and (found.minutes, found.round, f"{found.end:%H:%M}")


def test_the_pace_counts_the_breaks_that_remain_and_the_slowest_division():
    slow = division(over("10:10", "08:00"), Progress(at("10:12")))
    quick = division(over("09:50", "08:00"), Progress(at("09:52")))
    assert ends(WEEKEND, [quick], "10:20") == (50, 4, "13:05")
    assert ends(WEEKEND, [quick, slow], "10:20") == (70, 4, "14:25")
    assert ends(WEEKEND, [quick, replace(slow, length=2)], "10:20") == (50, 4, "13:05")


def test_lunch_is_no_part_of_a_round():
    rounds = over("10:05"), over("11:10"), over("13:05"), Progress(at("13:06"))
    assert ends(WEEKEND, [division(*rounds)], "13:10") == (65, 4, "14:10")


def test_with_no_timetable_it_tells_of_the_round_in_play_or_of_the_last():
    day = [division(over("10:00", "09:00"), over("11:00"), Progress(at("11:02")), length=5)]
    assert ends(Timetable(), day, "11:10") == (60, 3, "12:00")
    assert ends(Timetable(), day, "11:10", SATURDAY) == (60, 5, "14:00")


def test_there_is_no_pace_without_a_real_round_or_after_the_last():
    assert ends(WEEKEND, [division(Progress(at("09:00")))], "09:30") is None
    assert ends(Timetable(), [division(over("09:02", "09:00"), Progress())], "09:30") is None
    assert ends(WEEKEND, [division(over("10:00"), length=1)], "10:30") is None


def test_a_round_left_over_from_yesterday_counts_but_the_night_does_not():
    sunday, yesterday = date(2027, 3, 21), Progress(begun=True, over=True)
    third = Progress(at("09:00", sunday), True, True, at("10:00", sunday))
    day = division(yesterday, yesterday, third, Progress(at("10:00", sunday)))
    assert forecast(WEEKEND, [day], at("10:05", sunday), None).end == at("14:45", sunday)
