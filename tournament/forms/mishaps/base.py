"""What the form of every mishap shares."""

from dataclasses import replace
from typing import Any, ClassVar

from django.http import QueryDict

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.web import refusals_to
from tournament.core.playoff import game_title
from tournament.core.snapshot import PairingRow, Player, Snapshot
from tournament.forms.fields import RoundField, SeriesGameField, SnapshotForm
from tournament.models import Division
from tournament.services.mishaps import Correction, Edit
from tournament.storage.load import load_in_room
from tournament.storage.save import as_stored


class Mishap(SnapshotForm):
    title: ClassVar[Phrase]  # as a director would say it
    lead: ClassVar[Phrase]
    summary: ClassVar[Phrase]  # for the history; it may use the fields of `about`
    submit: ClassVar[Phrase] = phrase("Make this change")
    of_a_result: ClassVar[bool] = False  # so it is not about a game that is still out

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, load_in_room(division), **options)
        self.division = division
        if self.snapshot.bracket and "round" in self.fields:
            game = SeriesGameField(self.snapshot, self.initial, scored=self.of_a_result)
            self.fields["round"], self.initial["round"] = game, game.opens_on

    def apply(self, snapshot: Snapshot) -> Snapshot:
        raise NotImplementedError

    def edits(self) -> list[Edit]:
        return [Edit(self.division, self.snapshot, self.apply(self.snapshot))]

    def correction(self) -> Correction | None:
        """None until the form is rightly filled in. A refusal becomes an error of the form."""
        if self.is_valid():
            with refusals_to(self):
                edits = [
                    edit._replace(new=as_stored(*edit, previewed=True)) for edit in self.edits()
                ]
                return Correction(replace(self.summary, values=self.about()), edits)
        return None

    def about(self) -> dict[str, str | int | Phrase]:
        data = self.cleaned_data
        name = self.chosen.name if data.get("player") else data.get("name", "")
        number = 0 if data.get("round") is None else self.number
        game = game_title(self.snapshot, number, PairingRow(data.get("player") or 0))
        about: dict[str, str | int | Phrase] = {"name": name, "round": number, "game": game}
        return about | {"division": self.division.name, "title": self.division.title}

    @property
    def too_early(self) -> bool:
        """Whether it is about a paired round, and there is none."""
        asked = (f for f in self.fields.values() if isinstance(f, RoundField | SeriesGameField))
        return any(not field.choices for field in asked)

    @property
    def typed(self) -> list[tuple[str, object]]:
        """What the confirmation sends again."""
        sent = ((f.name, f.data if isinstance(f.data, list) else [f.data]) for f in self)
        return [(name, value) for name, values in sent for value in values if value]

    @property
    def chosen(self) -> Player:
        return self.snapshot.by_number[self.cleaned_data["player"]]

    @property
    def number(self) -> int:
        field, value = self.fields["round"], self.cleaned_data["round"]
        if isinstance(field, SeriesGameField):
            return field.round_of(value, self.chosen)
        return int(value)
