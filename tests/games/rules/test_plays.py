import pytest

from games.rules import errors
from games.rules.board import PREMIUMS, SQUARES
from games.rules.plays import play_of
from games.rules.turns import Play
from tests.games.made_up import OPENING, WHOLE, game


def test_the_board_has_its_premiums():
    kinds = list(PREMIUMS.values())
    assert [kinds.count(kind) for kind in "TDtd"] == [8, 17, 12, 24]


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["8D WINTER"], [26]),
        (["8D wINTER"], [10]),  # a blank is worth nothing, even on a double letter
        (["8H ?AX"], [16]),  # but it still doubles the word
        (["8B RETAINS"], [66]),  # the bingo is added after the doubling
        (["8D WINTER", "8D WINTERS"], [26, 10]),  # a premium counts only when it is covered
        (["8H AT", "9H XI"], [4, 22]),  # XI 10 + AX 9 + TI 3: I9 doubles in both of its words
        (["8D WINTER", "E5 TRAINER"], [26, 28]),  # two double words make four
    ],
)
def test_a_play_scores_its_words(lines, points):
    assert [step.points for step in game(*lines).steps] == points


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["8A CAT"], errors.MissesCentre),
        (["8H A"], errors.TooShort),
        (["8H ABCDEFGH"], errors.TooManyTiles),
        (["16A CAT"], errors.OffBoard),
        (["8H CAT", "8K SWINGS"], errors.OffBoard),
        (["8H CAT", "1A DOG"], errors.Disconnected),
        (["8H CAT", "H7 DOG"], errors.SquareTaken),
        (["8H CAT", "H8 .A.S"], errors.Gap),
        (["8H CAT", "8H CAT"], errors.NothingLaid),
        (["8H QAT", "H7 Q"], errors.SurplusTile),
        (["8H ?A?B?C"], errors.SurplusTile),
        (["ABC 8H CAT"], errors.WrongRack),
        (["8H CAT", "@1 H8 COT"], errors.OutOfTurn),
        ([*WHOLE, "7N QI"], errors.OutOfTurn),
        ([*WHOLE[:-1], "7H ?A?XI"], errors.TooManyTiles),
        (["CAT"], errors.NotationError),
    ],
)
def test_each_illegal_play_has_its_own_error(lines, error):
    legal = game(*lines[:-1])
    with pytest.raises(error):
        legal.play(lines[-1])


def test_tiles_must_be_in_one_line():
    assert play_of({"H8": "A", "H10": "E"}) == Play("H8", ("A", ".", "E"))
    with pytest.raises(errors.NotInLine):
        play_of({"H8": "A", "I9": "X"})


@pytest.mark.parametrize("line", ["8J S", "J8 S", "8D ......S", "8d (winter)s", "8D→ S"])
def test_a_hook_is_kept_as_its_whole_word(line):
    assert game("8D WINTER", line).turns == game("8D WINTER", "8D WINTERS").turns


@pytest.mark.parametrize("line", ["8D WINtER", "8d winTer", "8d win?ter", "8D WIN?TER"])
def test_a_blank_may_be_typed_in_several_ways(line):
    assert game(line).position.board[SQUARES["G8"]] == "t"
    assert game(line).scores == (24, 0)


@pytest.mark.parametrize("line", ["8D Winter", "8d WInter", "8D WinTer", "8D→ Winter"])
def test_a_word_that_starts_with_a_capital_and_goes_on_small_is_not_guessed_at(line):
    with pytest.raises(errors.NotationError, match="not clear which tiles"):
        game(line)


@pytest.mark.parametrize("line", ["E5↓ TRAN", "E5↓ TRAIN"])
def test_after_a_click_the_tiles_in_the_way_are_optional(line):
    assert game(OPENING[0], line).turns[1].move == Play("E5", tuple("TRAIN"), through=(3,))


def test_spanish_digraphs_are_one_tile():
    played = game("8G CHORRO", "H6 AÑO", "J5 CAllO", rules="fise")
    assert played.scores == (37, 10)
    assert played.position.bag == 86 - 4 - 2 - 3


@pytest.mark.parametrize("lines", [["8G [C]HAL"], ["8G MAR", "I7 R"], ["8G SOL", "9H AL"]])
def test_two_tiles_may_not_stand_for_one(lines):
    with pytest.raises(errors.SplitTile):
        game(*lines, rules="fise")


def test_the_north_american_spanish_set_spells_ch_with_two_tiles():
    assert len(game("8G CHAL", tiles="spanish-na").position.board) == 4
