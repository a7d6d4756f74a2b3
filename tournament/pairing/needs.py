"""What each player needs in the last round, worked out exactly from the games that are out.

Ties are left aside, and so is any swing of spread beyond the division's Gibson threshold. Where
spread is not what parts level players, only the ways to finish clear of them are given.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing.foresight import HALF_GAME, POINT, WIN
from tournament.pairing.race import Race

WON, LOST, DONE = 1, -1, 0  # how a player's last game goes, or that it is not out


@dataclass(frozen=True)
class Condition:
    """What it takes to finish ahead of one rival, given the player's own result."""

    rival: str
    own: int
    theirs: int  # the rival's result that leaves the two level on wins; DONE if that is settled
    gain: int | None  # the least spread to gain on them then; None where any loss of theirs will do

    @property
    def text(self) -> Phrase:
        if self.gain is None:
            return phrase("%(name)s loses", name=self.rival)
        wording = _WORDING[self.own, self.theirs, self.gain > 0]
        return Phrase(wording.text, {"name": self.rival, "points": abs(self.gain)})


@dataclass(frozen=True)
class Route:
    """With this result of their own, the player needs `count` of the conditions to hold."""

    own: int
    count: int
    conditions: tuple[Condition, ...]

    @property
    def text(self) -> Phrase:
        """What leads in to the conditions."""
        if not self.count:
            return phrase("A win is enough.")
        if self.count == len(self.conditions):
            return _ALL_OF[self.own]
        return Phrase(_SOME_OF[self.own].text, {"count": self.count})


@dataclass(frozen=True)
class Need:
    goal: Phrase
    routes: tuple[Route, ...]

    @property
    def certain(self) -> bool:
        """Even with the worst result that the player can still have."""
        return self.routes[-1].own != WON and not self.routes[-1].count


def in_last_round(race: Race) -> bool:
    """The whole of the last round is posted, and no player has a game out in another."""
    rounds = race.snapshot.public.rounds
    last = len(rounds) == race.snapshot.length == race.snapshot.current
    return last and bool(race.left.any()) and not len(race.rounds_left[-1].unpaired)


def needs(race: Race, place: int) -> list[Need]:
    """One for each prize that the player can still win."""
    results = (WON, LOST) if race.left[place] else (DONE,)
    found = []
    for goal, rivals, paid in _goals(race, place):
        routes = (_route(race, place, own, rivals, paid) for own in results)
        if possible := tuple(route for route in routes if route):
            found.append(Need(goal, possible))
    return found


def _goals(race: Race, place: int) -> Iterator[tuple[Phrase, list[int], int]]:
    """Each with the rivals who can catch the player, and the places that count."""
    everyone = np.arange(len(race.rows))
    near = race.catches(everyone, place) & (everyone != place)
    if race.best_place[place] == 0 and not race.snapshot.playoff_to_come:
        yield phrase("First place"), everyone[near].tolist(), 1
    if race.paid > 1 and race.best_place[place] < race.paid:
        yield phrase("Top %(places)d", places=race.paid), everyone[near].tolist(), race.paid
    if race.contending_in_class[place] and not race.snapshot.prize_list.place_bars_class:
        contest = next(contest for contest in race.classes if place in contest.members)
        rivals = contest.members[near[contest.members]].tolist()
        yield phrase("A prize in class %(group)s", group=contest.group), rivals, contest.paid


def _route(race: Race, place: int, own: int, rivals: list[int], paid: int) -> Route | None:
    verdicts = {rival: _ahead_of(race, place, own, rival) for rival in rivals}
    open_ = {rival: v for rival, v in verdicts.items() if isinstance(v, Condition)}
    may_lead = paid - 1 - sum(verdict is False for verdict in verdicts.values())
    # Of two rivals who play each other, just one loses: that settles one condition, or both.
    surely_met = surely_missed = 0
    for rival, other in [(rival, _opponent(race, rival) or 0) for rival in open_]:
        if rival >= other or other not in open_:
            continue
        both = open_[rival], open_[other]
        if all(condition.gain is None for condition in both):
            del open_[rival], open_[other]
            may_lead -= 1
        else:
            surely_met += all(c.theirs == WON or c.gain is None for c in both)
            surely_missed += all(c.theirs == LOST for c in both)
    if may_lead < surely_missed:
        return None
    count = len(open_) - may_lead
    return Route(own, count, tuple(open_.values())) if count > surely_met else Route(own, 0, ())


def _opponent(race: Race, place: int) -> int | None:
    """In a game that is out."""
    number = race.rows[place].player.number
    if not race.left[place]:
        return None
    return race.place.get(race.snapshot.public.rounds[-1].by_player[number].opponent(number) or 0)


def _ahead_of(race: Race, place: int, own: int, rival: int) -> Condition | bool:
    name = race.rows[rival].player.name
    # The spread is what is left of a record below its wins and games.
    behind = int(race.records[rival] - race.records[place]) + HALF_GAME // 2
    gain = (behind % HALF_GAME - HALF_GAME // 2) // POINT + 1
    if rival == _opponent(race, place):  # the margin counts twice
        verdict = _verdict(race, place, own, rival, -own)
        return Condition(name, own, DONE, -(-gain // 2)) if verdict is None else verdict
    if not race.left[rival]:
        verdict = _verdict(race, place, own, rival, DONE)
        return Condition(name, own, DONE, gain) if verdict is None else verdict
    if_lost, if_won = (_verdict(race, place, own, rival, theirs) for theirs in (LOST, WON))
    if if_won or if_lost is False:
        return bool(if_won)
    if if_won is None:
        return Condition(name, own, WON, gain)
    return Condition(name, own, LOST, gain if if_lost is None else None)


def _verdict(race: Race, place: int, own: int, rival: int, theirs: int) -> bool | None:
    """Whether the player finishes ahead with these results; None where the margins decide."""
    lead = int(race.records[place] - race.records[rival]) + ((own == WON) - (theirs == WON)) * WIN
    if abs(lead) > HALF_GAME // 2 or not race.foresight.point:
        return lead > 0
    widest = int(race.swing.max()) / POINT
    mine, others = (sorted([result, result * widest]) for result in (own, theirs))
    if lead // POINT + mine[0] - others[1] > 0:
        return True
    return False if lead // POINT + mine[1] - others[0] <= 0 else None


_ALL_OF = {
    WON: phrase("Win, provided that:"),
    LOST: phrase("Even with a loss, provided that:"),
    DONE: phrase("Provided that:"),
}
_SOME_OF = {
    WON: phrase("Win, with at least %(count)d of these:"),
    LOST: phrase("Even with a loss, with at least %(count)d of these:"),
    DONE: phrase("At least %(count)d of these:"),
}
# By the player's result, the rival's, and whether there is spread to make up.
_WORDING = {
    (WON, DONE, True): phrase("you win by at least %(points)d, to finish above %(name)s"),
    (LOST, DONE, False): phrase("you lose by at most %(points)d, to finish above %(name)s"),
    (WON, WON, True): phrase("%(name)s loses, or wins by at least %(points)d less than you do"),
    (WON, WON, False): phrase("%(name)s loses, or wins by at most %(points)d more than you do"),
    (LOST, WON, False): phrase("%(name)s loses, or your two margins add up to at most %(points)d"),
    (DONE, WON, False): phrase("%(name)s loses, or wins by at most %(points)d"),
    (WON, LOST, True): phrase("%(name)s loses, and your two margins add up to at least %(points)d"),
    (LOST, LOST, True): phrase("%(name)s loses by at least %(points)d more than you do"),
    (LOST, LOST, False): phrase(
        "%(name)s loses, and you lose by at most %(points)d more than they do"
    ),
    (DONE, LOST, True): phrase("%(name)s loses by at least %(points)d"),
}
