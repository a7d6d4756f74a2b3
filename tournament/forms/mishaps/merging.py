"""The mishap of one person who is on the list twice."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import sort_key
from rackside.base.web import refusals_to
from tournament.formats.people import described, who_it_may_be
from tournament.forms.fields import PlayerField
from tournament.forms.mishaps.base import Mishap
from tournament.models import Division
from tournament.services.club import known_people
from tournament.services.merging import merger
from tournament.services.mishaps import Correction


class Merge(Mishap):
    title = phrase("One person is listed twice")
    lead = phrase("Merge the two into one, with the games of both.")

    player = PlayerField(_("The entry that goes"))
    into = forms.ChoiceField(
        label=_("The entry that stays"),
        help_text=_(
            "It keeps its name, division and private link, and takes what it lacks from the other."
        ),
    )
    season = forms.BooleanField(
        label=_("On the season’s other nights too"), required=False, initial=True
    )

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.people, several = (
            known_people(division.event),
            division.event.main_divisions.count() > 1,
        )
        named = ((person, described(k, several)) for person, k in self.people.items())
        by_name = sorted(named, key=lambda choice: sort_key(choice[1]))
        self.offer("into", [("", str(_("Choose a player"))), *by_name])
        asked = (p for p in self.snapshot.players if str(p.number) == self.initial.get("player"))
        if (double := next(asked, None)) and (likely := who_it_may_be(self.people, double)):
            self.initial.setdefault("into", likely[0].player.person)
        if not division.event.club:
            del self.fields["season"]

    def correction(self) -> Correction | None:
        if self.is_valid():
            with refusals_to(self):
                kept, season = (
                    self.people[self.cleaned_data["into"]],
                    self.cleaned_data.get("season", False),
                )
                return merger(self.division.event, self.chosen, kept.player, season=season)
        return None
