"""Events as cards for the home page. None of them is loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.models import Entry, Event, Pairing, Picture
from tournament.storage.phases import Activity, Phase
from tournament.tables.days import day_span
from tournament.tables.front import round_title


@dataclass
class EventCard:
    event: Event
    activity: Activity
    own: bool  # the visitor is on its staff
    players: int = 0
    logo: str = ""

    def __post_init__(self) -> None:
        self.phase = self.activity.phase()
        self.day = self.activity.first_day or self.activity.last_day
        self.days = day_span(self.activity.first_day, self.activity.last_day)

    @property
    def state(self) -> str:
        """The round that is being played, or how long there is to wait."""
        if self.phase is Phase.LIVE:
            if self.activity.round:
                return round_title(self.activity.round, self.activity.length)
            return _("Playoff") if self.activity.playoff else ""
        days = (self.day - timezone.localdate()).days if self.day else -1
        if self.phase is Phase.FINISHED or days < 0:
            return ""
        if days < 2:
            return _("Tomorrow") if days else _("Today")
        return ngettext("In %(count)d day", "In %(count)d days", days) % {"count": days}


def by_phase(cards: Sequence[EventCard]) -> dict[Phase, list[EventCard]]:
    """The visitor's own first. Then the soonest of those that are coming, or else the latest."""

    def order(card: EventCard) -> tuple[object, ...]:
        day = (card.day or date.min).toordinal()
        when = day if card.phase is Phase.COMING else -day
        return not card.own, card.day is None, when, card.event.name, card.event.slug

    ordered = sorted(cards, key=order)
    return {phase: [card for card in ordered if card.phase is phase] for phase in Phase}


def describe(cards: Sequence[EventCard]) -> None:
    """Give each its logo and its number of players, in two queries."""
    by_id = {card.event.pk: card for card in cards}
    own = Q(a=OuterRef("pk")) | Q(b=OuterRef("pk"))
    games = Pairing.objects.filter(own, b__isnull=False, round__published=True)
    took_part = Q(withdrawn=False) | Exists(games)  # as on the front page
    # A club's list has all its members, whether or not they came, so it is not counted.
    entries = Entry.objects.filter(took_part, division__event__in=by_id, division__source=None)
    counts = entries.filter(division__event__club=False).values_list("division__event")
    for pk, count in counts.annotate(Count("person", distinct=True)):
        by_id[pk].players = count
    for pk, logo in Picture.objects.filter(event__in=by_id, person=None).values_list("event", "pk"):
        by_id[pk].logo = reverse("picture", args=[by_id[pk].event.slug, logo])
