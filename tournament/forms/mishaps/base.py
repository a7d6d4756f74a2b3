"""What the form of every mishap shares."""

from dataclasses import replace
from typing import Any, ClassVar

from django.http import QueryDict

from rackside.base.plain.i18n import Phrase
from rackside.base.web import refusals_to
from tournament.core.snapshot import Player, Snapshot
from tournament.forms.fields import RoundField, SnapshotForm
from tournament.loading import load
from tournament.models import Division
from tournament.services.mishaps import Edit, Remedy


class Mishap(SnapshotForm):
    title: ClassVar[Phrase]  # as a director would say it
    lead: ClassVar[Phrase]
    summary: ClassVar[Phrase]  # for the history; it may use the fields of `about`

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, load(division), **options)
        self.division = division

    def apply(self, division: Snapshot) -> Snapshot:
        raise NotImplementedError

    def edits(self) -> list[Edit]:
        return [Edit(self.division, self.snapshot, self.apply(self.snapshot))]

    def remedy(self) -> Remedy | None:
        """None until the form is rightly filled in. A refusal becomes an error of the form."""
        if self.is_valid():
            with refusals_to(self):
                return Remedy(replace(self.summary, values=self.about()), self.edits())
        return None

    def about(self) -> dict[str, str | int]:
        data = self.cleaned_data
        name = self.chosen.name if data.get("player") else data.get("name", "")
        return {"name": name, "round": data.get("round", 0), "division": self.division.name}

    @property
    def too_early(self) -> bool:
        """Whether it is about a paired round, and there is none."""
        return any(isinstance(f, RoundField) and not f.choices for f in self.fields.values())

    @property
    def chosen(self) -> Player:
        return self.snapshot.by_number[self.cleaned_data["player"]]

    @property
    def number(self) -> int:
        return int(self.cleaned_data["round"])
