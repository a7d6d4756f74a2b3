from dataclasses import replace

import pytest

from tests.made_up import field, in_playoff, with_rounds
from tournament.core.prizes.allocation import awards, event_awards
from tournament.core.prizes.classes import with_classes
from tournament.core.prizes.contests import without_prize
from tournament.core.prizes.kinds import KINDS
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import Adjustment, Key, Ranking
from tournament.core.ratings import Ratings
from tournament.core.references import absorbed, without_strangers
from tournament.core.words import NotableWord, Verdict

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


def offering(division, *prizes, one_each=False):
    return replace(division, prize_list=PrizeList(prizes, one_each))


def won(division, *prizes, one_each=False):
    made = awards(offering(division, *prizes, one_each=one_each))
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
    seniors = place(1, members=(3,), among="seniors")
    assert list(won(DIVISION, place(2), seniors)) == ["Place 1 among seniors", "Place 2"]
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
        "Place 1, round 2": [(4, 0)],
    }


def test_nobody_wins_before_a_game_is_played_or_beyond_the_end_of_the_field():
    assert won(with_rounds(FIELD, [(1, 2), (3,)]), place(1, 100)) == {"Place 1": []}
    assert won(DIVISION, place(7, 100)) == {"Place 7": []}


def test_places_and_classes_follow_a_playoff():
    semis = [(1, 4, 300, 400), (2, 3, 400, 300)]
    division = in_playoff(DIVISION, (1, 2), semis, [(2, 4, 400, 390)], [(4, 2, 450, 400)])
    prizes = PrizeList((place(1), place(2), place(3), Prize(PrizeKind.CLASS, 1, "B")))
    made = awards(replace(division, prize_list=prizes))
    assert [(*s.winner.numbers, s.winner.feat) for a in made for s in a.shares] == [
        (5, "won the final on spread, after 1–1"),
        (1, "lost the semi-final 0–1"),
        (4, "lost the final on spread, after 1–1"),
        (5, "won the final on spread, after 1–1"),
    ]


@pytest.mark.parametrize(
    ("prize", "winner", "why"),
    [
        (Prize(PrizeKind.LOW_WIN), 5, "380–379 against Cleo Cedar, round 2"),
        (Prize(PrizeKind.LOW_LOSS, 2), 3, "350–450 against Dov Dunlin, round 1"),
        (Prize(PrizeKind.RECORD, rounds=(2, 2)), 4, "1–0, spread +100"),
        (Prize(PrizeKind.LOWER_HALF), 4, "2–0, spread +200"),
        (Prize(PrizeKind.LOWER_HALF, rounds=(2, 2)), 5, "1–0, spread +1"),
        (Prize(PrizeKind.SPREAD), 1, "2–0, spread +270"),
        (Prize(PrizeKind.OVER_SEED), 4, "seeded 4 by rating, placed 2"),
        (Prize(PrizeKind.TUFF_LUCK, games=1), 3, "lost by 1: 1 in all"),
        (Prize(PrizeKind.TUFF_LUCK, games=2), 3, "lost by 1, 100: 101 in all"),
        (Prize(PrizeKind.LUCKY_STIFF, games=2), 4, "won by 100, 100: 200 in all"),
        (Prize(PrizeKind.LAST), 6, "0–2, spread −360"),
        (Prize(PrizeKind.LAST, 2), 3, "0–2, spread −101"),
        (place(1, members=(3, 5)), 5, "1–1, spread −9"),
    ],
)
def test_a_kind_names_its_winner_and_says_why(prize, winner, why):
    [award] = awards(offering(DIVISION, prize))
    assert [(*s.winner.numbers, s.winner.feat) for s in award.shares] == [(winner, why)]


def test_every_kind_is_in_the_table():
    assert list(KINDS) == list(PrizeKind)


def test_rating_gain_follows_the_estimates_and_needs_them():
    best = max(Ratings(DIVISION).table(), key=lambda row: row.change)
    prize = Prize(PrizeKind.RATING_GAIN)
    assert won(DIVISION, prize) == {"Biggest rating gain": [(best.player.number, 0)]}
    assert won(replace(DIVISION, rating_system="none"), prize) == {"Biggest rating gain": []}


def test_last_place_passes_over_those_who_withdrew():
    division = DIVISION.with_players(replace(DIVISION.by_number[6], withdrawn=True))
    assert won(division, Prize(PrizeKind.LAST)) == {"Last place": [(3, 0)]}


def test_a_word_that_the_judge_refused_wins_nothing():
    words = (
        NotableWord(False, "QUIXOTIX", 140, verdict=Verdict.PHONY),
        NotableWord(True, "ZEPHYRS", 110, verdict=Verdict.ACCEPTABLE),
    )
    division = DIVISION.with_game(1, replace(DIVISION.round(1).games[0], words=words))
    [award] = awards(offering(division, Prize(PrizeKind.HIGH_WORD)))
    assert [(*s.winner.numbers, s.winner.feat) for s in award.shares] == [
        (6, "ZEPHYRS for 110, round 1")
    ]


def test_each_win_is_paid_a_tie_is_half_and_byes_are_a_choice():
    division = with_rounds(field(3), [(1, 2, 400, 400), (3,)], [(1, 3, 400, 300), (2,)])
    division = division.with_players(replace(division.players[2], adjustments=(Adjustment(0, 5),)))
    each = Prize(PrizeKind.EACH_WIN, cents=501)
    assert won(division, place(1), each, replace(each, byes=True), one_each=True) == {
        "Place 1": [(3, 0)],
        "Amount for each win": [(1, 752), (2, 251)],
        "Amount for each win or bye": [(1, 752), (2, 752), (3, 501)],
    }


@pytest.mark.parametrize("kind", [PrizeKind.PLACE, PrizeKind.RECORD, PrizeKind.SPREAD])
@pytest.mark.parametrize(("round_", "winner"), [(0, 4), (1, 4), (2, 6), (3, 4)])
def test_a_prize_for_some_rounds_counts_only_their_adjustments(kind, round_, winner):
    gift = Adjustment(round_, wins=3, spread=900)
    division = with_rounds(DIVISION, [(1, 2, 400, 300)])
    division = division.with_players(replace(division.by_number[6], adjustments=(gift,)))
    assert [*won(division, Prize(kind, rounds=(2, 2))).values()] == [[(winner, 0)]]


def test_a_tie_for_a_place_follows_the_ranking_of_the_division():
    division = replace(DIVISION, ranking=Ranking((Key.WINS,)))
    assert won(division, place(1, 300), place(2, 100)) == {"Place 1–2": [(1, 200), (4, 200)]}


def test_playoff_games_win_no_high_game_and_no_money_for_wins():
    prizes = Prize(PrizeKind.HIGH_GAME), Prize(PrizeKind.EACH_WIN, cents=100)
    assert won(in_playoff(DIVISION, (1,), [(1, 2, 300, 700)]), *prizes) == won(DIVISION, *prizes)


def test_across_divisions_a_person_counts_once_and_keeps_the_prize_of_their_own_division():
    other = field(3, name="B")
    other = other.with_players(replace(other.players[1], person=DIVISION.players[0].person))
    other = with_rounds(other, [(1, 3, 700, 300), (2,)], [(2, 3, 500, 480), (1,)])
    high = [Prize(PrizeKind.HIGH_GAME, number, across=True) for number in (1, 2, 3)]

    def scores(one_each):
        event = offering(DIVISION, *high), offering(other, place(1), one_each=one_each)
        own, others = event_awards(event)
        assert others[0].shares[0].winner.numbers == {1}
        return [(feat[:3], feat[-1]) for a in reversed(own) for feat in [a.shares[0].winner.feat]]

    assert scores(one_each=False) == [("700", "B"), ("560", "A"), ("480", "B")]
    assert scores(one_each=True) == [("560", "A"), ("480", "B"), ("460", "A")]


def test_a_team_prize_across_divisions_adds_up_both():
    def in_teams(division, *hens):
        players = (
            replace(p, team="Hens" if p.number in hens else "Owls") for p in division.players
        )
        return division.with_players(*players)

    other = in_teams(with_rounds(field(2, name="B"), *[[(1, 2, 400, 300)]] * 3), 2)
    prizes = Prize(PrizeKind.TEAM), Prize(PrizeKind.TEAM, across=True)
    made, _none = event_awards([offering(in_teams(DIVISION, 1, 4), *prizes), other])
    assert {award.title: award.shares[0].winner.name for award in made} == {
        "Team, place 1": "Hens",
        "Team, place 1, all divisions": "Owls",
    }


def test_a_list_of_members_follows_a_merge_and_admits_nobody_once_it_is_empty():
    division = offering(field(3), place(1, members=(2, 3)))
    assert absorbed(division, 3, 1).prize_list.prizes[0].members == (2, 1)
    emptied = without_strangers(offering(DIVISION, place(1, members=(9,))))
    assert [award.shares for award in awards(emptied)] == [()]


def test_removing_a_place_moves_up_only_the_later_places_of_the_same_prize():
    listed = PrizeList((place(1, 30), place(2, 20), place(3, 10), Prize(PrizeKind.CLASS, 3, "B")))
    assert without_prize(listed, 1).prizes == (place(1, 30), place(2, 10), listed.prizes[3])


def test_the_ceremony_finishes_one_span_of_rounds_before_the_next():
    spans = [None, (5, 8), (1, 4)]
    prizes = tuple(Prize(PrizeKind.HIGH_GAME, n, rounds=span) for span in spans for n in (1, 2))
    assert PrizeList(prizes).ceremony == [5, 4, 3, 2, 1, 0]
