"""One player's details."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from rackside.base.plain import limits
from tournament.core.snapshot import Player
from tournament.forms.fields import NameField, RatingField


class WalkInForm(forms.Form):
    """Each field is the `Player` field of its name."""

    name = NameField(label=_("Name"))
    rating = RatingField()

    def applied(self, player: Player) -> Player:
        return replace(player, **self.cleaned_data)


class PlayerForm(WalkInForm):
    group = NameField(label=_("Class"), required=False)
    team = NameField(label=_("Team"), required=False)
    member = NameField(label=_("Member number"), required=False)
    contact = forms.CharField(
        label=_("Contact"), help_text=_("Only directors see it."), required=False, max_length=500
    )
    career_games = forms.IntegerField(
        label=_("Career games"),
        help_text=_("Rated games before this event, for the rating estimate."),
        required=False,
        min_value=0,
        max_value=999_999,
    )
    table = forms.IntegerField(
        label=_("Fixed table"),
        help_text=_("They play there from the next round that is paired."),
        required=False,
        min_value=1,
        max_value=limits.TABLE,
    )
