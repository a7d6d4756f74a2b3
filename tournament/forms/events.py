"""A new event, and the settings of an event and of its divisions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.forms.rules import profile_field
from games.rules.profiles import PROFILES, Firsts
from lexicon.forms import word_list_field
from rackside.base.changes import Stale
from rackside.base.forms import ChangesForm, NameField
from rackside.base.models import User
from rackside.base.plain import limits
from rackside.base.plain.text import tidy
from tournament.core.bracket import SIZES
from tournament.core.plan import Plan
from tournament.core.posted import new_seed
from tournament.core.ratings.systems import (
    GROUPS,
    NONE,
    RATING_SYSTEMS,
    system_beside,
    usual_system,
)
from tournament.core.snapshot import Snapshot, Tournament
from tournament.forms.fields import DayField
from tournament.forms.playoffs import top_choices
from tournament.models import Division
from tournament.services.settings import division_values


def _rounds() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty if you do not know yet. You can change it at any time."),
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
    )


def _rating_system(*others: tuple[str, Any], **options: Any) -> forms.ChoiceField:
    groups = [
        (str(title), [(key, str(system.label)) for key, system in systems.items()])
        for title, systems in GROUPS
    ]
    choices = [*others, (NONE, str(RATING_SYSTEMS[NONE])), *groups]
    return forms.ChoiceField(label=_("Rating estimates"), choices=choices, **options)


class EventForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    first_day = DayField(label=_("First day"), initial=timezone.localdate)
    last_day = DayField(label=_("Last day"))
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
    real_draws = forms.BooleanField(
        label=_("Players draw real tiles for the start"),
        help_text=_(
            "Otherwise the site draws for two players who are level on firsts and seconds. "
            "With real tiles, the desk is asked who started."
        ),
        required=False,
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.fields["word_list"] = word_list_field(user)
        self.fields["rating_system"] = _rating_system(
            ("", _("The usual for the rules")),
            required=False,
            help_text=_(
                "The usual is NASPA’s. Under WESPA rules it is tsh’s estimate by an old formula, "
                "and under FISE rules there is none."
            ),
        )

    def tournament(self) -> Tournament:
        data = self.cleaned_data
        profile, length = PROFILES[data["rules"]], data["rounds"]
        if data["club"]:
            profile, length = replace(profile, missed_is_forfeit=False), None
        if profile.firsts is Firsts.PRIORITY and not data["real_draws"]:
            profile = replace(profile, firsts=Firsts.SITE_DRAW)
        plan = Plan(seed=new_seed())
        names = [name for name in map(tidy, re.split("[,;]", data["divisions"])) if name] or ["A"]
        system = data["rating_system"] or usual_system(profile)
        blank = Snapshot("", length=length, profile=profile, plan=plan, rating_system=system)
        divisions = tuple(replace(blank, name=name) for name in names)
        return Tournament(data["name"], divisions, data["first_day"], data["last_day"])


class SettingsForm(EventForm, ChangesForm):
    initials = forms.BooleanField(
        label=_("Children’s event: the public sees a first name and an initial, and no photo"),
        help_text=_(
            "“Ada A.”, on every public page. The desk, printouts and exports keep whole names."
        ),
        required=False,
    )
    players_report = forms.BooleanField(
        label=_("Players may report their results from their phones"), required=False
    )
    players_check_in = forms.BooleanField(
        label=_("Players may check themselves in"), required=False
    )
    round_minutes = forms.IntegerField(
        label=_("Minutes on the round clock"), min_value=1, max_value=600
    )


class ParagraphsField(forms.CharField):
    widget = forms.Textarea

    def to_python(self, value: object) -> str:
        lines = map(tidy, (super().to_python(value) or "").splitlines())
        return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()


class AboutForm(ChangesForm):
    venue = forms.CharField(
        label=_("Venue"),
        help_text=_("The building and the town, as a visitor would look them up."),
        required=False,
        max_length=limits.VENUE,
    )
    description = ParagraphsField(
        label=_("Description"), required=False, max_length=limits.DESCRIPTION
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        field = self.fields["description"]
        del field.widget.attrs["maxlength"]  # a browser would cut a pasted text without a word
        field.help_text = _(
            "Plain text, of up to %(limit)d letters. An empty line begins a paragraph, and web "
            "and email addresses become links."
        ) % {"limit": limits.DESCRIPTION}

    def clean_venue(self) -> str:
        return tidy(self.cleaned_data["venue"])

    def _shown(self, name: str, value: object) -> str:
        """A new line is a change too."""
        return str(value or "")


class CapsField(forms.CharField):
    def prepare_value(self, value: str | Sequence[int] | None) -> str | None:
        return value if value is None or isinstance(value, str) else ", ".join(map(str, value))

    def clean(self, value: str | None) -> tuple[int, ...]:
        caps = super().clean(value).replace(",", " ").split()
        if len(caps) > limits.ROUNDS or not all(
            re.fullmatch("[1-9][0-9]{0,3}", cap) for cap in caps
        ):
            raise forms.ValidationError(_("Type whole numbers above 0, with commas between."))
        return tuple(map(int, caps))


def caps_field() -> CapsField:
    return CapsField(
        label=_("Spread cap"),
        required=False,
        help_text=_(
            "Empty for none. One number, or one for each round: 150, 200. The last repeats."
        ),
    )


class DivisionForm(ChangesForm):
    name = NameField(label=_("Name"))
    length = _rounds()
    playoff_size = forms.TypedChoiceField(
        label=_("Playoff to follow"),
        help_text=_("The standings show its cut, and the last rounds are paired for it."),
        required=False,
        coerce=int,
        empty_value=None,
        choices=lambda: [("", _("No playoff")), *top_choices(SIZES)],
    )
    caps = caps_field()

    def __init__(self, data: QueryDict | None, user: User, division: Division) -> None:
        super().__init__(data, initial=division_values(division))
        if division.event.club or hasattr(division, "playoff"):
            del self.fields["playoff_size"]
        self.fields["word_list"] = word_list_field(user, division.word_list_id)
        from_tsh = {division.rating_system} - RATING_SYSTEMS.keys()
        self.fields["rating_system"] = _rating_system(*((key, key) for key in from_tsh))

    def changes(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        # A new division takes the address of a last one that was removed.
        if self.data.get("division", stored["id"]) != stored["id"]:
            raise Stale(_("Not saved: that division was removed, and this is another."))
        return super().changes(stored)


class NewDivisionForm(DivisionForm):
    """It starts with the settings of another division."""

    def __init__(self, data: QueryDict | None, user: User, like: Division) -> None:
        super().__init__(data, user, like)
        self.fields["rating_system"] = _rating_system()
        system = system_beside(like.rating_system, like.event.profile)
        self.initial = {**self.initial, "name": "", "rating_system": system}
