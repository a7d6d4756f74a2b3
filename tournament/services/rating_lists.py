"""Keeping rating lists, and searching them."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.models import User
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import fold, tidy
from tournament.formats.files import Files, read_roster
from tournament.formats.rating_lists.filling import filled
from tournament.formats.rating_lists.listed import Listed, search, unpacked
from tournament.formats.reading import Notes
from tournament.formats.sheets.players.roster import Entrant
from tournament.models import Event, RatingList
from tournament.storage.load import load_event

NEW_LIST = "rating list"  # the subject of its upload
SAMPLE = 10
SUGGESTED = 8


@dataclass(frozen=True)
class ListOutline:
    """What a list's preview shows."""

    count: int
    best: list[Listed]


class Suggestion(NamedTuple):
    listed: Listed
    source: RatingList
    lapse: str


def outline_of(people: str) -> ListOutline:
    return ListOutline(people.count("\n"), [*map(unpacked, people.split("\n", SAMPLE)[:-1])])


def lists_of(owner: User | None) -> QuerySet[RatingList]:
    """No owner means the command line, which shares its lists with the administrator."""
    if owner and not owner.is_superuser:
        own = Q(owner=owner)
    else:
        own = Q(owner=None) | Q(owner__is_superuser=True)
    return RatingList.objects.filter(own).defer("people").order_by("name")


def list_named(name: str, owner: User | None) -> RatingList | None:
    return next((each for each in lists_of(owner) if fold(each.name) == fold(tidy(name))), None)


def find_list(name: str) -> RatingList:
    if found := list_named(name, None):
        return found
    text = _("There is no rating list “%(name)s”. Add it with load_ratings. Loaded: %(names)s.")
    raise Refusal(text % {"name": name, "names": ", ".join(map(str, lists_of(None))) or "–"})


@transaction.atomic
def keep_list(name: str, people: str, owner: User | None) -> RatingList:
    """In place of any list of that name."""
    if not 0 < len(name := tidy(name)) <= limits.NAME:
        text = _("A rating list needs a name of 1 to %(limit)d letters.")
        raise Refusal(text % {"limit": limits.NAME})
    kept = list_named(name, owner)
    if kept is None and lists_of(owner).count() >= limits.RATING_LISTS:
        text = _("An account has at most %(limit)d rating lists. Delete one first.")
        raise Refusal(text % {"limit": limits.RATING_LISTS})
    kept = kept or RatingList(owner=owner)
    kept.name, kept.people, kept.count = name, people, people.count("\n")
    kept.loaded = timezone.now()
    kept.save()
    return kept


def summary(kept: RatingList) -> str:
    text = ngettext("%(name)s: %(count)d player", "%(name)s: %(count)d players", kept.count)
    return text % {"name": kept.name, "count": kept.count}


def people_on(kept: RatingList) -> str:
    return _people(kept.pk, kept.loaded)


@lru_cache(maxsize=8)
def _people(pk: str, _loaded: datetime) -> str:
    return RatingList.objects.filter(pk=pk).values_list("people", flat=True).first() or ""


def suggestions(user: User, typed: str) -> list[Suggestion]:
    """The best rated of each of their lists by turns, since lists differ in scale."""
    today = timezone.localdate()
    found = [
        (place, Suggestion(listed, each, listed.lapse(today)))
        for each in lists_of(user)
        for place, listed in enumerate(islice(search(people_on(each), typed), SUGGESTED))
    ]
    return [each for _place, each in sorted(found, key=lambda pair: pair[0])[:SUGGESTED]]


def last_day(event: Event) -> date:
    """On which its players must still be members."""
    return max(filter(None, (event.first_day, event.last_day, timezone.localdate())))


def read_rated_roster(
    event: Event, ratings: RatingList | None, files: Files, notes: Notes
) -> list[Entrant]:
    entrants = read_roster(files, notes)
    if ratings is None:
        return entrants
    return filled(entrants, people_on(ratings), load_event(event).divisions, last_day(event), notes)
