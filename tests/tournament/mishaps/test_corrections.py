from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tests.tournament.mishaps.rows import rows
from tournament.core.prizes.changes import prize_changes
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Player
from tournament.core.standings import standings
from tournament.core.starts import Starts
from tournament.mishaps import attendance, corrections, preview
from tournament.pairing.schedule import next_entry, schedule


def test_a_corrected_score_is_capped_but_kept():
    division = with_rounds(field(2, caps=(150, 200)), [(1, 2, 400, 300)])
    division = corrections.correct_score(division, 1, 2, (560, 210))
    assert [(row.player.number, row.spread) for row in standings(division)] == [(2, 150), (1, -150)]
    assert division.round(1).games[0].scores(2) == (560, 210)


def test_swapping_scores_tells_the_old_values_and_what_follows():
    prizes = PrizeList((Prize(PrizeKind.PLACE, cents=100),))
    old = with_rounds(field(2, prize_list=prizes), [(1, 2, 400, 300)])
    new = corrections.swap_scores(old, 1, 1)
    was, now = ([f"Ada Alder {x}, Bram Birch {700 - x} · table 1"] for x in (400, 300))
    assert preview.differences(old, new) == [("Round 1", was, now)]
    assert [*prize_changes([old], [new]), *preview.consequences(old, new)] == [
        "Place 1 would go to Bram Birch, not to Ada Alder.",
        "Bram Birch goes from place 2 to place 1.",
        "Ada Alder goes from place 1 to place 2.",
    ]


def test_rounds_that_change_alike_are_told_once():
    old = played(4, 5)
    told = preview.differences(old, attendance.arrive(old, Player(0, "Zoë")))
    assert told[1:] == [("Rounds 1 to 5", [], ["Zoë loses by forfeit (−50)"])]


def test_a_recorded_game_that_loses_its_pairing_and_an_odd_score_are_cautioned():
    old = with_rounds(field(2), [(1, 2)])
    old = old.with_game(1, replace(old.round(1).games[0], record="abc"))
    [caution] = preview.cautions(old, attendance.forfeit(old, 1, 1))
    assert "recorded game of Ada Alder and Bram Birch" in caution
    assert "unusual" in preview.cautions(old, corrections.correct_score(old, 1, 1, (4, 400)))[0]


def test_who_really_started_decides_later_starts():
    division = with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)])
    division = corrections.record_starter(division, 1, 2)
    game = division.round(2).games[0]
    assert Starts(division).calls[game.id].order(game) == (1, 2)


def test_the_last_rounds_follow_a_new_count():
    old = played(20, 4, length=6)
    new = corrections.set_length(old, 7)
    assert new.rounds == old.rounds
    assert schedule(new)[-1].first == schedule(old)[-1].first + 1
    assert (next_entry(old).system, next_entry(new).system) == (schedule(old)[-1].system, "swiss")


def test_only_rounds_that_have_not_begun_are_dropped():
    division = with_rounds(played(4, 2), [(1, 2), (3, 4)])
    assert len(corrections.set_length(division, 2).rounds) == 2
    with pytest.raises(Refusal, match="Round 2 has games that were played"):
        corrections.set_length(division, 1)


def test_pairing_again_follows_the_corrected_standings():
    division = with_rounds(field(4), [(1, 2, 300, 400), (3, 4, 400, 300)], [(1, 3), (2, 4)])
    again = corrections.pair_again(division, 2, "koth")
    assert rows(again, 2) == [(2, 3, 1), (1, 4, 2)]
    assert again.round(2).published


def test_pairing_a_begun_round_again_keeps_its_played_games():
    first = [(1, 2, 400, 300), (3, 4, 400, 300), (5, 6, 400, 300)]
    division = with_rounds(field(6), first, [(1, 2), (3, 4, 400, 300), (5, 6)])
    assert rows(corrections.pair_again(division, 2), 2) == [(1, 5, 1), (3, 4, 2), (2, 6, 3)]
