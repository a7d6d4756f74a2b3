"""What a roster would do to an event, worked out for its preview."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournament.formats.enrolment import (
    Choices,
    Placing,
    basis,
    counts,
    missed_by_division,
    placings,
)
from tournament.formats.sheets.players.roster import Entrant
from tournament.models import Event
from tournament.services.club import of_other_nights
from tournament.storage.load import load_event


@dataclass(frozen=True)
class RosterOutline:
    choices: Choices
    placed: list[Placing]
    seen: str  # the `basis` of it
    divisions: list[str]  # the event's own
    has_players: bool
    missed: dict[str, str]  # by division

    @property
    def counts(self) -> dict[str, int]:
        return counts([placing for placing in self.placed if not placing.unanswered])

    @property
    def doubts(self) -> int:
        return sum(placing.unanswered for placing in self.placed)

    @property
    def likely(self) -> int:
        return sum(placing.likely is not None for placing in self.placed)

    @property
    def can_rename(self) -> bool:
        return self.choices.rename or any(
            p.unused_name or (p.likely and not p.known) for p in self.placed
        )

    @property
    def left_out(self) -> list[str]:
        return [placing.entrant.name for placing in self.placed if placing.dropped]

    @property
    def can_cut(self) -> bool:
        new = [placing for placing in self.placed if not (placing.known or placing.dropped)]
        unplaced = bool(new) and not any(placing.entrant.division for placing in new)
        return unplaced and (len(self.divisions) > 1 or not self.has_players)


def outline_of(event: Event, entrants: Sequence[Entrant], choices: Choices) -> RosterOutline:
    divisions, others = load_event(event).divisions, of_other_nights(event).values()
    placed = placings(divisions, entrants, choices, others)
    return RosterOutline(
        choices,
        placed,
        basis(divisions, entrants, others),
        [division.name for division in divisions],
        any(division.players for division in divisions),
        missed_by_division(divisions, placed, club=event.club),
    )
