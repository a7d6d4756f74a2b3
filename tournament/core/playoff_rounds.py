"""A playoff's games as further rounds of its division, for ratings and for other programs' files.

What comes out is for reading only: its standings would count the playoff.
"""

from dataclasses import replace

from tournament.core.playoff import main_numbers
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot
from tournament.core.starts import Starts


def as_rated(snapshot: Snapshot) -> Snapshot:
    """The games that count for ratings. It has no playoff left, so a second call does nothing."""
    bracket = snapshot.playoff.bracket if snapshot.playoff else None
    if bracket is None:
        return snapshot
    return with_playoff_rounds(snapshot) if bracket.rated else snapshot.without_playoff


def with_playoff_rounds(snapshot: Snapshot) -> Snapshot:
    """The published rounds, with the playoff's games in place of the seeds' absences."""
    playoff, laid = snapshot.playoff, snapshot.without_playoff.public
    if not (playoff and playoff.bracket) or len(laid.rounds) < playoff.bracket.after:
        return laid
    own_rounds, number = len(laid.rounds), playoff.bracket.after
    for rows in _renumbered(playoff, snapshot):
        players = {player for row in rows for player in row.players}
        number += 1
        # A seed who was called up late may have played on in the main rounds.
        while number <= own_rounds and any(map(_counts, _rows_of(players, laid.round(number)))):
            number += 1
        round_ = laid.round(number) if number <= own_rounds else _further_round(snapshot, number)
        laid = laid.with_round(round_.swapping(_rows_of(players, round_), rows))
    return replace(laid, length=laid.length and max(laid.length, len(laid.rounds)))


def _renumbered(playoff: Snapshot, main: Snapshot) -> list[list[PairingRow]]:
    """Each round's rows with the players' main numbers, and the starts that the playoff gave."""
    numbers, calls = main_numbers(playoff, main), Starts(playoff).calls

    def moved(row: PairingRow) -> PairingRow:
        if row.b is None:
            return replace(row, a=numbers[row.a])
        return replace(calls[row.id].kept_in(row), a=numbers[row.a], b=numbers[row.b])

    return [list(map(moved, round_.games)) for round_ in playoff.rounds if round_.games]


def _rows_of(players: set[int], round_: Round) -> list[PairingRow]:
    return [row for row in round_.games if not players.isdisjoint(row.players)]


def _counts(row: PairingRow) -> bool:
    return row.kind is not Kind.ABSENCE


def _further_round(main: Snapshot, number: int) -> Round:
    """Nobody forfeits it. Where the others have yet to be paired in it, they get no row at all."""
    if main.length and number <= main.length:
        return Round(number)
    return Round(number, tuple(PairingRow.alone(player.number, 0) for player in main.players))
