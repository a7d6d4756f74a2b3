"""Someone who changed division has rows in both for one round, and only one of them is theirs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tournament.core.snapshot import PairingRow, Player, Snapshot
from tournament.core.standings import counted


class _Row(NamedTuple):
    division: int
    row: PairingRow
    claim: tuple[bool, ...]  # the highest is what they really did in that round


def counted_once(divisions: Sequence[Snapshot]) -> list[Snapshot]:
    """Without the rounds that someone missed in one division while they were in another."""
    entries = defaultdict(list)
    for at, division in enumerate(divisions):
        for player in division.players:
            entries[player.person].append((at, player))
    once = list(divisions)
    for own in (own for own in entries.values() if len(own) > 1):
        for number, at, row in _doubles(divisions, own):
            once[at] = once[at].with_round(once[at].round(number).swapping([row], []))
    return once


def _doubles(
    divisions: Sequence[Snapshot], entries: list[tuple[int, Player]]
) -> Iterator[tuple[int, int, PairingRow]]:
    """One person's rows that give way, each with its round and division. A game never does."""
    by_round = defaultdict(list)
    for at, player in entries:
        for round_ in counted(divisions[at]).rounds:
            if row := round_.by_player.get(player.number):
                claim = _claim(divisions[at], player, round_.number, row)
                by_round[round_.number].append(_Row(at, row, claim))
    for number, rows in by_round.items():
        _kept, *others = sorted(rows, key=lambda each: each.claim, reverse=True)
        yield from ((number, each.division, each.row) for each in others if each.row.b is None)


def _claim(division: Snapshot, player: Player, number: int, row: PairingRow) -> tuple[bool, ...]:
    """A game, then a bye or the like, and then a round missed where they were at the time."""
    only_missed = row.score_a == division.missed(player, number).score_a
    return row.b is not None, not only_missed, not player.gone_by(number), player.withdrawn
