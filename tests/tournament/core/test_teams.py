from dataclasses import replace

import pytest

from tests.made_up import field, in_playoff, played, with_rounds
from tournament.core.snapshot import Kind, PairingRow
from tournament.core.team_rules import TeamMethod, TeamRules
from tournament.core.teams import team_standings
from tournament.mishaps.attendance import move

MATCHES = TeamRules(TeamMethod.MATCHES)


def in_teams(teams, *rounds, rules=MATCHES, **settings):
    """A division with a player for each of `teams`."""
    division = field(len(teams), team_rules=rules, **settings)
    players = (replace(p, team=t.strip()) for p, t in zip(division.players, teams, strict=True))
    return with_rounds(division.with_players(*players), *rounds)


def records(*divisions):
    return [(t.rank, t.name, t.wins, t.losses, t.spread) for t in team_standings(divisions)]


def results(*divisions):
    return {
        team.name: [(m.opponent, m.wins, m.losses, m.spread, m.result) for m in team.matches]
        for team in team_standings(divisions)
    }


def points(*divisions):
    return {team.name: team.points for team in team_standings(divisions)}


def test_a_team_has_the_sum_of_its_members_capped_records_however_its_name_was_typed():
    games = [(1, 2, 560, 210), (3, 4, 380, 400), (5,)]
    division = in_teams(["Búhos", "Hens", "Hens", "buhos", ""], games, rules=TeamRules())
    assert records(replace(division, caps=(150,))) == [
        (1, "Búhos", 2, 0, 170),
        (2, "Hens", 0, 2, -170),
    ]


def test_level_teams_share_a_rank_and_playoff_games_change_nothing():
    division = in_teams("XYYX", [(1, 2, 400, 300), (3, 4, 400, 300)], rules=TeamRules())
    with_final = in_playoff(division, (1,), [(1, 2, 500, 200)])
    assert records(with_final) == [(1, "X", 1, 1, 0), (1, "Y", 1, 1, 0)]


def test_only_the_best_count_and_a_short_team_follows_a_full_one_with_as_many_wins():
    games = [(1, 5, 410, 400), (2, 6, 300, 400), (3, 7, 200, 400), (4, 8, 600, 300)]
    division = in_teams("XXXY    ", games, rules=TeamRules(TeamMethod.BEST, best=2))
    full, short = team_standings([division])
    assert records(division) == [(1, "X", 1, 1, -90), (2, "Y", 1, 0, 300)]
    assert ([m.counts for m in full.members], short.short) == ([True, True, False], 1)


def test_someone_who_moved_is_one_member_with_both_records():
    rules = TeamRules(TeamMethod.BEST, best=1)
    left, joined = (in_teams("XY", [(1, 2, 400, 300)], rules=rules) for _ in range(2))
    mover = replace(left.players[0], withdrawn=True, person=joined.players[0].person)
    team = team_standings([left.with_players(mover), joined])[0]
    assert (team.wins, [member.entry[0] for member in team.members]) == (2, [1])


@pytest.mark.parametrize("missed", [-50, 0, 50])
def test_the_rounds_before_a_move_count_once_however_the_new_division_scores_them(missed):
    rules = TeamRules()
    junior = in_teams("XYY", [(1, 2, 400, 300), (3,)], [(1,), (2, 3, 400, 300)], rules=rules)
    junior = with_rounds(junior, [PairingRow.alone(1, -50), (2, 3, 400, 300)])
    senior = in_teams("ZZ", *[[(1, 2, 400, 300)]] * 3, rules=rules, name="B")
    both = move(junior, senior, replace(junior.players[0], missed_score=missed))
    assert next(r[2:] for r in records(*both) if r[1] == "X") == (2, 1, 100)


def test_a_match_level_on_games_goes_by_spread_or_is_drawn():
    division = in_teams("XYXY", [(1, 2, 400, 300), (3, 4, 390, 400)])
    assert results(division) == {"X": [("y", 1, 1, 90, 1)], "Y": [("x", 1, 1, -90, -1)]}
    drawn = replace(MATCHES, spread_decides=False, win=1, draw=0.5)
    assert points(replace(division, team_rules=drawn)) == {"X": 0.5, "Y": 0.5}


def test_match_points_outrank_games_won():
    narrow = [(1, 2, 410, 400), (3, 4, 400, 405)]
    division = in_teams("XYXY", narrow, narrow, [(1, 2, 300, 400), (3, 4, 300, 400)])
    assert [(t.name, t.points, t.wins) for t in team_standings([division])] == [
        ("X", 4, 2),
        ("Y", 2, 4),
    ]


def test_a_match_waits_for_its_last_game_even_in_a_division_that_is_behind():
    ahead, won = in_teams("XY", [(1, 2, 400, 300)]), [(1, 2, 450, 300)]
    assert points(ahead, in_teams("YX", length=1)) == {"X": 0, "Y": 0}
    assert points(ahead, in_teams("YX", [(1, 2)])) == {"X": 0, "Y": 0}
    assert points(ahead, in_teams("YX", won)) == {"X": 0, "Y": 2}
    assert points(ahead, in_teams("YZ", length=1))["X"] == 2


def test_a_forfeit_is_a_game_of_the_match_but_a_bye_or_a_game_of_team_mates_is_not():
    forfeit = [PairingRow.alone(3, 50, Kind.FORFEIT), PairingRow.alone(4, -50)]
    division = in_teams("XYXYYYY", [(1, 2, 380, 400), *forfeit, (5, 6, 400, 300), (7,)])
    assert results(division) == {"X": [("y", 1, 1, 30, 1)], "Y": [("x", 1, 1, -30, -1)]}


def test_a_team_with_no_game_wins_by_its_byes_and_loses_by_its_forfeits():
    rows = [(1,), (2,), PairingRow.alone(3, -50), PairingRow.alone(4, 0), (5, 6, 400, 300)]
    teams = team_standings([in_teams("XXYZ  ", rows)])
    assert {t.name: t.match_record for t in teams} == {
        "X": (1, 0, 0),
        "Y": (0, 0, 1),
        "Z": (0, 0, 0),
    }


@pytest.mark.parametrize("seed", range(10))
def test_both_teams_tell_the_same_story_of_every_match(seed):
    divisions = [
        replace(in_teams("WXYZ" * 3), rounds=played(12, 5, seed + at).rounds) for at in (0, 50)
    ]
    found = {(m.round, m.team, m.opponent): m for t in team_standings(divisions) for m in t.matches}
    assert found
    for (number, team, opponent), match in found.items():
        other = found[number, opponent, team]
        assert (match.wins, match.spread, match.result) == (
            other.losses,
            -other.spread,
            -other.result,
        )
