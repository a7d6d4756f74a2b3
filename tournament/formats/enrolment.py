"""Bringing a roster into an event: who is there already, and where the others go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from operator import attrgetter
from string import ascii_uppercase

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from rackside.base.plain.values import digest
from tournament.core.pairs import name_key
from tournament.core.roster import FIGURES, add_players, missed_rounds
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.names import division_key
from tournament.formats.people import (
    Known,
    find_matches,
    find_offers,
    other_member,
    people_in,
    same_member,
)
from tournament.formats.sheets.roster import Entrant
from tournament.mishaps.attendance import arrive, first_round_to_join
from tournament.mishaps.descriptions import facts

# What a roster can change.
DETAILS = ("name", "rating", "group", "team", "member", "contact", *FIGURES)
LEAVE_OUT = "-"  # in `Choices.who`, for a line that repeats another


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
    question: str = ""  # what must be answered before it is saved, since a guess would do harm
    repeats: bool = False  # nothing tells it from an earlier line
    answer: str | None = None  # as in `Choices.who`

    @property
    def unanswered(self) -> bool:
        return bool(self.question) and self.answer is None

    @property
    def dropped(self) -> bool:
        return self.repeats and self.answer == LEAVE_OUT

    @property
    def player(self) -> Player:
        return self.entrant.updating(self.known.player) if self.known else self.entrant.as_player(0)

    @property
    def details(self) -> list[str]:
        entrant = self.entrant
        texts = (entrant.group, entrant.team, entrant.member, entrant.contact)
        return [*filter(None, texts), *facts(entrant.figures)]

    @property
    def changed(self) -> bool:
        return self.known is not None and self.player != self.known.player

    @property
    def doubtful(self) -> bool:
        """Whether it may be someone else. A member number settles that."""
        given = self.entrant.as_player(0)
        if self.known and same_member(self.known.player, given):
            return False
        own = self.known and self.known.player.person
        return any(
            k.player.person != own and not other_member(k.player, given) for k in self.offers
        )

    @property
    def stays(self) -> bool:
        """The roster has them in another division. A move is not made by an upload."""
        return bool(self.entrant.division) and division_key(self.entrant.division) != division_key(
            self.division
        )


def placings(
    divisions: Sequence[Snapshot], entrants: Sequence[Entrant], choices: Choices
) -> list[Placing]:
    people, given = people_in(divisions), [entrant.as_player(0) for entrant in entrants]
    matches = find_matches(list(people.values()), given)
    offers = find_offers(list(people.values()), given, matches)
    chosen = matches | {index: people.get(person) for index, person in choices.who.items()}
    known = {i: k for i, k in chosen.items() if k and i < len(entrants)}
    _check_once_each(known)
    firsts = {i: first for i, first in _repeats(entrants) if i not in matches}
    dropped = [i for i in firsts if choices.who.get(i) == LEAVE_OUT]
    new = {i: e for i, e in enumerate(entrants) if i not in known and i not in dropped}
    homes = _homes(divisions, new, choices) | {i: k.division for i, k in known.items()}
    for index in dropped:
        homes[index] = homes[firsts[index]]

    def placing(i: int) -> Placing:
        question = _question(given[i], matches.get(i), offers[i], i in firsts)
        asked = question, i in firsts, choices.who.get(i)
        return Placing(i, entrants[i], homes[i], known.get(i), offers[i], *asked)

    return list(map(placing, range(len(entrants))))


def _repeats(entrants: Sequence[Entrant]) -> Iterator[tuple[int, int]]:
    """The lines that nothing tells from an earlier one, each with that one."""
    details = attrgetter("rating", "division", "group", "team", "member", "contact")
    namesakes: dict[str, list[int]] = defaultdict(list)

    def alike(a: Entrant, b: Entrant) -> bool:
        differ = any(x and y and x != y for x, y in zip(details(a), details(b), strict=True))
        return not differ or same_member(a.as_player(0), b.as_player(0))

    for index, entrant in enumerate(entrants):
        earlier = namesakes[name_key(entrant.name)]
        if (first := next((i for i in earlier if alike(entrants[i], entrant)), None)) is None:
            earlier.append(index)
        else:
            yield index, first


def _question(given: Player, match: Known | None, offers: list[Known], repeats: bool) -> str:
    if repeats:
        return _("%(name)s is on an earlier line too. Is this another person?") % vars(given)
    holders = [known for known in offers if same_member(known.player, given)]
    if not holders or match in holders:
        return ""
    text = _("%(name)s has the member number of %(other)s, %(member)s. Is it mistyped?")
    return text % {"name": given.name, "other": holders[0].player.name, "member": given.member}


def basis(divisions: Sequence[Snapshot], entrants: Sequence[Entrant]) -> str:
    """A digest of all in an event that bears on a roster. Ticks and results do not."""
    placed = placings(divisions, entrants, Choices())
    people = (known for placing in placed for known in placing.offers)
    details = [(k.division, k.player.person, attrgetter(*DETAILS)(k.player)) for k in people]
    rounds = [(d.name, len(d.rounds), first_round_to_join(d)) for d in divisions]
    return digest([placing.division for placing in placed], details, rounds)


def counts(placed: Sequence[Placing]) -> dict[str, int]:
    new = sum(not (placing.known or placing.dropped) for placing in placed)
    return {"new": new, "updated": sum(placing.changed for placing in placed)}


def missed_by_division(
    divisions: Sequence[Snapshot], placed: Iterable[Placing], *, club: bool = False
) -> dict[str, str]:
    """What the rounds that are paired count as, in each division that has newcomers."""
    homes = {placing.division for placing in placed if not placing.known}
    return {d.name: _for_newcomers(d, club) for d in divisions if d.name in homes and d.rounds}


def _for_newcomers(snapshot: Snapshot, club: bool) -> str:
    first = len(snapshot.rounds) + 1 if club else first_round_to_join(snapshot)
    missed = missed_rounds(snapshot, first - 1)
    if first > len(snapshot.rounds):
        return missed
    joined = _("A new player gets a game or a bye in each paired round from round %(round)d.")
    return f"{missed} {joined % {'round': first}}".lstrip()


def enrolled(
    snapshot: Snapshot, all_placings: Iterable[Placing], *, club: bool = False
) -> Snapshot:
    """With its players updated, and its newcomers added as late arrivals."""
    own = [placing for placing in all_placings if placing.division == snapshot.name]
    updated = snapshot.with_players(*(placing.player for placing in own if placing.known))
    new = [placing.player for placing in own if not placing.known]
    return (
        reduce(arrive, new, updated) if snapshot.rounds and not club else add_players(updated, new)
    )


def _check_once_each(known: Mapping[int, Known]) -> None:
    seen: dict[str, int] = {}
    for index, (_division, player, _night) in known.items():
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
