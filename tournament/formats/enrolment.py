"""Bringing a roster into an event: who is there already, and where the others go."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.roster import add_players
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.names import NearNames, division_key
from tournament.formats.sheets.roster import Entrant


class Known(NamedTuple):
    """Someone who is in the event."""

    division: str
    player: Player


@dataclass(frozen=True)
class Choices:
    """What the director decides in the preview. The first three are for those with no division."""

    division: str = ""  # empty to go by rating
    parts: int | None = None
    floors: Sequence[int] = ()  # the lowest rating of each division but the last
    who: Mapping[int, str] = field(default_factory=dict)  # by line: a person, or "" for a new one


@dataclass(frozen=True)
class Placing:
    index: int
    entrant: Entrant
    division: str
    known: Known | None
    offers: list[Known]  # who it may be, `known` among them

    @property
    def player(self) -> Player:
        return self.entrant.updating(self.known.player) if self.known else self.entrant.as_player(0)

    @property
    def details(self) -> list[str]:
        entrant = self.entrant
        return list(filter(None, (entrant.group, entrant.team, entrant.member, entrant.contact)))

    @property
    def changed(self) -> bool:
        return self.known is not None and self.player != self.known.player

    @property
    def doubtful(self) -> bool:
        return len(self.offers) > (1 if self.known else 0)

    @property
    def stays(self) -> bool:
        """The roster has them in another division. A move is not made by an upload."""
        return bool(self.entrant.division) and division_key(self.entrant.division) != division_key(
            self.division
        )


def placings(
    divisions: Sequence[Snapshot], entrants: Sequence[Entrant], choices: Choices
) -> list[Placing]:
    # Of the entries of someone who moved, the last here is the one that they play in.
    entries = (Known(d.name, player) for d in divisions for player in d.players)
    people = {k.player.person: k for k in sorted(entries, key=lambda k: not k.player.withdrawn)}
    matches = _matches(list(people.values()), entrants)
    offers = _offers(list(people.values()), entrants, matches)
    chosen = matches | {index: people.get(person) for index, person in choices.who.items()}
    known = {i: k for i, k in chosen.items() if k and i < len(entrants)}
    _check_once_each(known)
    homes = _homes(divisions, {i: e for i, e in enumerate(entrants) if i not in known}, choices)
    return [
        Placing(i, entrant, known[i].division if i in known else homes[i], known.get(i), offers[i])
        for i, entrant in enumerate(entrants)
    ]


def enrolled(division: Snapshot, all_placings: Iterable[Placing]) -> Snapshot:
    """With its players updated and its newcomers added. No game changes."""
    own = [placing for placing in all_placings if placing.division == division.name]
    updated = division.with_players(*(placing.player for placing in own if placing.known))
    return add_players(updated, (placing.player for placing in own if not placing.known))


def _matches(people: list[Known], entrants: Sequence[Entrant]) -> dict[int, Known]:
    """By member number, then by name. Of namesakes, first those who agree in something more."""
    keys: tuple[Callable[[Player], Hashable], ...] = (
        lambda p: p.member.casefold(),
        lambda p: p.contact and (p.name.casefold(), p.contact),
        lambda p: (p.name.casefold(), p.rating),
        lambda p: p.name.casefold(),
    )
    given = [entrant.as_player(0) for entrant in entrants]
    matches: dict[int, Known] = {}
    for key in keys:
        taken, free = {known.player.person for known in matches.values()}, defaultdict(list)
        for known in people:
            if known.player.person not in taken and key(known.player):
                free[key(known.player)].append(known)
        for index, player in enumerate(given):
            fits = (k for k in free.get(key(player), ()) if not _other_member(k.player, player))
            if index not in matches and (found := next(fits, None)):
                matches[index] = found
                free[key(player)].remove(found)
    return matches


def _other_member(a: Player, b: Player) -> bool:
    return bool(a.member and b.member) and a.member.casefold() != b.member.casefold()


def _offers(
    people: list[Known], entrants: Sequence[Entrant], matches: dict[int, Known]
) -> list[list[Known]]:
    by_name = defaultdict(list)
    for known in people:
        by_name[known.player.name].append(known)
    matched = {known.player.person for known in matches.values()}
    near = NearNames(known.player.name for known in people if known.player.person not in matched)

    def offered(index: int, name: str) -> list[Known]:
        if index in matches:
            return by_name[matches[index].player.name]
        return [known for other in (name, *near.of(name)) for known in by_name.get(other, ())]

    return [offered(index, entrant.as_player(0).name) for index, entrant in enumerate(entrants)]


def _check_once_each(known: Mapping[int, Known]) -> None:
    seen: dict[str, int] = {}
    for index, (_division, player) in known.items():
        if seen.setdefault(player.person, index) != index:
            raise Refusal(_("Two lines cannot both be %(name)s.") % {"name": player.name})


def _homes(
    divisions: Sequence[Snapshot], new: dict[int, Entrant], choices: Choices
) -> dict[int, str]:
    """Each newcomer's division. Where the roster names some, a gap means the one above."""
    names = {division_key(division.name): division.name for division in divisions}
    above = next(
        (entrant.division for entrant in new.values() if entrant.division), choices.division
    )
    if not above:
        return _by_rating(
            divisions, {i: entrant.rating or 0 for i, entrant in new.items()}, choices
        )
    homes = {}
    for index, entrant in new.items():
        above = entrant.division or above
        homes[index] = names.setdefault(division_key(above), above)
    return homes


def _by_rating(
    divisions: Sequence[Snapshot], ratings: dict[int, int], choices: Choices
) -> dict[int, str]:
    parts = len(choices.floors) + 1 if choices.floors else choices.parts or len(divisions)
    names, floors = _division_names(divisions, parts), choices.floors
    if not floors and parts == len(divisions) and all(d.players for d in divisions):
        floors = [min((p.rating for p in d.players if p.rating), default=0) for d in divisions[:-1]]
    if floors:
        return {i: names[sum(rating < floor for floor in floors)] for i, rating in ratings.items()}
    # Cut at even numbers, so that only the last division can have a bye.
    cuts = [2 * round(len(ratings) * part / parts / 2) for part in range(1, parts)]
    seeds = sorted(ratings, key=lambda index: -ratings[index])
    return {index: names[sum(seed >= cut for cut in cuts)] for seed, index in enumerate(seeds)}


def _division_names(divisions: Sequence[Snapshot], parts: int) -> list[str]:
    """The event's own, then the next letters."""
    names = [division.name for division in divisions]
    spare = (ascii_uppercase[n] if n < 26 else str(n + 1) for n in count(len(names)))
    while len(names) < parts:
        if fold(name := next(spare)) not in map(fold, names):
            names.append(name)
    return names
