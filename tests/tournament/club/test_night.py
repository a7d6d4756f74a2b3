import random
from collections import Counter
from dataclasses import replace

import pytest

from games.rules.profiles import NASPA
from rackside.base.plain.errors import Refusal
from tests.made_up import field, scored
from tournament.club import night as club
from tournament.club.season import season_of
from tournament.core.check import findings
from tournament.core.invariants import validate
from tournament.core.results import Result, with_result
from tournament.core.snapshot import Kind
from tournament.core.standings import standings
from tournament.pairing.systems.club_night import BY_RATING, BY_WIN_SHARE


def night_of(count, *absent):
    night = field(count, profile=replace(NASPA, missed_is_forfeit=False))
    return here(night, *(number for number in night.by_number if number not in absent))


def here(night, *numbers, present=True):
    return night.with_players(*(replace(night.by_number[n], checked_in=present) for n in numbers))


def finish(night, *games):
    for game in games or club.in_play(night):
        night = with_result(night, game.id, Result(400, 300))
    return night


def playing(night):
    return [set(game.players) for game in club.in_play(night)]


@pytest.mark.parametrize("system", [BY_RATING, BY_WIN_SHARE])
def test_a_strong_latecomer_is_not_fed_to_a_beginner(system):
    night = night_of(10, 2, 10)
    for _ in range(2):
        night = finish(club.pair_free(night, BY_WIN_SHARE))
    night = club.pair_free(here(night, 2, 10), system)
    milo = next(row for row in standings(night) if row.player.number == 2)
    assert (milo.wins, milo.losses) == (0, 0)
    opponent = night.round(3).by_player[2].opponent(2)
    record = next(row for row in standings(night) if row.player.number == opponent)
    assert opponent in (1, 3, 4) if system is BY_RATING else record.wins >= 1


def test_the_odd_one_out_waits_with_no_bye_and_plays_next():
    night = club.pair_free(night_of(5), BY_RATING)
    [waiting] = club.free(night)
    assert {game.kind for _number, game in night.games()} == {Kind.GAME, Kind.ABSENCE}
    night = club.pair_free(finish(night, club.in_play(night)[0]), BY_RATING)
    assert any(waiting.number in game for game in playing(night))


def test_early_finishers_start_again_at_free_tables_while_a_slow_game_goes_on():
    night = club.pair_free(night_of(6), BY_RATING)
    slow, *quick = club.in_play(night)
    night = club.pair_free(finish(night, *quick), BY_WIN_SHARE)
    assert playing(night) == [set(slow.players), {3, 5}, {4, 6}]
    assert [game.table for game in club.in_play(night)] == [1, 2, 3]


def test_a_rematch_waits_while_another_opponent_may_come_free():
    night = club.pair_free(night_of(4), BY_RATING)
    with pytest.raises(Refusal, match="have met already"):
        club.pair_free(finish(night, club.in_play(night)[0]), BY_RATING)
    two = finish(club.pair_free(night_of(2), BY_RATING))
    assert playing(club.pair_free(two, BY_RATING)) == [{1, 2}]


def test_a_game_is_made_by_hand_and_called_off():
    night = club.pair_two(night_of(4, 4), 1, 3)
    for other in (3, 4):
        with pytest.raises(Refusal, match="here and free"):
            club.pair_two(night, 2, other)
    assert club.call_off(night, club.in_play(night)[0].id).rounds == ()


@pytest.mark.parametrize("seed", range(8))
def test_people_come_and_go_all_night_with_no_forfeit(seed):
    rng, night = random.Random(seed), night_of(11)
    for _ in range(25):
        night = here(night, rng.randint(1, 11), present=rng.random() < 0.8)
        try:
            night = club.pair_free(night, rng.choice([BY_RATING, BY_WIN_SHARE]))
        except Refusal:
            assert len(club.free(night)) < 2 or club.in_play(night)
        validate(night)
        games = club.in_play(night)
        assert set(Counter(p for game in games for p in game.players).values()) <= {1}
        assert len({game.table for game in games}) == len(games)
        night = finish(night, rng.choice(games)) if games else night
    assert sum(row.wins - row.losses for row in standings(night)) == 0
    assert {finding.fix for finding in findings(night, club=True)} <= {"start"}


def test_a_season_follows_people_and_not_names():
    first = finish(club.pair_free(night_of(3, 3), BY_RATING))
    second = club.next_night(first)
    assert (second.rounds, club.free(second)) == ((), [])
    second = second.with_players(replace(second.by_number[1], name="Ada Ash"))
    second = scored(club.pair_two(here(second, 1, 3), 1, 3), random.Random(1))
    table = {row.player.name: (row, member) for row, member in season_of([[first], [second]]).table}
    assert {name: len(member.nights) for name, (_row, member) in table.items()} == {
        "Ada Ash": 2,
        "Bram Birch": 1,
        "Cleo Cedar": 1,
    }
    row, member = table["Bram Birch"]
    assert (row.losses, member.scores) == (1, [300])
