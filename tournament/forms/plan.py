"""A division's schedule and wishes. Each form makes one change to its plan."""

import re
from abc import abstractmethod
from collections import Counter
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import ChangesForm
from rackside.base.plain import limits
from rackside.base.plain.text import sort_key, tidy
from tournament.core.plan import FixedPairing, KeepApartGroup, ScheduleEntry
from tournament.core.snapshot import Snapshot
from tournament.pairing import planning
from tournament.pairing.systems import SYSTEMS


def _number(label: Any, low: int = 1, high: int = limits.ROUNDS, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, **more)


def _players(snapshot: Snapshot) -> list[tuple[int | str, str]]:
    return [(p.number, p.name) for p in sorted(snapshot.players, key=lambda p: sort_key(p.name))]


def _next_round(snapshot: Snapshot) -> int:
    return min(len(snapshot.rounds) + 1, snapshot.length or limits.ROUNDS)


def _items(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


class TablesField(forms.CharField):
    """Numbers and ranges, in the order of use, with any count of boards: `1-12, 14-20x2`."""

    def prepare_value(self, value: str | tuple[int, ...] | None) -> str | None:
        if not isinstance(value, tuple):
            return value
        boards, items = Counter(value), []
        for (_offset, count), run in groupby(
            enumerate(boards), key=lambda item: (item[1] - item[0], boards[item[1]])
        ):
            first, *rest = (table for _index, table in run)
            items.append(f"{first}{f'-{rest[-1]}' if rest else ''}{f'x{count}' * (count > 1)}")
        return ", ".join(items)

    def clean(self, value: str | None) -> tuple[int, ...]:
        boards: dict[int, int] = {}
        text = re.sub(r"\s*[xX×]\s*(?=\d)", "x", tidy(super().clean(value)))
        for item in _items(re.sub(r"\s*[-–—]\s*", "-", text)):
            span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?(?:x([1-9][0-9]?))?", item)
            first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
            if not (span and 0 < first <= last <= limits.TABLE):
                raise forms.ValidationError(
                    gettext("“%(text)s” is not a table or a range of tables from 1 to %(limit)d.")
                    % {"text": item, "limit": limits.TABLE}
                )
            boards |= dict.fromkeys(range(first, last + 1), int(span[3] or 1))
        return tuple(Counter(boards).elements())


class SpreadsField(forms.CharField):
    def prepare_value(self, value: str | tuple[int, ...] | None) -> str | None:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: str | None) -> tuple[int, ...]:
        items = _items(tidy(super().clean(value)))
        if not all(re.fullmatch("[0-9]{1,9}", item) for item in items):
            raise forms.ValidationError(gettext("Type whole numbers, with commas between."))
        return tuple(map(int, items))


class PlanForm(forms.Form):
    """The page holds several; the name of the button that was pressed tells which was sent."""

    prefix: str

    def __init__(self, data: QueryDict | None, snapshot: Snapshot) -> None:
        super().__init__(data if data and self.prefix in data else None)
        self.initial = self.prepare(snapshot)

    @abstractmethod
    def prepare(self, snapshot: Snapshot) -> dict[str, Any]:
        """Fill in the choices, and return the first values."""

    @abstractmethod
    def applied(self, snapshot: Snapshot) -> Snapshot: ...


class ScheduleEntryForm(PlanForm):
    prefix = "stage"
    first = _number(_("From round"))
    system = forms.ChoiceField(
        label=_("System"), choices=lambda: [(key, str(s.label)) for key, s in SYSTEMS.items()]
    )
    lag = forms.BooleanField(
        label=_("Lagged: pair from the round before last, so that nobody waits"), required=False
    )
    repeats = _number(
        _("Repeats allowed"),
        low=0,
        required=False,
        help_text=_("Empty: any in king of the hill and factor, few in the other systems."),
    )
    size = _number(
        _("Factor, or size of round-robin groups"),
        high=limits.PLAYERS,
        required=False,
        help_text=_("Empty: a factor of the rounds left, or one round robin of the whole field."),
    )

    def prepare(self, snapshot: Snapshot) -> dict[str, Any]:
        return {"first": _next_round(snapshot)}

    def applied(self, snapshot: Snapshot) -> Snapshot:
        settings: dict[str, Any] = self.cleaned_data | {"lag": int(self.cleaned_data["lag"])}
        return planning.with_entry(snapshot, ScheduleEntry(**settings))


class FixedForm(PlanForm):
    prefix = "fixed"
    round = _number(_("Round"))

    def prepare(self, snapshot: Snapshot) -> dict[str, Any]:
        players = [("", ""), *_players(snapshot)]
        self.fields["a"] = forms.TypedChoiceField(label=_("Player"), choices=players, coerce=int)
        self.fields["b"] = forms.TypedChoiceField(
            label=_("Opponent"),
            choices=[("", gettext("Nobody: a bye")), *players[1:]],
            coerce=int,
            empty_value=None,
            required=False,
        )
        return {"round": _next_round(snapshot)}

    def applied(self, snapshot: Snapshot) -> Snapshot:
        return planning.with_fixed(snapshot, FixedPairing(**self.cleaned_data))


class ApartForm(PlanForm):
    prefix = "apart"
    name = forms.CharField(
        label=_("Name of the group"),
        max_length=limits.NAME,
        help_text=_("A family, a club, a car."),
    )
    first = _number(_("From round"))
    last = _number(_("To round"), required=False, help_text=_("Empty: to the end."))

    def prepare(self, snapshot: Snapshot) -> dict[str, Any]:
        self.fields["players"] = forms.TypedMultipleChoiceField(
            label=_("Players"),
            choices=_players(snapshot),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )
        return {"first": 1}

    def applied(self, snapshot: Snapshot) -> Snapshot:
        data = self.cleaned_data
        players = tuple(sorted(set(data["players"])))
        group = KeepApartGroup(tidy(data["name"]), players, data["first"], data["last"])
        return planning.with_apart(snapshot, group)


class OptionsForm(PlanForm, ChangesForm):
    prefix = "options"
    tables = TablesField(
        label=_("Tables"),
        required=False,
        max_length=10_000,
        help_text=_(
            "Best first, with any gaps: 11-20, 22. For two boards on each: 23-30x2. "
            "Empty: from 1 upwards."
        ),
    )
    stay_seated = forms.BooleanField(
        label=_("One player of each game stays where they sat"), required=False
    )
    teams_apart = forms.BooleanField(label=_("Keep team-mates apart"), required=False)
    places = _number(
        _("Places paid"),
        high=limits.PLAYERS,
        required=False,
        help_text=_(
            "Empty: as in the prize list, or else a quarter of the field, four at most. "
            "They reach at least to the cut of a playoff to follow."
        ),
    )
    bands = SpreadsField(
        label=_("Prize bands"),
        required=False,
        max_length=1000,
        help_text=_(
            "For Chew pairings, the last place of each: 1, 4 takes places 2 to 4 as one prize. "
            "Empty: each place is a band."
        ),
    )
    gibson_spreads = SpreadsField(
        label=_("Gibson thresholds"),
        max_length=1000,
        help_text=_(
            "The spread that can be made up with one round left, with two, and so on. "
            "Each further round adds the last step."
        ),
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        min_value=0,
        help_text=_("The same seed and results give the same pairings."),
    )

    def prepare(self, snapshot: Snapshot) -> dict[str, Any]:
        return {name: getattr(snapshot.plan, name) for name in self.fields}

    def applied(self, snapshot: Snapshot) -> Snapshot:
        return planning.with_options(snapshot, **self.changes(vars(snapshot.plan)))
