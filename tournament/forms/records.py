"""Beginning a pairing's record, and saying who is who in an uploaded game."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.forms.records import GcgField
from games.rules import Game
from tournament.core.snapshot import Start
from tournament.formats.likeness import in_order


class BeginForm(forms.Form):
    started = forms.ChoiceField(
        label=gettext_lazy("Who goes first?"), required=False, widget=forms.RadioSelect
    )
    file = GcgField(
        required=False,
        help_text=gettext_lazy("Only if the game was recorded in another program."),
    )

    def __init__(
        self,
        data: QueryDict | None,
        files: MultiValueDict[str, Any],
        names: Sequence[str],
        start: Start,
    ) -> None:
        super().__init__(data, files or None, initial={"started": start})
        self["started"].field.choices = list(zip((Start.A, Start.B), names, strict=True))  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["started"] or self.cleaned_data["file"]):
            raise forms.ValidationError(_("Choose who goes first."))


class WhoIsWhoForm(forms.Form):
    """The names in the file only suggest an answer, and never one against the person's own."""

    def __init__(
        self, data: QueryDict | None, upload: Game, names: Sequence[str], chosen: Start
    ) -> None:
        order = slice(None, None, -1 if upload.starter else 1)
        in_file = upload.players[order]
        self.movers = list(zip(in_file, upload.position.agreed[order], strict=True))
        by_name = starter_by_name(in_file, names)
        suggested = {by_name, chosen} - {Start.UNKNOWN}
        self.contradicted = len(suggested) > 1
        self.strangers = by_name is Start.UNKNOWN
        super().__init__(
            data, initial={"started": None if self.contradicted else min(suggested, default=None)}
        )
        self.fields["started"] = forms.ChoiceField(
            label=_("Who is who?"),
            choices=[(Start.A, _pairs(in_file, names)), (Start.B, _pairs(in_file, names[::-1]))],
            widget=forms.RadioSelect,
        )
        if self.strangers:
            self.fields["same_game"] = forms.BooleanField(
                label=_("It is this pairing’s game, under other names")
            )


def _pairs(in_file: Sequence[str], names: Sequence[str]) -> str:
    values = {"first": in_file[0], "second": in_file[1], "a": names[0], "b": names[1]}
    return _("“%(first)s” is %(a)s, and “%(second)s” is %(b)s") % values


def starter_by_name(in_file: Sequence[str], names: Sequence[str]) -> Start:
    """Who the first of `in_file` is, if both names fit the pairing's, and in one order only."""
    return {True: Start.A, False: Start.B, None: Start.UNKNOWN}[in_order(in_file, names)]
