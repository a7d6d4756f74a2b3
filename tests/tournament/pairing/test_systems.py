"""Swiss, king of the hill, factor, quartiles, random and the club night's two."""

import random
from dataclasses import replace

from tests.made_up import field, played, with_rounds
from tests.tournament.pairing.rounds import (
    byes,
    changed,
    games,
    meetings,
    opponent,
    paired,
    planned,
    play,
    reason,
)
from tournament.core.snapshot import PairingRow, Start
from tournament.core.standings import standings
from tournament.pairing.engine import pair_players
from tournament.pairing.review import summary
from tournament.pairing.systems.club_night import BY_RATING, BY_WIN_SHARE


def won(*pairs):
    """The first of each pair wins, by less at each table down; nobody noted who started."""
    return [
        PairingRow(a, b, 500 - 10 * table, 300, table=table, assigned=Start.UNKNOWN)
        for table, (a, b) in enumerate(pairs, 1)
    ]


def test_swiss_opens_with_the_top_half_against_the_bottom_and_the_bye_last():
    division = paired(field(7), "swiss")
    assert (games(division), byes(division)) == ({(1, 4), (2, 5), (3, 6)}, [7])
    assert reason(division, 1) == "seeds 1 and 4"


def test_swiss_pairs_within_win_groups():
    division = paired(with_rounds(field(8), won((1, 5), (2, 6), (3, 7), (4, 8))), "swiss")
    assert games(division) == {(1, 3), (2, 4), (5, 7), (6, 8)}
    assert reason(division, 1) == "level on wins, 1 each"


def test_swiss_prefers_opponents_who_are_due_opposite_starts():
    rows = won((1, 5), (2, 6), (3, 7), (4, 8))
    rows = [replace(game, started=Start.A if game.a % 2 else Start.B) for game in rows]
    assert summary(paired(with_rounds(field(8), rows), "swiss"), 2).clashes == 0


def test_swiss_has_no_repeat_while_a_small_field_can_avoid_one():
    for seed in range(5):
        met = meetings(play(field(10), "swiss", 5, seed))
        assert len(set(met)) == len(met)


def test_a_swiss_bye_goes_to_the_lowest_who_has_had_none():
    division = play(field(15), "swiss", 3)
    fresh = [s.player.number for s in standings(division) if s.player.number not in byes(division)]
    division = paired(division, "swiss")
    assert byes(division)[-1] == fresh[-1]
    assert reason(division, fresh[-1]) == "lowest of those with the fewest byes"


def test_lagged_swiss_ignores_the_last_results_but_not_the_last_opponents():
    first = with_rounds(field(8), won((1, 5), (2, 6), (3, 7), (4, 8)))
    second = [(1, 3), (2, 4), (5, 7), (6, 8)]
    for rows in (second, won(*second), won(*(pair[::-1] for pair in second))):
        pairs = games(paired(with_rounds(first, rows), "swiss", lag=1))
        assert all((a < 5) == (b < 5) for a, b in pairs)
        assert not pairs & set(second)


def test_king_of_the_hill_pairs_neighbours_even_if_they_have_met():
    division = with_rounds(field(4), won((3, 4), (1, 2)), won((2, 4), (1, 3)))
    division = paired(division, "koth")
    assert games(division) == {(1, 2), (3, 4)}
    assert reason(division, 1) == "ranks 1 and 2; second meeting"


def test_king_of_the_hill_keeps_a_repeat_limit():
    tie = PairingRow(1, 2, 400, 400)
    division = with_rounds(field(6), [tie, *(PairingRow.alone(n, -10 * n) for n in range(3, 7))])
    assert games(paired(division, "koth", repeats=0)) == {(1, 3), (2, 4), (5, 6)}


def test_a_repeat_limit_that_cannot_be_kept_still_pairs():
    division = paired(played(2, 3), "koth", repeats=0)
    assert reason(division, 1).endswith("meeting number 4")


def test_factor_three():
    expected = {(1, 4), (2, 5), (3, 6), (7, 10), (8, 11), (9, 12)}
    assert games(paired(field(12), "factor", size=3)) == expected
    assert games(paired(field(12, length=3), "factor")) == expected


def test_quartiles_are_snaked_pods_that_play_a_round_robin():
    division = play(field(12), "quartiles", 3)
    assert [games(division, n) & {(1, 12), (1, 7), (1, 6)} for n in (1, 2, 3)] == [
        {(1, 12)},
        {(1, 7)},
        {(1, 6)},
    ]
    pods = ({1, 6, 7, 12}, {2, 5, 8, 11}, {3, 4, 9, 10})
    assert meetings(division) == sorted((a, b) for pod in pods for a in pod for b in pod if a < b)


def test_quartiles_have_no_repeats_in_any_field():
    for count in range(3, 16):
        met = meetings(play(field(count), "quartiles", 3))
        assert len(set(met)) == len(met)


def test_random_pairings_follow_the_seed():
    draws = {frozenset(games(paired(planned(field(12), seed=n), "random"))) for n in range(8)}
    assert len(draws) == 8


def test_any_opponent_can_be_drawn():
    rng = random.Random(0)
    drawn = [
        opponent(paired(planned(field(6), seed=rng.getrandbits(20)), "random"), 1)
        for _ in range(150)
    ]
    assert all(15 <= drawn.count(player) <= 45 for player in range(2, 7))


def test_a_strong_latecomer_to_a_club_night_is_not_fed_to_a_beginner():
    night = with_rounds(field(6), won((2, 5), (3, 6)), won((2, 6), (5, 3)))
    for system in (BY_RATING, BY_WIN_SHARE):
        pairs = [set(game.players) for game in pair_players(night, {1, 2, 4, 6}, system)]
        assert {1, 6} not in pairs


def test_pairing_some_players_leaves_a_bye_for_an_odd_one():
    found = pair_players(changed(field(9), 4, withdrawn=True), {2, 4, 7})
    assert [game.players for game in found] == [(2, 4), (7,)]
