"""Look over a paired round, and change it by hand."""

from dataclasses import dataclass, replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import Stage
from tournament.core.snapshot import Game, Kind, Round, Snapshot
from tournament.pairing import tables, wishes
from tournament.pairing.field import Field
from tournament.pairing.reasons import reasons
from tournament.pairing.systems import SYSTEMS


@dataclass(frozen=True)
class Summary:
    repeats: int
    widest_gap: float  # in wins
    clashes: int  # games whose players are both due the same start
    notes: tuple[Phrase, ...]  # wishes not met


def summary(division: Snapshot, number: int) -> Summary:
    round_, field = division.round(number), _field_before(division, number)
    games = [(field.place[g.a], field.place[g.b]) for g in round_.games if g.b is not None]
    gaps = [abs(field.rows[i].wins - field.rows[j].wins) for i, j in games]
    return Summary(
        repeats=sum(bool(field.met[game]) for game in games),
        widest_gap=max(gaps, default=0),
        clashes=sum(bool(field.due[i] * field.due[j] > 0) for i, j in games),
        notes=notes(field, round_),
    )


def notes(field: Field, round_: Round) -> tuple[Phrase, ...]:
    system = SYSTEMS.get(round_.system)
    return (
        *wishes.unmet(field.division, round_),
        *(system.warn(field, round_) if system else ()),
        *tables.unmet(field.division, round_),
    )


def swap(division: Snapshot, number: int, x: int, y: int) -> Snapshot:
    """Players `x` and `y` trade places in round `number`. The tables stay."""
    round_, field = division.round(number), _field_before(division, number)
    old = [_unplayed_row(division, round_, player) for player in (x, y)]
    if old[0] is old[1]:
        raise Refusal(_("Choose two players from different games."))
    round_ = round_.swapping(old, [_traded(field, game, {x: y, y: x}) for game in old])
    return division.with_round(replace(round_, notes=notes(field, round_)))


def _field_before(division: Snapshot, number: int) -> Field:
    round_ = division.round(number)
    rows = [game for game in round_.games if game.kind in (Kind.GAME, Kind.BYE)]
    playing = {player for game in rows for player in game.players}
    return Field(division.after(number - 1), number, Stage(number, round_.system), playing)


def _unplayed_row(division: Snapshot, round_: Round, player: int) -> Game:
    if player not in division.by_number:
        raise Refusal(_("There is no player %(number)d.") % {"number": player})
    game = round_.by_player.get(player)
    words = {"name": division.by_number[player].name, "round": round_.number}
    if game is None or game.kind not in (Kind.GAME, Kind.BYE):
        raise Refusal(_("%(name)s has no game or bye in round %(round)d.") % words)
    if game.played or game.record:
        raise Refusal(_("%(name)s has already played in round %(round)d.") % words)
    return game


def _traded(field: Field, game: Game, trade: dict[int, int]) -> Game:
    """A new row, so that nothing said of the old game is taken for this one."""
    a, b = trade.get(game.a, game.a), game.b and trade.get(game.b, game.b)
    why = reasons(field, field.place[a], b and field.place[b], phrase("swapped by the director"))
    return Game(a, b, game.score_a, kind=game.kind, table=game.table, reasons=why)
