"""How each player is going: what a league table shows beside the record."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from tournament.core.extent import last_begun
from tournament.core.memo import memoize_by_identity
from tournament.core.scorecards import Cards, Line
from tournament.core.snapshot import Kind, Snapshot
from tournament.core.standings import Standing, standings

RECENT = 5  # results that make a player's form


class Form(NamedTuple):
    """A bye of a round that is posted but has not begun is `next`, not yet a result."""

    # Places gained since the round before. None in round 1, for a newcomer, and while their own
    # game is out: all that has moved them then is that others finished sooner.
    movement: int | None
    recent: tuple[Line, ...]  # the last few wins, losses and ties, the latest last
    next: Line | None  # the game that they are at or go to, or their bye

    @property
    def last(self) -> Line | None:
        return self.recent[-1] if self.recent else None


def forms(snapshot: Snapshot, rows: Sequence[Standing], cards: Cards) -> dict[int, Form]:
    """By player number, given the standings and the scorecards of `snapshot`."""
    begun = last_begun(snapshot)
    before = _ranks(snapshot.after(begun - 1)) if begun > 1 else {}
    found = {}
    for row in rows:
        player, card = row.player, cards[row.player.number]
        results = (line for line in reversed(card) if line.round <= begun and is_result(line))
        recent = tuple(islice(results, RECENT))[::-1]
        to_come = (line for line in card if not line.counts or line.round > begun)
        coming = next((line for line in to_come if _is_due(line, player.withdrawn)), None)
        at_the_board = coming and coming.round <= begun
        moved = before and not at_the_board and any(_was_there(line, begun) for line in card)
        movement = before[player.number] - row.rank if moved else None
        found[player.number] = Form(movement, recent, coming)
    return found


@memoize_by_identity
def _ranks(snapshot: Snapshot) -> dict[int, int]:
    return {row.player.number: row.rank for row in standings(snapshot)}


def is_result(line: Line) -> bool:
    """Whether it is a win, a loss or a tie, with an opponent or without."""
    return line.counts and (line.tied or line.game.played or bool(line.game.score_a))


def outcome(line: Line) -> Literal["won", "lost", "tied"]:
    """Of a line that `is_result`."""
    return "tied" if line.tied else "won" if line.margin > 0 else "lost"


def _is_due(line: Line, withdrawn: bool) -> bool:
    return line.game.open or not (withdrawn or line.game.kind is Kind.ABSENCE)


def _was_there(line: Line, begun: int) -> bool:
    return line.round < begun and (line.opponent is not None or line.game.kind is Kind.BYE)
