"""An event's own copy of its rules."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.rules.profiles import Firsts, GoingOut, Penalty, Profile
from lexicon.tiles import TILE_SETS
from lexicon.tiles.sets import NAMES


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _number(label: Any, least: int = 0, most: int = 999, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


class RulesForm(forms.Form):
    """Each field but `tiles` is the `Profile` field of its name."""

    firsts = forms.TypedChoiceField(
        label=_("Who starts"),
        coerce=Firsts,
        choices=[
            (Firsts.PRIORITY, _("Priority rule; if level, draw tiles")),
            (Firsts.TOSS, _("Priority rule; if level, the site tosses")),
            (Firsts.DRAW, _("Always draw tiles")),
        ],
    )
    forfeits_alternate = _switch(_("Forfeit losses count in turn as a first and a second"))
    bye_spread = _number(_("Spread for a bye"))
    forfeit_spread = _number(_("Spread for a forfeit"), 1)
    missed_is_forfeit = _switch(_("A missed round is a forfeit loss"))

    tiles = forms.ChoiceField(
        label=_("Tile set"), choices=lambda: [(k, str(n)) for k, n in NAMES.items()]
    )
    exchange_needs = _number(_("Tiles in the bag for an exchange"), 1, 7)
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
    penalty_points = _number(_("Those points"))
    challenger_pays = _switch(_("The points come off the challenger’s score"))
    challenge_words = _switch(_("A challenge may name just some words of the play"))
    recycle_blanks = _switch(_("A blank on the board may be swapped for its letter"))

    going_out = forms.TypedChoiceField(
        label=_("Going out"),
        coerce=GoingOut,
        choices=[
            (GoingOut.DOUBLED, _("Add twice the opponent’s rack")),
            (GoingOut.TRANSFER, _("Take the rack’s value from the opponent")),
        ],
    )
    overtime_points = _number(_("Points off for each started minute of overtime"))
    scoreless_turns = _number(_("Scoreless turns running that end the game"), 2, 99)
    passes = _number(_("Passes running that end the game"), 2, 99, required=False)
    ends_at_nil = _switch(_("Scoreless turns end the game even at 0–0"))
    zero_play_is_scoreless = _switch(_("A legal play worth 0 is a scoreless turn"))

    def __init__(self, data: QueryDict | None, profile: Profile) -> None:
        super().__init__(data, initial={**vars(profile), "tiles": profile.tiles.key})
        self.old = profile

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        fields = list(self)
        play, end = (list(self.fields).index(name) for name in ("tiles", "going_out"))
        return [
            (_("Rounds"), fields[:play]),
            (_("Play and challenges"), fields[play:end]),
            (_("The end of a game"), fields[end:]),
        ]

    def profile(self) -> Profile:
        key = self.cleaned_data["tiles"]
        tiles = self.old.tiles if key == self.old.tiles.key else TILE_SETS[key]
        return replace(self.old, **{**self.cleaned_data, "tiles": tiles})
