"""What the closing systems share: a player who has clinched does not decide others' prizes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.snapshot import Round
from tournament.pairing.field import Bools, Field, Ints
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.race import Race


@dataclass(frozen=True)
class Finish:
    """A field and its race. Arrays are by place in the field, which lacks those away."""

    field: Field

    @cached_property
    def race(self) -> Race:
        return Race(self.field.source, self.field.playing)

    @cached_property
    def at(self) -> Ints:
        """Each player's place in the race."""
        return np.array([self.race.place[p.number] for p in self.field.players], dtype=np.int64)

    @property
    def left(self) -> int:
        """Rounds to play, with the one being paired."""
        return (self.field.division.length or 0) - self.field.number + 1

    @cached_property
    def clinched(self) -> Bools:
        return self.race.clinched[self.at]

    @cached_property
    def contending(self) -> Bools:
        return self.race.contending[self.at]

    def catches(self, chaser: Ints | int, leader: Ints | int) -> Bools:
        return self.race.catches(self.at[chaser], self.at[leader])

    def gibson_costs(self) -> list[Cost]:
        """The bye is best, then someone out of the prizes, another Gibson, the longest shot."""
        gibson, count = self.clinched, len(self.at)
        in_class = self.race.contending_in_class[self.at]
        harm = np.where(self.contending, count * (2 * count - self.field.places), in_class * count)
        return [
            Cost("Gibson", Tier.RULE, lambda i, j: gibson[i] * harm[j] + gibson[j] * harm[i]),
            Cost("two Gibsons", Tier.PRIZES, lambda i, j: gibson[i] & gibson[j]),
            Cost("Gibson's bye", Tier.PRIZES, bye=2 * (~gibson & gibson.any()).astype(np.int64)),
        ]

    def gibson_reason(self, i: int, j: int | None) -> Phrase | None:
        gibsons = [place for place in (i, j) if place is not None and self.clinched[place]]
        if len(gibsons) != 1:
            return phrase("both have clinched their places (Gibson)") if gibsons else None
        name, place = self.field.players[gibsons[0]].name, int(self.at[gibsons[0]]) + 1
        if j is None or self.contending[i] or self.contending[j]:
            return phrase("%(name)s has clinched place %(place)d (Gibson)", name=name, place=place)
        return phrase(
            "%(name)s has clinched place %(place)d (Gibson), and meets someone out of the places",
            name=name,
            place=place,
        )


def warn(field: Field, round_: Round) -> Iterator[Phrase]:
    if field.division.length is None:
        yield phrase("The number of rounds is not set, so this round was paired as Swiss.")
        return
    finish = Finish(field)
    for gibson in np.flatnonzero(finish.clinched):
        player = field.players[gibson]
        opponent = round_.by_player[player.number].opponent(player.number)
        if opponent and finish.contending[field.place[opponent]]:
            yield phrase(
                "%(name)s has clinched, but meets %(other)s, who can still win a prize.",
                name=player.name,
                other=field.division.by_number[opponent].name,
            )
