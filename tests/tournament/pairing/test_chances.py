import random
from dataclasses import replace

import numpy as np
import pytest

from tests.made_up import played, with_rounds
from tests.tournament.pairing.rounds import changed, paired, planned, with_records
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.standings import standings
from tournament.pairing.chances import chances
from tournament.pairing.needs import DONE, LOST, needs
from tournament.pairing.race import Race
from tournament.pairing.simulation import simulate


def test_chances_add_up_to_the_prizes():
    found = chances(planned(played(15, 6, length=9), places=3))
    assert sum(chance.first for chance in found) == pytest.approx(1, abs=0.001)
    assert sum(chance.prize for chance in found) == pytest.approx(3, abs=0.001)


def test_a_final_between_two_level_players_is_even():
    division = with_rounds(with_records((7, 0), (7, 0), (2, 0), (1, 0), left=1), [(1, 2), (3, 4)])
    assert [chance.first for chance in chances(division)] == pytest.approx(
        [0.5, 0.5, 0, 0], abs=0.01
    )


def test_games_that_are_posted_are_played_as_posted():
    division = with_records((7, 900), (7, 0), (2, 0), (1, 0), left=1)
    assert chances(with_rounds(division, [(1, 3), (2, 4)]))[0].first == pytest.approx(
        0.75, abs=0.01
    )


def test_a_draft_is_not_given_away():
    division = played(8, 3, length=5)
    assert chances(paired(division, "koth")) == chances(division)


def test_only_the_catch_test_makes_a_chance_certain_or_nil():
    leader, chaser, *_, last = chances(with_records((9, 699), (7, 0), (3, 0), (1, 0), left=2))
    assert 0.99 < leader.first < 1
    assert 0 < chaser.first < 0.01
    assert last.first == last.prize == 0


@pytest.mark.parametrize(("wins", "has_a_chance"), [(5, False), (6, True)])
def test_two_rivals_who_meet_shut_out_whoever_could_only_draw_level(wins, has_a_chance):
    division = with_records((9, 0), (6, 0), (6, 0), (wins, 0), left=1, places=2)
    assert bool(chances(with_rounds(division, [(1, 4), (2, 3)]))[3].prize) == has_a_chance


def test_there_are_no_chances_without_a_length_or_after_the_end():
    assert chances(played(6, 3)) == chances(played(6, 3, length=3)) == []


@pytest.mark.parametrize(("one_each", "expected"), [(False, 0), (True, 1)])
def test_a_class_prize_passes_down_only_if_nobody_wins_two(one_each, expected):
    division = with_records((9, 0), (6, 0), (3, 0), (1, 0), left=1)
    division = changed(changed(division, 1, group="B"), 3, group="B")
    prizes = PrizeList((Prize(PrizeKind.CLASS, 1, "B"),), one_each)
    assert chances(replace(division, prize_list=prizes))[2].prize == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize(("rival", "certain"), [(3, False), (4, True)])
def test_a_class_prize_that_no_rival_can_reach_is_certain(rival, certain):
    division = with_records((9, 0), (6, 0), (5, 0), (1, 0), left=1)
    division = changed(changed(division, 2, group="B"), rival, group="B")
    prizes = PrizeList((Prize(PrizeKind.CLASS, 1, "B"),))
    assert (chances(replace(division, prize_list=prizes))[1].prize == 1) == certain


def test_where_nobody_wins_two_prizes_the_chances_add_up_to_all_of_them():
    division = planned(played(16, 4, length=7), places=2)
    division = division.with_players(
        *(replace(p, group="AB"[p.number % 2]) for p in division.players)
    )
    prizes = (Prize(PrizeKind.CLASS, 2, "A"), Prize(PrizeKind.CLASS, 1, "B"))
    found = chances(replace(division, prize_list=PrizeList(prizes, one_each=True)))
    assert sum(chance.prize for chance in found) == pytest.approx(5, abs=0.001)


def test_pairing_only_the_leaders_by_rank_changes_no_chance():
    division = played(130, 6, length=9, prize_list=PrizeList((Prize(PrizeKind.CLASS, 2, "B"),)))
    lowest = standings(division)[90:]
    race = Race(division.with_players(*(replace(row.player, group="B") for row in lowest)))
    quick, whole = simulate(race), simulate(race, 60_000, prune=False)
    assert np.abs(quick.prizes / quick.runs - whole.prizes / whole.runs).max() < 0.012


def test_a_seed_gives_the_same_counts_on_every_machine():
    outlook = simulate(Race(with_records((5, 90), (5, 0), (4, 50), (4, 0), left=3)), 1000)
    assert outlook.finishes[:, 0].tolist() == [417, 323, 148, 112]


def test_what_a_chaser_needs_is_put_in_words():
    division = with_records((8, 500), (7, 400), (7, 380), (2, 0), left=1)
    ((route,),) = [
        need.routes for need in chances(with_rounds(division, [(1, 2), (3, 4)]))[1].needs
    ]
    assert route.count == 2
    assert [str(condition.text) for condition in route.conditions] == [
        "you win by at least 51, to finish above Ada Alder",
        "Cleo Cedar loses, or wins by at most 19 more than you do",
    ]


def test_two_rivals_who_play_each_other_are_no_condition():
    division = with_records((7, 900), (7, 800), (7, 0), (2, 0), left=1, places=2)
    (need,) = chances(with_rounds(division, [(1, 2), (3, 4)]))[2].needs
    assert (str(need.goal), *(str(route.text) for route in need.routes)) == (
        "Top 2",
        "A win is enough.",
    )


def holds(condition, own, theirs):
    """As its words say, for these margins in the games that were out."""
    if condition.theirs == DONE:
        return own >= condition.gain
    by_spread = condition.gain is None or own - theirs >= condition.gain
    return (theirs < 0 and by_spread) if condition.theirs == LOST else (theirs < 0 or by_spread)


def finished(division, games, rng):
    for game in games:
        margin = rng.choice([-1, 1]) * rng.randint(1, 250)
        division = division.with_game(4, replace(game, score_a=400 + margin, score_b=400))
    return division


@pytest.mark.parametrize("seed", range(12))
def test_needs_are_met_exactly_when_the_place_is_won(seed):
    rng = random.Random(seed)
    posted = paired(planned(played(9, 3, seed, length=4), places=3), "random")
    posted = posted.with_round(replace(posted.round(4), published=True))
    posted = finished(posted, posted.round(4).open_games[: seed % 3], rng)
    race, out = Race(posted), posted.round(4).open_games
    wanted = {
        row.player.name: {str(need.goal): need.routes for need in needs(race, place)}
        for place, row in enumerate(race.rows)
    }
    for _ in range(25):
        end = finished(posted, out, rng)
        margins, final = dict.fromkeys(wanted, 0), standings(end)
        for player in (player for game in out for player in game.players):
            own, other = end.round(4).by_player[player].scores(player)
            margins[end.by_number[player].name] = own - other
        for row in final:
            own, level_or_above = margins[row.player.name], sum(o.rank <= row.rank for o in final)
            for goal, places in (("First place", 1), ("Top 3", 3)):
                met = any(
                    sum(holds(c, own, margins[c.rival]) for c in route.conditions) >= route.count
                    and all(str(c.text) for c in route.conditions)
                    for route in wanted[row.player.name].get(goal, ())
                    if route.own == np.sign(own)
                )
                assert met == (level_or_above <= places)
