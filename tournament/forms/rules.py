"""An event's own copy of its rules: those of play, and those of its rounds."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.forms.rules import PlayRulesForm, number, switch
from games.rules.profiles import Firsts, Profile
from lexicon.forms import TileSetField
from rackside.base.models import User


class RulesForm(PlayRulesForm):
    firsts = forms.TypedChoiceField(
        label=_("Who starts"),
        help_text=_("Rounds that are published keep their starts."),
        coerce=Firsts,
        widget=forms.RadioSelect,
        choices=[
            (Firsts.SITE_DRAW, _("Priority rule; if level, the site draws tiles")),
            (Firsts.PRIORITY, _("Priority rule; if level, the players draw tiles")),
            (Firsts.TOSS, _("Priority rule; if level, the site tosses")),
            (Firsts.DRAW, _("Always draw tiles")),
        ],
    )
    forfeits_alternate = switch(_("Forfeit losses count in turn as a first and a second"))
    bye_spread = number(_("Spread for a bye"))
    forfeit_spread = number(_("Spread for a forfeit"), 1)
    missed_is_forfeit = switch(_("A missed round is a forfeit loss"))
    tiles = forms.Field()
    field_order = [
        "firsts",
        "forfeits_alternate",
        "bye_spread",
        "forfeit_spread",
        "missed_is_forfeit",
        "tiles",
    ]

    def __init__(self, data: QueryDict | None, profile: Profile, user: User | None = None) -> None:
        super().__init__(data, profile)
        self.fields["tiles"] = self.tile_sets = TileSetField(user, profile.tiles)

    def values(self, profile: Profile) -> dict[str, Any]:
        return {**vars(profile), "tiles": profile.tiles.key}

    def sections(self) -> list[tuple[object, list[forms.BoundField]]]:
        fields = list(self)
        play, end = (list(self.fields).index(name) for name in ("tiles", "going_out"))
        return [
            (_("Rounds"), fields[:play]),
            (_("Play and challenges"), fields[play:end]),
            (_("The end of a game"), fields[end:]),
        ]

    def applied(self, profile: Profile) -> Profile:
        changes = self.changes(self.values(profile))
        if (key := changes.pop("tiles", profile.tiles.key)) != profile.tiles.key:
            changes["tiles"] = self.tile_sets.sets[key]
        return replace(profile, **changes)
