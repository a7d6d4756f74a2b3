"""Who in an event a name may be. Every way of adding or renaming someone asks here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import name_key
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.likeness import Names, alike, plain_key
from tournament.formats.members import Numbers, numbers_of


class Known(NamedTuple):
    """Someone who is in the event, or else was on another night of a club's season."""

    division: str
    player: Player
    night: str = ""  # what that other night is called


def people_in(divisions: Sequence[Snapshot]) -> dict[str, Known]:
    """By person. Someone who moved is given with the division that they play in."""
    entries = (Known(d.name, player) for d in divisions for player in d.players)
    return {k.player.person: k for k in sorted(entries, key=lambda k: not k.player.withdrawn)}


def _numbers(player: Player) -> list[str]:
    return [number.value for number in numbers_of(player)]


Detail = Callable[[Player], Sequence[Hashable]]
# What tells which of two namesakes is meant, the surest first. The last takes them as they come.
_DETAILS: tuple[Detail, ...] = (
    _numbers,
    lambda player: [player.contact.casefold()] if player.contact else [],
    lambda player: [player.rating],
    lambda player: [fold(player.team)] if player.team else [],
    lambda player: [None],
)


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
    return Matcher(others, [player]).matches[0].offers


class Matcher:
    """Sets the lines of a list against the people who are known."""

    def __init__(self, people: Sequence[Known], given: Sequence[Player]) -> None:
        self._people, self._given = people, given
        self.numbers = Numbers([known.player for known in people], given)
        self._named = Names((known.player.name, known) for known in people)
        self._holders = {n: known for known in people for n in numbers_of(known.player)}
        self._found: dict[int, Known] = {}
        self._taken: set[str] = set()
        for detail in _DETAILS:
            self._by_name(detail)
        self._by_number()
        free = [known for known in people if known.player.person not in self._taken]
        self._free = Names((n, k) for k in free for n in (k.player.name, k.player.spelling) if n)
        matches = [self._match(index, player) for index, player in enumerate(given)]
        wanted = Counter(k.player.person for m in matches if m.doubtful for k in m.offers)
        self.matches = [
            replace(m, likely=None) if m.likely and wanted[m.likely.player.person] > 1 else m
            for m in matches
        ]

    def _take(self, index: int, known: Known) -> None:
        self._found[index] = known
        self._taken.add(known.player.person)

    def _by_name(self, detail: Detail) -> None:
        """Pairs off those of one name who agree in `detail`, unless their numbers forbid it."""
        free = defaultdict(list)
        for known in self._people:
            for value in detail(known.player) if known.player.person not in self._taken else ():
                free[name_key(known.player.name), value].append(known)
        allowed = (True,) if detail is _numbers else (True, None)
        for index, player in enumerate(self._given):
            for value in detail(player):
                fitting = (
                    known
                    for known in free[name_key(player.name), value]
                    if known.player.person not in self._taken
                    and self.numbers.prove(known.player, player) in allowed
                )
                if index not in self._found and (found := next(fitting, None)):
                    self._take(index, found)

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
                not self.numbers.may_count_rows(player) and alike(was, player.name)
            )
            alone = name_key(was) not in names and not self._named.same(player.name)
            if close and alone and self.numbers.prove(holder.player, player):
                self._take(index, holder)

    def _holder(self, player: Player) -> Known | None:
        number = self.numbers.claimed(player)
        return self._holders.get(number) if number else None

    def _match(self, index: int, player: Player) -> Match:
        known, holder = self._found.get(index), self._holder(player)
        named = self._named.same(known.player.name if known else player.name)
        like = [] if known else [*self._free.same(player.name), *self._free.like(player.name)]
        by_name = {k.player.person: k for k in (*named, *like)}
        offers = ({holder.player.person: holder} if holder else {}) | by_name
        possible = [
            k for k in by_name.values() if self.numbers.prove(k.player, player) is not False
        ]
        if known is None:
            doubtful = bool(possible or holder)
        elif self.numbers.prove(known.player, player):
            doubtful = False
        else:
            doubtful = len(possible) > 1 or self.numbers.suggest(known.player, player) is False
        only = possible[0] if doubtful and len(possible) == 1 else None
        free = only and (known or only.player.person not in self._taken)
        likely = only if free and (holder is None or holder is only) else None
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
