import random
from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played, with_rounds
from tournament.core.ranking import Adjustment, Cap, Key, Ranking, by_record, ranked
from tournament.core.scorecards import scorecards
from tournament.core.snapshot import Kind, PairingRow, Start
from tournament.core.standings import deciding_key, standings, standings_by_round
from tournament.core.starts import Starts, starts_taken

ANN, BOB, CY, DI, ED, FLO = range(1, 7)
GONE = PairingRow.alone(FLO, -50)
EXAMPLE = with_rounds(
    field(6),
    [(ANN, DI, 450, 350), (BOB, ED, 520, 300), (CY, FLO, 410, 390)],
    [(ANN, BOB, 420, 400), (CY, DI, 380, 380), (FLO, ED, 440, 360)],
    [(CY, ANN, 430, 370), (BOB, DI, 460, 410), (ED,), GONE],
    [(BOB, CY, 400, 390), (ANN, ED, 480, 310), (DI,), replace(GONE, id="again")],
)


def by(division, keys, **rules):
    return replace(division, ranking=replace(Ranking().by(keys), **rules))


def rows(division):
    return sorted(standings(division), key=lambda row: row.player.number)


def order(division):
    return [(row.rank, row.player.number) for row in standings(division)]


def adjusted(division, number, *adjustments):
    return division.with_players(replace(division.by_number[number], adjustments=adjustments))


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        ("head-to-head", [1, 0, None, None, 0, 1]),
        ("buchholz", [8, 8, 9.5, 10, 9, 5.5]),
        ("buchholz-cut1", [7, 7, 8, 8.5, 8, 4.5]),
        ("buchholz-cut2", [5.5, 5.5, 6, 6, 6, 3.5]),
        ("median", [4, 4, 5, 5.5, 5, 2]),
        ("sonneborn-berger", [5.5, 5, 5.75, 2.75, 1, 1]),
        ("progressive", [8, 7, 7.5, 2.5, 2, 3]),
        ("points", [1720, 1780, 1610, 1140, 970, 830]),
        ("average", [430, 445, 402.5, 380, 970 / 3, 415]),
    ],
)
def test_each_tie_break_of_the_worked_example(key, figures):
    assert [row.tie_breaks.get(key) for row in rows(by(EXAMPLE, f"wins,{key}"))] == figures


def test_the_records_of_the_worked_example():
    assert [row.wins for row in rows(EXAMPLE)] == [3, 3, 2.5, 1.5, 1, 1]
    assert [row.spread for row in rows(EXAMPLE)] == [230, 260, 70, -100, -420, -40]
    capped = replace(EXAMPLE, caps=(150,))
    assert [row.spread for row in rows(capped)] == [210, 190, 70, -100, -330, -40]


def test_the_first_key_that_differs_decides():
    division = by(EXAMPLE, "wins,buchholz,sonneborn-berger,spread")
    ann, bob, cy, _di, ed, flo = table = standings(division)
    assert [row.player.number for row in table] == [ANN, BOB, CY, DI, ED, FLO]
    decided = [deciding_key(division.ranking, *two) for two in [(ann, bob), (bob, cy), (ed, flo)]]
    assert decided == [Key.SONNEBORN_BERGER, Key.WINS, Key.BUCHHOLZ]
    assert order(by(EXAMPLE, "wins,median"))[:3] == [(1, ANN), (1, BOB), (3, CY)]


def beats(*pairs):
    return ([(winner, loser, 400, 300)] for winner, loser in pairs)


def test_head_to_head_is_skipped_unless_every_pair_has_met():
    division = with_rounds(field(3), *beats((3, 2), (2, 1)))
    assert order(by(division, "head-to-head")) == [(1, 1), (1, 2), (1, 3)]


def test_head_to_head_is_applied_again_to_those_still_level():
    division = with_rounds(field(4), *beats((2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)))
    assert order(by(division, "wins,head-to-head")) == [(1, 2), (2, 1), (3, 3), (4, 4)]


def test_head_to_head_counts_the_mean_of_a_pair_that_met_again():
    division = with_rounds(field(3), *beats((1, 2), (1, 2), (2, 1), (2, 3), (3, 1)))
    found = [row.tie_breaks[Key.HEAD_TO_HEAD] for row in rows(by(division, "head-to-head"))]
    assert found == [2 / 3, 4 / 3, 1]


def test_averages_are_compared_before_rounding():
    games = [[(1, 2, 400, 400)]] * 199
    division = with_rounds(field(2), *games, [(1, 2, 400, 401)])
    assert order(by(division, "average")) == [(1, 2), (2, 1)]


def test_a_game_that_is_out_is_neither_an_opponent_nor_a_missed_round():
    division = by(with_rounds(field(2), [(1, 2, 400, 300)], [(1, 2)]), "buchholz")
    assert [row.tie_breaks[Key.BUCHHOLZ] for row in rows(division)] == [0, 1]


def test_a_half_point_bye_is_a_bye_for_the_tie_breaks():
    half = PairingRow.alone(1, 0, Kind.HALF_BYE)
    division = by(with_rounds(field(2), [(1, 2, 400, 300)], [half, (2,)]), "sonneborn-berger")
    ann = rows(division)[0]
    assert (ann.wins, ann.losses, ann.tie_breaks[Key.SONNEBORN_BERGER]) == (1.5, 0.5, 1 + 1.5 / 2)


PENALISED = adjusted(
    with_rounds(field(2), [(1, 2, 500, 200)], [(1, 2, 380, 420)], [(1,)]),
    1,
    Adjustment(2, spread=-20),
)


@pytest.mark.parametrize(
    ("caps", "rules", "record"),
    [
        ((), {}, (2, 1, 290, 290)),
        ((), {"cap": Cap.GAMES_ONLY}, (2, 1, 290, 290)),
        ((200,), {}, (2, 1, 190, 190)),
        ((200,), {"cap": Cap.GAMES_ONLY}, (2, 1, 190, 210)),
        ((200,), {"cap": Cap.RANK_ONLY}, (2, 1, 290, 190)),
        ((), {"byes_tie": True}, (1.5, 1.5, 290, 290)),
    ],
)
def test_a_penalty_under_each_of_tshs_settings(caps, rules, record):
    ann = rows(by(replace(PENALISED, caps=caps), "points", bye_points=True, **rules))[0]
    assert (ann.wins, ann.losses, ann.spread, ann.ranked_spread) == record
    assert ann.tie_breaks[Key.POINTS] == 930


def test_under_a_cap_for_rank_only_a_penalty_is_taken_before_the_cap():
    division = adjusted(replace(PENALISED, caps=(200,)), 1, Adjustment(1, spread=-20))
    ann = rows(by(division, "spread", cap=Cap.RANK_ONLY))[0]
    assert (ann.spread, ann.ranked_spread) == (290, 210)


def test_tshs_total_points_order_players_but_leave_them_one_rank():
    division = with_rounds(field(4), [(1, 2, 400, 300), (3, 4, 450, 350)])
    keys = "wins,losses,points,spread"
    assert order(by(division, keys)) == [(1, 3), (2, 1), (3, 4), (4, 2)]
    assert order(by(division, keys, points_share_rank=True)) == [(1, 3), (1, 1), (3, 4), (3, 2)]


def test_a_record_carried_in_counts_from_the_start_and_an_adjustment_from_its_round():
    carried = Adjustment(0, 3, 1, 400, points=1600, capped=250)
    division = by(adjusted(PENALISED, 2, carried, Adjustment(2, wins=-1)), "wins,points")
    assert [rows(division.after(n))[1].wins for n in range(4)] == [3, 3, 3, 3]
    assert [rows(division.after(n))[1].spread for n in range(3)] == [400, 100, 140]
    assert rows(division)[1].tie_breaks[Key.POINTS] == 1600 + 620
    before = replace(division.after(0), caps=(200,))
    assert rows(by(before, "spread", cap=Cap.RANK_ONLY))[1].ranked_spread == 250


@pytest.mark.parametrize("cap", Cap)
def test_cards_and_past_rounds_agree_with_the_standings(cap):
    division = by(played(9, 5, caps=(80,)), ",".join(Key), cap=cap, byes_tie=True)
    division = adjusted(division, 4, Adjustment(0, 2, 1, 90), Adjustment(3, 0.5, -0.5, -70))
    cards = scorecards(division)
    for number, past in enumerate(standings_by_round(division), 1):
        for row in standings(division.after(number)):
            line = cards[row.player.number][number - 1]
            assert (line.wins, line.losses, line.spread) == (row.wins, row.losses, row.spread)
            assert past[row.player.number].rank == row.rank


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "at least one"),
        ("wins,luck", "“luck” is not a ranking key. The keys are wins, losses"),
        ("wins,,spread", "“” is not"),
        ("wins,spread,Wins", "“wins” is in the ranking twice"),
    ],
)
def test_a_bad_list_of_keys_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Ranking().by(typed)


def test_anything_can_be_ranked_with_shared_places():
    assert ranked(["bb", "c", "aa", "ddd"], len) == [(1, "c"), (2, "bb"), (2, "aa"), (4, "ddd")]
    assert [row for _rank, row in ranked(rows(EXAMPLE), by_record)] == standings(EXAMPLE)


@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize("players", [0, 1])
def test_every_key_ranks_a_division_with_next_to_nothing_in_it(players, rounds):
    division = with_rounds(field(players), *[[(1,)] * players] * rounds)
    assert order(by(division, ",".join(Key))) == [(1, 1)] * players


@pytest.mark.parametrize("seed", range(10))
def test_stored_starts_are_counted_as_the_rule_would_count_them(seed):
    rng, division = random.Random(seed), with_rounds(played(7, 6, seed), [(1, 2), (3, 4, 9, 8)])
    stored = [Start.A, Start.B, Start.DRAW, Start.UNKNOWN, *[Start.RULE] * (seed % 2)]
    for number, game in division.games():
        if game.b:
            game = replace(game, assigned=rng.choice(stored), started=rng.choice(stored[:4:3]))
        else:
            game = replace(game, score_a=rng.choice([-50, -50, 50]), kind=Kind.FORFEIT)
        division = division.with_game(number, game)
    assert starts_taken(division) == Starts(division).taken
