"""One player's details."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import ChangesForm, NameField
from rackside.base.plain import limits
from rackside.base.plain.text import lines, tidy
from tournament.core.handicaps import MOST_HANDICAP, handicap_in, with_handicap
from tournament.core.pairs import JOINT, pair_name, partners
from tournament.core.ratings.systems import SYSTEMS
from tournament.core.snapshot import Player, Snapshot
from tournament.formats.rating_lists.filling import ratings_are_fixed
from tournament.forms.fields import DayField, NumberChoice, RatingField
from tournament.forms.namesakes import AsksWho
from tournament.forms.rating_lists import FromList, looked_up


class Named(AsksWho):
    name = NameField(label=_("Name"), widget=looked_up())
    rating = RatingField()


class WalkInForm(FromList, Named):
    """Each field is the `Player` field of its name."""

    def applied(self, player: Player) -> Player:
        return replace(player, **self.cleaned_data)


class PlayerForm(Named, ChangesForm):
    """`partner` is stored as the second half of `name`, and `handicap` among the `tags`."""

    partner = NameField(
        label=_("Partner"), help_text=_("For two pupils who play as one entrant."), required=False
    )
    group = NameField(label=_("Class"), required=False)
    team = NameField(label=_("Team or school"), required=False)
    age = forms.IntegerField(
        label=_("Age"),
        help_text=_("Only directors see the age and the grade. For a pair, give the older’s."),
        required=False,
        min_value=1,
        max_value=limits.AGE,
    )
    grade = NumberChoice(
        _("Grade"),
        choices=[("", "–"), (0, _("Kindergarten")), *((n, n) for n in range(1, limits.GRADE + 1))],
        required=False,
    )
    member = NameField(label=_("Member number"), required=False)
    contact = forms.CharField(
        label=_("Contact"), help_text=_("Only directors see it."), required=False, max_length=500
    )
    note = forms.CharField(
        label=_("Note"),
        help_text=_("Only directors see it."),
        required=False,
        max_length=limits.NOTE,
        widget=forms.Textarea({"rows": 2}),
    )
    spelling = NameField(
        label=_("Name in rating files"),
        help_text=_("For a name that NASPA’s or WESPA’s file cannot hold: letters A to Z."),
        required=False,
    )
    career_games = forms.IntegerField(
        label=_("Career games"),
        help_text=_("Rated games before this event, for the rating estimate."),
        required=False,
        min_value=0,
        max_value=limits.CAREER_GAMES,
    )
    deviation = forms.FloatField(
        label=_("Deviation"),
        help_text=_("From CoCo’s list. Left empty, it is 150."),
        required=False,
        min_value=1,
        max_value=limits.DEVIATION,
    )
    last_played = DayField(label=_("Last played"), help_text=_("Their last rated event."))
    handicap = forms.FloatField(
        label=_("Handicap"),
        help_text=_("Points that they start with, for a prize for handicap points. A win adds 2."),
        required=False,
        min_value=-MOST_HANDICAP,
        max_value=MOST_HANDICAP,
    )
    table = forms.IntegerField(
        label=_("Fixed table"),
        help_text=_("They play there from the next round that is paired."),
        required=False,
        min_value=1,
        max_value=limits.TABLE,
    )
    field_order = ["who", "name", "partner"]

    def __init__(
        self, data: QueryDict | None, snapshot: Snapshot, player: Player | None = None
    ) -> None:
        super().__init__(data, initial=_split(vars(player)) if player else None)
        if player and ratings_are_fixed(snapshot):
            del self.fields["name"].widget.attrs["data-lookup"]
        system = SYSTEMS.get(snapshot.rating_system)
        if not (system and system.has_deviation):
            del self.fields["deviation"], self.fields["last_played"]

    def clean_note(self) -> str:
        return "\n".join(filter(None, map(tidy, lines(self.cleaned_data["note"]))))

    def clean(self) -> None:
        super().clean()
        name, partner = (self.cleaned_data.get(key, "") for key in ("name", "partner"))
        if partner and JOINT in f"{name}\n{partner}":
            self.add_error("partner", _("A pair is two people: give one name in each box."))
        elif len(pair_name(name, partner)) > limits.NAME:
            message = _("The two names together have at most %(limit)d letters.")
            self.add_error("partner", message % {"limit": limits.NAME - len(JOINT)})

    def applied(self, player: Player) -> Player:
        return replace(player, **_joined(self.cleaned_data, {"tags": player.tags}))

    def changes(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        apart = _split(stored)
        return _joined(super().changes(apart), apart)


def _split(values: Mapping[str, Any]) -> dict[str, Any]:
    name, *partner = partners(values["name"])
    handicap = handicap_in(values["tags"])
    return {**values, "name": name, "partner": "".join(partner), "handicap": handicap}


def _joined(values: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    """Where only one of the two names is among `values`, the other is as `stored`."""
    if "handicap" in values:
        values = dict(values, tags=with_handicap(stored["tags"], values["handicap"]))
        del values["handicap"]
    rest, both = {k: v for k, v in values.items() if k not in ("name", "partner")}, stored | values
    return rest if rest == values else rest | {"name": pair_name(both["name"], both["partner"])}
