"""Bringing the ratings of an event's players up to date from a list."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import attrgetter

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import sort_key
from rackside.base.plain.values import digest
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.members import agree
from tournament.formats.people import FAR
from tournament.formats.rating_lists.filling import ratings_are_fixed
from tournament.formats.rating_lists.finding import Found, find
from tournament.formats.rating_lists.listed import Listed
from tournament.models import Division, Event, RatingList
from tournament.services.rating_lists import last_day, people_on
from tournament.storage.load import load
from tournament.storage.save import save

_BEARING = attrgetter(
    "person",
    "name",
    "team",
    "withdrawn",
    "rating",
    "member",
    "career_games",
    "deviation",
    "last_played",
)


@dataclass(frozen=True)
class Refreshed:
    """What a list says of one player."""

    division: Division
    player: Player
    found: Found
    fixed: bool
    day: date

    @property
    def key(self) -> str:
        return f"who-{self.division.position}-{self.player.number}"

    @cached_property
    def new(self) -> Player:
        listed = self.found.listed
        return listed.updating(self.player) if listed and not self.fixed else self.player

    @property
    def moved(self) -> int:
        return self.new.rating - self.player.rating if self.player.rating else 0

    @property
    def lapse(self) -> str:
        return self.found.listed.lapse(self.day) if self.found.listed else ""

    @property
    def options(self) -> list[tuple[Listed, str]]:
        return [(listed, listed.lapse(self.day)) for listed in self.found.offers]


def _doubting_leaps(players: list[Player], found: list[Found]) -> list[Found]:
    """A name alone with a far rating may be a namesake's. If most are far, the scale is another."""
    leaps = {
        at: abs(player.rating - listed.rating) >= FAR and not agree(player, listed.as_player)
        for at, (player, (listed, _offers)) in enumerate(zip(players, found, strict=True))
        if listed and listed.rating and player.rating
    }
    if sum(leaps.values()) > max(2, len(leaps) / 2):
        return found
    return [
        Found(None, [each.listed]) if each.listed and leaps.get(at) else each
        for at, each in enumerate(found)
    ]


class Refresh:
    """The players of every division are matched together, so that no two get one line."""

    def __init__(self, event: Event, ratings: RatingList, divisions: list[Division]) -> None:
        self.event, self.ratings = event, ratings
        stored = self._stored()
        self.seen = self._digest(stored)
        playing = [(d, p) for d, now in stored.items() for p in now.players if not p.withdrawn]
        players, day = [player for _d, player in playing], last_day(event)
        found = _doubting_leaps(players, find(people_on(ratings), players))
        rows = (
            Refreshed(division, player, each, ratings_are_fixed(stored[division]), day)
            for (division, player), each in zip(playing, found, strict=True)
            if division in divisions
        )
        self.rows = sorted(rows, key=lambda row: sort_key(row.player.name))

    @property
    def changed(self) -> list[Refreshed]:
        return [row for row in self.rows if row.new != row.player]

    @property
    def doubtful(self) -> list[Refreshed]:
        return [row for row in self.rows if row.found.offers and not row.fixed]

    @property
    def lapsed(self) -> list[Refreshed]:
        return [row for row in self.rows if row.lapse]

    @property
    def absent(self) -> list[Refreshed]:
        """In a division that has begun nobody is asked about, so a doubt is as good as absence."""
        return [r for r in self.rows if not r.found.listed and (r.fixed or not r.found.offers)]

    @property
    def begun(self) -> list[Division]:
        return sorted({row.division for row in self.rows if row.fixed}, key=attrgetter("position"))

    def save(self, actor: Actor, answers: Mapping[str, object]) -> int:
        """An answer is an offer's place, from 1, by its row's key. Returns how many changed."""
        summary = phrase("Refreshed the ratings from %(name)s", name=self.ratings.name)
        with change(self.event.space, actor, summary) as log:
            stored = self._stored()
            message = _("Not saved: the players or the list have just changed. Look again.")
            for seen in (self.seen, self._digest(stored)):
                actor.expect(seen, message)
            taken, count = self._taken(answers), 0
            for division, old in stored.items():
                own = (
                    listed.updating(old.by_number[row.player.number])
                    for row, listed in taken
                    if row.division == division
                )
                new = [player for player in own if player != old.by_number[player.number]]
                save(log, division, old, old.with_players(*new))
                count += len(new)
        return count

    def _taken(self, answers: Mapping[str, object]) -> list[tuple[Refreshed, Listed]]:
        taken = [(row, row.found.listed) for row in self.rows if row.found.listed and not row.fixed]
        for row in self.doubtful:
            offers = {str(place): each for place, each in enumerate(row.found.offers, 1)}
            if listed := offers.get(str(answers.get(row.key))):
                if any(listed is other for _row, other in taken):
                    raise Refusal(_("Two players cannot both be %(name)s.") % {"name": listed.name})
                taken.append((row, listed))
        return taken

    def _stored(self) -> dict[Division, Snapshot]:
        return {division: load(division) for division in self.event.main_divisions}

    def _digest(self, stored: dict[Division, Snapshot]) -> str:
        """Ticks and results do not bear on it."""
        facts = [(ratings_are_fixed(d), [*map(_BEARING, d.players)]) for d in stored.values()]
        return digest(self.ratings.pk, self.ratings.loaded, facts)
