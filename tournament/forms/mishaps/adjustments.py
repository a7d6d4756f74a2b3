"""Mishaps of a player's record."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import NameField
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core.namesakes import names_in
from tournament.core.ranking import MOST_POINTS, MOST_WINS, Adjustment, Cap
from tournament.core.ranking_words import adjustment_fact
from tournament.core.snapshot import Snapshot
from tournament.core.standings import counted
from tournament.forms.fields import PlayerField, RoundField
from tournament.forms.mishaps.base import Mishap
from tournament.mishaps import adjustments
from tournament.models import Division


def _halves(label: Any, least: int, **options: Any) -> forms.FloatField:
    bounds: dict[str, Any] = {"min_value": least, "max_value": MOST_WINS, "step_size": 0.5}
    error = _("Type a whole number or a half, such as 1 or 0.5.")
    return forms.FloatField(
        label=label, required=False, error_messages={"step_size": error}, **bounds, **options
    )


def _points(label: Any, least: int = -MOST_POINTS, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=MOST_POINTS, **options
    )


class _Adjusts(Mishap):
    player = PlayerField(_("Who?"))
    reason = NameField(
        label=_("Reason"), help_text=_("Everyone sees it, on the standings and the player’s card.")
    )

    def apply(self, snapshot: Snapshot) -> Snapshot:
        data = self.cleaned_data
        figures = {n: data[n] for n in ("wins", "losses", "spread", "points") if data.get(n)}
        adjustment = Adjustment(data.get("round", 0), reason=data["reason"], **figures)
        return adjustments.adjust(snapshot, self.chosen, adjustment)


class Adjust(_Adjusts):
    title = phrase("A record needs adjusting")
    lead = phrase("Give or take wins or spread, such as for a penalty. No game’s score changes.")
    summary = phrase("Round %(round)d: adjusted the record of %(name)s")

    round = RoundField(_("It counts from"), lambda snapshot: len(counted(snapshot).rounds))
    wins = _halves(_("Wins to add"), -MOST_WINS, help_text=_("With a minus sign, to take away."))
    losses = _halves(_("Losses to add"), -MOST_WINS)
    spread = _points(_("Spread to add"))
    field_order = ["player", "round", "wins", "losses", "spread"]

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        if self.snapshot.caps and self.snapshot.ranking.cap is Cap.GAMES_ONLY:
            self.fields["spread"].help_text = gettext(
                "Under this division’s kind of cap, it is shown but moves nobody’s rank."
            )


class CarryIn(_Adjusts):
    title = phrase("Someone carries a record in")
    lead = phrase("They begin with the wins and spread of an earlier stage.")
    summary = phrase("%(name)s carries a record in")

    wins = _halves(_("Wins"), 0)
    losses = _halves(_("Losses"), 0)
    spread = _points(_("Spread"))
    points = _points(_("Total points"), 0, help_text=_("Only a ranking by total points uses them."))
    field_order = ["player", "wins", "losses", "spread", "points"]


class TakeBack(Mishap):
    title = phrase("An adjustment is wrong")
    lead = phrase("Take back an adjustment, or a record that was carried in.")
    summary = phrase("Took back an adjustment of %(name)s")

    which = forms.ChoiceField(label=_("Which?"), widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        names = names_in(self.snapshot)
        self.given = {
            digest(player.person, each): (player, each)
            for player in self.snapshot.adjusted
            for each in player.adjustments
        }
        self.offer(
            "which",
            [(k, f"{names[p.number]} · {adjustment_fact(a)}") for k, (p, a) in self.given.items()],
        )
        self.initial.setdefault("which", next(iter(self.given)) if len(self.given) == 1 else None)
        if not self.given:
            self.fields["which"].help_text = gettext("Nobody in this division has an adjustment.")

    def apply(self, snapshot: Snapshot) -> Snapshot:
        player, adjustment = self.given[self.cleaned_data["which"]]
        self.cleaned_data["name"] = player.name
        return adjustments.take_back(snapshot, player, adjustment)
