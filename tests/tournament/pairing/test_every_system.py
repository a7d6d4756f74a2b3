import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rackside.base.plain.errors import Refusal
from tests.made_up import DATA, field, needs_data, played, scored, with_rounds
from tests.tournament.pairing.rounds import changed, games, notes, opponent, paired, planned
from tournament.core.invariants import validate
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.snapshot import Kind, Player
from tournament.core.standings import standings
from tournament.formats.files import read_event
from tournament.pairing import simulation
from tournament.pairing.engine import pair_round
from tournament.pairing.systems import SYSTEMS

AUTOMATIC = [key for key, system in SYSTEMS.items() if system.build_costs]
every_system = pytest.mark.parametrize("system", AUTOMATIC)


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(simulation, "RUNS", 300)


def upset(division, rng):
    """Somebody leaves, returns, arrives or takes a round off."""
    player, number = rng.choice(division.players), len(division.players) + 1
    return division.with_players(
        rng.choice(
            [
                replace(player, withdrawn=not player.withdrawn),
                replace(player, away=(len(division.rounds) + 1,)),
                Player(number, f"Latecomer {number}", rng.randrange(2000)),
            ]
        )
    )


@every_system
@settings(max_examples=10)
@given(
    count=st.integers(2, 12),
    rounds=st.integers(1, 13),
    size=st.none() | st.integers(1, 5),
    lag=st.integers(0, 1),
    seed=st.integers(0, 999),
)
def test_an_awkward_event_always_pairs(system, count, rounds, size, lag, seed):
    rng = random.Random(seed)
    division = field(count, length=rounds)
    division = division.with_players(
        *(replace(p, team=rng.choice("XYZ")) for p in division.players)
    )
    division = planned(division, schedule=(ScheduleEntry(1, system, lag, size=size),), seed=seed)
    for number in range(1, rounds + 1):
        division = upset(division, rng) if rng.random() < 0.3 else division
        playing = {player.number for player in division.players if player.plays_in(number)}
        if not playing:
            break
        division = pair_round(division)
        validate(division)
        round_ = division.round(number)
        rows = [game for game in round_.games if game.kind in (Kind.GAME, Kind.BYE)]
        assert round_.by_player.keys() == division.by_number.keys()
        assert {player for game in rows for player in game.players} == playing
        assert len(rows) == (len(playing) + 1) // 2
        assert [game.table for game in rows if game.b] == list(range(1, len(playing) // 2 + 1))
        assert all(game.reasons for game in rows)
        division = scored(division, rng)


@every_system
@pytest.mark.parametrize("count", [3, 7])
def test_nobody_has_a_second_bye_before_everyone_has_had_one(system, count):
    division, rng = field(count, length=count), random.Random(count)
    for _ in range(count):
        division = scored(paired(division, system), rng)
    assert sorted(g.a for _, g in division.games() if g.kind is Kind.BYE) == [*division.by_number]


@every_system
def test_fixed_games_byes_and_absences_are_honoured(system):
    division = changed(played(10, 2, length=6), 3, away=(3,))
    division = paired(planned(division, fixed=(FixedPairing(3, 1, 10), FixedPairing(3, 2))), system)
    rows = division.round(3).by_player
    assert (opponent(division, 1), rows[2].kind, rows[3].kind) == (10, Kind.BYE, Kind.FORFEIT)
    assert (len(games(division)), notes(division)) == (4, [])


@every_system
def test_two_who_would_have_met_are_kept_apart(system):
    division = field(16, length=20)
    pair = min(games(paired(division, system)))
    division = paired(planned(division, apart=(KeepApartGroup("Alder", pair, 1, 2),)), system)
    assert pair not in games(division)
    assert notes(division) == []


@every_system
def test_one_seed_gives_one_pairing(system):
    division = played(14, 3, length=7)
    assert paired(division, system) == paired(division, system)


def test_after_a_departure_and_an_arrival_the_round_pairs():
    division = changed(played(8, 3), 2, withdrawn=True).with_players(Player(9, "Cleo Late"))
    division = pair_round(division)
    assert opponent(division, 9)
    assert not opponent(division, 2)
    assert len(standings(division)) == 9


def test_among_overrides_who_plays():
    division = pair_round(changed(field(6), 1, withdrawn=True), among={1, 2})
    assert games(division) == {(1, 2)}
    assert not division.round(1).published


def test_a_round_by_hand_has_only_the_fixed_games_and_absences():
    division = planned(changed(field(6), 6, withdrawn=True), fixed=(FixedPairing(1, 2, 4),))
    assert [game.players for game in paired(division, "manual").round(1).games] == [(2, 4), (6,)]


@pytest.mark.parametrize(
    ("division", "system", "message"),
    [
        (with_rounds(field(2, length=1), [(1, 2, 400, 300)]), "swiss", "round 1 is its last"),
        (field(0), "swiss", "nobody to pair"),
        (field(4), "danish", "no pairing system called danish"),
    ],
)
def test_what_cannot_be_paired_is_refused(division, system, message):
    with pytest.raises(Refusal, match=message):
        paired(division, system)


def test_progress_runs_up_to_one():
    seen = []
    pair_round(played(8, 2, length=5), ScheduleEntry(3, "contenders"), progress=seen.append)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)


@needs_data
@every_system
def test_a_real_event_pairs_again_from_early_and_late_rounds(system):
    path = DATA / "tsh" / "field47.t"
    (division,) = read_event([(path.name, path.read_bytes())]).tournament.divisions
    division = replace(division, length=len(division.rounds))
    for round_ in (division.rounds[1], *division.rounds[-2:]):
        among = {player for game in round_.games if game.b for player in game.players}
        again = pair_round(division.after(round_.number - 1), ScheduleEntry(1, system), among=among)
        assert {player for pair in games(again) for player in pair} == among
