"""A rating list as it is stored: a line of text for each person, which is searched as it is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import search_words
from tournament.core.snapshot import Player

SHORTEST_SEARCH = 3  # letters
NOTICE = timedelta(days=7)  # a membership that ends within this of the event is worth a word
SUSPENDED, LAPSED, NO_MEMBER = "suspended", "lapsed", "none"


class Spelt(StrEnum):
    """How far a list's name can be taken at its word."""

    WHOLE = ""
    UNORDERED = "u"  # the surname came first, and nothing said where it ended
    CUT = "c"


class Listed(NamedTuple):
    """What is empty, the list did not say. No text has a tab or a line break."""

    name: str
    rating: int
    member: str = ""
    career_games: int | None = None
    region: str = ""  # a country, a state or a club
    deviation: float | None = None
    last_played: date | None = None
    membership: str = ""  # its last day, as 2031-06-30, or one of the three words above
    spelt: Spelt = Spelt.WHOLE

    @property
    def details(self) -> dict[str, Any]:
        """By `Player` field."""
        names = ("rating", "member", "career_games", "deviation", "last_played")
        given = {name: getattr(self, name) for name in names} | {"rating": self.rating or None}
        return {name: value for name, value in given.items() if value not in (None, "")}

    @property
    def facts(self) -> str:
        """Enough to tell namesakes apart."""
        return " · ".join(filter(None, (str(self.rating or _("unrated")), self.background)))

    @property
    def background(self) -> str:
        games = self.career_games and _("Career games: %(count)d") % {"count": self.career_games}
        return " · ".join(fact for fact in (self.region, self.member, games) if fact)

    @property
    def as_player(self) -> Player:
        return Player(0, self.name, self.rating, team=self.region, member=self.member)

    def updating(self, player: Player) -> Player:
        """They keep their name, their own number, and a rating that the list lacks."""
        return replace(replace(player, **self.details), member=player.member or self.member)

    def lapse(self, day: date) -> str:
        """A warning, unless they will be a member on that day and for a while after."""
        words = {
            "": "",
            SUSPENDED: _("Suspended"),
            LAPSED: _("Membership has lapsed"),
            NO_MEMBER: _("Not a member"),
        }
        if self.membership in words:
            return words[self.membership]
        if (last := date.fromisoformat(self.membership)) >= day + NOTICE:
            return ""
        if last < date.today():
            return _("Membership lapsed on %(day)s") % {"day": last}
        return _("Membership ends on %(day)s") % {"day": last}


def packed(people: Iterable[Listed]) -> str:
    """The best first. Each line begins with the words of its name, a space before each."""
    return "".join(map(_line, sorted(people, key=lambda listed: -listed.rating)))


def _line(listed: Listed) -> str:
    cells = ["" if value is None else str(value) for value in listed]
    return "\t".join([" " + " ".join(search_words(listed.name)), *cells]) + "\n"


def unpacked(line: str) -> Listed:
    _words, name, rating, member, games, region, deviation, day, membership, spelt = line.split(
        "\t"
    )
    return Listed(
        name,
        int(rating),
        member,
        int(games) if games else None,
        region,
        float(deviation) if deviation else None,
        date.fromisoformat(day) if day else None,
        membership,
        Spelt(spelt),
    )


def lines_of(text: str) -> list[str]:
    return text.split("\n")[:-1]


def search(text: str, typed: str) -> Iterator[Listed]:
    """Those who have a word that begins with each of the typed ones."""
    starts = sorted({" " + word for word in search_words(typed)}, key=len, reverse=True)
    if len("".join(starts).replace(" ", "")) < SHORTEST_SEARCH:
        return
    rarest, end = min(starts[:2], key=text.count), 0
    while (at := text.find(rarest, end)) >= 0:
        begin, end = text.rfind("\n", 0, at) + 1, text.index("\n", at)
        words = text[begin : text.index("\t", begin)]
        if all(start in words for start in starts):
            yield unpacked(text[begin:end])
