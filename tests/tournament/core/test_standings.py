from dataclasses import replace

from tests.made_up import field, with_rounds
from tournament.core.snapshot import PairingRow
from tournament.core.standings import standings, standings_by_round


def table(division):
    return [(s.rank, s.player.number, s.wins, s.losses, s.spread) for s in standings(division)]


def test_a_tie_is_half_each_and_level_players_share_a_rank():
    division = with_rounds(field(4), [(1, 2, 400, 400), (3, 4, 300, 350)])
    assert table(division) == [
        (1, 4, 1, 0, 50),
        (2, 1, 0.5, 0.5, 0),
        (2, 2, 0.5, 0.5, 0),
        (4, 3, 0, 1, -50),
    ]


def test_a_row_with_no_opponent_counts_by_its_sign_and_fewer_losses_rank_higher():
    rows = [PairingRow.alone(1, -50), PairingRow.alone(2, 0), PairingRow.alone(3, 50)]
    assert table(with_rounds(field(3), rows)) == [
        (1, 3, 1, 0, 50),
        (2, 2, 0, 0, 0),
        (3, 1, 0, 1, -50),
    ]


def test_a_cap_limits_the_spread_of_games_and_byes():
    division = with_rounds(
        field(3, caps=(150, 20)), [(1, 2, 560, 210), (3,)], [(2, 3, 500, 300), (1,)]
    )
    assert table(division) == [(1, 1, 2, 0, 170), (2, 3, 1, 1, 30), (3, 2, 1, 1, -130)]


def test_a_bye_in_a_round_paired_ahead_or_in_a_draft_is_no_win_yet():
    ahead = with_rounds(field(3), [(1, 2), (3,)], [(1, 3), (2,)])
    assert [s.wins for s in standings(ahead)] == [1, 0, 0]
    draft = ahead.after(1).with_round(replace(ahead.round(1), published=False))
    assert [s.wins for s in standings(draft)] == [0, 0, 0]


def test_ranks_round_by_round():
    division = with_rounds(field(2), [(1, 2, 400, 390)], [(1, 2, 300, 400)])
    assert [rows[1].rank for rows in standings_by_round(division)] == [1, 2]
