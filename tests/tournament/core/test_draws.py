from collections import Counter
from dataclasses import replace

import pytest

from games.rules.profiles import NASPA, Firsts
from lexicon.tiles import TILE_SETS, TileSet
from tests.made_up import field, played, with_rounds
from tournament.core.draws import site_draw
from tournament.core.plan import Plan
from tournament.core.posted import after_rule_change, draw_for_unrecorded, unrecorded_draws
from tournament.core.results import Result, with_result
from tournament.core.snapshot import PairingRow, Start
from tournament.core.starts import Starts
from tournament.mishaps.merging import merge

SITE = replace(NASPA, firsts=Firsts.SITE_DRAW)


def draws(table, count=200):
    division = field(2, profile=replace(SITE, tiles=TileSet("made-up", table)))
    return [site_draw(division, number, PairingRow(1, 2)) for number in range(count)]


def told(division):
    return [(call.start, str(call.reason)) for call in Starts(division).calls.values()]


def first_round(**settings):
    return with_rounds(field(20, **settings), [(n, n + 10) for n in range(1, 11)])


@pytest.mark.parametrize(
    ("table", "winner", "loser"),
    [
        ("A:9:1 B:9:1", "A", "B"),
        ("A:9:1 ?:9:0", "?", "A"),
        ("N:9:1 Ñ:9:1", "N", "Ñ"),
        ("Ñ:9:1 O:9:1", "Ñ", "O"),
        ("CH:9:1 D:9:1", "CH", "D"),
    ],
)
def test_nearest_to_a_wins_a_blank_beats_a_and_ties_draw_again(table, winner, loser):
    assert set(draws(table)) == {(Start.A, f"{winner} {loser}"), (Start.B, f"{loser} {winner}")}


def test_tiles_come_as_often_as_the_bag_holds_them_and_neither_side_is_favoured():
    drawn = draws(TILE_SETS["english"].table, 3000)
    tiles = Counter(tile for draw in drawn for tile in draw.tiles.split())
    assert 8 * tiles["Z"] < tiles["E"] < 16 * tiles["Z"]
    assert 1400 < sum(draw.start is Start.A for draw in drawn) < 1600


@pytest.mark.parametrize("table", ["A:9:1", "A:1:1"])
def test_a_bag_that_cannot_decide_leaves_the_draw_to_the_players(table):
    assert draws(table, 1) == [(Start.DRAW, "")]


def test_a_player_draws_the_same_tile_from_either_side():
    one, other = (site_draw(field(2), 1, PairingRow(*pair)) for pair in ((1, 2), (2, 1)))
    assert one.tiles.split() == other.tiles.split()[::-1]


def test_the_draw_is_told_with_the_starter_first():
    game = PairingRow(1, 2, assigned=Start.B, drawn="A ?")
    reason = "Bram Birch drew a blank, Ada Alder drew A"
    assert told(with_rounds(field(2), [game])) == [(Start.B, reason)]
    assert told(with_rounds(field(2), [replace(game, started=Start.A)])) == [
        (Start.A, "as recorded")
    ]


def test_each_seed_and_each_division_draws_its_own_tiles():
    settings = ({}, {}, {"plan": Plan(seed=1)}, {"name": "B"})
    assert len({tuple(told(first_round(profile=SITE, **each))) for each in settings}) == 3


def test_with_only_scores_typed_starts_stay_even():
    counts = Starts(played(20, 6, profile=SITE)).taken.values()
    assert all(firsts + seconds == 6 and 2 <= firsts <= 4 for firsts, seconds in counts)


def test_the_toss_gives_the_starts_of_release_one():
    tossed = first_round(profile=replace(NASPA, firsts=Firsts.TOSS))
    assert "".join(start for start, _reason in told(tossed)) == "bbbbabbabb"


def test_a_result_keeps_the_draw_and_so_does_clearing_it():
    division = first_round(profile=SITE)
    game = division.round(1).games[0].id
    scored = with_result(division, game, Result(400, 300))
    assert told(scored) == told(with_result(scored, game, None)) == told(division)
    assert told(replace(scored, profile=NASPA))[0] == told(division)[0]


@pytest.mark.parametrize("was", Firsts)
@pytest.mark.parametrize(
    "change",
    [
        {"plan": Plan(seed=7)},
        {"name": "Open"},
        {"profile": replace(SITE, tiles=TILE_SETS["polish"])},
        *({"profile": replace(NASPA, firsts=rule)} for rule in Firsts),
    ],
)
def test_a_published_start_outlasts_a_change_of_rule_or_seed(was, change):
    old = played(12, 2, profile=replace(NASPA, firsts=was))
    old = with_rounds(old, [(n, n + 1) for n in range(1, 12, 2)])
    assert told(after_rule_change(old, replace(old, **change))) == told(old)


def test_a_draft_follows_the_new_rule():
    old = first_round()
    old = old.with_round(replace(old.round(1), published=False))
    new = after_rule_change(old, replace(old, profile=SITE))
    assert all(" drew " in reason for _start, reason in told(new))


def test_a_change_that_moves_no_start_stores_none():
    old = first_round()
    assert after_rule_change(old, replace(old, plan=Plan(seed=7))).rounds == old.rounds


def test_the_site_settles_unrecorded_draws_and_leaves_the_round_in_play():
    old = with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)])
    assert [number for number, _game in unrecorded_draws(old)] == [1]
    new = draw_for_unrecorded(old)
    assert unrecorded_draws(new) == []
    assert " drew " in told(new)[0][1]
    assert told(new)[1] == (Start.DRAW, "draw tiles")


def test_where_players_always_draw_nothing_needs_settling():
    assert unrecorded_draws(played(4, 2, profile=replace(NASPA, firsts=Firsts.DRAW))) == []


def test_merging_two_entries_keeps_the_tiles_of_a_game_in_play():
    old = with_rounds(field(3, profile=SITE), [(2, 3), PairingRow.alone(1, 0)])
    [new] = merge([old], old.by_number[3], old.by_number[1])
    [(start, reason)] = told(old)
    assert told(new) == [(start, reason.replace("Cleo Cedar", "Ada Alder"))]
