import pytest

from games.rules import RuleError, errors, read_gcg, write_gcg
from games.rules.amending import Action, Edit
from games.rules.profiles import Penalty
from games.sheet import Recount, sheet
from tests.games.made_up import OPENING, WHOLE, game


def test_a_forgotten_challenge_and_a_wrong_rack_are_mended_ten_turns_later():
    played = game(*WHOLE[:13], penalty=Penalty.PER_PLAY)
    mended = Edit(line="+", chosen=2).apply(played)
    mended = Edit(line="EFFGGGH " + WHOLE[4], chosen=5).apply(mended)
    assert mended.scores == (played.scores[0] + 5, played.scores[1])
    assert mended.turns[5].rack == tuple("EFFGGGH")
    file = read_gcg(write_gcg(mended))
    assert (file.game.scores, file.problems, file.warnings) == (mended.scores, (), ())


def test_a_conflict_is_pointed_out_loses_no_move_and_exports_validly():
    played = game(*OPENING)
    broken = Edit(line="--", chosen=0).apply(played)
    assert [type(step.problem) for step in broken.steps[2:]] == [errors.Gap, errors.Gap]
    assert read_gcg(write_gcg(broken)).problems == ()
    assert "E5 TRAIN" in write_gcg(broken)
    assert Edit(Action.REMOVE, chosen=1).apply(broken) == played


def test_later_scores_follow_an_amended_play():
    assert Edit(line="8D WiNTER", chosen=0).apply(game(*OPENING)).scores == (38, 8)


def test_an_illegal_amendment_is_refused():
    with pytest.raises(errors.MissesCentre):
        Edit(line="1A WINTER", chosen=0).apply(game(*OPENING))
    with pytest.raises(RuleError, match="no turn 9"):
        Edit(Action.REMOVE, chosen=8).apply(game(*OPENING))


def test_after_a_missed_pass_the_turns_can_be_given_to_the_right_players():
    inserted = Edit(Action.INSERT, "-", chosen=1).apply(game(*OPENING))
    assert isinstance(inserted.steps[2].faults[0], errors.OutOfTurn)
    assert Edit(Action.REORDER).apply(inserted) == game(OPENING[0], "-", *OPENING[1:])


def test_a_turn_in_conflict_scores_its_agreed_points_only_once_it_is_mended():
    played = game(OPENING[0], f"{OPENING[1]} 12")
    broken = Edit(line="8D WONTER", chosen=0).apply(played)
    assert broken.position.agreed == (26, 0)
    assert Edit(line=OPENING[0], chosen=0).apply(broken).position.agreed == (26, 12)


def knows_winter(words):
    return tuple("WINTER") in words


@pytest.mark.parametrize(
    ("typed", "meant", "stands", "score"),
    [("8D WINTRE", "8D WINTER", True, 31), ("8D WINTER", "8D WINTRE", False, 0)],
)
def test_the_word_list_rules_again_on_an_amended_play(typed, meant, stands, score):
    played = game(typed, rules="wespa").play("!", knows_winter)
    mended = Edit(line=meant, chosen=0).apply(played, knows_winter)
    assert (mended.turns[1].move.stands, mended.scores) == (stands, (score, 0))


def test_a_human_judge_is_asked_again_about_an_amended_play():
    mended = Edit(line="8D WINTER", chosen=0).apply(game("8D WINTRE", "--"), knows_winter)
    assert "rule on it again" in str(mended.steps[1].problem)
    assert mended.scores == (26, 0)
    assert [line.row().state for line in sheet(mended)] == ["", "conflict"]
    assert Edit(line="+", chosen=1).apply(mended) == game("8D WINTER", "+")


def test_a_ruling_holds_until_a_word_of_its_play_changes():
    played = game("8H AT", "9H XI", "--")
    assert not Edit(line="X? 9H X?I 12", chosen=1).apply(played).steps[2].problem
    assert Edit(line="8H OT", chosen=0).apply(played).steps[2].problem


def test_an_empty_line_leaves_the_going_out_play_open_to_challenge():
    assert not Edit().apply(game(*WHOLE)).play("--").ended


def test_both_last_racks_are_taken_back_as_one():
    ended = game(*WHOLE, rules="home")
    finished = Edit(line="=").apply(ended)
    assert len(finished.steps) == len(ended.steps) + 2
    assert Edit(Action.REMOVE).apply(finished) == ended


def test_the_last_rack_follows_an_amendment():
    amended = Edit(line="10C WXYYQ", chosen=13).apply(game(*WHOLE, "="))
    assert amended.position.unseen_tiles == ("I", "Z")
    assert not any(step.faults for step in amended.steps)


@pytest.mark.parametrize(("agreed", "verdict"), [(12, "the same"), (50, "changes")])
def test_the_recount_lists_the_differences_and_says_whether_the_winner_changes(agreed, verdict):
    played = game(OPENING[0], f"{OPENING[1]} {agreed}", OPENING[2])
    recount = Recount(played)
    assert [line.number for line in recount.lines] == ["2"]
    assert verdict in recount.verdict
    assert (played.position.agreed, played.recounted().position.agreed) == ((40, agreed), (40, 10))


@pytest.mark.parametrize("line", ["8G Cat", "8H Za", "AZ 8HZa 20", "H8↓ Qi # Cat", "@1 8G C.t"])
def test_a_typed_word_with_only_its_first_letter_a_capital_is_refused(line):
    with pytest.raises(RuleError, match="question mark before each blank"):
        Edit(line=line).apply(game())


@pytest.mark.parametrize("line", ["8H Z?A", "8H Z?a", "8h z?a"])
def test_a_blank_after_one_capital_is_typed_with_a_mark_and_comes_back_with_it(line):
    played = Edit(line=f"{line} # 8G Cat").apply(game())
    assert played == game("8H Za # 8G Cat")
    assert Edit(line=played.lines()[0], chosen=0).apply(played) == played
