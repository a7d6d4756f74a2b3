from dataclasses import replace

from tests.made_up import field, played, with_rounds
from tests.tournament.core.test_prizes import offering, place
from tests.tournament.core.test_ranking import EXAMPLE, by
from tournament.core.prizes.allocation import awards
from tournament.core.ranking import Cap


def winners(division, *prizes):
    made = sorted(awards(offering(division, *prizes)), key=lambda award: award.prize.place)
    return [(share.winner.name, share.winner.feat) for award in made for share in award.shares]


def test_a_place_won_on_a_tie_break_says_so():
    assert winners(by(EXAMPLE, "wins,buchholz,sonneborn-berger"), *map(place, (1, 2, 3))) == [
        ("Ada Alder", "3–1, spread +230; Sonneborn-Berger: 5.50"),
        ("Bram Birch", "3–1, spread +260; Sonneborn-Berger: 5.00"),
        ("Cleo Cedar", "2½–1½, spread +70"),
    ]


def test_a_tie_break_is_written_as_in_the_standings():
    won = winners(by(EXAMPLE, "buchholz"), *map(place, range(1, 7)))
    figures = "".join(feat.partition("Buchholz: ")[2] for _name, feat in won)
    assert "½" in figures
    assert "." not in figures


def test_a_place_won_on_the_capped_spread_says_so():
    division = replace(by(EXAMPLE, "wins,spread", cap=Cap.RANK_ONLY), caps=(150,))
    assert winners(division, place(1)) == [("Ada Alder", "3–1, spread +230; capped spread: +210")]


def test_a_place_over_some_rounds_is_ranked_as_if_they_were_the_event():
    alone = with_rounds(field(6), *(round_.games for round_ in EXAMPLE.rounds[:2]))
    later = with_rounds(field(6), *(r.games for r in (*EXAMPLE.rounds[2:], *EXAMPLE.rounds[:2])))
    keys, numbers = "wins,buchholz-cut1", range(1, 7)
    assert winners(by(later, keys), *(place(n, rounds=(3, 4)) for n in numbers)) == winners(
        by(alone, keys), *map(place, numbers)
    )


def test_players_who_share_a_place_show_the_same_tie_break():
    division = by(played(12, 3, seed=5), "wins,buchholz,sonneborn-berger")
    assert winners(division, place(6)) == [
        ("Ada Alder", "2–1, spread +78; Buchholz: 2"),
        ("Ines Ibis", "2–1, spread −54; Buchholz: 2"),
    ]
