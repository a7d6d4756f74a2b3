"""The settings of a playoff."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rackside.base.forms import ChangesForm
from tournament.core.bracket import LONGEST_SERIES, SIZES, Bracket

_SWITCHES = ("automatic", "rated", "exported")


def top_choices(sizes: Iterable[int]) -> list[tuple[int, str]]:
    return [(size, _("The top %(size)d") % {"size": size}) for size in sizes]


class Length(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, initial: int, *, optional: bool = False) -> None:
        lengths = [(games, str(games)) for games in range(1, LONGEST_SERIES + 1)]
        choices = [(0, _("Not played")), *lengths] if optional else lengths
        super().__init__(label=label, initial=initial, coerce=int, choices=choices)


class BracketFields(forms.Form):
    """A stage's field is named by the players that it begins with."""

    among_16 = Length(_("Round of 16"), 1)
    among_8 = Length(_("Quarter-final"), 3)
    among_4 = Length(_("Semi-final"), 3)
    among_2 = Length(_("Final"), 5)
    third_place = Length(_("Third place"), 0, optional=True)
    automatic = forms.BooleanField(
        label=_("Pair each next game as soon as the result before it is in"),
        help_text=_("Otherwise it takes one press on the desk."),
        required=False,
        initial=True,
    )
    rated = forms.BooleanField(label=_("Rate its games"), required=False, initial=True)
    exported = forms.BooleanField(
        label=_("Export its games"),
        help_text=_("A file for a federation has them only if they are rated too."),
        required=False,
        initial=True,
    )

    def stages(self) -> Iterator[tuple[int, forms.BoundField]]:
        """The lengths, each with the smallest playoff that has its stage."""
        named = [*((size, f"among_{size}") for size in reversed(SIZES)), (4, "third_place")]
        return ((size, self[name]) for size, name in named if name in self.fields)

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in _SWITCHES]

    def keep_stages(self, largest: int) -> None:
        for size, field in list(self.stages()):
            if size > largest:
                del self.fields[field.name]


def bracket_of(values: Mapping[str, Any], size: int, after: int) -> Bracket:
    games = tuple(values[f"among_{each}"] for each in reversed(SIZES) if each <= size)
    third_place = values["third_place"] if size > 2 else 0
    return Bracket(games, after, third_place, **{name: values[name] for name in _SWITCHES})


def _values(bracket: Bracket) -> dict[str, Any]:
    stages = zip(SIZES, reversed(bracket.games), strict=False)
    return vars(bracket) | {f"among_{size}": games for size, games in stages}


class PlayoffForm(BracketFields, ChangesForm):
    def __init__(self, data: QueryDict | None, bracket: Bracket) -> None:
        super().__init__(data, initial=_values(bracket))
        self.keep_stages(bracket.size)

    def applied(self, stored: Bracket) -> Bracket:
        values = _values(stored)
        new = bracket_of(values | self.changes(values), stored.size, stored.after)
        return replace(new, declined=stored.declined, kept=stored.kept)
