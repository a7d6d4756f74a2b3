"""Whose photo a file is, by its name. Where that could be anyone else's, it is nobody's."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import search_words, tidy
from tournament.core.pairs import given_first
from tournament.core.snapshot import Player
from tournament.formats.likeness import Names
from tournament.formats.members import DIGITS, agree, number_of
from tournament.formats.people import Known, Matcher, described

MOST_OFFERS = 3
# Windows hides the ending, so people type a second one.
_ENDING = re.compile(r"(\.(jpe?g|jfif|png|webp|gif|bmp|hei[cf]|avif|tiff?|svg|pdf))+$", re.I)


class Owners(NamedTuple):
    """Both are by the position of the file."""

    found: dict[int, Player]
    refused: dict[int, str]  # why not


def owners(filenames: Sequence[str], people: Sequence[Known]) -> Owners:
    stems = [tidy(_ENDING.sub("", name).replace("_", " ")) for name in filenames]
    named = Names((known.player.name, known) for known in people)
    otherwise = Names((name, known) for known in people for name in _other_names(known.player))

    def bearers(name: str) -> list[Known]:
        found = named.typed(name) or otherwise.typed(name) if search_words(name) else []
        return list({known.player.person: known for known in found}.values())

    def meant(stem: str) -> list[Known]:
        if found := bearers(stem):
            return found
        number = number_of(stem)
        if number and number.kind != DIGITS:  # a camera numbers its files too
            found = _holders(people, stem)
        name, _space, last = stem.rpartition(" ")
        return found or _holders(bearers(name), last.strip("()"))

    fitting = list(map(meant, stems))
    files = Counter(found[0].player.person for found in fitting if len(found) == 1)
    matches = Matcher(people, [Known("", Player(0, stem)) for stem in stems]).matches
    several = len({known.division for known in people}) > 1
    result = Owners({}, {})
    for at, (found, match) in enumerate(zip(fitting, matches, strict=True)):
        if len(found) == 1 and files[found[0].player.person] == 1:
            result.found[at] = found[0].player
            continue
        offers = (described(known, several) for known in (found or match.offers)[:MOST_OFFERS])
        values = {"file": tidy(filenames[at]), "players": "; ".join(offers)}
        result.refused[at] = _why_not(len(found), bool(match.offers)) % values
    return result


def _other_names(player: Player) -> set[str]:
    """As in rating files, with the surname first as tsh names photos, and with no spaces."""
    words = search_words(given_first(player.name))
    turned = (" ".join(words[at:] + words[:at]) for at in range(1, min(len(words), 5)))
    return {player.spelling, "".join(words), *turned} - {""}


def _holders(people: Sequence[Known], number: str) -> list[Known]:
    given = Player(0, "", member=number)
    return [known for known in people if agree(known.player, given)]


def _why_not(fitting: int, alike: bool) -> str:
    if fitting > 1:
        return _(
            "%(file)s fits more than one player: %(players)s. Add it on the right one’s own page."
        )
    if fitting:
        return _("%(file)s is one of several files for %(players)s. Send just one.")
    if alike:
        return _("%(file)s names no player. If it is %(players)s, rename it.")
    return _("%(file)s names no player.")
