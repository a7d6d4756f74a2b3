from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon.tiles.sets import NAMES
from rackside.base.plain import limits


class ListForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("One word a line, with or without definitions; or CSV, JSON or .kwg."),
    )
    name = forms.CharField(
        label=_("Name and edition"),
        max_length=limits.NAME,
        help_text=_("Players see it on the judge. For example: NWL2023."),
    )
    tiles = forms.ChoiceField(label=_("Tile set"), choices=list(NAMES.items()))
    practice = forms.BooleanField(label=_("Mark it as not for rated play"), required=False)
