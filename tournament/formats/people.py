"""Who in an event a name may be. Every way of adding or renaming someone asks here."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from tournament.core.pairs import name_key
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.names import NearNames


class Known(NamedTuple):
    """Someone who is in the event, or else was on another night of a club's season."""

    division: str
    player: Player
    night: str = ""  # what that other night is called


def people_in(divisions: Sequence[Snapshot]) -> dict[str, Known]:
    """By person. Someone who moved is given with the division that they play in."""
    entries = (Known(d.name, player) for d in divisions for player in d.players)
    return {k.player.person: k for k in sorted(entries, key=lambda k: not k.player.withdrawn)}


def who_it_may_be(people: Mapping[str, Known], player: Player) -> list[Known]:
    """The others with the member number or the name of `player`, or a name like it."""
    others = [known for person, known in people.items() if person != player.person]
    found = [*find_matches(others, [player]).values(), *find_offers(others, [player], {})[0]]
    return list({known.player.person: known for known in found}.values())


def find_matches(people: Sequence[Known], given: Sequence[Player]) -> dict[int, Known]:
    """By member number, then by name. Of namesakes, first those who agree in something more."""
    names = {name_key(known.player.name) for known in people}

    def fits(listed: Player, player: Player) -> bool:
        """A mistyped number must not give one player's games to another name."""
        if name_key(player.name) == name_key(listed.name):
            return not other_member(listed, player)
        return name_key(player.name) not in names and bool(NearNames([listed.name]).of(player.name))

    keys: tuple[Callable[[Player], Hashable], ...] = (
        lambda p: p.member and (p.member.casefold(), name_key(p.name)),
        lambda p: p.member.casefold(),
        lambda p: p.contact and (name_key(p.name), p.contact),
        lambda p: (name_key(p.name), p.rating),
        lambda p: name_key(p.name),
    )
    matches: dict[int, Known] = {}
    for key in keys:
        taken, free = {known.player.person for known in matches.values()}, defaultdict(list)
        for known in people:
            if known.player.person not in taken and key(known.player):
                free[key(known.player)].append(known)
        for index, player in enumerate(given):
            fitting = (k for k in free.get(key(player), ()) if fits(k.player, player))
            if index not in matches and (found := next(fitting, None)):
                matches[index] = found
                free[key(player)].remove(found)
    return matches


def same_member(a: Player, b: Player) -> bool:
    return bool(a.member) and a.member.casefold() == b.member.casefold()


def other_member(a: Player, b: Player) -> bool:
    return bool(a.member and b.member) and a.member.casefold() != b.member.casefold()


def find_offers(
    people: Sequence[Known], given: Sequence[Player], matches: Mapping[int, Known]
) -> list[list[Known]]:
    """For each of `given`, those with their member number, and then those with their name.

    That is their match with its namesakes, or else anyone with a name like it.
    """
    by_name, by_member = defaultdict(list), defaultdict(list)
    for known in people:
        by_name[known.player.name].append(known)
        by_member[known.player.member.casefold()].append(known)
    matched = {known.player.person for known in matches.values()}
    near = NearNames(known.player.name for known in people if known.player.person not in matched)

    def offered(index: int, player: Player) -> list[Known]:
        match = matches.get(index)
        names = [match.player.name] if match else [player.name, *near.of(player.name)]
        holders = by_member.get(player.member.casefold(), []) if player.member else []
        found = [*holders, *(known for name in names for known in by_name.get(name, ()))]
        return list({known.player.person: known for known in found}.values())

    return [offered(index, player) for index, player in enumerate(given)]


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
