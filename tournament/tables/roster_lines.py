"""The lines of a roster's preview, a page at a time: a browser stalls on thousands of menus."""

from collections import Counter
from typing import NamedTuple

from django.core.paginator import Paginator

from rackside.base.plain.text import finds
from tournament.formats.enrolment import Placing
from tournament.formats.names import in_division_order
from tournament.services.roster_outline import RosterOutline

LINES = 200  # on a page


class Group(NamedTuple):
    division: str
    size: int  # on all pages
    missed: str | None
    lines: list[Placing]


class PlacingPage:
    """Without a `number`, it is the first page that has a question open."""

    def __init__(self, outline: RosterOutline, search: str, number: str) -> None:
        self.outline, self.search = outline, search
        placed = [placing for placing in outline.placed if placing.division]
        self.is_long = len(placed) > LINES or bool(search)
        self._sizes = Counter(placing.division for placing in placed)
        self._names = in_division_order([*outline.divisions, *self._sizes])
        found = [placing for placing in placed if not search or finds(search, _names_of(placing))]
        found.sort(key=lambda p: (_urgency(p), self._names.index(p.division), -p.player.rating))
        first_open = next((at for at, placing in enumerate(found) if placing.unanswered), 0)
        self.page = Paginator(found, LINES).get_page(number or first_open // LINES + 1)

    @property
    def groups(self) -> list[Group]:
        """Those with no line on this page come last."""
        lines = sorted(self.page, key=lambda p: (not p.unanswered, -p.player.rating))
        groups = (
            Group(
                name, size, self.outline.missed.get(name), [p for p in lines if p.division == name]
            )
            for name in self._names
            if (size := self._sizes[name])
        )
        return sorted(groups, key=lambda group: not group.lines)

    @property
    def earlier_answers(self) -> str:
        """For the form to carry, so that a tab saves its own answers and not another's."""
        answered = (placing for placing in self.outline.placed if placing.answer is not None)
        return " ".join(f"who-{placing.index}={placing.answer}" for placing in answered)


def _names_of(placing: Placing) -> str:
    return " ".join([placing.entrant.name, *(known.player.name for known in placing.offers)])


def _urgency(placing: Placing) -> int:
    """It does not hang on the line's answer, so that answering moves none to another page."""
    known = placing.match.known
    if placing.match.doubtful or placing.repeats:
        return 0
    return 1 if known is None or known.player.name != placing.entrant.name else 2
