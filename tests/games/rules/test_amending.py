import pytest

from games.rules import RuleError, errors, read_gcg, write_gcg
from games.rules.amending import Action, Edit
from games.rules.profiles import Penalty
from games.sheet import Recount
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


def test_an_empty_line_finishes_an_ended_game_and_undo_takes_back_both_racks():
    assert Edit().apply(game(*OPENING)) == game(*OPENING)
    ended = game(*WHOLE, rules="home")
    finished = Edit().apply(ended)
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
