"""What is said back of a result, for the players to compare with their cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from rackside.base.plain.rounding import halves, signed
from tournament.core.namesakes import names_in
from tournament.core.playoff import game_title, series_of
from tournament.core.ranking import Cap
from tournament.core.records import records
from tournament.core.results import find_game
from tournament.core.snapshot import PairingRow, Snapshot


class Total(NamedTuple):
    name: str
    wins: float
    losses: float
    spread: int

    @property
    def record(self) -> str:
        return f"{halves(self.wins)}–{halves(self.losses)}"


@dataclass(frozen=True)
class ReadBack:
    result: str  # who won, and by how much
    heading: str  # what the totals are of
    totals: tuple[Total, ...]  # the winner's first
    notes: tuple[str, ...]  # why a card may say otherwise

    @property
    def running(self) -> str:
        """The totals on one line, and each note on another."""
        totals = "; ".join(f"{t.name} {t.record}, {signed(t.spread)}" for t in self.totals)
        return "\n".join((f"{self.heading}: {totals}", *self.notes))

    def __str__(self) -> str:
        return f"{self.result}\n{self.running}"


def read_back(snapshot: Snapshot, game: PairingRow) -> ReadBack:
    """`game` has scores, which need not be saved yet.

    The totals are as of its round, like that line of a card; in a playoff, of its series so far.
    """
    number, stored = find_game(snapshot, game.id)
    snapshot = (snapshot if stored is game else snapshot.with_game(number, game)).after(number)
    order = sorted(game.players, key=lambda player: -game.scores(player)[0])
    called = names_in(snapshot)
    result = _result(called[order[0]], called[order[1]], *game.scores(order[0]))
    if series := series_of(snapshot, number, game.a):
        high, low = series.players
        sides = {
            high: Total(called[high], *series.wins, series.spread),
            low: Total(called[low], *series.wins[::-1], -series.spread),
        }
        title = str(game_title(snapshot, number, game))
        return ReadBack(result, title, tuple(sides[player] for player in order), ())
    rows = records(snapshot)
    totals = (Total(called[p], rows[p].wins, rows[p].losses, rows[p].spread) for p in order)
    heading = _("After round %(round)d") % {"round": number}
    return ReadBack(result, heading, tuple(totals), tuple(_notes(snapshot, game, order)))


def _result(winner: str, loser: str, high: int, low: int) -> str:
    values = {"winner": winner, "loser": loser, "margin": high - low}
    values |= {"high": halves(high), "low": halves(low)}
    if high == low:
        return _("%(winner)s and %(loser)s tie, %(high)s to %(low)s") % values
    return _("%(winner)s wins by %(margin)d: %(high)s to %(low)s against %(loser)s") % values


def _notes(snapshot: Snapshot, game: PairingRow, players: list[int]) -> Iterator[str]:
    """`game` is in the last round of `snapshot`."""
    number, (a, b) = len(snapshot.rounds), game.scores(game.a)
    cap = snapshot.cap(number)
    if cap is not None and abs(a - b) > cap and snapshot.ranking.cap is not Cap.RANK_ONLY:
        yield _("The cap holds this game’s spread to %(cap)d.") % {"cap": cap}
    for player in players:
        values = {"name": names_in(snapshot)[player]}
        own = ((r.number, r.by_player.get(player)) for r in snapshot.rounds if r.open_games)
        if out := [str(round_) for round_, row in own if row and row.open]:
            yield ngettext(
                "%(name)s has no result yet in round %(rounds)s.",
                "%(name)s has no result yet in rounds %(rounds)s.",
                len(out),
            ) % (values | {"rounds": ", ".join(out)})
        adjustments = snapshot.by_number[player].adjustments
        rounds = [each.round for each in adjustments if each.wins or each.losses or each.spread]
        if 0 in rounds:
            yield _("The total of %(name)s includes a record carried in.") % values
        if any(0 < round_ <= number for round_ in rounds):
            yield _("The total of %(name)s includes an adjustment.") % values
