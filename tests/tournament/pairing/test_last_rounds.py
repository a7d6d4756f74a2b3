"""Clinching, and the two systems that close an event."""

from dataclasses import replace

import pytest

from benchmarks import fairness, simulated
from tests.made_up import field, played, with_rounds
from tests.tournament.pairing.rounds import (
    byes,
    changed,
    games,
    notes,
    opponent,
    paired,
    planned,
    reason,
    with_records,
)
from tournament.core.plan import FixedPairing, KeepApartGroup
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.pairing import simulation
from tournament.pairing.foresight import POINT
from tournament.pairing.race import Race, catchable_spread, places_paid

closing = pytest.mark.parametrize("system", ["chew", "contenders"])
CLEAR_LEADER = ((9, 900), (7, 400), (7, 300), (6, 200), (4, 0), (3, -100))


@pytest.mark.parametrize(
    ("spreads", "clinched"),
    [((500, 700, 900, 1200), True), ((500, 850), False), ((500, 849), True), ((500,), False)],
)
def test_the_catch_test_with_two_rounds_left_and_a_spread_gap_of_850(spreads, clinched):
    division = planned(with_records((15, 1400), (13, 550), left=2), gibson_spreads=spreads)
    assert Race(division).clinched[0] == clinched


def test_thresholds_go_on_by_their_last_step_and_stop_at_the_spread_cap():
    assert [catchable_spread(field(2), n) for n in range(7)] == [0, 500, 700, 900, 1200, 1500, 1800]
    race = Race(field(2, length=2, caps=(100,)))
    assert race.swing.sum() == 400 * POINT


def test_a_lower_place_can_be_clinched_while_first_is_open():
    division = with_records((9, 0), (9, -9), (7, 0), (5, 0), left=1, places=3)
    assert Race(division).clinched.tolist() == [False, False, True, False]


def test_places_paid_follow_the_plan_then_the_prize_list_then_the_field():
    prizes = PrizeList((Prize(PrizeKind.PLACE, 5), Prize(PrizeKind.UPSET, 9)))
    assert [places_paid(field(count)) for count in (3, 12, 100)] == [1, 3, 4]
    assert places_paid(field(12, prize_list=prizes)) == 5
    assert places_paid(planned(field(12, prize_list=prizes), places=2)) == 2


@closing
def test_a_gibson_meets_someone_out_of_the_prizes(system):
    division = paired(with_records(*CLEAR_LEADER, left=1, places=2), system)
    assert games(division) == {(1, 5), (2, 3), (4, 6)}
    assert reason(division, 1).startswith("Ada Alder has clinched place 1 (Gibson), and meets")


@closing
def test_a_gibson_takes_the_bye(system):
    assert byes(paired(with_records(*CLEAR_LEADER[:5], left=1, places=2), system)) == [1]


@closing
def test_a_gibson_who_must_meet_a_contender_meets_the_lowest_and_the_draft_says_so(system):
    division = paired(with_records(*CLEAR_LEADER[:3], (7, 200), left=1, places=2), system)
    assert notes(division) == [
        "Ada Alder has clinched, but meets Dov Dunlin, who can still win a prize."
    ]


@closing
def test_a_gibson_may_meet_someone_whom_the_other_game_shuts_out(system):
    division = paired(with_records(*CLEAR_LEADER[:4], left=1, places=2), system)
    assert (opponent(division, 1), notes(division)) == (4, [])


@closing
def test_raising_the_threshold_takes_the_mark_away(system):
    division = with_records((8, 950), (7, 400), (7, 300), (3, 0), left=1, places=2)
    assert opponent(paired(division, system), 1) == 4
    raised = paired(planned(division, gibson_spreads=(600,)), system)
    assert opponent(raised, 1) == 2
    assert "Gibson" not in reason(raised, 1)


@closing
def test_clinching_follows_a_longer_event(system):
    division = with_records(*CLEAR_LEADER, left=1, places=2)
    assert "Gibson" not in reason(paired(replace(division, length=division.length + 1), system), 1)


@closing
def test_with_no_length_the_round_is_swiss_and_says_so(system):
    division = played(10, 3)
    assert games(paired(division, system)) == games(paired(division, "swiss"))
    assert "number of rounds is not set" in notes(paired(division, system))[0]


def test_chew_folds_the_leaders_and_pairs_the_rest_of_the_flight_by_swiss():
    division = with_records(*((8, 500 - 10 * n) for n in range(10)), *[(1, 0)] * 8, left=3)
    assert games(paired(division, "chew")) >= {(1, 4), (2, 3), (5, 7), (6, 8)}


def test_the_last_round_is_between_contenders_even_if_they_travel_together():
    division = with_records(*((7, 90 - n) for n in range(6)), left=1, places=3)
    division = paired(planned(division, apart=(KeepApartGroup("Car", (1, 2)),)), "contenders")
    assert games(division) == {(1, 2), (3, 4), (5, 6)}
    assert reason(division, 1) == "both can still win first"
    assert len(notes(division)) == 1


def test_a_fixed_game_outweighs_the_decider():
    division = with_records(*((7, 90 - n) for n in range(4)), left=1)
    division = planned(division, fixed=(FixedPairing(division.length, 2, 4),))
    assert games(paired(division, "contenders")) == {(1, 3), (2, 4)}


def test_the_leader_meets_the_only_player_who_can_catch_them():
    division = with_records((9, 600), (7, -200), (7, -300), (7, 100), (4, 0), (3, 0), left=2)
    assert opponent(paired(division, "contenders"), 1) == 4


@pytest.mark.parametrize("left", [1, 2])
def test_rivals_for_a_class_prize_meet(left):
    division = with_records((12, 9), (12, 0), *((5, -10 * n) for n in range(6)), left=left)
    division = changed(changed(division, 3, group="B"), 4, group="B")
    assert opponent(paired(division, "contenders"), 3) != 4
    division = replace(division, prize_list=PrizeList((Prize(PrizeKind.CLASS, 1, "B"),)))
    division = paired(division, "contenders")
    assert opponent(division, 3) == 4
    assert reason(division, 3) == "both can still win a prize in class B"


def met_twice_running(*records, pair, left, places=1):
    """`pair` have met in both of the last two rounds, and won one each."""
    division = with_records(*records, left=left + 2, places=places)
    return with_rounds(division, [(*pair, 401, 400)], [(*pair, 400, 401)])


@closing
def test_a_third_game_running_is_played_only_for_a_prize(system):
    records = (9, 0), (9, -5), (5, 0), (5, -5), (1, 0), (1, -5)
    for left in (1, 2):
        assert (1, 2) in games(paired(met_twice_running(*records, pair=(1, 2), left=left), system))
        for pair in (3, 4), (5, 6):
            division = paired(met_twice_running(*records, pair=pair, left=left), system)
            assert games(division) & {(1, 2), pair} == {(1, 2)}


@closing
@pytest.mark.parametrize(("players", "places", "seeds"), [(11, 3, range(12)), (7, 2, [25])])
def test_small_fields_meet_three_rounds_running_only_for_a_prize(
    monkeypatch, system, players, places, seeds
):
    monkeypatch.setattr(simulation, "RUNS", 200)
    for seed in seeds:
        division = simulated.event(players, 12, 6, seed, places)
        for _ in range(6):
            race, division = Race(division), simulated.pair_next(division, system)
            for game in fairness.three_running(division):
                upper, lower = sorted(race.place[player] for player in game)
                assert upper < race.paid, seed
                assert race.catches(lower, upper), seed
            division = simulated.play(division)


def test_those_outside_the_places_are_not_made_to_meet_again_in_the_last_round():
    division = with_records(*((7, 90 - 10 * n) for n in range(6)), left=2, places=2)
    division = with_rounds(division, [(1, 2, 400, 400), (3, 4, 400, 400), (5, 6, 400, 400)])
    assert games(paired(division, "contenders")) & games(division) == {(1, 2)}


def test_simulated_events_end_with_no_avoidable_gibson_game(monkeypatch):
    monkeypatch.setattr(simulation, "RUNS", 500)
    events = [simulated.event(fairness.PLAYERS, fairness.LENGTH, 11, seed) for seed in range(8)]
    found = {
        name: sum(fairness.finish(event, systems).gibson_games for event in events)
        for name, systems in fairness.ENDINGS.items()
    }
    assert found["Swiss, then king of the hill"] > found["Chew"] == found["contenders"] == 0


@pytest.mark.parametrize(("bands", "met"), [((), 6), ((4,), 4)])
def test_chew_makes_its_flights_by_prize_band(bands, met):
    records = zip((9, 7, 6, 6, 5, 4, 4, 4), range(400, -400, -100), strict=True)
    division = planned(with_records(*records, left=2, places=4), bands=bands)
    assert opponent(paired(division, "chew"), 3) == met
