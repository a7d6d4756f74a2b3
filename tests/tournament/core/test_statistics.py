from dataclasses import replace

from tests.made_up import field, with_rounds
from tournament.core import statistics
from tournament.core.prizes.classes import even_floors, with_classes
from tournament.core.snapshot import Kind, PairingRow, Start
from tournament.core.standings import standings

DIVISION = with_rounds(
    field(5, caps=(150,)),
    [
        PairingRow(1, 2, 560, 210, started=Start.A),
        PairingRow(3, 4, 380, 400, started=Start.B),
        (5,),
    ],
    [
        PairingRow(1, 5, 440, 450, started=Start.A),
        PairingRow(2, 3, 300, 300, started=Start.A),
        (4,),
    ],
    [(1, 3), PairingRow.alone(2, -50), PairingRow.alone(4, 50, Kind.FORFEIT), (5,)],
)


def labelled(division, **labels):
    ((name, values),) = labels.items()
    pairs = zip(division.players, values, strict=True)
    return division.with_players(*(replace(player, **{name: value}) for player, value in pairs))


def best(feat):
    ranking = feat.ranking(statistics.sides(DIVISION))
    return [(side.player.number, feat.figure(side)) for side in ranking]


def test_byes_and_forfeits_stay_out_of_averages_and_the_low_win():
    rows = {row.player.number: row[1:] for row in statistics.averages(statistics.sides(DIVISION))}
    assert rows[2] == (2, 255, 430, 300, 210)
    assert rows[5] == (1, 450, 440, 450, 450)
    assert best(statistics.LOW_WIN) == [(4, 400), (5, 450), (1, 560)]


def test_a_spread_cap_leaves_the_high_game_and_the_widest_win_whole():
    assert best(statistics.HIGH_GAME)[0] == (1, 560)
    assert best(statistics.WIDE_WIN)[0] == (1, 350)


def test_a_tie_is_no_loss_and_each_game_has_one_combined_score():
    assert best(statistics.HIGH_LOSS) == [(1, 440), (3, 380), (2, 210)]
    assert [total for _player, total in best(statistics.HIGH_TOTAL)] == [890, 780, 770, 600]


def test_an_unrated_winner_is_no_upset():
    assert best(statistics.UPSET) == [(5, 1200), (4, 300)]
    unrated = labelled(DIVISION, rating=[2000, 1700, 1400, 0, 0])
    assert statistics.UPSET.ranking(statistics.sides(unrated)) == []


def test_the_summary_measures_the_first_players_advantage():
    assert {str(label): figure for label, figure in statistics.summary(DIVISION)} == {
        "Games played": 4,
        "Ties": 1,
        "Average score": 380,
        "Average winning score": 470,
        "Average losing score": 343.3,
        "Percent won by the first player": 62.5,
        "First player’s average spread": 90,
    }


def test_games_with_no_known_start_say_nothing_of_the_first_player():
    division = with_rounds(field(2), [PairingRow(1, 2, 400, 300, assigned=Start.UNKNOWN)])
    assert not any("irst player" in str(label) for label, _figure in statistics.summary(division))


def test_classes_are_ranked_within_themselves():
    classes = statistics.class_standings(standings(labelled(DIVISION, group="AABBA")))
    ranks = {name: [(r.rank, r.player.number) for r in rows] for name, rows in classes.items()}
    assert ranks == {"A": [(1, 5), (2, 1), (3, 2)], "B": [(1, 4), (2, 3)]}


def test_classes_begin_at_their_ratings_and_the_unrated_are_in_the_last():
    division = with_classes(labelled(DIVISION, rating=[1700, 1600, 1599, 1200, 0]), [1200, 1600])
    assert [player.group for player in division.players] == list("AABBC")


def test_an_even_cut_keeps_players_of_one_rating_together():
    division = labelled(field(6), rating=[1900, 1500, 1500, 1400, 1000, 900])
    cut = with_classes(division, even_floors(division, 3))
    assert [player.group for player in cut.players] == list("AAABCC")
