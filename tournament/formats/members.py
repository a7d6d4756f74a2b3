"""What a member number is worth. Lists also hold `pending`, row numbers and other bodies' ids."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tournament.core.pairs import name_key
from tournament.core.snapshot import Player

NASPA, WESPA, CROSS_TABLES = "naspa", "wespa", "cross-tables"
DIGITS = "9"  # any other kind is known by its shape too
_WHOLE_ID = re.compile("[A-Z]{2}[0-9]{6}")


class Number(NamedTuple):
    kind: str
    value: str


@lru_cache(maxsize=2**14)
def number_of(text: str) -> Number | None:
    """The same for `aa 001 234` and `AA1234`. Words and zeros are no number."""
    if re.fullmatch("[A-Z]{4}", text):
        return Number(WESPA, text)
    parts = re.findall(r"[0-9]+|[^\W\d_]+", re.sub(r"[,.]|(?<=\d)\s+(?=\d)", "", text.upper()))
    if not re.search("[1-9]", text):
        return None
    shape = "".join(DIGITS if part.isdecimal() else "A" for part in parts)
    parts = [part.lstrip("0") for part in parts]
    if shape == "A9" and parts[0] == "XT":
        return Number(CROSS_TABLES, parts[1])
    return Number(NASPA if shape == "A9" and len(parts[0]) == 2 else shape, " ".join(parts))


def written_id(text: str) -> str:
    """`aa 001 234` as NASPA and tsh write it. Any other text stays as it is."""
    joined = re.sub(r"[\s.-]", "", text.upper())
    return joined if _WHOLE_ID.fullmatch(joined) else text


def numbers_of(player: Player) -> list[Number]:
    """Their member number, and the id of cross-tables that tsh keeps in a tag."""
    texts = (player.member, *(f"XT{value}" for tag, value in player.tags if tag == "xtid"))
    return list(dict.fromkeys(filter(None, map(number_of, texts))))


def agree(listed: Player, given: Player) -> bool | None:
    """Whether they have one number. None if they have no two of a kind to compare."""
    number, own = number_of(given.member), numbers_of(listed)
    if number is None:
        return None
    # Bare digits may be anyone's, so they can confirm an id of cross-tables but not deny it.
    kinds = (DIGITS, CROSS_TABLES) if number.kind in (DIGITS, CROSS_TABLES) else (number.kind,)
    if any(Number(kind, number.value) in own for kind in kinds):
        return True
    return False if any(each.kind == number.kind for each in own) else None


class Numbers:
    """The member numbers of a list, set against those of the people who are there already."""

    def __init__(self, listed: Sequence[Player], given: Sequence[Player]) -> None:
        self._held = Counter(number for player in listed for number in numbers_of(player))
        self._given = Counter(number_of(player.member) or player.member for player in given)
        digits = {int(n.value) for p in given for n in numbers_of(p) if n.kind == DIGITS}
        self._run = len(digits) > 1 and max(digits) - min(digits) < len(digits)
        own = _alone_of_their_name(listed)
        named = ((own.get(key), p) for key, p in _alone_of_their_name(given).items())
        said = [(agree(was, now), now) for was, now in named if was and _in_digits(now)]
        against = [now for agrees, now in said if agrees is False]
        # Numbers in a run that have passed from one name to another only count the rows.
        self._moved = self._run and any(
            min(digits) == 1 or number_of(now.member) in self._held for now in against
        )
        self._of_another_list = len(against) > max(1, sum(bool(agrees) for agrees, _now in said))

    def may_count_rows(self, given: Player) -> bool:
        return self._run and _in_digits(given)

    def counts_rows(self, given: Player) -> bool:
        return self._moved and _in_digits(given)

    def claimed(self, given: Player) -> Number | None:
        """Their number, if it is meant as one, and at most one who is listed has it."""
        number = number_of(given.member)
        return number if number and self._held[number] < 2 and not self.counts_rows(given) else None

    def suggest(self, listed: Player, given: Player) -> bool | None:
        """As `agree`, but for row numbers, and for one that several have in place of a number."""
        own = all(self._held[number] < 2 for number in numbers_of(listed)[:1])
        return agree(listed, given) if own and self.claimed(given) else None

    def prove(self, listed: Player, given: Player) -> bool | None:
        """As `suggest`, where the number identifies someone."""
        foreign = self._of_another_list and _in_digits(given)
        said = self.suggest(listed, given) if self._unique(given) and not foreign else None
        # `NONE` looks like one of WESPA's codes, so two of those do not make two people.
        return None if said is False and given.member.isalpha() else said

    def updated(self, listed: Player, given: Player) -> Player:
        """`listed` with the number of `given`, unless what they have is worth more."""
        had, number = number_of(listed.member), number_of(given.member)
        if not given.member or not self._unique(given) or self.counts_rows(given):
            return listed
        if had == number and _WHOLE_ID.fullmatch(whole := written_id(given.member)):
            return replace(listed, member=whole)  # theirs may have lost its zeros
        if had and (
            number is None
            or number.kind not in (had.kind, NASPA, CROSS_TABLES, DIGITS)
            or agree(replace(listed, tags=()), given)
            or (had.kind != number.kind and (had.kind == NASPA or self.may_count_rows(given)))
        ):
            return listed
        kept = {"xtid": had.value} if had and had.kind == CROSS_TABLES else {}
        tags = tuple((dict(listed.tags) | kept).items())
        return replace(listed, member=written_id(given.member), tags=tags)

    def _unique(self, given: Player) -> bool:
        return self._given[number_of(given.member) or given.member] == 1


def _in_digits(player: Player) -> bool:
    return (number := number_of(player.member)) is not None and number.kind == DIGITS


def _alone_of_their_name(players: Iterable[Player]) -> dict[str, Player]:
    keyed = [(name_key(player.name), player) for player in players]
    uses = Counter(key for key, _player in keyed)
    return {key: player for key, player in keyed if uses[key] == 1}
