"""Every reason on a round's page is true."""

import random
from dataclasses import replace

import pytest

from rackside.base.plain.i18n import Phrase, phrase
from tests.made_up import field, in_playoff, scored, with_rounds
from tests.tournament.pairing import claims
from tests.tournament.pairing.claims import false_claims
from tests.tournament.pairing.rounds import changed, paired, planned, play, reason, with_records
from tournament.core.placings import placings
from tournament.core.plan import FixedPairing
from tournament.core.prizes.allocation import awards
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.ranking import BY_RECORD, Adjustment, Cap, Key, Ranking
from tournament.core.snapshot import Kind, Start
from tournament.pairing import simulation
from tournament.pairing.chances import chances
from tournament.pairing.review import swap
from tournament.pairing.systems import SYSTEMS

PAIRERS = [key for key, system in SYSTEMS.items() if system.build_costs]


def edited(division, number, player, **details):
    return division.with_game(number, replace(division.round(number).by_player[player], **details))


def posted(division, *games, why="rivals for a prize"):
    """With a round of these games, as if `contenders` had chosen them."""
    round_ = with_rounds(division, games).rounds[-1]
    rows = tuple(replace(game, reasons=(Phrase(why),)) for game in round_.games)
    return division.with_round(replace(round_, games=rows, system="contenders"))


def leader_gone():
    """Ada has withdrawn on 4-0. The other four are on 2-2, with one round left."""
    rounds = [
        [(1, 2, 400, 300), (3, 4, 400, 300), (5,)],
        [(1, 3, 400, 300), (4, 5, 400, 300), (2,)],
        [(1, 4, 400, 300), (2, 5, 400, 300), (3,)],
        [(1, 2, 400, 300), (5, 3, 400, 300), (4,)],
    ]
    return changed(with_rounds(field(5, length=5), *rounds), 1, withdrawn=True)


def test_a_leader_who_withdraws_still_shuts_the_others_out():
    assert reason(paired(leader_gone(), "contenders"), 2).startswith("level on wins, 2 each")
    two_paid = paired(planned(leader_gone(), places=2), "contenders")
    assert reason(two_paid, 2).startswith("both can still reach place 2")


def test_a_leader_who_withdraws_keeps_every_chance_of_first():
    leader, *rest = chances(leader_gone())
    assert (leader.standing.player.number, leader.first, leader.clinched) == (1, 1, True)
    assert {chance.prize for chance in rest} == {0}


def test_a_leader_who_withdraws_is_a_rival_in_what_others_need():
    division = edited(leader_gone(), 4, 1, score_a=100)  # Ada and Bram are both on 3-1
    division = with_rounds(division, [(2, 3), (4, 5), division.missed(division.by_number[1])])
    [need] = next(c for c in chances(division) if c.standing.player.number == 4).needs
    assert "Ada Alder" in [condition.rival for condition in need.routes[0].conditions]


def test_rounds_off_to_come_count_in_the_chances():
    division = with_records((5, 500), (5, 0), (0, 0), (0, 0), left=2)
    resting = [changed(division, 2, away=away) for away in ((), (8,), (7, 8))]
    always, once, never = (chances(each)[1].first for each in resting)
    assert always > once > never == 0


def test_a_clinch_goes_when_the_score_behind_it_is_corrected():
    division = paired(with_records((3, 900), (1, 0), (1, 0), (1, 0), left=1), "contenders")
    assert "has clinched place 1" in reason(division, 1)
    assert "clinched" not in reason(edited(division, 2, 1, score_a=-800), 1)


def test_a_gibson_is_called_by_their_name_of_today():
    division = paired(with_records((3, 900), (1, 0), (1, 0), (1, 0), left=1), "chew")
    assert reason(changed(division, 1, name="Ada Ash"), 1).startswith("Ada Ash has clinched")


def test_nobody_can_reach_a_place_that_one_of_two_others_must_take():
    division = with_records((9, 0), (7, 0), (7, 0), (6, 0), (6, 0), (1, 0), left=1, places=2)
    assert reason(posted(division, (1, 6), (2, 3), (4, 5)), 4) == "level on wins, 6 each"
    assert reason(posted(division, (1, 2), (3, 6), (4, 5)), 4) == "both can still reach place 2"


def test_a_claim_that_an_older_round_stored_is_worked_out_again():
    division = with_records((9, 0), (7, 0), (7, 0), (1, 0), left=1, places=2)
    division = posted(division, (1, 4), (2, 3), why="both can still win first")
    assert reason(division, 2) == "both can still reach place 2"


def test_a_lagged_reason_names_the_round_of_its_standings():
    rounds = [(1, 3, 400, 300), (2, 4, 400, 300)], [(1, 4, 400, 300), (2, 3, 300, 400)]
    division = with_rounds(field(4), *rounds)
    assert reason(paired(division, "swiss", lag=1), 1) == (
        "level on wins, 1 each; by the standings after round 1"
    )
    assert reason(paired(division.after(1), "swiss", lag=1), 1).endswith("order before round 1")


def test_figures_follow_the_names_when_the_starter_changes():
    division = paired(with_records((3, 0), (2, 0), left=2), "swiss")
    assert reason(edited(division, 5, 1, assigned=Start.A), 1).endswith("groups, 3 and 2")
    assert reason(edited(division, 5, 1, assigned=Start.B), 1).endswith("groups, 2 and 3")


def test_a_game_is_not_called_fixed_once_the_wish_is_gone():
    division = paired(planned(field(4), fixed=(FixedPairing(1, 2, 1),)), "swiss")
    assert reason(division, 1) == "fixed by the director"
    assert reason(planned(division, fixed=()), 1).startswith("seeds")


@pytest.mark.parametrize(
    "lie",
    [
        "because the moon is full",
        "level on wins, 7 each",
        "second meeting",
        "both can still reach place 2",
        "Dov Dunlin has clinched place 2 (Gibson)",
    ],
)
def test_the_checker_finds_a_false_or_unknown_reason(monkeypatch, lie):
    division = with_records((9, 0), (7, 0), (7, 0), (6, 0), (6, 0), (1, 0), left=1, places=2)
    division = posted(division, (1, 6), (2, 3), (4, 5))
    monkeypatch.setattr(claims, "explain", lambda snapshot, lines: [(), (), (phrase(lie),)])
    [found] = false_claims(division, division.length)
    assert found.endswith(lie)


def some_ranking(rng):
    """Most begin with wins or losses, since nothing is said of the end under the others."""
    keys = [*rng.sample(BY_RECORD[:2], rng.choice([0, 1, 1, 2, 2])), *rng.sample(list(Key), 2)]
    keys.insert(rng.randint(1, 4), Key.SPREAD)
    keys = tuple(dict.fromkeys(keys))[: rng.choice([1, 5, 5, 5])]
    ties = {name: rng.random() < 0.3 for name in ("byes_tie", "absences_tie")}
    return Ranking(rng.choice([keys, keys, BY_RECORD]), cap=rng.choice(list(Cap)), **ties)


def some_adjustments(rng, length):
    return tuple(
        Adjustment(
            rng.choice([0, rng.randint(1, length)]),
            rng.choice([0, 0.5, 2, -1]),
            rng.choice([0, 0.5, 1]),
            rng.randint(-200, 200),
        )
        for _ in range(rng.choice([0, 0, 0, 1, 2]))
    )


def with_playoff_perhaps(division, rng):
    """A final between the two leaders, while the rest play on."""
    rest = sum(not p.withdrawn and not p.away for p in division.players) - 2
    begins = rest > 2 and not division.playoff and not any(r.open_games for r in division.rounds)
    return in_playoff(division, (3,)) if begins and rng.random() < 0.15 else division


def some_division(rng):
    division = field(rng.randint(3, 9), length=rng.randint(3, 6), caps=rng.choice([(), (200, 80)]))
    prizes = PrizeList((Prize(PrizeKind.CLASS, 1, "B"),), one_each=rng.random() < 0.5)
    profile = replace(division.profile, missed_is_forfeit=rng.random() < 0.7)
    division = replace(division, prize_list=prizes, profile=profile, ranking=some_ranking(rng))
    players = (replace(p, group=rng.choice("AB"), team=rng.choice("XY")) for p in division.players)
    players = (replace(p, adjustments=some_adjustments(rng, division.length)) for p in players)
    return planned(division.with_players(*players), places=rng.randint(1, 3))


def with_results(division, rng, share):
    """Published, with new results, ties among them, in about this share of all its games."""
    for round_ in division.rounds:
        division = division.with_round(replace(round_, published=True))
        for game in round_.games:
            if game.b and rng.random() < (share if game.open else 0.05):
                margin = rng.choice([0, *[rng.randint(-250, 250)] * 5])
                division = edited(
                    division, round_.number, game.a, score_a=400 + margin, score_b=400
                )
    return division


def with_absence(division, rng):
    player = rng.choice(division.players)
    if sum(not (p.withdrawn or p.away or p.playoff_from) for p in division.players) < 3:
        return division
    away = {"away": (rng.randint(len(division.rounds) + 1, division.length + 1),)}
    half_bye = {**away, "half_byes": away["away"]}
    return changed(division, player.number, **rng.choice([{}, away, half_bye, {"withdrawn": True}]))


@pytest.mark.parametrize("system", PAIRERS)
def test_every_reason_is_true_throughout_an_event(monkeypatch, system):
    monkeypatch.setattr(simulation, "RUNS", 200)
    for seed in range(40 if SYSTEMS[system].closing else 6):
        rng = random.Random(seed)
        division = some_division(rng)
        for number in range(1, division.length + 1):
            division = paired(with_absence(division, rng), system, lag=int(rng.random() < 0.3))
            rows = [g for g in division.round(number).games if g.kind in (Kind.GAME, Kind.BYE)]
            if len(rows) > 1 and rng.random() < 0.3:
                division = swap(division, number, *(row.a for row in rng.sample(rows, 2)))
            assert false_claims(division, number) == [], seed
            division = with_results(with_absence(division, rng), rng, rng.choice([1, 1, 0.6, 0]))
            division = with_playoff_perhaps(division, rng)
        for number in range(1, division.length + 1):
            assert false_claims(division, number) == [], seed


@pytest.mark.parametrize("seed", range(40))
def test_what_the_chances_call_settled_comes_true(monkeypatch, seed):
    monkeypatch.setattr(simulation, "RUNS", 50)
    rng = random.Random(seed)
    division = play(replace(some_division(rng), caps=(120,), length=6), "swiss", 3, seed)
    division = with_playoff_perhaps(with_playoff_perhaps(division, rng), rng)
    division, said = with_absence(with_absence(division, rng), rng), []
    for _ in range(3):
        said += chances(division)
        division = paired(division, "random")
        said += chances(division.with_round(replace(division.rounds[-1], published=True)))
        division = scored(division, rng)
    assert bool(said) == (division.ranking.keys[0] in (Key.WINS, Key.LOSSES))
    games = (game for _, game in division.games() if game.b)
    placed = {p for g in games for p in g.players} | {c.standing.player.number for c in said}
    ends = [each for each in placings(division) if each.standing.player.number in placed]
    places = {
        each.standing.player.number: 1 + sum(other.place < each.place for other in ends)
        for each in ends
    }
    class_winners = {
        share.winner.players[0].number for award in awards(division) for share in award.shares
    }
    for chance in said:
        place = places[chance.standing.player.number]
        assert chance.first > 0 if place == 1 else chance.first < 1
        assert chance.prize or place > division.plan.places
        in_class = chance.standing.player.number in class_winners
        assert chance.prize < 1 or place <= division.plan.places or in_class
        assert chance.clinched in (None, place)
        assert not chance.clinched or list(places.values()).count(place) == 1
