from dataclasses import replace

import pytest

from tests.made_up import field, needs_data, with_rounds
from tests.tournament.formats.test_real_files import read_tsh
from tournament.core.check import findings
from tournament.core.snapshot import PairingRow, Start


def game(a, b, x=400, y=300):
    return PairingRow(a, b, x, y, assigned=Start.A)


def found(division):
    return [(finding.fix, finding.player, finding.round) for finding in findings(division)]


def test_a_sound_event_has_no_findings():
    assert found(with_rounds(field(3), [game(1, 2), (3,)], [(2, 3), (1,)])) == []


def test_a_player_with_no_row_is_found_in_a_published_round_only():
    division = with_rounds(field(3), [game(1, 2)])
    assert found(division) == [("row", 3, 1)]
    assert found(division.with_round(replace(division.round(1), published=False))) == []


def test_a_result_that_was_skipped_is_found():
    assert found(with_rounds(field(2), [(1, 2)], [game(2, 1)])) == [("score", 1, 1)]


def test_a_withdrawn_player_may_finish_a_game_until_play_moves_on_without_it():
    division = with_rounds(field(4), [(1, 2), game(3, 4)])
    division = division.with_players(replace(division.by_number[2], withdrawn=True))
    assert found(division) == []
    assert found(with_rounds(division, [game(4, 3), (1,)])) == [("withdraw", 2, 1)]


def test_uneven_game_counts_are_found_unless_the_director_chose_them():
    byes = [[game(1, 2), (3,)], [game(2, 1), (3,)], [game(1, 2), (3,)]]
    assert found(with_rounds(field(3), *byes)) == [("row", 3, 3)]
    division = with_rounds(field(3), [game(1, 2), PairingRow.alone(3, 0)])
    assert found(division) == [("row", 3, 1)]
    assert found(division.with_players(replace(division.by_number[3], away=(1,)))) == []


def test_a_suspect_score_is_found():
    [finding] = findings(with_rounds(field(2), [game(1, 2, 4100, 300)]))
    assert str(finding.text) == "Round 1: Ada Alder 4100, Bram Birch 300 is an unusual score."


def test_lopsided_starts_are_found():
    assert found(with_rounds(field(2), *([game(1, 2)] for _ in range(3)))) == []
    division = with_rounds(field(2), *([game(1, 2)] for _ in range(4)))
    assert found(division) == [("start", 1, None), ("start", 2, None)]


def test_draws_that_nobody_recorded_are_one_finding_a_round():
    [finding] = findings(with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)]))
    assert (finding.fix, finding.text.values["count"]) == ("start", 2)


@needs_data
@pytest.mark.parametrize(
    "name",
    ["field24.t", "field26.t", "round-robin12.t", "paired-ahead.t", "teams", "three-divisions"],
)
def test_well_run_real_events_have_no_findings(name):
    assert [f for division in read_tsh(name).tournament.divisions for f in findings(division)] == []
