"""How an event ranks its teams."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rackside.base.forms import ChangesForm
from rackside.base.plain import limits
from tournament.core.team_rules import METHODS, TeamMethod

MOST_POINTS = 100


class PointsField(forms.FloatField):
    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, min_value=0, max_value=MOST_POINTS, step_size=0.5)

    def prepare_value(self, value: object) -> object:
        return f"{value:g}" if isinstance(value, float) else value


class TeamRulesForm(ChangesForm):
    """Each field is the `TeamRules` field of its name."""

    method = forms.TypedChoiceField(
        label=_("Rank teams by"),
        choices=METHODS.items(),
        coerce=TeamMethod,
        widget=forms.RadioSelect,
    )
    best = forms.IntegerField(label=_("Members who count"), min_value=1, max_value=limits.PLAYERS)
    win = PointsField(_("Points for a win"))
    draw = PointsField(_("Points for a draw"))
    loss = PointsField(_("Points for a loss"))
    spread_decides = forms.BooleanField(
        label=_("Spread decides a match that is level on games"), required=False
    )
