"""How an event ranks its teams."""

from dataclasses import dataclass
from enum import StrEnum

from rackside.base.plain.i18n import phrase


class TeamMethod(StrEnum):
    TOTAL = "total"
    BEST = "best"
    MATCHES = "matches"


METHODS = {
    TeamMethod.TOTAL: phrase("Total record"),
    TeamMethod.BEST: phrase("Best members"),
    TeamMethod.MATCHES: phrase("Match points"),
}


@dataclass(frozen=True)
class TeamRules:
    method: TeamMethod = TeamMethod.TOTAL
    best: int = 3  # the members who count under `TeamMethod.BEST`
    win: float = 2  # this and the rest are for `TeamMethod.MATCHES`
    draw: float = 1
    loss: float = 0
    spread_decides: bool = True  # a match that is level on games; otherwise it is drawn

    @property
    def by_matches(self) -> bool:
        return self.method is TeamMethod.MATCHES

    def points(self, result: int | None) -> float:
        """For a match with that `Match.result`."""
        return 0 if result is None else (self.loss, self.draw, self.win)[result + 1]
