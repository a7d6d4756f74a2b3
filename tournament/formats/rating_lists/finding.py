"""Finding players in a rating list: the matcher is given the likely few, and decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rackside.base.plain.text import search_words
from tournament.core.pairs import given_first, name_key
from tournament.core.snapshot import Player
from tournament.formats.members import number_of, numbers_of
from tournament.formats.people import Known, Matcher
from tournament.formats.rating_lists.listed import Listed, Spelt, lines_of, unpacked

Words = tuple[str, ...]
MOST_OFFERS = 8


class Found(NamedTuple):
    """With neither, they are not on the list."""

    listed: Listed | None
    offers: list[Listed]  # whom they may be, for the director to say


def find(text: str, players: Sequence[Player]) -> list[Found]:
    lines = lines_of(text)
    by_word, by_number = defaultdict(list), defaultdict(list)
    words = [tuple(line.partition("\t")[0].split()) for line in lines]
    for at, own in enumerate(words):
        for word in own:
            by_word[word].append(at)
    for at, line in enumerate(lines if any(map(numbers_of, players)) else ()):
        by_number[number_of(line.split("\t", 4)[3])].append(at)
    near: dict[int, Listed] = {}
    spellings: dict[int, dict[str, str]] = defaultdict(dict)
    for player in players:
        own = search_words(given_first(player.name))
        sharing = {at for word in own for at in by_word.get(word, ())}
        alike = {at: unpacked(lines[at]) for at in sharing if _is_near(own, words[at])}
        same = {at: listed for at, listed in alike.items() if _reads_as(listed, player.name)}
        for at in same:
            spellings[at][name_key(player.name)] = player.name
        holders = (at for number in numbers_of(player) for at in by_number.get(number, ())[:2])
        near |= (same or alike) | {at: unpacked(lines[at]) for at in holders}
    people = [_known(at, near[at], [*spellings[at].values()]) for at in sorted(near)]
    matches = Matcher(people, [Known("", player) for player in players]).matches
    return [
        Found(None, [near[known.player.number] for known in match.offers[:MOST_OFFERS]])
        if match.doubtful
        else Found(match.known and near[match.known.player.number], [])
        for match in matches
    ]


def _is_near(one: Words, other: Words) -> bool:
    """Of two names that share a word: whether another of each begins alike."""
    ones, others = set(_initials(one, other)), set(_initials(other, one))
    return not (ones and others) or not ones.isdisjoint(others)


def _initials(words: Words, shared: Words) -> Iterator[str]:
    return (word[0] for word in words if word not in shared)


def _reads_as(listed: Listed, name: str) -> bool:
    """Lists drop accents and signs, so only the letters count."""
    own, words = (search_words(given_first(each)) for each in (listed.name, name))
    if listed.spelt is Spelt.CUT:
        return "".join(words).startswith("".join(own))
    # Of two words the surname is known: James Thomas is not Thomas James, unless written as listed.
    in_doubt = listed.spelt is Spelt.UNORDERED and (len(own) > 2 or name.isupper())
    reordered = in_doubt and sorted(own) == sorted(words)
    return reordered or "".join(own) == "".join(words)


def _known(at: int, listed: Listed, spellings: list[str]) -> Known:
    """Under the event's spelling of the name, if it has one."""
    name = spellings[0] if len(spellings) == 1 else listed.name
    return Known("", replace(listed.as_player, number=at, name=name, person=str(at)))
