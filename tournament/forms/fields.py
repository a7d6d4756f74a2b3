"""Fields for players and rounds, and the form that fills their choices from a division."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from rackside.base.plain import limits
from rackside.base.plain.text import fold, tidy
from tournament.core.overview import distinct_names
from tournament.core.snapshot import Player, Snapshot
from tournament.day.seating import round_in_play


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.NAME, **options)

    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "")


class RatingField(forms.IntegerField):
    """Empty, like 0, means unrated."""

    def __init__(self) -> None:
        label = gettext_lazy("Rating")
        super().__init__(label=label, required=False, min_value=0, max_value=limits.RATING)

    def clean(self, value: object) -> int:
        return super().clean(value) or 0


class NumberChoice(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, **options: Any) -> None:
        super().__init__(label=label, coerce=int, empty_value=None, **options)

    def offer(self, division: Snapshot) -> None:
        """Set the choices, where they follow from the division alone."""


class PlayerField(NumberChoice):
    """A player's number, chosen by name."""

    def __init__(
        self,
        label: StrOrPromise,
        among: Callable[[Snapshot], Iterable[Player]] = lambda division: division.players,
        blank: StrOrPromise = "",
        **options: Any,
    ) -> None:
        super().__init__(label, **options)
        self.among, self.blank = among, blank or gettext_lazy("Choose a player")

    def offer(self, division: Snapshot) -> None:
        names = distinct_names(division.players)
        named = ((player.number, names[player.number]) for player in self.among(division))
        self.choices = [("", self.blank), *sorted(named, key=lambda choice: fold(choice[1]))]


def paired(division: Snapshot) -> int:
    return len(division.rounds)


class RoundField(NumberChoice):
    """One of the rounds up to `last`. It opens on the round in play."""

    def __init__(self, label: StrOrPromise = "", last: Callable[[Snapshot], int] = paired) -> None:
        super().__init__(label or gettext_lazy("Round"))
        self.last = last

    def offer(self, division: Snapshot) -> None:
        last = self.last(division)
        self.choices = [(n, _("Round %(round)d") % {"round": n}) for n in range(1, last + 1)]
        self.initial = min(round_in_play(division), last)


class SnapshotForm(forms.Form):
    def __init__(self, data: QueryDict | None, snapshot: Snapshot, **options: Any) -> None:
        super().__init__(data, **options)
        self.snapshot = snapshot
        for field in self.fields.values():
            if isinstance(field, NumberChoice):
                field.offer(snapshot)

    def offer(self, name: str, choices: Iterable[tuple[int | str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)
