"""The rules of play, as a form."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.rules.profiles import GoingOut, Penalty, Profile
from rackside.base.forms import ChangesForm


def switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def number(label: Any, least: int = 0, most: int = 999, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def profile_field() -> forms.ChoiceField:
    names = {"naspa": "NASPA", "wespa": "WESPA", "fise": _("FISE (Spanish)"), "home": _("Home")}
    return forms.ChoiceField(
        label=_("Rules"),
        choices=list(names.items()),
        help_text=_("You can change each rule afterwards, under Settings."),
    )


class PlayRulesForm(ChangesForm):
    """Each field is the `Profile` field of its name."""

    exchange_needs = number(_("Tiles in the bag for an exchange"), 1, 7)
    penalty = forms.TypedChoiceField(
        label=_("A failed challenge costs"),
        coerce=Penalty,
        choices=[
            (Penalty.LOSE_TURN, _("The challenger’s turn")),
            (Penalty.PER_WORD, _("Points for each word")),
            (Penalty.PER_PLAY, _("Points for the play")),
            (Penalty.NOTHING, _("Nothing")),
        ],
    )
    penalty_points = number(_("How many points, if it costs points"))
    challenger_pays = switch(_("The points come off the challenger’s score"))
    challenge_words = switch(_("A challenge may name just some words of the play"))
    recycle_blanks = switch(_("A blank on the board may be swapped for its letter"))

    going_out = forms.TypedChoiceField(
        label=_("Going out"),
        coerce=GoingOut,
        choices=[
            (GoingOut.DOUBLED, _("Add twice the opponent’s rack")),
            (GoingOut.TRANSFER, _("Take the rack’s value from the opponent")),
        ],
    )
    overtime_points = number(_("Points off for each started minute of overtime"))
    time_loss_points = number(_("Points off for losing on time"))
    resign_points = number(_("Points off for resigning, and the least that it loses by"), 1)
    scoreless_turns = number(_("Scoreless turns running that end the game"), 2, 99)
    passes = number(_("Passes running that end the game"), 2, 99, required=False)
    ends_at_nil = switch(_("Scoreless turns end the game even at 0–0"))
    zero_play_is_scoreless = switch(_("A legal play worth 0 is a scoreless turn"))

    def __init__(self, data: QueryDict | None, profile: Profile) -> None:
        super().__init__(data, initial=self.values(profile))

    def values(self, profile: Profile) -> dict[str, Any]:
        return vars(profile).copy()
