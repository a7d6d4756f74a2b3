"""Loading a rating list, and the fields that one fills in."""

from django import forms
from django.http import QueryDict
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import NameField
from rackside.base.plain import limits
from rackside.base.plain.text import tidy
from tournament.formats.reading import File, Notes


def looked_up() -> forms.TextInput:
    """For a name that `lookup.js` finds in the director's lists."""
    address = reverse_lazy("rating-list-search")
    return forms.TextInput({"data-lookup": address, "autocomplete": "off"})


class FromList(forms.Form):
    """For a short form. What a list adds is shown under the name, and goes with it."""

    member = NameField(required=False, widget=forms.HiddenInput)
    career_games = forms.IntegerField(
        required=False, min_value=0, max_value=limits.CAREER_GAMES, widget=forms.HiddenInput
    )
    deviation = forms.FloatField(
        required=False, min_value=1, max_value=limits.DEVIATION, widget=forms.HiddenInput
    )
    last_played = forms.DateField(required=False, widget=forms.HiddenInput)


class ListForm(forms.Form):
    name = NameField(
        label=_("Name"), help_text=_("Such as NASPA. A list of the same name is replaced.")
    )
    file = forms.FileField(
        label=_("File"),
        help_text=_("NASPA’s, WESPA’s, ABSP’s, Australia’s or CoCo’s list, or any spreadsheet."),
    )

    def given(self) -> File:
        upload = self.cleaned_data["file"]
        limits.check_size(tidy(upload.name), upload.size, limits.RATING_LIST_FILE)
        return File(upload.name, upload.read())


class KeepForm(forms.Form):
    partial = forms.BooleanField(label=_("Load the rest, without the lines that cannot be read"))

    def __init__(self, data: QueryDict | None, notes: Notes) -> None:
        super().__init__(data)
        if not notes.problems:
            del self.fields["partial"]
