from collections import Counter

import pytest

from games.rules import RuleError
from games.rules.amending import Action, Edit
from games.rules.held import held
from tests.games.made_up import OPENING, Table, game


def known(played):
    return ["".join(sorted(rack.tiles)) + "_" * rack.unknown for rack in held(played)]


@pytest.mark.parametrize(
    ("lines", "racks"),
    [
        (OPENING[:2], ["X______", "IUU____"]),
        ([OPENING[0], "--"], ["EINRTWX", "_______"]),
        (["EINRTWX -WX", "AINRTUU -2"], ["EINRT__", "_______"]),
    ],
)
def test_a_rack_is_what_was_kept(lines, racks):
    assert known(game(*lines)) == racks


@pytest.mark.parametrize("seed", range(3))
def test_no_tile_is_made_up(seed):
    table = Table(game(), seed)
    for _before in table.turns():
        for rack, real in zip(held(table.game), table.racks, strict=True):
            assert Counter(rack.tiles) <= Counter(real)


def test_a_rack_that_is_given_ahead_goes_to_its_turn_if_it_fits():
    waiting = Edit(line="rack einrtwx").apply(game())
    assert (known(waiting), waiting.turns) == (["EINRTWX", "_______"], ())
    assert waiting.without_racks().racks == ()
    assert Edit(line="8D WINTER").apply(waiting).turns == game(OPENING[0]).turns
    assert Edit(line="8G QUIZ").apply(waiting).turns == game("8G QUIZ").turns


@pytest.mark.parametrize("line", ["rack QQ", "atril AEINRSTU"])
def test_a_rack_that_cannot_be_is_refused(line):
    with pytest.raises(RuleError, match="rack"):
        Edit(line=line).apply(game())


def edited(played, *edits):
    for edit in edits:
        played = (edit if isinstance(edit, Edit) else Edit(line=edit)).apply(played)
    return played


def test_a_rack_that_is_given_ahead_outlasts_a_challenge():
    challenged = edited(game(OPENING[0]), "rack AINRTUU", "--")
    assert known(challenged) == ["EINRTWX", "AINRTUU"]
    assert sorted(edited(challenged, "8G RAIN").turns[-1].rack) == list("AINRTUU")


def test_an_amendment_brings_no_old_rack_back():
    later = edited(game("-", "-"), "rack EINRTWX", "8D WINTER")
    assert known(edited(later, Edit(Action.REMOVE, chosen=0))) == ["X______", "_______"]
    assert known(edited(later, Edit(Action.REMOVE)))[0] == "EINRTWX"
