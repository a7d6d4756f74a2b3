"""When an event's rounds and breaks are. Round N is at one time in every division."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from pydantic import NaiveDatetime


@dataclass(frozen=True)
class Slot:
    """A round, or a break."""

    start: NaiveDatetime  # by the clock on the venue's wall
    minutes: int
    round: int | None = None
    title: str = ""  # of a break

    @property
    def end(self) -> NaiveDatetime:
        return self.start + timedelta(minutes=self.minutes)


@dataclass(frozen=True)
class Timetable:
    slots: tuple[Slot, ...] = ()  # in order of time
    zone: str = ""  # the venue's, such as Europe/London; empty for the site's

    def of_round(self, number: int) -> Slot | None:
        return next((slot for slot in self.slots if slot.round == number), None)

    def follows_break(self, number: int) -> bool:
        """Whether a break or a night comes just before round `number`."""
        slot = self.of_round(number)
        earlier = list(takewhile(lambda each: each is not slot, self.slots))
        if not (slot and earlier):
            return False
        return earlier[-1].round is None or earlier[-1].start.date() != slot.start.date()
