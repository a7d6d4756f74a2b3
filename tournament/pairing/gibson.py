"""What the closing systems share: a player who has clinched does not decide others' prizes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.snapshot import Round, Snapshot
from tournament.pairing import costs
from tournament.pairing.failure import Failure
from tournament.pairing.field import Bools, Field, Ints
from tournament.pairing.matching import Cost, Tier
from tournament.pairing.race import Race, has_race
from tournament.pairing.witness import can_win_in_class, reachable_place


@dataclass(frozen=True)
class Finish:
    """A field and its race. Arrays are by place in the field, which lacks those away."""

    field: Field

    @cached_property
    def race(self) -> Race:
        return Race(_as_of(self.field.source, self.field.number), self.field.playing)

    @cached_property
    def at(self) -> Ints:
        """Each player's place in the race."""
        return np.array([self.race.place[p.number] for p in self.field.players], dtype=np.int64)

    @property
    def left(self) -> int:
        """Rounds to play, with the one being paired."""
        return (self.field.snapshot.length or 0) - self.field.number + 1

    @cached_property
    def clinched(self) -> Bools:
        return self.race.clinched[self.at]

    @cached_property
    def contending(self) -> Bools:
        return self.race.contending[self.at]

    def catches(self, chaser: Ints | int, leader: Ints | int) -> Bools:
        return self.race.catches(self.at[chaser], self.at[leader])

    def at_stake(self, upper: int, lower: int) -> bool:
        """Whether `lower` could take a prize from `upper`, and so has a claim to the game."""
        return bool(self.race.holding[self.at[upper]] and self.catches(lower, upper))

    def shared_costs(self) -> list[Cost]:
        """A Gibson takes the bye, else someone out of the prizes, a Gibson, or the longest shot."""
        gibson, count = self.clinched, len(self.at)
        in_class = self.race.contending_in_class[self.at]
        harm = np.where(self.contending, count * (2 * count - self.field.places), in_class * count)
        return [
            Cost("Gibson", Tier.RULE, lambda i, j: gibson[i] * harm[j] + gibson[j] * harm[i]),
            Cost("two Gibsons", Tier.PRIZES, lambda i, j: gibson[i] & gibson[j]),
            Cost("Gibson's bye", Tier.PRIZES, bye=2 * (~gibson & gibson.any()).astype(np.int64)),
            costs.three_running(self.field),
        ]


def race_into(snapshot: Snapshot, round_: Round) -> Race:
    """The race as `round_` begins, with its pairings known and none of its results."""
    games = tuple(replace(g, score_a=None, score_b=None) if g.b else g for g in round_.games)
    later = (game for later in snapshot.rounds[round_.number :] for game in later.games)
    played_on = {player for game in later if game.b for player in game.players}
    begins = replace(round_, games=games, published=False)
    before = _as_of(snapshot.after(round_.number - 1), round_.number)
    return Race(before.with_round(begins), played_on)


def _as_of(snapshot: Snapshot, number: int) -> Snapshot:
    """Without a playoff that had not begun by round `number`."""
    if not snapshot.playoff or any(player.in_playoff_by(number) for player in snapshot.players):
        return snapshot
    players = tuple(replace(player, playoff_from=None) for player in snapshot.players)
    return replace(snapshot, players=players, playoff=None)


def clinch_reason(race: Race, places: list[int]) -> Phrase | None:
    """Of the two players of a game, or the one with a bye."""
    gibsons = [place for place in places if race.clinched[place]]
    if len(gibsons) != 1:
        return phrase("both have clinched their places (Gibson)") if gibsons else None
    name, place = race.rows[gibsons[0]].player.name, int(race.best_place[gibsons[0]]) + 1
    if len(places) == 1 or race.contending[places].any():
        return phrase("%(name)s has clinched place %(place)d (Gibson)", name=name, place=place)
    return phrase(
        "%(name)s has clinched place %(place)d (Gibson), and meets someone out of the places",
        name=name,
        place=place,
    )


def rivalry_reason(race: Race, places: list[int]) -> Phrase | None:
    """The best prize that each of two players is proved able to win."""
    if race.contending[places].all():
        best = max(reachable_place(race, place) for place in places)
        if best == 0:
            return phrase("both can still win first")
        if best < race.paid:
            return phrase("both can still reach place %(place)d", place=best + 1)
    for contest in race.classes:
        if all(p in contest.members and can_win_in_class(race, p, contest) for p in places):
            return phrase("both can still win a prize in class %(group)s", group=contest.group)
    return None


def warnings(snapshot: Snapshot, round_: Round) -> Iterator[Failure]:
    if snapshot.length is None:
        yield Failure(phrase("The number of rounds is not set, so this round was paired as Swiss."))
        return
    if not has_race(snapshot):
        note = phrase(
            "The ranking does not begin with wins or losses, so nobody can clinch a place "
            "before the end, and this round was paired as Swiss."
        )
        yield Failure(note)
        return
    race = race_into(snapshot, round_)
    for game in (game for game in round_.games if game.b):
        for gibson, other in permutations(race.place[player] for player in game.players):
            at_stake = race.clinched[gibson] and race.contending[other]
            if at_stake and reachable_place(race, other) < race.paid:
                note = phrase(
                    "%(name)s has clinched, but meets %(other)s, who can still win a prize.",
                    name=race.rows[gibson].player.name,
                    other=race.rows[other].player.name,
                )
                yield Failure(note, race.rows[gibson].player.number, game.players)
