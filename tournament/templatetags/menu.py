"""The menu of directors and scorekeepers: the pages of every round, then the rest by their day."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.template import RequestContext
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rackside.base.access import allowed
from rackside.base.models import Level
from tournament.models import Division, Event
from tournament.services.delivery_keys import WHILE_READ_ONLY

register = template.Library()

# The pages that have no item, by the route of the item that they belong to.
UNDER = {
    "results": "result result-racks result-words record-pairing draws",
    "players": "add-player edit-player",
    "roster": "roster-preview",
    "settings": "rules ranking team-settings division-settings new-division",
    "prize-list": "prize",
    "rounds": "round pair by-hand",
    "mishaps": "mishap",
    "exports": "spellings",
    "backups": "backup-restore",
    "publishing": "destination",
}


class Item(NamedTuple):
    label: str
    url: str
    current: str  # its `aria-current`
    route: str


class Group(NamedTuple):
    title: str
    lists: list[list[Item]]

    @property
    def current(self) -> bool:
        return any(item.current != "false" for items in self.lists for item in items)


@dataclass(frozen=True)
class Menu:
    request: HttpRequest
    event: Event
    position: int  # of the division that items lead to
    director: bool

    def tabs(self) -> Iterator[Item]:
        if self.event.space.read_only:
            yield self._item(_("Read-only"), "handing")
        else:
            if self.director:
                yield self._item(_("Desk"), "club" if self.event.club else "desk")
            yield self._item(_("Results"), "results")
        yield self._item(pgettext("tab", "Pairings"), "desk-pairings")
        yield self._item(_("Standings"), "desk-standings")

    def groups(self) -> list[Group]:
        if not self.event.space.read_only:
            return self._groups()
        left = WHILE_READ_ONLY - {"handing"}
        items = [each for group in self._groups() for items in group.lists for each in items]
        return [Group(_("More"), [[each for each in items if each.route in left]])]

    def _groups(self) -> list[Group]:
        during = pgettext("the event", "During")
        if not self.director:
            return [Group(during, [[*self._during()]])]
        return [
            Group(pgettext("the event", "Before"), [[*self._people()], [*self._plans()]]),
            Group(during, [[*self._during()], [*self._changes()]]),
            Group(pgettext("the event", "After"), [[*self._after()]]),
        ]

    def _people(self) -> Iterator[Item]:
        yield self._item(_("Players and check-in"), "players")
        yield self._item(_("Add a list of players"), "roster")
        yield self._item(_("Refresh ratings"), "refresh-ratings")
        yield self._item(_("Photos"), "photos")
        yield self._item(_("Staff"), "staff")
        yield self._item(_("Venue, description and logo"), "about-settings")
        yield self._item(_("Publishing"), "publishing")

    def _plans(self) -> Iterator[Item]:
        yield self._item(_("Timetable"), "timetable-settings")
        if not self.event.club:
            yield self._item(_("Schedule and wishes"), "plan", self.position)
            yield self._item(_("Automatic rounds"), "automatic")
        yield self._item(_("Prize list"), "prize-list", self.position)
        yield self._item(_("Another computer"), "handing")
        yield self._item(_("Settings"), "settings")

    def _during(self) -> Iterator[Item]:
        yield self._item(_("Rounds"), "rounds", self.position)
        if self.event.players_report:
            yield self._item(_("Players’ reports"), "reports")
        yield self._item(_("Notices"), "notices")
        yield self._item(_("Wall chart"), "desk-wall-chart")
        yield self._item(_("Projector"), "projector")
        if self.director:
            yield self._item(_("The stream"), "stream")
            yield self._item(_("Print"), "print")
            yield self._item(_("The judge and its log"), "judge-desk")
        if self.director and not self.event.club:
            yield self._item(_("Chances"), "chances", self.position)

    def _changes(self) -> Iterator[Item]:
        if not self.event.club:
            yield self._item(_("Add a late arrival"), "mishap", self.position, "late")
            yield self._item(_("Record a no-show"), "mishap", self.position, "no-show")
            yield self._item(_("Withdraw a player"), "mishap", self.position, "withdraw")
        yield self._item(_("Correct a score"), "mishap", self.position, "score")
        yield self._item(_("Changes and corrections"), "mishaps")
        yield self._item(_("History and undo"), "history")

    def _after(self) -> Iterator[Item]:
        if self.event.club:
            yield self._item(_("Season table"), "season")
            yield self._item(_("Start the next night"), "next-night")
        else:
            yield self._item(_("Closing checklist"), "closing")
            yield self._item(_("Playoff"), "playoff-settings", self.position)
        yield self._item(_("Check the event"), "check")
        yield self._item(_("Prize ceremony"), "ceremony", self.position)
        yield self._item(_("Export"), "exports")
        yield self._item(_("Backups"), "backups")
        yield self._item(_("Copy this event"), "copy-event")

    def _item(self, label: str, route: str, *rest: object) -> Item:
        url, match = reverse(route, args=[self.event.slug, *rest]), self.request.resolver_match
        under = match and match.url_name in UNDER.get(route, "").split()
        current = "page" if url == self.request.path else "true" if under else "false"
        return Item(label, url, current, route)


@register.inclusion_tag("tournament/menu/menu.html", takes_context=True)
def menu(context: RequestContext, event: Event) -> dict[str, object]:
    """On a page of one division, its items keep to that division."""
    own = context.get("division")
    if not isinstance(own, Division) or own.event_id != event.pk:
        own = event.main_divisions[0]
    director = allowed(context.request, event.space, Level.DIRECTOR)
    built = Menu(context.request, event, (own.source or own).position, director)
    groups = built.groups()
    return {"tabs": built.tabs(), "groups": groups, "in_a_list": any(g.current for g in groups)}
