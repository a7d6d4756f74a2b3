from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.made_up import field, played
from tests.tournament.pairing.rounds import changed, games, meetings, notes, paired, planned, play
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.snapshot import Player
from tournament.core.standings import standings


def all_pairs(players):
    return list(combinations(sorted(players), 2))


def in_teams(count, names):
    division = field(count)
    return division.with_players(
        *(replace(p, team=names[p.number % len(names)]) for p in division.players)
    )


@pytest.mark.parametrize("count", range(2, 15))
def test_everyone_meets_once_with_balanced_starts(count):
    cycle = count - 1 + count % 2
    division = play(field(count), "round-robin", cycle)
    assert meetings(division) == all_pairs(division.by_number)
    assert {abs(row.firsts - row.seconds) for row in standings(division)} == {1 - count % 2}
    assert games(division) == {(n, n + 1) for n in range(1, count, 2)}


def test_a_second_cycle_swaps_every_start():
    division = play(field(6), "round-robin", 10)
    assert set(Counter(meetings(division)).values()) == {2}
    assert {(row.firsts, row.seconds) for row in standings(division)} == {(5, 5)}


def test_all_rounds_can_be_paired_before_any_result():
    division = field(8)
    for _ in range(7):
        division = paired(division, "round-robin")
    assert meetings(division) == all_pairs(division.by_number)


@pytest.mark.parametrize("seed", range(4))
def test_begun_in_mid_event_it_completes_the_round_robin(seed):
    division = play(play(field(10), "swiss", 3, seed), "round-robin", 6)
    assert meetings(division) == all_pairs(division.by_number)


def test_a_scheduled_round_robin_is_whole_whatever_came_before():
    division = planned(
        played(6, 2), schedule=(ScheduleEntry(1, "random"), ScheduleEntry(3, "round-robin"))
    )
    division = play(division, None, 5)
    assert sorted(pair for n in range(3, 8) for pair in games(division, n)) == all_pairs(
        range(1, 7)
    )


@pytest.mark.parametrize("count", [7, 8])
def test_those_who_stay_all_meet_after_a_withdrawal(count):
    division = changed(play(field(count), "round-robin", 2), 3, withdrawn=True)
    division = play(division, "round-robin", 5)
    assert set(meetings(division)) >= set(all_pairs(division.by_number.keys() - {3}))


def test_a_late_entry_fills_the_bye_with_no_repeats():
    division = play(field(7), "round-robin", 2).with_players(Player(8, "Late", 1700))
    met = meetings(play(division, "round-robin", 5))
    assert len(met) == len(set(met)) == 26


def test_wishes_move_games_within_the_round_robin():
    wishes = {
        "fixed": (FixedPairing(1, 1, 2), FixedPairing(6, 3, 8)),
        "apart": (KeepApartGroup("Car", (1, 8), 1, 3),),
    }
    division = play(planned(field(8), **wishes), "round-robin", 7)
    assert meetings(division) == all_pairs(division.by_number)
    assert not any(notes(division.after(round_.number)) for round_ in division.rounds)


def test_meeting_everyone_matters_more_than_keeping_apart():
    division = play(planned(field(4), apart=(KeepApartGroup("Car", (1, 4)),)), "round-robin", 3)
    assert meetings(division) == all_pairs(division.by_number)
    assert notes(division) == ["Ada Alder and Dov Dunlin (Car) are not kept apart."]


def test_groups_are_cut_from_the_standings():
    division = planned(played(8, 2), schedule=(ScheduleEntry(3, "round-robin", size=4),))
    order = [row.player.number for row in standings(division)]
    division = play(division, None, 3)
    found = sorted(pair for n in (3, 4, 5) for pair in games(division, n))
    assert found == sorted(all_pairs(order[:4]) + all_pairs(order[4:]))


@pytest.mark.parametrize(
    ("count", "names", "rounds"), [(6, "XY", 3), (8, "WXYZ", 6), (6, "XYZ", 4), (7, "XY", 4)]
)
def test_teams_meet_every_player_of_the_others_once(count, names, rounds):
    division = play(in_teams(count, names), "team-round-robin", rounds)
    team = {player.number: player.team for player in division.players}
    assert meetings(division) == [(a, b) for a, b in all_pairs(team) if team[a] != team[b]]


def test_equal_boards_meet_last():
    assert games(play(in_teams(6, "XY"), "team-round-robin", 3)) == {(1, 2), (3, 4), (5, 6)}
