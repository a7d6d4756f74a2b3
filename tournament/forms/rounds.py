"""Pairing a round, and changing a draft."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.text import sort_key
from tournament.core.snapshot import Kind, Snapshot
from tournament.pairing.systems import SYSTEMS


class PairForm(forms.Form):
    system = forms.ChoiceField(
        label=_("System"),
        choices=lambda: [(key, f"{s.label}: {s.description}") for key, s in SYSTEMS.items()],
        widget=forms.RadioSelect,
    )
    anyway = forms.BooleanField(label=_("Do not wait for the games that are out"), required=False)


class SwapForm(forms.Form):
    def __init__(self, data: QueryDict | None, snapshot: Snapshot, number: int) -> None:
        super().__init__(data)
        rows = snapshot.round(number).by_player
        movable = [
            p
            for p in snapshot.players
            if p.number in rows and rows[p.number].kind in (Kind.GAME, Kind.BYE)
        ]
        bye = _("bye")
        choices = [("", "")] + [
            (str(p.number), f"{p.name} ({rows[p.number].table or bye})")
            for p in sorted(movable, key=lambda player: sort_key(player.name))
        ]
        self.fields["x"] = forms.TypedChoiceField(label=_("Swap"), choices=choices, coerce=int)
        self.fields["y"] = forms.TypedChoiceField(label=_("with"), choices=choices, coerce=int)
