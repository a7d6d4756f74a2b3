"""Beginning a playoff, and the mishaps of its seeds. Each is an edit of the main division."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.bracket import SIZES
from tournament.core.namesakes import names_in
from tournament.core.seeding import TieAtCut
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.forms.fields import PlayerField
from tournament.forms.mishaps.base import Mishap
from tournament.forms.playoffs import BracketFields, bracket_of, top_choices
from tournament.mishaps import playoffs
from tournament.models import Division
from tournament.services.mishaps import Edit
from tournament.storage.load import load_in_room

RESERVES = 4  # beyond the largest playoff, who can be marked as declining


class OfMainDivision(Mishap):
    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.main = load_in_room(division.source) if division.source else self.snapshot

    def edits(self) -> list[Edit]:
        return [Edit(self.division.source or self.division, self.main, self.apply(self.main))]


class Seeding(OfMainDivision):
    """Asks who gets in only once it has met a tie at the cut."""

    prefer = forms.MultipleChoiceField(
        label=_("Who gets in?"), required=False, widget=forms.MultipleHiddenInput
    )

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        called = names_in(self.main)
        self.names = {player.person: called[player.number] for player in self.main.players}
        self.offer("prefer", self.names.items())

    def seeded(self, main: Snapshot, preferred: Sequence[str]) -> Snapshot:
        raise NotImplementedError

    def apply(self, snapshot: Snapshot) -> Snapshot:
        try:
            return self.seeded(snapshot, ())
        except TieAtCut as tie:
            tied = {player.person: self.names[player.person] for player in tie.tied}
            self.fields["prefer"].widget = forms.CheckboxSelectMultiple()
            self.offer("prefer", tied.items())
            preferred = [person for person in self.cleaned_data["prefer"] if person in tied]
            if len(preferred) != tie.places:
                raise Refusal(f"{tie} {gettext('Tick who gets in.')}") from tie
        return self.seeded(snapshot, preferred)


class Begin(BracketFields, Seeding):
    title = phrase("Begin a playoff")
    lead = phrase("You will see the seeds before anything is saved.")
    summary = phrase("Began the playoff of division %(division)s")
    submit = phrase("Begin the playoff")

    top = forms.TypedChoiceField(label=_("Who plays in it?"), coerce=int, widget=forms.RadioSelect)
    declined = forms.MultipleChoiceField(
        label=_("Who declines a place?"),
        help_text=_("Those below them move up."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.after = playoffs.seeding_round(self.main)
        line = [row for row in standings(self.main.after(self.after)) if not row.player.withdrawn]
        sizes = [size for size in SIZES if size <= max(len(line), SIZES[0])]
        self.offer("top", top_choices(sizes))
        self.fields["top"].initial = min(self.main.playoff_size or 4, sizes[-1])
        self.keep_stages(sizes[-1])
        leaders = ((row.rank, row.player.person) for row in line[: SIZES[-1] + RESERVES])
        self.offer("declined", [(who, f"{rank}. {self.names[who]}") for rank, who in leaders])

    def seeded(self, main: Snapshot, preferred: Sequence[str]) -> Snapshot:
        bracket = bracket_of(self.cleaned_data, self.cleaned_data["top"], self.after)
        declined = tuple(self.cleaned_data["declined"])
        return playoffs.begin(main, replace(bracket, declined=declined), preferred)


class Decline(Seeding):
    title = phrase("A seed declines to play")
    lead = phrase("Before they have played, the next in the standings can take their place.")
    summary = phrase("%(name)s declined a place in the playoff")

    player = PlayerField(_("Who?"))
    move_up = forms.TypedChoiceField(
        label=_("The newcomer"),
        choices=[
            ("last", _("Is the last seed, and those below move up")),
            ("same", _("Takes their seed, and no other match changes")),
        ],
        initial="last",
        coerce=lambda choice: choice == "last",
        widget=forms.RadioSelect,
    )
    field_order = ["player", "move_up"]

    def seeded(self, main: Snapshot, preferred: Sequence[str]) -> Snapshot:
        return playoffs.decline(main, self.chosen.number, self.cleaned_data["move_up"], preferred)


class SeedAgain(Seeding):
    title = phrase("The seeds are wrong")
    lead = phrase("Seed again from the standings. Two who still meet keep their games.")
    summary = phrase("%(title)s: seeded again")

    def seeded(self, main: Snapshot, preferred: Sequence[str]) -> Snapshot:
        return playoffs.seed_again(main, preferred)


class CallOff(OfMainDivision):
    title = phrase("The playoff is called off")
    lead = phrase("Its games go, and the standings decide the places and prizes.")
    summary = phrase("%(title)s: called off")

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return playoffs.call_off(snapshot)
