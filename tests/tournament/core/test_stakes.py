import random
from dataclasses import replace
from itertools import product

import pytest

from tests.made_up import field, in_playoff, with_rounds
from tournament.core.overview import Overview
from tournament.core.placings import placings
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Cap, Ranking
from tournament.core.stakes import WIDEST, Route, stakes
from tournament.core.stakes_words import told

RANKINGS = ["wins,losses,spread"] * 4 + [
    *("spread,wins", "losses,spread", "wins", "wins,buchholz,spread"),
    *("wins,head-to-head,spread", "wins,spread,points", "points"),
]


def paying(places, **more):
    return PrizeList(tuple(Prize(PrizeKind.PLACE, n + 1, **more) for n in range(places)))


def ended(division, margins):
    for number, game in list(division.games()):
        if game.id in margins:
            division = division.with_game(
                number, replace(game, score_a=margins[game.id], score_b=0)
            )
    return division


def close_division(rng):
    """Up to three games out, among players a few points apart."""
    count, ranking = rng.choice([4, 5, 6]), Ranking(cap=rng.choice(list(Cap)))
    prizes = PrizeList((*paying(rng.randint(0, 4)).prizes, Prize(PrizeKind.CLASS, group="B")))
    division = field(count, length=3, prize_list=prizes, caps=rng.choice([(), (3,), (4, 2)]))
    division = replace(division, ranking=ranking.by(rng.choice(RANKINGS)))
    for player in division.players:
        adjusted = Adjustment(rng.randint(0, 3), rng.choice([0, 0.5]), spread=rng.randint(-2, 2))
        own = (adjusted,) * (rng.random() < 0.3)
        division = division.with_players(replace(player, group=rng.choice("AB"), adjustments=own))
    for _round in range(3):
        order = rng.sample(range(1, count + 1), count)
        division = with_rounds(division, [tuple(order[n : n + 2]) for n in range(0, count, 2)])
    games = [game for _number, game in division.games() if game.b]
    last = division.rounds[-1].open_games
    others = [*last[1:], rng.choice(games[: -len(last)])]
    out = {last[0], *rng.sample(others, rng.randint(0, 2))}
    done = {g.id: rng.randint(-3, 3) for g in games if g.id not in {each.id for each in out}}
    return ended(division, done), last[0]


def every_ending(division):
    """Each game's margin, and each player's place. Under a cap, that is every ending there is."""
    out = [game.id for _number, game in division.games() if game.open]
    wide = range(-5, 6) if division.caps else (-5000, -9, -4, -2, -1, 0, 1, 2, 4, 9, 5000)
    for margins in product(wide, repeat=len(out)):
        margins = dict(zip(out, margins, strict=True))
        yield (
            margins,
            {p.standing.player.number: p.place for p in placings(ended(division, margins))},
        )


def margin_of(division, player, margins):
    game = division.rounds[-1].by_player[player]
    return margins[game.id] if player == game.a else -margins[game.id]


@pytest.mark.parametrize("seed", range(60))
def test_every_ending_bears_out_what_is_said(seed):
    rng = random.Random(seed)
    division, game = close_division(rng)
    endings, so_far = list(every_ending(division)), rng.choice([-2, 0, 1])
    # Then nothing is assumed, so no weaker result is enough.
    exact = division.caps and division.ranking.keys == Ranking().keys
    exact = exact and not any(round_.open_games for round_ in division.rounds[:-1])
    announced = replace(division, playoff_size=rng.choice([None, None, 2]))
    found = stakes(announced, game, {game.id: (so_far, 0)})
    assert [stake.player for stake in found] == list(game.players)
    for stake in found:
        seen = [(margin_of(division, stake.player, m), m, places) for m, places in endings]
        for span, own in [
            (stake.won, [p[stake.player] for by, _m, p in seen if by > 0]),
            (stake.lost, [p[stake.player] for by, _m, p in seen if by < 0]),
            (stake.so_far, [p[stake.player] for _by, m, p in seen if m[game.id] == so_far]),
        ]:
            assert span[0] <= min(own) <= max(own) <= span[1]
            assert not exact or span == (min(own), max(own))
        for route in (claim for claim in stake.claims if isinstance(claim, Route)):
            reached = [
                (by, sum(places[n] <= places[stake.player] for n in route.contest.members))
                for by, margins, places in seen
                if all(margin_of(division, loser, margins) < 0 for loser in route.losers)
            ]
            enough = {place for by, place in reached if by >= route.margin}
            assert max(enough, default=0) <= route.place
            assert route.or_better or route.contest.cut or enough <= {route.place}
            if exact and route.margin > -WIDEST:
                assert max(place for by, place in reached if by < route.margin) > route.place


def claims(division, game=None):
    game = game or division.rounds[-1].games[0]
    found = told(Overview(division), game, {})
    return found and [side.claims for side in found.sides]


def last_round(*games, **settings):
    """Cleo, Ada and Bram are at +100, +25 and +10, with a win each."""
    first = [(3, 6, 400, 300), (1, 4, 325, 300), (2, 5, 310, 300)]
    return with_rounds(field(6, **{"length": 2, "prize_list": paying(2), **settings}), first, games)


def test_a_margin_is_named_once_the_other_games_are_in():
    division = last_round((1, 2), (3, 6, 301, 300), (4, 5, 300, 300))
    assert claims(division) == [
        [
            "Ada Alder takes first with a win by 77 or more.",
            "Ada Alder takes second or better with a win or a tie.",
        ],
        [
            "Bram Birch takes first with a win by 92 or more.",
            "Bram Birch takes second or better with a win.",
        ],
    ]


def test_what_hangs_on_another_game_says_so():
    division = last_round((1, 2), (3, 6), (4, 5, 300, 300))
    assert claims(division)[0] == [
        "Ada Alder takes first with a win or a tie, if Cleo Cedar loses.",
        "Ada Alder takes second or better with a win or a tie.",
    ]


def test_a_cap_can_put_a_place_out_of_reach():
    division = last_round((1, 2), (3, 6, 340, 300), (4, 5, 300, 300), caps=(100, 50))
    assert claims(division)[1] == ["Bram Birch takes second with a win."]


def test_a_tie_break_is_never_foreseen_but_counts_on_the_score_so_far():
    ranking = Ranking().by("wins,points")
    division = last_round((1, 2), (3, 6, 301, 300), (4, 5, 300, 300), ranking=ranking)
    game = division.round(2).games[0]
    ada = told(Overview(division), game, {game.id: (400, 300)}).sides[0]
    assert ada.claims[0] == "Ada Alder may still take first, on tie-breaks."
    assert (ada.so_far, ada.figures[0]) == ("1", ("Place with a win", "1 to 2"))


def test_before_a_playoff_only_its_cut_is_told():
    division = last_round((1, 2), (3, 6), (4, 5, 300, 300), playoff_size=2)
    assert claims(division)[1] == ["Bram Birch takes a playoff place (top 2) with a win."]


def test_beside_a_playoff_the_seeds_have_the_first_places():
    first = with_rounds(field(4, length=2), [(1, 3, 400, 300), (2, 4, 350, 300)])
    division = with_rounds(in_playoff(first, (1,)), [(3, 4)])
    assert claims(division)[0] == ["Cleo Cedar takes third with a win."]


@pytest.mark.parametrize("settings", [{"length": 3}, {"length": None}, {"club": True}])
def test_nothing_is_at_stake_unless_the_round_is_known_to_be_the_last(settings):
    assert claims(last_round((1, 2), (3, 6), (4, 5), **settings)) is None


@pytest.mark.parametrize(
    ("length", "before", "said"),
    [
        (3, [], [[], []]),
        (3, [37], [["takes first with a win."], ["stays in the series with a win or a tie."]]),
        (
            2,
            [37],
            [
                ["takes first even with a loss by up to 36."],
                ["takes first with a win by 38 or more."],
            ],
        ),
    ],
)
def test_a_playoff_game_is_for_its_series(length, before, said):
    first = with_rounds(field(2, length=1), [(1, 2, 400, 300)])
    games = [[(1, 2, 300 + margin, 300)] for margin in before]
    division = in_playoff(first, (length,), *games, [(1, 2)])
    found = claims(division, division.playoff.rounds[-1].games[0])
    assert [[claim.split(" ", 2)[2] for claim in side] for side in found] == said
