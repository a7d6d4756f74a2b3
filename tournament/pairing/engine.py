"""Pair a round, or some of its players."""

from collections.abc import Collection
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import phrase
from tournament.core.plan import Stage
from tournament.core.snapshot import Game, Kind, Round, Snapshot, Start, in_table_order
from tournament.pairing import costs, wishes
from tournament.pairing.field import Field, Progress
from tournament.pairing.matching import Cost, Pair, match
from tournament.pairing.reasons import reasons
from tournament.pairing.review import notes
from tournament.pairing.schedule import next_stage
from tournament.pairing.system import Advice, System
from tournament.pairing.systems import SYSTEMS, system_named
from tournament.pairing.tables import seat


def pair_round(
    division: Snapshot,
    stage: Stage | None = None,
    *,
    among: Collection[int] | None = None,
    progress: Progress | None = None,
) -> Snapshot:
    """With the next round added as a draft, paired from whatever results there are.

    `among` overrides who plays. Everyone else misses the round.
    """
    stage = stage or next_stage(division)
    system, number = system_named(stage.system), len(division.rounds) + 1
    present = {player.number for player in division.players if player.plays_in(number)}
    playing = present if among is None else division.by_number.keys() & set(among)
    _check_pairable(division, number, playing)
    field = Field(division, number, stage, playing, not system.needs_standings, progress)
    missed = [division.missed(p) for p in division.players if p.number not in playing]
    games = in_table_order([*seat(division, number, _games(field, system)), *missed])
    round_ = Round(number, games, published=False, system=system.key)
    if progress:
        progress(1)
    return division.with_round(replace(round_, notes=notes(field, round_)))


def pair_players(
    division: Snapshot,
    players: Collection[int],
    system: System = SYSTEMS["swiss"],
    number: int | None = None,
) -> list[Game]:
    """Games for just these players, best first and without tables, and a bye if one is over.

    Every game in `division` counts as a meeting. The wishes are those of round `number`, by
    default the next.
    """
    number = number or len(division.rounds) + 1
    field = Field(division, number, Stage(number, system.key), players, not system.needs_standings)
    return _games(field, system) if players else []


def all_costs(field: Field, advice: Advice) -> list[Cost]:
    """A system's own costs, and those that hold in every system."""
    return [*advice.costs, costs.bye_rotates(field), wishes.keep_apart(field), costs.toss(field)]


def _check_pairable(division: Snapshot, number: int, playing: Collection[int]) -> None:
    last = division.length or limits.ROUNDS
    if number > last:
        raise Refusal(
            _("Division %(name)s has no round left to pair: round %(last)d is its last.")
            % {"name": division.name, "last": last}
        )
    if not playing:
        raise Refusal(
            _("Division %(name)s has nobody to pair in round %(round)d.")
            % {"name": division.name, "round": number}
        )


def _games(field: Field, system: System) -> list[Game]:
    fixed = wishes.fixed_pairs(field)
    advice = system.advise(field) if system.advise else Advice(())
    free = wishes.free_places(field) if system.advise else []
    pairs = [*fixed, *match(free, all_costs(field, advice))]
    return [_game(field, advice, pair, pair in fixed) for pair in sorted(pairs)]


def _game(field: Field, advice: Advice, pair: Pair, fixed: bool) -> Game:
    i, j = pair
    why = reasons(field, i, j, phrase("fixed by the director") if fixed else advice.why(i, j))
    a = field.players[i].number
    if j is None:
        return Game(a, score_a=field.division.profile.bye_spread, kind=Kind.BYE, reasons=why)
    by_schedule = Start.A if pair in advice.starts else Start.B
    start = by_schedule if pair in advice.starts or (j, i) in advice.starts else Start.RULE
    return Game(a, field.players[j].number, assigned=start, reasons=why)
