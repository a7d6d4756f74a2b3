from dataclasses import replace

import pytest

from tests.made_up import DATA, field, needs_data, played, with_rounds
from tests.tournament.pairing.rounds import changed, planned, play
from tournament.core.plan import ScheduleEntry
from tournament.formats.files import read_event
from tournament.pairing.autopair import entry_from_autopair
from tournament.pairing.schedule import next_entry, proposed, waiting_for


@pytest.mark.parametrize(
    ("players", "length", "expected"),
    [
        (20, None, {1: "swiss"}),
        (20, 2, {1: "swiss"}),
        (20, 6, {1: "swiss", 5: "contenders"}),
        (24, 15, {1: "quartiles", 4: "swiss", 12: "contenders"}),
        (8, 7, {1: "round-robin"}),
        (7, 16, {1: "round-robin", 15: "contenders"}),
    ],
)
def test_the_proposed_schedule(players, length, expected):
    assert {s.first: s.system for s in proposed(field(players, length=length))} == expected


def test_withdrawals_do_not_change_the_proposal():
    division = played(8, 1, length=7)
    fewer = changed(changed(division, 1, withdrawn=True), 2, withdrawn=True)
    assert proposed(fewer) == proposed(division)


def test_the_last_rounds_follow_a_new_length():
    division = played(20, 4, length=6)
    assert next_entry(division).system == "contenders"
    assert next_entry(replace(division, length=7)).system == "swiss"


def test_the_director_s_schedule_comes_first():
    division = planned(
        field(8, length=3), schedule=(ScheduleEntry(2, "random"), ScheduleEntry(3, "koth"))
    )
    assert [r.system for r in play(division, None, 3).rounds] == ["swiss", "random", "koth"]


def test_a_stage_waits_only_for_the_games_that_it_needs():
    division = with_rounds(field(4), [(1, 2, 400, 300), (3, 4)], [(1, 3), (2, 4)])
    stages = (
        ScheduleEntry(3, "swiss"),
        ScheduleEntry(3, "swiss", lag=1),
        ScheduleEntry(3, "round-robin"),
    )
    assert [len(waiting_for(division, stage)) for stage in stages] == [3, 1, 0]


@pytest.mark.parametrize(
    ("line", "stage"),
    [
        ("3 4 ns 0 3 A", ScheduleEntry(4, "swiss", repeats=0)),
        ("4 6 NewSwiss 1 4 a", ScheduleEntry(6, "swiss", lag=1, repeats=1)),
        ("0 1 if 3 A", ScheduleEntry(1, "quartiles")),
        ("0 1 rr A", ScheduleEntry(1, "round-robin")),
        ("7 8 fp 2 1 7 A", ScheduleEntry(8, "factor", repeats=1, size=2)),
        ("8 9 cp 8 A", ScheduleEntry(9, "chew")),
        ("9 10 koth 2 9 A", ScheduleEntry(10, "koth", repeats=2)),
        ("3 4 ns 0 0 A", None),
        ("3 4 pair 1 2 4 A", None),
        ("3 x ns 0 3 A", None),
        ("3", None),
    ],
)
def test_autopair_lines(line, stage):
    assert entry_from_autopair(line.split()) == stage


def test_an_autopair_line_that_does_not_map_is_a_warning():
    config = b"division A a.t\nautopair A 0 1 rr A\nautopair A 3 4 nast A\n"
    reading = read_event([("config.tsh", config), ("a.t", b"Ada Alder 1500;\nBram Birch 1400;\n")])
    assert reading.tournament.divisions[0].plan.schedule == (ScheduleEntry(1, "round-robin"),)
    assert ["autopair" in warning for warning in reading.warnings] == [True]


@needs_data
def test_eighteen_real_autopair_lines_make_two_stages():
    files = [
        (name, (DATA / "tsh" / "capped" / name).read_bytes()) for name in ("config.tsh", "a.t")
    ]
    schedule = read_event(files).tournament.divisions[0].plan.schedule
    assert schedule == (ScheduleEntry(1, "swiss", repeats=0), ScheduleEntry(10, "swiss", repeats=3))
