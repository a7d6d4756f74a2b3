"""Pair a round, or some of its players."""

from collections.abc import Collection
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import FixedPairing, ScheduleEntry
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot, Start, in_table_order
from tournament.pairing import constraints, costs, reasons
from tournament.pairing.basis import stamped
from tournament.pairing.field import Field, Progress
from tournament.pairing.matching import Cost, Pair, match
from tournament.pairing.schedule import next_entry
from tournament.pairing.system import CostModel, System
from tournament.pairing.systems import SYSTEMS, system_named
from tournament.pairing.tables import seat


def pair_round(
    snapshot: Snapshot,
    entry: ScheduleEntry | None = None,
    *,
    among: Collection[int] | None = None,
    progress: Progress | None = None,
) -> Snapshot:
    """With the next round added as a draft, paired from whatever results there are.

    `among` overrides who plays. Everyone else misses the round.
    """
    entry = entry or next_entry(snapshot)
    system, number = system_named(entry.system), len(snapshot.rounds) + 1
    present = {player.number for player in snapshot.players if player.plays_in(number)}
    playing = present if among is None else snapshot.by_number.keys() & set(among)
    _check_pairable(snapshot, number, playing)
    field = Field(snapshot, number, entry, playing, not system.needs_standings, progress)
    missed = [snapshot.missed(p, number) for p in snapshot.players if p.number not in playing]
    games = in_table_order([*seat(snapshot, number, _games(field, system)), *missed])
    round_ = Round(number, games, published=False, system=system.key)
    if progress:
        progress(1)
    return snapshot.with_round(stamped(snapshot, entry, round_))


def pair_rest(snapshot: Snapshot, number: int, entry: ScheduleEntry) -> list[PairingRow]:
    """Rows without tables for those who play in round `number` and have none in it.

    The whole round is paired with the rows that it has as fixed games, so that ranks, rotas and
    the race for the prizes are those of the whole field.
    """
    paired = snapshot.round(number).by_player
    present = {player.number for player in snapshot.players if player.plays_in(number)}
    rest = present - paired.keys()
    if not rest:
        return []
    stand = [
        FixedPairing(number, row.a, row.b)
        for row in snapshot.round(number).games
        if row.b or (row.kind is Kind.BYE and row.a in present)
    ]
    wishes = (w for w in snapshot.plan.fixed if w.round != number or rest >= set(w.players))
    plan = replace(snapshot.plan, fixed=(*wishes, *stand))
    playing = rest | {player for row in stand for player in row.players}
    system, before = system_named(entry.system), replace(snapshot.after(number - 1), plan=plan)
    field = Field(before, number, entry, playing, not system.needs_standings)
    return [game for game in _games(field, system) if game.a in rest]


def pair_players(
    snapshot: Snapshot,
    players: Collection[int],
    system: System = SYSTEMS["swiss"],
    number: int | None = None,
) -> list[PairingRow]:
    """Games for just these players, best first and without tables, and a bye if one is over.

    Every game in `snapshot` counts as a meeting. The wishes are those of round `number`, by
    default the next.
    """
    number = number or len(snapshot.rounds) + 1
    field = Field(
        snapshot, number, ScheduleEntry(number, system.key), players, not system.needs_standings
    )
    return _games(field, system) if players else []


def all_costs(field: Field, model: CostModel) -> list[Cost]:
    """A system's own costs, and those that hold in every system."""
    return [
        *model.costs,
        costs.bye_rotates(field),
        constraints.keep_apart(field),
        costs.toss(field),
    ]


def _check_pairable(snapshot: Snapshot, number: int, playing: Collection[int]) -> None:
    last = snapshot.length or limits.ROUNDS
    if number > last:
        raise Refusal(
            _("Division %(name)s has no round left to pair: round %(last)d is its last.")
            % {"name": snapshot.name, "last": last}
        )
    if not playing:
        raise Refusal(
            _("Division %(name)s has nobody to pair in round %(round)d.")
            % {"name": snapshot.name, "round": number}
        )


def _games(field: Field, system: System) -> list[PairingRow]:
    fixed = constraints.fixed_pairs(field)
    model = system.build_costs(field) if system.build_costs else CostModel(())
    free = constraints.free_places(field) if system.build_costs else []
    pairs = [*fixed, *match(free, all_costs(field, model))]
    return [_game(field, model, pair, pair in fixed) for pair in sorted(pairs)]


def _game(field: Field, model: CostModel, pair: Pair, fixed: bool) -> PairingRow:
    i, j = pair
    why = reasons.stored(field, reasons.FIXED if fixed else model.why(i, j))
    a = field.players[i].number
    if j is None:
        return PairingRow(a, score_a=field.snapshot.profile.bye_spread, kind=Kind.BYE, reasons=why)
    by_schedule = Start.A if pair in model.starts else Start.B
    start = by_schedule if pair in model.starts or (j, i) in model.starts else Start.RULE
    return PairingRow(a, field.players[j].number, assigned=start, reasons=why)
