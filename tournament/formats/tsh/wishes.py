"""tsh's settings for a division's plan besides its schedule and tables, both ways."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from rackside.base.plain import limits
from rackside.base.plain.text import fold
from tournament.core.plan import KeepApartGroup, Plan
from tournament.core.snapshot import Snapshot
from tournament.core.teams import team_names
from tournament.formats.tsh.config import Config, Value
from tournament.pairing.race import places_paid


def with_wishes(snapshot: Snapshot, config: Config) -> Snapshot:
    bands = tuple(sorted({*config.numbers("prize_bands", snapshot.name)} - {0}))
    if config.on("prize_bands_from_prizes"):
        bands = ()
    plan = replace(
        snapshot.plan,
        stay_seated=config.on("board_stability"),
        places=max(bands, default=None),
        bands=bands if len(bands) < max(bands, default=0) else (),
        gibson_spreads=_gibson_spreads(config),
    )
    return _with_exagony(replace(snapshot, plan=plan), config)


def _gibson_spreads(config: Config) -> tuple[int, ...]:
    """tsh gives what one player can gain in each round from the last. A gap closes by double."""
    gaps = tuple(accumulate(2 * each for each in config.numbers("gibson_spread")))
    return tuple(min(gap, limits.SCORE) for gap in gaps) or Plan.gibson_spreads


def _with_exagony(snapshot: Snapshot, config: Config) -> Snapshot:
    """Where team-mates are kept apart in some rounds only, each team becomes a group."""
    if not isinstance(config.peek("exagony"), list) and config.on("exagony"):
        config.take("initial_exagony")
        return replace(snapshot, plan=replace(snapshot.plan, teams_apart=True))
    if not (teams := _teams(snapshot)):
        return snapshot
    rounds = {*config.numbers("exagony", most=limits.ROUNDS), int(config.on("initial_exagony"))}
    apart = tuple(
        KeepApartGroup(name, players, run[0], run[-1])
        for run in _runs(rounds - {0})
        for name, players in teams.items()
    )
    return replace(snapshot, plan=replace(snapshot.plan, apart=apart))


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """In order, with those that follow each other together."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda item: item[1] - item[0])
    return [[number for _index, number in run] for _offset, run in runs]


def _teams(snapshot: Snapshot) -> dict[str, tuple[int, ...]]:
    """Those of more than one player."""
    names = team_names(snapshot.players)
    teams: dict[str, list[int]] = {name: [] for name in names.values()}
    for player in filter(lambda player: player.team, snapshot.players):
        teams[names[fold(player.team)]].append(player.number)
    return {name: tuple(players) for name, players in teams.items() if players[1:]}


def wish_settings(divisions: Sequence[Snapshot]) -> dict[str, Value]:
    """Those that tsh has only once for an event."""
    plan = divisions[0].plan
    steps = [(b - a + 1) // 2 for a, b in pairwise((0, *plan.gibson_spreads))]
    settings: dict[str, Value] = {
        "board_stability": int(plan.stay_seated),
        "gibson_spread": [] if plan.gibson_spreads == Plan.gibson_spreads else [*steps],
    }
    in_teams = [division for division in divisions if _teams(division)]
    if all(division.plan.teams_apart for division in in_teams or divisions[:1]):
        return settings | {"exagony": 1}
    if in_teams:
        settings["exagony"] = [*sorted(set.intersection(*map(_rounds_apart, in_teams)))]
    return settings


def _rounds_apart(snapshot: Snapshot) -> set[int]:
    """Those in which every team is kept apart."""
    last = snapshot.length or limits.ROUNDS
    if snapshot.plan.teams_apart:
        return set(range(1, last + 1))
    rounds: dict[tuple[int, ...], set[int]] = {team: set() for team in _teams(snapshot).values()}
    for group in snapshot.plan.apart:
        if group.players in rounds:
            rounds[group.players].update(range(group.first, (group.last or last) + 1))
    return set.intersection(*rounds.values())


def prize_bands(snapshot: Snapshot) -> list[int]:
    """Empty where tsh's own default pays as many places."""
    plan = snapshot.plan
    paid = plan.places or min(places_paid(snapshot), max(len(snapshot.players), 1))
    if not (plan.places or plan.bands) and paid == max(len(snapshot.players) // 4, 1):
        return []
    return sorted({min(plan.band_end(place), paid) for place in range(1, paid + 1)})
