import random
from dataclasses import replace
from itertools import product

import pytest

from tests.made_up import field, in_playoff, with_rounds
from tests.playoffs import MAIN, SEMI_FINALS, in_the_final, won_by_dov
from tournament.core.clinching import Clinch, PrizeLine
from tournament.core.overview import Overview
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Cap, Ranking
from tournament.core.snapshot import Kind, PairingRow
from tournament.core.standings import standings

FIRST, PRIZE = Clinch.FIRST, Clinch.PRIZE
# Ada has won three games, Bram two and Cleo one, each by 100.
THREE = with_rounds(
    field(4),
    [(1, 2, 400, 300), (3, 4, 400, 300)],
    [(1, 3, 400, 300), (2, 4, 400, 300)],
    [(1, 4, 400, 300), (2, 3, 400, 300)],
)


def paying(places, division, **settings):
    prizes = tuple(Prize(PrizeKind.PLACE, place) for place in range(1, places + 1))
    return Overview(replace(division, prize_list=PrizeList(prizes), **settings))


def test_an_uncapped_spread_proves_nothing():
    assert paying(2, THREE, length=4).clinched == {1: PRIZE}


def test_a_capped_spread_does_once_it_cannot_even_be_matched():
    assert paying(2, THREE, length=4, caps=(100,)).clinched == {1: PRIZE}
    assert paying(2, THREE, length=4, caps=(100, 100, 100, 99)).clinched == {1: FIRST, 2: PRIZE}


def test_nothing_is_certain_without_a_length_or_at_a_club():
    assert paying(2, THREE).clinched == {}
    assert paying(2, THREE, length=3, club=True).clinched == {}


def test_a_tie_break_is_relied_on_only_at_the_end():
    ranking = Ranking().by("points")
    assert paying(2, THREE, length=4, ranking=ranking).clinched == {}
    assert paying(2, THREE, length=3, ranking=ranking).clinched == {1: FIRST, 2: PRIZE}


def test_a_result_clinches_while_other_games_are_out():
    last = with_rounds(THREE, [(1, 4, 400, 399), (2, 3)])
    assert paying(0, last, length=4).clinched == {1: FIRST}


def test_an_adjustment_that_is_dated_ahead_counts():
    ada = replace(THREE.by_number[1], adjustments=(Adjustment(4, wins=-1, losses=1),))
    assert paying(2, THREE.with_players(ada), length=4).clinched == {}


def test_a_shared_first_place_is_nobodys_alone():
    level = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 400, 300)])
    assert paying(1, level, length=1).clinched == {1: PRIZE, 3: PRIZE}
    assert paying(1, level).prize_line == PrizeLine(1, above=2)


def test_the_line_needs_place_prizes_and_a_game():
    assert paying(2, THREE).prize_line == PrizeLine(2, above=2)
    assert paying(0, THREE).prize_line is None
    assert paying(4, THREE).prize_line is None
    assert paying(2, field(4)).prize_line is None


def test_a_playoff_decides_its_own_places():
    assert paying(3, in_playoff(MAIN, (2, 3))).clinched == {}
    assert paying(3, in_playoff(MAIN, (2, 3), *SEMI_FINALS)).clinched == {2: PRIZE, 4: PRIZE}
    assert paying(3, in_the_final()).clinched == {2: PRIZE, 3: PRIZE, 4: PRIZE}
    assert paying(2, won_by_dov()).clinched == {4: FIRST, 2: PRIZE}
    assert paying(5, won_by_dov()).clinched[5] is PRIZE
    assert 5 not in paying(5, won_by_dov(length=2)).clinched
    assert paying(2, won_by_dov()).prize_line == PrizeLine(4, above=4, playoff=True)


def _paired(division, rng):
    order = rng.sample(list(division.by_number), len(division.players))
    return [tuple(order[at : at + 2]) for at in range(0, len(order), 2)]


def _late_in_the_day(rng):
    """Five players in round 4 or 5 of five, under any rules. The better seed mostly wins."""
    keys = ["wins,losses,spread", "losses,wins,spread", "wins,buchholz", "spread", "wins"]
    ranking = Ranking(byes_tie=rng.random() < 0.3, cap=rng.choice(list(Cap))).by(rng.choice(keys))
    division = field(
        5, length=5, ranking=ranking, caps=rng.choice([(), (60,), (200, 200, 200, 30)])
    )
    rounds = rng.choice([4, 5])
    for number in range(1, rounds + 1):
        rows = []
        for pair in map(sorted, _paired(division, rng)):
            out = number == rounds and rng.random() < 0.4
            scores = () if out or not pair[1:] else (400, rng.choice([200, 350, 390, 400, 420]))
            rows.append((*pair, *scores))
        division = with_rounds(division, rows)
    change = Adjustment(rng.randint(0, 5), rng.choice([-1, 0, 1]), spread=rng.choice([-90, 90]))
    odd_one = rng.choice(division.players)
    return division.with_players(replace(odd_one, adjustments=(change,), withdrawn=number == 4))


def _endings(division):
    """Each game out is won or lost by a lot, or tied; so is each player's round 5, or missed."""
    last = division.rounds[-1]
    for scores in product([(900, 0), (0, 900), (400, 400)], repeat=len(last.open_games)):
        ended = division
        for game, (a, b) in zip(last.open_games, scores, strict=True):
            ended = ended.with_game(last.number, replace(game, score_a=a, score_b=b))
        if last.number == division.length:
            yield ended
            continue
        for margins in product([900, 0, -900], repeat=len(division.players)):
            kinds = (Kind.FORFEIT if margin else Kind.ABSENCE for margin in margins)
            yield with_rounds(ended, list(map(PairingRow.alone, range(1, 6), margins, kinds)))


@pytest.mark.parametrize("seed", range(4))
def test_no_ending_undoes_a_clinch(seed):
    rng, proved = random.Random(seed), 0
    for _ in range(15):
        division, places = _late_in_the_day(rng), rng.randint(1, 3)
        clinched = paying(places, division).clinched
        proved += len(clinched)
        for ended in _endings(division) if clinched else ():
            rows = standings(ended)
            ranks = {row.player.number: row.rank for row in rows}
            for number, kind in clinched.items():
                assert ranks[number] <= places
                assert kind is PRIZE or (ranks[number], rows[1].rank) == (1, 2)
    assert proved >= 5


def test_a_playoff_that_is_to_follow_keeps_its_places_open():
    ended = paying(2, THREE, length=3, playoff_size=2)
    assert (ended.clinched, ended.decided) == ({1: PRIZE, 2: PRIZE}, False)
    assert paying(1, THREE, length=3, playoff_size=2).clinched == {}
    assert ended.prize_line == PrizeLine(2, above=2, playoff=True)
    left = THREE.with_players(replace(THREE.by_number[1], withdrawn=True))
    assert paying(1, left, playoff_size=2).prize_line == PrizeLine(2, above=3, playoff=True)
    level = with_rounds(field(6, length=1), [(1, 4, 500, 300), (2, 5, 400, 300), (3, 6, 400, 300)])
    assert paying(2, level, playoff_size=2).clinched == {1: PRIZE}
