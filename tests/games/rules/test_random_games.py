from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.rules import PROFILES, RuleError, read_gcg, write_gcg
from games.rules.effects import from_rack
from games.rules.turns import Challenge, Turn
from lexicon.tiles import TILE_SETS, TileError
from rackside.base.plain.values import from_json, to_json
from tests.games.made_up import OPENING, Table, game

in_each_set = pytest.mark.parametrize("tiles", TILE_SETS)
few = settings(max_examples=6, phases=[Phase.generate])  # a seed does not shrink


@st.composite
def rules(draw):
    name = draw(st.sampled_from(list(PROFILES)))
    return {"rules": name, "players": draw(st.integers(2, PROFILES[name].most_players))}


@in_each_set
@few
@given(rules(), st.integers())
def test_tiles_are_conserved_and_undo_restores_the_state(tiles, chosen, seed):
    table = Table(game(tiles=tiles, **chosen), seed)
    for before in table.turns():
        position = table.game.position
        off_board = Counter(table.bag) + sum(map(Counter, table.racks), Counter())
        assert Counter(position.unseen_tiles) == off_board
        assert off_board + Counter(map(from_rack, position.board.values())) == Counter(
            TILE_SETS[tiles].counts
        )
        assert (position.bag, position.held) == (len(table.bag), tuple(map(len, table.racks)))
        assert table.game.undo().position == before.position


@in_each_set
@few
@given(rules(), st.integers())
def test_a_game_survives_gcg_json_and_being_typed_again(tiles, chosen, seed):
    played = Table(game(tiles=tiles, **chosen), seed).finish()
    file = read_gcg(write_gcg(played).encode(), played.profile)
    assert (file.problems, file.warnings) == ((), ())
    assert (file.game.scores, file.game.position.board) == (played.scores, played.position.board)
    assert write_gcg(file.game) == write_gcg(played)
    if not any(turn.move == Challenge(stands=True) for turn in played.turns):
        assert file.game.turns == played.turns

    assert from_json(tuple[Turn, ...], to_json(played.turns)) == played.turns
    assert game(*played.lines(), tiles=tiles, **chosen) == played


PIECES = [
    *"8DHEast?.()[]-+!=@#:→ 019ñß٣\n\0",
    "8D ",
    "(time) ",
    "--",
    "WINTER",
    " +10 10",
    ">Ada_Alder:",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_a_turn_or_a_refusal(text):
    played = game(*OPENING)
    file = read_gcg(f"{write_gcg(played)}>Bram_Birch: {text}")
    assert file.game.turns[:3] == played.turns
    assert "\0" not in write_gcg(file.game)
    try:
        assert len(played.play(text).turns) == 4
    except (RuleError, TileError) as refusal:
        assert str(refusal)  # noqa: PT017
