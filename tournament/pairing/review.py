"""Look over a paired round, and change it by hand."""

from dataclasses import dataclass

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import ScheduleEntry
from tournament.core.playoff import game_title
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot
from tournament.pairing import tables
from tournament.pairing.field import Field
from tournament.pairing.reasons import SWAPPED


@dataclass(frozen=True)
class Summary:
    repeats: int
    widest_gap: float  # in wins
    clashes: int  # games whose players are both due the same start


def summary(snapshot: Snapshot, number: int) -> Summary:
    round_, field = snapshot.round(number), field_before(snapshot, number)
    games = [(field.place[g.a], field.place[g.b]) for g in round_.games if g.b is not None]
    gaps = [abs(field.rows[i].wins - field.rows[j].wins) for i, j in games]
    return Summary(
        repeats=sum(bool(field.met[game]) for game in games),
        widest_gap=max(gaps, default=0),
        clashes=sum(bool(field.due[i] * field.due[j] > 0) for i, j in games),
    )


def swap(snapshot: Snapshot, number: int, x: int, y: int) -> Snapshot:
    """Players `x` and `y` trade places in round `number`. Only a fixed table moves with them."""
    round_ = snapshot.round(number)
    old = [_unplayed_row(snapshot, round_, player) for player in (x, y)]
    if old[0] is old[1]:
        raise Refusal(_("Choose two players from different games."))
    traded = [_traded(game, {x: y, y: x}) for game in old]
    return tables.reseat(snapshot.with_round(round_.swapping(old, [])), number, traded)


def field_before(snapshot: Snapshot, number: int) -> Field:
    round_ = snapshot.round(number)
    rows = [game for game in round_.games if game.kind in (Kind.GAME, Kind.BYE)]
    playing = {player for game in rows for player in game.players}
    return Field(snapshot.after(number - 1), number, ScheduleEntry(number, round_.system), playing)


def _unplayed_row(snapshot: Snapshot, round_: Round, player: int) -> PairingRow:
    if player not in snapshot.by_number:
        raise Refusal(_("There is no player %(number)d.") % {"number": player})
    game = round_.by_player.get(player)
    words = {"name": snapshot.by_number[player].name, "round": round_.number}
    if game is None or game.kind not in (Kind.GAME, Kind.BYE):
        raise Refusal(_("%(name)s has no game or bye in round %(round)d.") % words)
    if game.played:
        raise Refusal(_("%(name)s has already played in round %(round)d.") % words)
    check_unrecorded(snapshot, round_.number, game)
    return game


def check_unrecorded(snapshot: Snapshot, number: int, game: PairingRow) -> None:
    """A record's turns are those of its two players, so it never passes to others."""
    if game.record:
        a, b = (snapshot.by_number[player].name for player in game.players)
        message = _(
            "%(game)s: the game of %(a)s and %(b)s has a move-by-move record. "
            "First open that game’s result, choose “Whole game”, and take the record off."
        )
        raise Refusal(message % {"a": a, "b": b, "game": game_title(snapshot, number, game)})


def _traded(game: PairingRow, trade: dict[int, int]) -> PairingRow:
    """A new row, so that nothing said of the old game is taken for this one."""
    a, b = trade.get(game.a, game.a), game.b and trade.get(game.b, game.b)
    return PairingRow(a, b, game.score_a, kind=game.kind, table=game.table, reasons=(SWAPPED,))
