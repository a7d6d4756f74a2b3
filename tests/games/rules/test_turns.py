from random import Random

import pytest

from games.rules import Game, errors
from games.rules.board import SQUARES
from games.rules.order import draw_for_start, nearest_to_a
from games.rules.profiles import GoingOut, Penalty
from lexicon.tiles import ENGLISH, TILE_SETS
from tests.games.made_up import PLAYERS, WHOLE, game

THREE_WORDS = ("8H AT", "9H XI")  # 4 and 22


@pytest.mark.parametrize(
    ("settings", "scores", "to_move"),
    [
        ({"penalty": Penalty.LOSE_TURN}, (4, 22), 1),
        ({"penalty": Penalty.NOTHING}, (4, 22), 0),
        ({"penalty": Penalty.PER_WORD}, (4, 37), 0),
        ({"penalty": Penalty.PER_WORD, "penalty_points": 10}, (4, 52), 0),
        ({"penalty": Penalty.PER_PLAY}, (4, 27), 0),
        ({"penalty": Penalty.PER_PLAY, "penalty_points": 10}, (4, 32), 0),
        ({"penalty": Penalty.PER_WORD, "challenger_pays": True}, (-11, 22), 0),
    ],
)
def test_a_failed_challenge_costs_what_the_profile_says(settings, scores, to_move):
    played = game(*THREE_WORDS, "+", **settings)
    assert (played.scores, played.position.to_move) == (scores, to_move)


def test_a_play_that_comes_off_takes_its_points_and_its_draw():
    played = game("8H AT", "9H XI 30", "--")
    assert played.position == game("8H AT", "-").position._replace(passes=0)


def test_the_judge_hears_every_word_of_the_play_in_capitals():
    heard = []
    game("8H AT", "9H Xi").play("!", judge=heard.extend)
    assert heard == [("X", "I"), ("A", "X"), ("T", "I")]


def test_only_the_chosen_words_are_judged_and_the_bonus_counts_them():
    def judge(words):
        return ("T", "E") not in words

    played = game("8H AT", "9H RETAINS", penalty=Penalty.PER_WORD, challenge_words=True)
    played = played.play("! retains", judge)
    assert played.turns[-1].move.words == (tuple("RETAINS"),)
    assert played.turns[-1].move.stands
    assert played.play("10M OH").play("+").steps[-1].points == 15


@pytest.mark.parametrize(
    "lines", [["+"], ["8H AT", "-", "+"], ["8H AT", "+", "+"], ["8H AT", "@1 +"], ["8H AT", "!"]]
)
def test_a_challenge_needs_an_opponents_play_and_a_ruling(lines):
    with pytest.raises(errors.BadChallenge):
        game(*lines)


@pytest.mark.parametrize(("rules", "words"), [("naspa", "AX"), ("home", "ZA")])
def test_chosen_words_must_be_allowed_and_be_of_the_play(rules, words):
    with pytest.raises(errors.BadChallenge):
        game(*THREE_WORDS, f"+ {words}", rules=rules)


def test_a_challenger_out_of_turn_loses_their_next_one():
    assert game("8H AT", "+ @3", "-", rules="home", players=3).position.to_move == 0


def test_an_exchange_needs_enough_in_the_bag():
    assert game(*WHOLE[:11], "-7").position.bag == 9
    with pytest.raises(errors.ShortBag):
        game(*WHOLE[:12], "-1")
    assert game(*WHOLE[:12], "-2", exchange_needs=1).position.scoreless == 1
    with pytest.raises(errors.ShortBag):
        game(*WHOLE[:12], "-3", exchange_needs=1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("PASS 8H PASS", "PASS 8H PASS"),
        ("cambio 8h cambio", "CAMBIO 8H CAMBIO"),
        ("PASS -SS", "PASS -SS"),
        ("pass", "-"),
        ("PASS pass", "PASS -"),
        ("exchange PASS", "-PASS"),
        ("AEIOU exch 3", "AEIOU -3"),
        ("exch U, V", "-UV"),
    ],
)
def test_the_words_for_a_pass_and_an_exchange_can_also_be_racks(typed, meant):
    assert game(typed).lines() == [meant]


@pytest.mark.parametrize("line", ["exchange", "pass UUV"])
def test_half_an_exchange_is_not_taken_for_a_pass(line):
    with pytest.raises(errors.NotationError):
        game(line)


@pytest.mark.parametrize("first", ["@1 1:05", "@1 (time) -20"])
def test_a_players_overtime_is_charged_once(first):
    timed = game(*WHOLE, first, "@2 0:10")
    with pytest.raises(errors.TimedTwice, match="on the sheet already"):
        timed.play("@1 1:05")


def test_overtime_that_was_stored_twice_counts_twice_with_a_warning():
    stored = game(*WHOLE, "=", "@1 0:40").replay(game("@1 0:30").turns)
    assert (stored.scores, stored.decided) == ((965, 968), True)
    assert "counts it twice" in str(stored.steps[-1].doubts[0])


def test_slashes_part_the_last_racks_so_that_spaces_can_part_tiles():
    finished = game(*"----", rules="fise").play("= C HAAAAA / CHEEEEEE /")
    assert finished.scores == (-12, -11)


def test_a_short_bag_refills_what_it_can():
    assert game(*WHOLE[:13]).position.held == (2, 7)


@pytest.mark.parametrize(
    ("going_out", "overtime", "scores"),
    [
        (GoingOut.DOUBLED, "0:00", (985, 968)),
        (GoingOut.TRANSFER, "0:00", (974, 957)),
        (GoingOut.DOUBLED, "0:01", (985, 958)),
        (GoingOut.DOUBLED, "1:01", (985, 948)),
    ],
)
def test_the_last_rack_is_worked_out_from_the_unseen_tiles(going_out, overtime, scores):
    played = game(*WHOLE, f"@2 {overtime}", "=", going_out=going_out)
    assert (played.scores, played.finished) == (scores, True)


def test_the_game_goes_on_if_the_going_out_play_comes_off():
    assert game(*WHOLE).ended
    assert not game(*WHOLE, "--").ended


def test_six_scoreless_turns_end_the_game_and_each_loses_their_own_rack():
    stalled = game("8H AT", "+", "-", "-3", "9H XI", "--", "-")
    assert not stalled.ended
    with pytest.raises(errors.NotOver):
        stalled.play("=")
    assert stalled.play("-").play("= VUEEEEE QIIIIII").scores == (4 - 10, -16)


@pytest.mark.parametrize("racks", ["", "VUEEEEE", "VU QI", "QEEEEEE QIIIIII"])
def test_impossible_last_racks_are_refused(racks):
    with pytest.raises(errors.WrongRack):
        game("8H AT", *"------", f"= {racks}")


@pytest.mark.parametrize(
    ("rules", "lines", "ended"),
    [
        ("naspa", "------", False),
        ("wespa", "------", True),
        ("fise", "----", True),
        ("fise", ["-", "-", "-1", "-", "-", "-1"], False),
        ("fise", ["-1"] * 12, True),
        ("wespa", ["8H ?A?T", *"-----"], False),
    ],
)
def test_the_scoreless_ending_follows_the_profile(rules, lines, ended):
    assert game(*lines, rules=rules).ended is ended


def test_a_play_of_blanks_alone_can_be_scoreless():
    assert game("8H ?A?T", *"-----", ends_at_nil=True).ended


def test_with_three_players_the_one_who_goes_out_takes_every_rack():
    out = game(*WHOLE[:13], rules="home", players=3)
    assert out.position.held == (0, 7, 2)
    assert [step.points for step in out.play("= ??WXYYZ").steps[-3:]] == [41, -30, -11]


def test_a_profile_limits_the_players():
    with pytest.raises(errors.RuleError, match="at most 2"):
        Game(PLAYERS[:3])


def test_a_blank_is_recycled_only_by_the_house_rule():
    played = game("8H ?XI", "?H8", "H8 XU", rules="home", recycle_blanks=True)
    assert played.position.board[SQUARES["H8"]] == "X"
    assert (played.position.unseen["?"], played.scores) == (2, (2, 9))
    with pytest.raises(errors.BadRecycling):
        game("8H ?XI", "?H8", rules="home")
    with pytest.raises(errors.BadRecycling):
        game("8H ?XI", "?I8", rules="home", recycle_blanks=True)


def test_the_draw_goes_by_the_sets_alphabet_and_a_blank_beats_a():
    assert nearest_to_a({0: "A", 1: "?"}, ENGLISH) == [1]
    assert nearest_to_a({0: "O", 1: "Ñ", 2: "Ñ"}, TILE_SETS["spanish"]) == [1, 2]


def test_those_who_tie_in_the_draw_draw_again():
    draws = (draw_for_start(4, ENGLISH, Random(seed)) for seed in range(100))
    starter, rounds = next(draw for draw in draws if len(draw[1]) > 1)
    assert list(rounds[1]) == nearest_to_a(rounds[0], ENGLISH)
    assert [starter] == nearest_to_a(rounds[-1], ENGLISH)
