"""A new event, and the settings of an event and of its divisions."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.forms.rules import profile_field
from games.rules.profiles import PROFILES
from lexicon.forms import word_list_field
from rackside.base.models import User
from rackside.base.plain import limits
from rackside.base.plain.text import tidy
from tournament.core.ratings import RATING_SYSTEMS
from tournament.core.snapshot import Snapshot, Tournament
from tournament.models import Division


def _day(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, **options)


def _rounds() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty if you do not know yet. You can change it at any time."),
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
    )


class EventForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    first_day = _day(_("First day"), initial=timezone.localdate)
    last_day = _day(_("Last day"))
    public = forms.BooleanField(
        label=_("Public: anyone may see pairings and standings"), required=False, initial=True
    )

    def clean_name(self) -> str:
        name: str = self.fields["name"].clean(tidy(self.cleaned_data["name"]))
        return name

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("The last day is before the first."))


class NewEventForm(EventForm):
    club = forms.TypedChoiceField(
        label=_("Kind"),
        choices=[
            ("no", _("Tournament: everyone plays each round")),
            ("yes", _("Club night: people come and go")),
        ],
        coerce=lambda choice: choice == "yes",
        initial="no",
        widget=forms.RadioSelect,
    )
    rounds = _rounds()
    divisions = forms.CharField(
        label=_("Divisions"),
        required=False,
        initial="A",
        help_text=_("Their names, with commas between: A, B, C."),
    )
    rules = profile_field()

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.fields["word_list"] = word_list_field(user)

    def tournament(self) -> Tournament:
        data = self.cleaned_data
        profile, length = PROFILES[data["rules"]], data["rounds"]
        if data["club"]:
            profile, length = replace(profile, missed_is_forfeit=False), None
        names = [name for name in map(tidy, re.split("[,;]", data["divisions"])) if name] or ["A"]
        divisions = tuple(Snapshot(name, length=length, profile=profile) for name in names)
        return Tournament(data["name"], divisions, data["first_day"], data["last_day"])


class SettingsForm(EventForm):
    players_report = forms.BooleanField(
        label=_("Players may report their results from their phones"), required=False
    )
    players_check_in = forms.BooleanField(
        label=_("Players may check themselves in"), required=False
    )
    round_minutes = forms.IntegerField(
        label=_("Minutes on the round clock"), min_value=1, max_value=600
    )


class DivisionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME)
    length = _rounds()
    caps = forms.CharField(
        label=_("Spread cap"),
        required=False,
        help_text=_(
            "Empty for none. One number, or one for each round: 150, 200. The last repeats."
        ),
    )

    def __init__(self, data: QueryDict | None, user: User, division: Division | None) -> None:
        super().__init__(data)
        systems = {key: str(label) for key, label in RATING_SYSTEMS.items()}
        if division:
            self.initial = {
                "name": division.name,
                "length": division.length,
                "caps": ", ".join(map(str, division.caps)),
                "rating_system": division.rating_system,
                "word_list": division.word_list_id,
            }
            systems.setdefault(division.rating_system, division.rating_system)
        self.fields["word_list"] = word_list_field(user, self.initial.get("word_list"))
        self.fields["rating_system"] = forms.ChoiceField(
            label=_("Rating estimates"), choices=systems.items()
        )

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean_caps(self) -> tuple[int, ...]:
        caps = self.cleaned_data["caps"].replace(",", " ").split()
        if len(caps) > limits.ROUNDS or not all(
            re.fullmatch("[1-9][0-9]{0,3}", cap) for cap in caps
        ):
            raise forms.ValidationError(_("Type whole numbers above 0, with commas between."))
        return tuple(map(int, caps))

    def applied(self, division: Snapshot) -> Snapshot:
        settings = {name: value for name, value in self.cleaned_data.items() if name != "word_list"}
        return replace(division, **settings)
