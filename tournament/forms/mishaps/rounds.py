"""Mishaps of whole rounds."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Snapshot
from tournament.forms.fields import RoundField
from tournament.forms.mishaps.base import Mishap
from tournament.mishaps import corrections
from tournament.models import Division
from tournament.pairing.systems import SYSTEMS
from tournament.services.mishaps import Edit
from tournament.storage.load import load


class Length(Mishap):
    title = phrase("We need more or fewer rounds")
    lead = phrase("Rounds that are paired but not begun can be dropped.")
    summary = phrase("Changed the number of rounds")

    length = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty if you do not know yet."),
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
    )
    everywhere = forms.BooleanField(label=_("In every division"), required=False)
    keep_schedule = forms.BooleanField(
        label=_("Keep the schedule as it is"),
        help_text=_("Otherwise the site proposes it again, for the new number of rounds."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.initial["length"] = self.snapshot.length
        if division.event.main_divisions.count() == 1:
            del self.fields["everywhere"]
        if self.snapshot.plan.schedule or not self.snapshot.public.rounds:
            del self.fields["keep_schedule"]

    def apply(self, snapshot: Snapshot) -> Snapshot:
        keep = self.cleaned_data.get("keep_schedule", False)
        return corrections.set_length(snapshot, self.cleaned_data["length"], keep_schedule=keep)

    def edits(self) -> list[Edit]:
        if not self.cleaned_data.get("everywhere"):
            return super().edits()
        divisions = ((division, load(division)) for division in self.division.event.main_divisions)
        return [Edit(division, old, self.apply(old)) for division, old in divisions]


class PairAgain(Mishap):
    title = phrase("A round should be paired again")
    lead = phrase("If the round has begun, only its unplayed games are paired again.")
    summary = phrase("Paired round %(round)d of %(division)s again")

    round = RoundField()
    system = forms.ChoiceField(
        label=_("System"),
        required=False,
        choices=lambda: [
            ("", _("As scheduled")),
            *((key, str(system.label)) for key, system in SYSTEMS.items() if system.build_costs),
        ],
    )

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return corrections.pair_again(snapshot, self.number, self.cleaned_data["system"])


class Unpair(Mishap):
    title = phrase("A round should not have been paired")
    lead = phrase("Take away a round that has not begun, and any after it.")
    summary = phrase("Unpaired round %(round)d of %(division)s")

    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return corrections.unpair(snapshot, self.number)
