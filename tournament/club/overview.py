"""A club night as the public sees it."""

from dataclasses import replace
from functools import cached_property

from tournament.core.overview import Overview
from tournament.core.snapshot import Kind, Snapshot
from tournament.core.standings import Standing


class NightOverview(Overview):
    """Absences are not shown: at a club, most of the list misses most rounds."""

    def __init__(self, night: Snapshot) -> None:
        rounds = (
            replace(round_, games=tuple(g for g in round_.games if g.kind is not Kind.ABSENCE))
            for round_ in night.rounds
        )
        super().__init__(replace(night, rounds=tuple(rounds)))

    @cached_property
    def _came(self) -> Overview:
        players = tuple(player for player in self.division.players if self.cards[player.number])
        return Overview(replace(self.division, players=players))

    @cached_property
    def standings(self) -> list[Standing]:
        """Those with no game come last, though they have no losses."""
        came = self._came.standings
        others = (player for player in self.by_name if not self.cards[player.number])
        return [*came, *(Standing(player, len(came) + 1) for player in others)]

    @cached_property
    def ranks(self) -> dict[int, list[int]]:
        return {number: self._came.ranks.get(number, []) for number in self.division.by_number}
