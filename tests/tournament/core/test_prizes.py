from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import field, with_rounds
from tournament.core.classes import with_classes
from tournament.core.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.prizes import awards

# Ratings 2000, 1750, 1500 in class A, and 1250, 1000, 750 in B. The order is 1, 4, 2, 5, 3, 6.
FIELD = with_classes(field(6), [1500])
DIVISION = with_rounds(
    FIELD,
    [(1, 6, 560, 300), (2, 5, 400, 390), (4, 3, 450, 350)],
    [(1, 2, 470, 460), (4, 6, 400, 300), (5, 3, 380, 379)],
)
# Players 1, 2 and 3 are level, and so are the others.
TIED = with_rounds(FIELD, [(1, 4, 400, 300), (2, 5, 400, 300), (3, 6, 400, 300)])


def place(number, cents=0, **options):
    return Prize(PrizeKind.PLACE, number, cents=cents, **options)


def won(division, *prizes, one_each=False):
    made = awards(replace(division, prize_list=PrizeList(prizes, one_each)))
    return {a.title: [(*sorted(s.winner.numbers), s.cents) for s in a.shares] for a in made}


def test_each_kind_of_prize_finds_its_winner():
    kinds = PrizeKind.HIGH_GAME, PrizeKind.HIGH_LOSS, PrizeKind.UPSET, PrizeKind.PERFORMANCE
    assert won(DIVISION, place(3), Prize(PrizeKind.CLASS, 2, "B"), *map(Prize, kinds)) == {
        "Place 3": [(2, 0)],
        "Place 2 in class B": [(5, 0)],
        "High game": [(1, 0)],
        "High loss": [(2, 0)],
        "Biggest upset": [(5, 0)],
        "Best performance against rating": [(4, 0)],
    }


def test_a_player_who_qualifies_for_two_prizes_keeps_the_first_allotted_and_the_other_passes_down():
    second, top_of_b = place(2, 10000), Prize(PrizeKind.CLASS, 1, "B", 10000)
    assert won(DIVISION, place(1), second, top_of_b, one_each=True) == {
        "Place 1": [(1, 0)],
        "Place 2": [(4, 10000)],
        "Place 1 in class B": [(5, 10000)],
    }
    assert won(DIVISION, place(1), top_of_b, second, one_each=True) == {
        "Place 1": [(1, 0)],
        "Place 2": [(2, 10000)],
        "Place 1 in class B": [(4, 10000)],
    }
    assert won(DIVISION, second, top_of_b)["Place 1 in class B"] == [(4, 10000)]


def test_a_prize_may_stand_outside_one_each():
    high = Prize(PrizeKind.HIGH_GAME)
    assert won(DIVISION, place(1), high, one_each=True)["High game"] == [(2, 0)]
    on_top = replace(high, on_top=True)
    assert won(DIVISION, place(1), on_top, one_each=True)["High game"] == [(1, 0)]


def test_the_ceremony_builds_up_to_the_winner_unless_it_is_given_another_order():
    prizes = place(1), place(2), Prize(PrizeKind.CLASS, 1, "B"), Prize(PrizeKind.HIGH_GAME)
    assert list(won(DIVISION, *prizes)) == ["High game", "Place 1 in class B", "Place 2", "Place 1"]
    turns = place(1, announced=1), place(2, announced=2)
    assert list(won(DIVISION, *turns)) == ["Place 1", "Place 2"]


def test_an_exact_tie_pools_its_places_and_the_parts_add_up_to_the_pot():
    assert won(TIED, place(1, 6000), place(2, 3000), place(3, 1000), place(4, 500)) == {
        "Place 1–3": [(1, 3334), (2, 3333), (3, 3333)],
        "Place 4": [(4, 167), (5, 167), (6, 166)],
    }


def test_a_winner_by_hand_takes_that_place_and_the_others_close_up():
    playoff = place(1, 100, winners=(4,), note="Won the playoff")
    assert won(DIVISION, place(2), playoff, place(3)) == {
        "Place 1": [(4, 100)],
        "Place 2": [(1, 0)],
        "Place 3": [(2, 0)],
    }


def test_a_free_text_prize_waits_for_its_winner_and_takes_no_other_prize_away():
    word = Prize(PrizeKind.OTHER, text="High word", cents=500)
    assert won(DIVISION, word) == {"High word": []}
    assert won(DIVISION, replace(word, winners=(1,)), place(1), one_each=True) == {
        "High word": [(1, 500)],
        "Place 1": [(1, 0)],
    }


def test_a_team_prize_goes_to_the_team_whatever_its_players_have_won():
    teams = (replace(p, team="Hens" if p.number in (1, 4) else "Owls") for p in FIELD.players)
    division, prize = DIVISION.with_players(*teams), Prize(PrizeKind.TEAM, cents=900)
    assert won(division, place(1), prize, one_each=True)["Team, place 1"] == [(1, 4, 900)]
    assert won(division, replace(prize, winners=(2, 3))) == {"Team, place 1": [(2, 3, 5, 6, 900)]}


def test_a_prize_may_cover_some_rounds_or_one_class():
    prizes = Prize(PrizeKind.HIGH_GAME, group="B"), place(1, rounds=(2, 2))
    assert won(DIVISION, *prizes) == {
        "High game in class B": [(4, 0)],
        "Place 1, rounds 2 to 2": [(4, 0)],
    }


def test_nobody_wins_before_a_game_is_played_or_beyond_the_end_of_the_field():
    assert won(with_rounds(FIELD, [(1, 2), (3,)]), place(1, 100)) == {"Place 1": []}
    assert won(DIVISION, place(7, 100)) == {"Place 7": []}


ANY_PRIZE = st.builds(
    Prize,
    st.sampled_from(PrizeKind),
    st.integers(1, 4),
    st.sampled_from(["", "A", "B"]),
    st.integers(0, 10_001),
)


@given(st.sampled_from([DIVISION, TIED]), st.lists(ANY_PRIZE, max_size=12))
def test_any_list_is_allotted_once_and_whole_with_one_prize_each(division, prizes):
    made = awards(replace(division, prize_list=PrizeList(tuple(prizes), one_each=True)))
    assert sorted(position for award in made for position in award.prizes) == [*range(len(prizes))]
    assert all(sum(s.cents for s in a.shares) == a.cents for a in made if a.shares)
    winners = [share.winner.name for award in made for share in award.shares]
    assert len(winners) == len(set(winners))
