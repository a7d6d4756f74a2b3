"""Fixed games, keep-apart groups, tables, swaps and the summary."""

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.pairing.rounds import (
    byes,
    changed,
    games,
    notes,
    opponent,
    paired,
    planned,
    play,
    reason,
)
from tournament.core.plan import FixedPairing, KeepApartGroup
from tournament.pairing.engine import pair_players, pair_round
from tournament.pairing.review import Summary, summary, swap
from tournament.pairing.tables import seat


def tables(division):
    return {tuple(sorted(g.players)): g.table for g in division.rounds[-1].games if g.b}


def test_contradictory_fixed_games_are_refused_by_name():
    division = planned(field(6), fixed=(FixedPairing(1, 1, 2), FixedPairing(1, 1)))
    with pytest.raises(Refusal, match="Ada Alder against Bram Birch, and a bye for Ada Alder"):
        pair_round(division)


def test_the_same_fixed_game_twice_is_no_contradiction():
    division = pair_round(planned(field(6), fixed=(FixedPairing(1, 1, 2), FixedPairing(1, 2, 1))))
    assert reason(division, 1) == "fixed by the director"


def test_an_absence_outweighs_a_fixed_game():
    division = pair_round(planned(changed(field(5), 2, away=(1,)), fixed=(FixedPairing(1, 1, 2),)))
    assert opponent(division, 1)
    assert notes(division) == ["Ada Alder and Bram Birch do not have their fixed game."]


def test_seeds_one_and_nine_who_travel_together_are_kept_apart_in_the_chosen_rounds():
    assert (1, 9) not in games(
        pair_round(planned(field(16), apart=(KeepApartGroup("Car", (1, 9)),)))
    )
    assert (1, 9) in games(
        pair_round(planned(field(16), apart=(KeepApartGroup("Car", (1, 9), 2),)))
    )


def test_the_last_listed_group_is_given_up_first_and_named():
    groups = (
        KeepApartGroup("Family", (1, 2)),
        KeepApartGroup("Club", (1, 3)),
        KeepApartGroup("Car", (1, 4)),
    )
    division = pair_round(planned(field(4), apart=groups))
    assert notes(division) == ["Ada Alder and Dov Dunlin (Car) are not kept apart."]


def test_team_mates_are_kept_apart_when_asked():
    division = changed(changed(field(4), 1, team="Owls"), 3, team="Owls")
    assert (1, 3) in games(pair_round(division))
    assert (1, 3) not in games(pair_round(planned(division, teams_apart=True)))


def test_tables_go_by_rank_through_a_range_with_gaps_and_then_beyond_it():
    division = paired(planned(field(8), tables=(11, 12, 15)), "koth")
    assert tables(division) == {(1, 2): 11, (3, 4): 12, (5, 6): 15, (7, 8): 16}
    assert notes(division) == ["The division ran out of tables and also uses: 16."]


def test_a_player_with_a_fixed_table_always_sits_there():
    division = play(changed(field(10), 7, table=2), "swiss", 4)
    assert {round_.by_player[7].table for round_ in division.rounds} == {2}


def test_when_two_with_fixed_tables_meet_the_other_table_stays_empty():
    division = paired(changed(changed(field(8), 5, table=2), 6, table=3), "koth")
    assert tables(division) == {(1, 2): 1, (5, 6): 2, (3, 4): 4, (7, 8): 5}
    assert notes(division) == ["Finn Fennel plays at table 2, not at their own table 3."]


def test_one_player_of_each_game_stays_seated():
    division = play(planned(field(20), stay_seated=True), "swiss", 4)
    for last, round_ in zip(division.rounds, division.rounds[1:], strict=False):
        for game in round_.games:
            assert game.table in {last.by_player[player].table for player in game.players}


def test_games_added_to_a_round_take_its_free_tables():
    division = with_rounds(field(6), [(1, 2)])
    added = seat(division, 1, pair_players(division, {3, 4, 5, 6}, number=1))
    assert [game.table for game in added] == [2, 3]


def test_a_swap_changes_only_two_games_and_they_keep_their_tables():
    division = paired(field(20), "koth")
    swapped = swap(division, 1, 6, 7)
    assert tables(swapped).items() - tables(division).items() == {((5, 7), 3), ((6, 8), 4)}
    assert reason(swapped, 5) == "swapped by the director"


def test_a_swap_can_move_the_bye():
    assert byes(swap(pair_round(field(9)), 1, 9, 2)) == [2]


def test_the_summary_shows_what_a_swap_costs():
    division = with_rounds(field(4), [(1, 3, 400, 300), (2, 4, 400, 350)])
    division = pair_round(planned(division, apart=(KeepApartGroup("Car", (1, 3)),)))
    assert summary(division, 2) == Summary(repeats=0, widest_gap=0, clashes=0)
    after = swap(division, 2, 2, 3)
    assert summary(after, 2) == Summary(repeats=2, widest_gap=1, clashes=0)
    assert "(Car) are not kept apart" in str(*notes(after))


def test_played_games_and_opponents_cannot_be_swapped():
    with pytest.raises(Refusal, match="already played"):
        swap(played(4, 1), 1, 1, 2)
    with pytest.raises(Refusal, match="different games"):
        swap(paired(field(4), "koth"), 1, 1, 2)
