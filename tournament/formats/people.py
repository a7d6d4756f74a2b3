"""Who in an event a name may be. Every way of adding or renaming someone asks here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import name_key
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.likeness import Names, likely_same, plain_key, same_given_name
from tournament.formats.members import Numbers, numbers_of
from tournament.formats.names import MOST_NEAR, division_key


class Known(NamedTuple):
    """Someone who is in the event, or else was on another night of a club's season."""

    division: str
    player: Player
    night: str = ""  # what that other night is called


def people_in(divisions: Sequence[Snapshot]) -> dict[str, Known]:
    """By person. Someone who moved is given with the division that they play in."""
    entries = (Known(d.name, player) for d in divisions for player in d.players)
    return {k.player.person: k for k in sorted(entries, key=lambda k: not k.player.withdrawn)}


def _numbers(known: Known) -> list[str]:
    return [number.value for number in numbers_of(known.player)]


FAR = 400  # rating points by which a player hardly moves between two lists

Detail = Callable[[Known], Sequence[Hashable]]
# What tells which of two namesakes is meant, the surest first.
_DETAILS: tuple[Detail, ...] = (
    _numbers,
    lambda k: [k.player.contact.casefold()] if k.player.contact else [],
    lambda k: [k.player.rating] if k.player.rating else [],
    lambda k: [fold(k.player.team)] if k.player.team else [],
    lambda k: [division_key(k.division)] if k.division else [],
)


def _nothing(_known: Known) -> list[None]:
    return [None]


def _strangers(one: Known, other: Known) -> bool:
    """Far apart in rating, and in something else as well."""
    ratings = one.player.rating, other.player.rating
    differences = sum(bool(d(one) and d(other) and d(one) != d(other)) for d in _DETAILS[1:])
    return all(ratings) and max(ratings) - min(ratings) >= FAR and differences > 1


@dataclass(frozen=True)
class Match:
    """Who a line of a list is, or may be."""

    known: Known | None
    offers: list[Known]  # `known` among them
    holder: Known | None  # someone else who has its member number
    doubtful: bool
    likely: Known | None  # the one answer to that doubt, if there is only one


def who_it_may_be(people: Mapping[str, Known], player: Player) -> list[Known]:
    """The others with the member number or the name of `player`, or a name like it."""
    others = [known for person, known in people.items() if person != player.person]
    return Matcher(others, [Known("", player)]).matches[0].offers


class Matcher:
    """Sets the lines of a list against the people who are known."""

    def __init__(self, people: Sequence[Known], lines: Sequence[Known]) -> None:
        """A line's division is empty if the list names none."""
        self._people, self._lines = people, lines
        self._given = given = [line.player for line in lines]
        self.numbers = Numbers([known.player for known in people], given)
        self._named = Names((known.player.name, known) for known in people)
        self._holders = {n: known for known in people for n in numbers_of(known.player)}
        self._found: dict[int, Known] = {}
        self._taken: set[str] = set()
        for detail in (*_DETAILS, _nothing):
            self._by_name(detail)
        self._by_number()
        self._sure = set(self._found)
        self._by_name(_nothing, guess=True)
        free = [known for known in people if known.player.person not in self._taken]
        self._free = Names((n, k) for k in free for n in (k.player.name, k.player.spelling) if n)
        self._by_contact = defaultdict(list)
        for known in free:
            self._by_contact[known.player.contact.casefold()].append(known)
        matches = [self._match(index, player) for index, player in enumerate(given)]
        wanted = Counter(k.player.person for m in matches if m.doubtful for k in m.offers)
        self.matches = [
            replace(m, likely=None) if m.likely and wanted[m.likely.player.person] > 1 else m
            for m in matches
        ]

    def _take(self, index: int, known: Known) -> None:
        self._found[index] = known
        self._taken.add(known.player.person)

    def _by_name(self, detail: Detail, *, guess: bool = False) -> None:
        """Pairs off those of one name who alone agree in `detail`, unless numbers forbid it."""
        free, lines = defaultdict(list), defaultdict(list)
        for known in self._people:
            for value in detail(known) if known.player.person not in self._taken else ():
                free[name_key(known.player.name), value].append(known)
        for index, line in enumerate(self._lines):
            for value in detail(line) if index not in self._found else ():
                lines[name_key(line.player.name), value].append(index)
        allowed = (True,) if detail is _numbers else (True, None)

        def fitting(index: int, namesakes: list[Known]) -> Iterator[Known]:
            untaken = (k for k in namesakes if k.player.person not in self._taken)
            return (
                k for k in untaken if self.numbers.prove(k.player, self._given[index]) in allowed
            )

        for key, indexes in lines.items():
            wanting = [i for i in indexes if i not in self._found and any(fitting(i, free[key]))]
            # A line that is only repeated is no rival to itself.
            rivals = {tuple(tuple(d(self._lines[i])) for d in _DETAILS) for i in wanting}
            for index in wanting if guess or len(rivals) == 1 else ():
                found = list(islice(fitting(index, free[key]), 2))
                if found and (guess or len(found) == 1):
                    self._take(index, found[0])

    def _by_number(self) -> None:
        """A number corrects a name that is like its holder's, and is nobody else's."""
        names = {name_key(player.name) for player in self._given}
        for index, player in enumerate(self._given):
            holder = self._holder(player)
            if not holder or index in self._found or holder.player.person in self._taken:
                continue
            was = holder.player.name
            # In a list that is sorted and numbered, a brother takes his sister's row.
            close = plain_key(was) == plain_key(player.name) or (
                not self.numbers.may_count_rows(player) and likely_same(was, player.name)
            )
            alone = name_key(was) not in names and not self._named.same(player.name)
            if close and alone and self.numbers.prove(holder.player, player):
                self._take(index, holder)

    def _holder(self, player: Player) -> Known | None:
        number = self.numbers.claimed(player)
        return self._holders.get(number) if number else None

    def _like(self, player: Player) -> list[Known]:
        """Of those whom no line is. A surname may change, but a family shares its contact."""
        reached = self._by_contact[player.contact.casefold()] if player.contact else []
        renamed = [k for k in reached[:MOST_NEAR] if same_given_name(k.player.name, player.name)]
        return [*self._free.same(player.name), *self._free.like(player.name), *renamed]

    def _match(self, index: int, player: Player) -> Match:
        known, holder = self._found.get(index), self._holder(player)
        named = self._named.same(known.player.name if known else player.name)
        by_name = {k.player.person: k for k in (*named, *([] if known else self._like(player)))}
        offers = by_name | ({holder.player.person: holder} if holder else {})
        possible = [
            k for k in by_name.values() if self.numbers.prove(k.player, player) is not False
        ]
        if known is None:
            # Another number may be a namesake's, or mistyped.
            doubtful = bool(possible or holder or self._free.same(player.name))
        elif self.numbers.prove(known.player, player):
            doubtful = False
        else:
            doubtful = (
                index not in self._sure
                or self.numbers.suggest(known.player, player) is False
                or _strangers(known, self._lines[index])
            )
        only = possible[0] if doubtful and len(possible) == 1 else None
        free = only and (known or only.player.person not in self._taken)
        names = (only.player.name, only.player.spelling) if only else ()
        slip = any(likely_same(name, player.name) for name in names if name)
        likely = only if free and slip and (holder is None or holder is only) else None
        other = None if holder is known else holder
        return Match(known, list(offers.values()), other, doubtful or bool(other), likely)


def described(known: Known, with_division: bool) -> str:
    """A name with enough beside it to tell namesakes apart."""
    player = known.player
    details = (
        known.night or f"#{player.number}",
        with_division and _("Division %(name)s") % {"name": known.division},
        player.rating,
        player.team,
        player.member,
        _("withdrawn") if player.withdrawn else player.checked_in and _("Checked in"),
    )
    return f"{player.name} ({' · '.join(str(detail) for detail in details if detail)})"
