"""The prizes that a division offers. `prizes.py` allots them."""

from dataclasses import dataclass
from enum import StrEnum

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import phrase


class PrizeKind(StrEnum):
    PLACE = "place"
    CLASS = "class"
    TEAM = "team"
    HIGH_GAME = "high-game"
    HIGH_LOSS = "high-loss"
    UPSET = "upset"
    PERFORMANCE = "performance"
    OTHER = "other"


KIND_NAMES = {
    PrizeKind.PLACE: phrase("Place in the standings"),
    PrizeKind.CLASS: phrase("Place in a class"),
    PrizeKind.TEAM: phrase("Team"),
    PrizeKind.HIGH_GAME: phrase("High game"),
    PrizeKind.HIGH_LOSS: phrase("High loss"),
    PrizeKind.UPSET: phrase("Biggest upset"),
    PrizeKind.PERFORMANCE: phrase("Best performance against rating"),
    PrizeKind.OTHER: phrase("Other prize"),
}


@dataclass(frozen=True)
class Prize:
    kind: PrizeKind
    place: int = 1
    group: str = ""  # the class that it is kept to
    cents: int = 0
    text: str = ""  # what it is, beyond or instead of money; the name of an `OTHER` prize
    rounds: tuple[int, int] | None = None  # the first and last that count; None for all
    on_top: bool = False  # stands outside `PrizeList.one_each`
    winners: tuple[int, ...] = ()  # chosen by hand; for a team prize, a player of the team
    note: str = ""
    announced: int = 0  # its turn at the ceremony, from 1; 0 leaves it to the usual order

    @property
    def title(self) -> str:
        return self.title_down_to(self.place)

    def title_down_to(self, last: int) -> str:
        """For this prize pooled with those as far as place `last`."""
        place = f"{self.place}–{last}" if last > self.place else self.place
        if self.kind is PrizeKind.OTHER:
            title = self.text or str(KIND_NAMES[self.kind])
        elif self.kind in (PrizeKind.PLACE, PrizeKind.CLASS):
            title = _("Place %(place)s") % {"place": place}
        elif self.kind is PrizeKind.TEAM or last > 1:
            title = _("%(prize)s, place %(place)s") % {
                "prize": KIND_NAMES[self.kind],
                "place": place,
            }
        else:
            title = str(KIND_NAMES[self.kind])
        if self.group:
            title = _("%(prize)s in class %(name)s") % {"prize": title, "name": self.group}
        if self.rounds:
            values = {"prize": title, "first": self.rounds[0], "last": self.rounds[1]}
            title = _("%(prize)s, rounds %(first)d to %(last)d") % values
        return title

    @property
    def gift(self) -> str:
        return "" if self.kind is PrizeKind.OTHER else self.text


@dataclass(frozen=True)
class PrizeList:
    prizes: tuple[Prize, ...] = ()  # in the order of allotting
    one_each: bool = False
    currency: str = ""  # written before an amount

    @property
    def ceremony(self) -> list[int]:
        """Positions in `prizes`, in the order of announcing, which builds up to the winner."""

        def turn(position: int) -> tuple[int, int, list[int], int]:
            prize = self.prizes[position]
            last_class_first = [-ord(letter) for letter in prize.group] or [0]
            kind = list(PrizeKind).index(prize.kind)
            return prize.announced, -kind, last_class_first, -prize.place

        return sorted(range(len(self.prizes)), key=turn)
