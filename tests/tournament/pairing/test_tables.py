"""Seating with the whole event in view."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, with_rounds
from tests.tournament.mishaps.rows import rows
from tests.tournament.pairing.rounds import changed, paired, planned, play
from tournament.core.results import Result, with_result
from tournament.core.room import clashes, new_clashes, together
from tournament.mishaps import attendance, corrections
from tournament.pairing import by_hand
from tournament.pairing.review import swap
from tournament.pairing.wishes import unmet

ONE_TO_SIX, SEVEN_TO_TWELVE = tuple(range(1, 7)), tuple(range(7, 13))


def tables(division, number=None):
    return [game.table for game in division.round(number or len(division.rounds)).games if game.b]


def in_turn(*divisions):
    """Each paired once, with the others in view."""
    divisions = list(divisions)
    for index in range(len(divisions)):
        divisions[index] = paired(together(divisions)[index], "koth")
    return together(divisions)


def named(division, number):
    return list(map(str, unmet(division, number)))


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_fixed_in_another_division_s_range_is_left_for_its_player(order):
    a = planned(field(12), tables=ONE_TO_SIX)
    b = changed(planned(field(12, name="B"), tables=SEVEN_TO_TWELVE), 5, table=1)
    a, b = in_turn(*[a, b][::order])[::order]
    assert (tables(a), tables(b)) == ([2, 3, 4, 5, 6, 13], [1, 7, 8, 9, 10, 11])
    assert b.round(1).by_player[5].table == 1
    assert named(a, 1) == ["The division ran out of tables and also uses: 13."]


def test_divisions_that_outgrow_their_tables_go_past_all_the_others():
    a, b = planned(field(6), tables=(1, 2)), planned(field(6, name="B"), tables=(3, 4))
    assert list(map(tables, in_turn(a, b))) == [[1, 2, 5], [3, 4, 6]]


@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [((), (), [1, 2]), ((1, 2), (1, 2), [1, 2]), ((1, 2), (), [3, 4]), ((1, 2), (2, 3), [2, 3])],
)
def test_only_a_table_that_is_listed_twice_is_shared(own, theirs, expected):
    event = in_turn(planned(field(4), tables=own), planned(field(4, name="B"), tables=theirs))
    assert (tables(event[1]), clashes(event)) == (expected, [])


def test_a_fixed_table_that_has_a_game_already_is_named():
    a = paired(planned(field(4), tables=(1, 2)), "koth")
    b = changed(planned(field(2, name="B"), tables=(3,)), 1, table=1)
    b = paired(together([a, b])[1], "koth")
    assert named(b, 1) == ["Ada Alder plays at table 3, not at their own table 1."]


def test_a_slow_game_keeps_its_table_from_all_but_its_own_players():
    division = with_rounds(field(6), [(5, 6), (1, 3, 400, 300), (2, 4, 400, 310)])
    division = paired(division, "koth")
    [game] = [game for game in division.round(2).games if game.table == 1]
    assert {5, 6} & set(game.players)
    assert tables(division) == [1, 2, 3]


@pytest.mark.parametrize("count", [8, 9])
def test_a_round_robin_paired_ahead_needs_no_more_tables_and_never_clashes(count):
    division, rng = field(count), random.Random(count)
    for number in range(1, count - 1 + count % 2 + 1):
        division = paired(division, "round-robin")
        division = division.with_round(replace(division.round(number), published=True))
        assert tables(division) == [1, 2, 3, 4]
    while waiting := [game for _number, game in division.games() if game.open]:
        first = {player: game for game in reversed(waiting) for player in game.players}
        ready = [game for game in waiting if first[game.a] is first[game.b] is game]
        assert len({game.table for game in ready}) == len(ready)
        assert clashes([division]) == []
        division = with_result(division, rng.choice(ready).id, Result(400, 300))


def test_nobody_stays_seated_at_a_table_that_has_gone_to_another_division():
    a = planned(play(field(4), "koth", 1), stay_seated=True, tables=(5, 6))
    a, _b = together([a, planned(field(4, name="B"), tables=(1, 2))])
    assert tables(paired(a, "koth")) == [5, 6]


def test_mending_a_no_show_leaves_the_bye_holder_at_their_fixed_table():
    division = changed(with_rounds(field(5), [(1, 2), (3, 4), (5,)]), 5, table=9)
    mended = attendance.no_show(division, 1, division.by_number[1], re_pair=True)
    assert rows(mended, 1)[:2] == [(3, 4, 2), (5, 2, 9)]


def test_a_fixed_table_follows_its_player_through_a_swap():
    division = paired(changed(field(6), 1, table=1), "koth")
    assert rows(swap(division, 1, 1, 3), 1) == [(1, 4, 1), (3, 2, 2), (5, 6, 3)]


def test_those_who_sat_down_together_stay_there_and_a_fixed_table_is_named():
    division = by_hand.sat_together(paired(changed(field(4), 1, table=1), "koth"), 1, 3, 1)
    assert rows(division, 1) == [(4, 2, 1), (3, 1, 2)]
    assert named(division, 1) == ["Ada Alder plays at table 2, not at their own table 1."]


def test_a_table_chosen_by_hand_is_refused_while_another_division_plays_there():
    _a, b = in_turn(planned(field(2), tables=(1,)), planned(field(2, name="B"), tables=(2,)))
    with pytest.raises(Refusal, match=r"Table 1 has a game .*\(division A, round 1"):
        by_hand.pair_by_hand(b, 1, 1, 2, 1)


def test_a_table_of_two_boards_takes_two_games_by_hand_and_no_third():
    division = planned(with_rounds(field(6), [(1, 2), (3, 4), (5, 6)]), tables=(7, 7, 8))
    for a in (1, 3):
        division = by_hand.pair_by_hand(division, 1, a, a + 1, 7)
    with pytest.raises(Refusal, match="Table 7 has a game on every board"):
        by_hand.pair_by_hand(division, 1, 5, 6, 7)


def test_a_table_off_the_list_is_named_without_saying_that_the_list_ran_out():
    division = planned(with_rounds(field(2), [(1, 2)]), tables=(7, 8))
    assert named(division, 1) == ["These tables are not on the division’s list: 1."]


def test_a_game_that_is_moved_by_hand_stays_the_same_game():
    division = with_rounds(field(2), [(1, 2)])
    game = replace(division.round(1).games[0], record="abc")
    [moved] = by_hand.pair_by_hand(division.with_game(1, game), 1, 2, 1, 7).round(1).games
    assert (moved, moved.id) == (replace(game, table=7), game.id)


def test_a_result_that_is_taken_away_moves_nobody_and_the_clash_is_named():
    old = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)], [(3, 4), (1, 2)])
    new = corrections.correct_score(old, 1, 1, None)
    assert new_clashes([old], [new]) == []
    assert named(new, 2) == [
        "Cleo Cedar and Dov Dunlin share table 1 with Ada Alder and Bram Birch "
        "(division A, round 1)."
    ]


def test_a_missing_slip_of_long_ago_holds_no_table():
    old = with_rounds(play(field(4), "round-robin", 2), [(1, 2), (3, 4)])
    for player in range(1, 5):
        assert clashes([corrections.correct_score(old, 1, player, None)]) == []


def anything(division, rng):
    number = rng.randint(max(len(division.rounds) - 2, 1), max(len(division.rounds), 1))
    x, y = rng.sample(sorted(division.by_number), 2)
    waiting = [game for _number, game in division.public.games() if game.open]

    def pair():
        new = paired(division, rng.choice(["swiss", "round-robin"]))
        return new.with_round(replace(new.rounds[-1], published=True))

    def score():
        return with_result(division, rng.choice(waiting[:4]).id, Result(400, 300))

    mishaps = [
        lambda: attendance.no_show(division, number, division.by_number[x], re_pair=True),
        lambda: attendance.come_back(division, division.by_number[x], number),
        lambda: by_hand.move_bye(division, number, x),
        lambda: by_hand.pair_by_hand(division, number, x, y, rng.choice([None, x])),
        lambda: by_hand.pair_the_rest(division, number),
        lambda: corrections.pair_again(division, number),
        lambda: changed(division, x, table=rng.randint(1, 9)),
    ]
    return rng.choice([pair, *[score] * 5, *mishaps] if waiting else [pair])()


@pytest.mark.parametrize("seed", range(8))
def test_no_action_seats_a_game_into_a_clash(seed):
    rng = random.Random(seed)
    lists = [(), (1, 2, 3), (3, 4, 5), (6, 7)]
    event = [planned(field(rng.randint(5, 8), name=n), tables=rng.choice(lists)) for n in "ABC"]
    for _ in range(120):
        index, after = rng.randrange(3), event.copy()
        with suppress(Refusal):
            after[index] = replace(anything(together(event)[index], rng), others=())
        assert new_clashes(event, after) == []
        event = after
    assert all(len(division.rounds) > 1 for division in event)
