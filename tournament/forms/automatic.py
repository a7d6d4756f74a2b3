"""The settings of automatic rounds."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import ChangesForm
from tournament.core.automatic import LONGEST_COUNT


class AutomaticForm(ChangesForm):
    on = forms.BooleanField(label=_("Pair and publish each round by itself"), required=False)
    seconds = forms.IntegerField(
        label=_("Seconds before a round is published"),
        min_value=0,
        max_value=LONGEST_COUNT,
        help_text=_("Anyone at the desk can stop the count. With 0, a round goes out at once."),
    )
    start_clock = forms.BooleanField(
        label=_("Start the clock with each round"),
        required=False,
        help_text=_("There is one clock, so the divisions then wait for each other."),
    )
