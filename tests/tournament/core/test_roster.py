import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import field, played
from tests.tournament.mishaps.rows import rows
from tournament.core.plan import FixedPairing, KeepApartGroup, Plan
from tournament.core.roster import add_players, remove_player
from tournament.core.snapshot import Player


def test_new_players_get_the_next_numbers_and_miss_the_paired_rounds():
    old = played(2, 2)
    new = add_players(old, [Player(0, "Nora"), Player(0, "Otis", missed_score=0)])
    assert rows(new, 2)[1:] == [(3, "forfeit", -50), (4, "absence", 0)]
    assert remove_player(remove_player(new, 3), 4) == old


def test_a_player_with_games_cannot_be_removed():
    with pytest.raises(Refusal, match="withdrawn but not removed"):
        remove_player(played(2, 1), 1)


def test_a_removed_player_leaves_no_wish_for_the_next_holder_of_their_number():
    plan = Plan(fixed=(FixedPairing(1, 1, 3),), apart=(KeepApartGroup("Alders", (1, 2, 3)),))
    assert remove_player(field(3, plan=plan), 3).plan == Plan(
        apart=(KeepApartGroup("Alders", (1, 2)),)
    )
