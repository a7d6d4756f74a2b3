"""Games that the director makes."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rackside.base.plain import limits
from tournament.club import night as club
from tournament.forms.fields import PlayerField, SnapshotForm
from tournament.pairing.systems.club_night import BY_RATING, BY_WIN_SHARE

CLUB_SYSTEMS = {system.key: system for system in (BY_WIN_SHARE, BY_RATING)}


class GameForm(SnapshotForm):
    a = PlayerField(_("Player"))
    b = PlayerField(_("Opponent"), blank=_("Nobody: a bye"), required=False)
    table = forms.IntegerField(
        label=_("Table"),
        help_text=_("Leave it empty for a fixed table, or else a free one."),
        required=False,
        min_value=1,
        max_value=limits.TABLE,
    )


class ClubGameForm(SnapshotForm):
    a = PlayerField(_("Player"), club.free)
    b = PlayerField(_("Opponent"), club.free)
