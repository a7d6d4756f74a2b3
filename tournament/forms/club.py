"""A club's next night."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import NameField


class NextNightForm(forms.Form):
    name = NameField(label=_("Name"))
    day = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
