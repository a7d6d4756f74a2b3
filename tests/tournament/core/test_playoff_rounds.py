import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import field, in_playoff, played, scored, with_rounds
from tournament.core.invariants import validate
from tournament.core.playoff import is_over, with_playoff
from tournament.core.playoff_rounds import as_rated, with_playoff_rounds
from tournament.core.snapshot import Kind, PairingRow
from tournament.core.starts import Starts
from tournament.pairing.playoff import pair_next

# Players 4 and 2 lead, and so are seeds 1 and 2.
MAIN = with_rounds(field(4), [(4, 1, 500, 300), (2, 3, 400, 300)])
FINAL = [(1, 2, 350, 400)], [(1, 2, 360, 410)]


def rows(snapshot, number):
    return {(*game.players, *game.scores(game.a)) for game in snapshot.round(number).games}


def test_games_follow_the_main_rounds_and_nobody_else_forfeits():
    laid = with_playoff_rounds(in_playoff(replace(MAIN, length=1), (3,), *FINAL))
    assert (laid.length, laid.playoff) == (3, None)
    assert rows(laid, 2) == {(4, 2, 350, 400), (1, 0, 0), (3, 0, 0)}


def test_games_take_the_place_of_absences_while_the_rest_play_on():
    division = in_playoff(replace(MAIN, length=4), (3,), *FINAL)
    away = PairingRow.alone(2, 0), PairingRow.alone(4, 0)
    laid = with_playoff_rounds(with_rounds(division, [(1, 3, 333, 222), *away]))
    assert rows(laid, 2) == {(4, 2, 350, 400), (1, 3, 333, 222)}
    assert rows(laid, 3) == {(4, 2, 360, 410)}, "the others can still be paired in round 3"


def test_a_seeds_own_later_game_is_never_overwritten():
    division = in_playoff(MAIN, (3,), *FINAL)
    laid = with_playoff_rounds(with_rounds(division, [(1, 2, 333, 222), (3,)]))
    assert (1, 2, 333, 222) in rows(laid, 2)
    assert (4, 2, 350, 400) in rows(laid, 3)


def test_only_a_rated_playoff_is_rated_and_only_once():
    rated = as_rated(in_playoff(MAIN, (3,), *FINAL))
    assert len(rated.rounds) == 3
    assert as_rated(rated) is rated
    assert as_rated(in_playoff(MAIN, (3,), *FINAL, rated=False)).rounds == MAIN.rounds
    assert as_rated(in_playoff(MAIN, (3,), *FINAL).after(0)).rounds == ()


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(0, 999))
def test_every_game_is_laid_once_with_its_starter(games, seed):
    division = in_playoff(played(18, 3, seed, length=3), tuple(games))
    playoff, rng = division.playoff, random.Random(seed)
    while not is_over(playoff):
        playoff = scored(pair_next(playoff), rng)
    laid = with_playoff_rounds(with_playoff(division, playoff))
    validate(laid)

    def told(snapshot, after):
        calls = Starts(snapshot).calls
        return sorted(
            [(snapshot.by_number[n].name, game.scores(n)) for n in calls[game.id].order(game)]
            for number, game in snapshot.games()
            if number > after and game.kind is not Kind.ABSENCE
        )

    assert told(laid, 3) == told(playoff, 0)
