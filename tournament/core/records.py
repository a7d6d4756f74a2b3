"""Each player's wins, losses and spread: what their rounds and adjustments add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tournament.core.memo import completed_rounds, memoize_by_identity
from tournament.core.ranking import Cap, Key
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot


@dataclass(slots=True)
class Standing:
    player: Player
    rank: int = 0
    wins: float = 0
    losses: float = 0
    spread: int = 0  # the one that is shown
    ranked_spread: int = 0  # the one that ranks, which differs only under tsh's two kinds of cap
    firsts: int = 0
    seconds: int = 0
    tie_breaks: Mapping[Key, float] | None = None  # of the keys in use beyond the record
    key: tuple[Any, ...] = ()  # a mark for each key of the ranking; sorts the best first

    def add(self, wins: float, losses: float, spread: int, ranked_spread: int) -> None:
        self.wins += wins
        self.losses += losses
        self.spread += spread
        self.ranked_spread += ranked_spread

    def figure(self, key: Key) -> float | None:
        """What they rank on under a key that is in use. None where head to head is skipped."""
        record = {Key.WINS: self.wins, Key.LOSSES: self.losses, Key.SPREAD: self.ranked_spread}
        return record.get(key, (self.tie_breaks or {}).get(key))


Rows = dict[int, Standing]  # by player number


def credit(
    snapshot: Snapshot, number: int, game: PairingRow, player: int
) -> tuple[float, float, int]:
    """The wins, losses and capped spread that a row of round `number` gives one of its players."""
    own, other = game.scores(player)
    margin = own - other
    spread = _held(margin, snapshot.cap(number)) if snapshot.caps else margin
    if margin == 0 if game.played else _ties_alone(snapshot, number, game):
        return 0.5, 0.5, spread
    return (1, 0, spread) if margin > 0 else (0, 1, spread) if margin else (0, 0, 0)


def _held(margin: int, cap: int | None) -> int:
    return margin if cap is None else max(-cap, min(cap, margin))


def _ties_alone(snapshot: Snapshot, number: int, row: PairingRow) -> bool:
    if row.open or row.kind is Kind.HALF_BYE:
        return not row.open
    if row.score_a:
        return row.kind is Kind.BYE and snapshot.ranking.byes_tie
    if snapshot.club:
        return False
    return snapshot.ranking.absences_tie and not snapshot.by_number[row.a].in_playoff_by(number)


def records(snapshot: Snapshot) -> Rows:
    """After every round of `snapshot`, unranked. The rows are the caller's own."""
    done = completed_rounds(snapshot)
    rows = copied(_settled(snapshot.after(done)))
    for round_ in snapshot.rounds[done:]:
        add_round(snapshot, round_.number, rows)
    return rows


def copied(rows: Rows) -> Rows:
    return {
        number: Standing(row.player, 0, row.wins, row.losses, row.spread, row.ranked_spread)
        for number, row in rows.items()
    }


def opening(snapshot: Snapshot) -> Rows:
    """Before round 1: blank, or what is carried in."""
    rows = {player.number: Standing(player) for player in snapshot.players}
    _adjust(snapshot, 0, rows)
    return rows


def add_round(snapshot: Snapshot, number: int, rows: Rows) -> None:
    uncapped = snapshot.ranking.cap is Cap.RANK_ONLY
    for game in snapshot.round(number).games:
        wins, losses, spread = credit(snapshot, number, game, game.a)
        shown = _margin(game, game.a) if uncapped else spread
        rows[game.a].add(wins, losses, shown, spread)
        if game.b:
            rows[game.b].add(losses, wins, -shown, -spread)
    _adjust(snapshot, number, rows)


@memoize_by_identity
def _settled(snapshot: Snapshot) -> Rows:
    rows = opening(snapshot)
    for round_ in snapshot.rounds:
        add_round(snapshot, round_.number, rows)
    return rows


def _margin(game: PairingRow | None, player: int) -> int:
    own, other = game.scores(player) if game else (0, 0)
    return own - other


def _adjust(snapshot: Snapshot, number: int, rows: Rows) -> None:
    kind = snapshot.ranking.cap if snapshot.caps else Cap.THEN_ADJUST
    for player in snapshot.adjusted:
        due = [each for each in player.adjustments if each.round == number]
        spread = ranked = sum(each.spread for each in due)
        if kind is not Cap.THEN_ADJUST and number == 0:
            ranked = sum(each.spread if each.capped is None else each.capped for each in due)
        elif kind is Cap.GAMES_ONLY:
            ranked = 0
        elif kind is Cap.RANK_ONLY:
            margin = _margin(snapshot.round(number).by_player.get(player.number), player.number)
            cap = snapshot.cap(number)
            ranked = _held(margin + spread, cap) - _held(margin, cap)
        wins, losses = sum(each.wins for each in due), sum(each.losses for each in due)
        rows[player.number].add(wins, losses, spread, ranked)
