"""The prize list: adding prizes, ordering them, and changing one."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rackside.base.plain import limits
from rackside.base.plain.text import fold, tidy
from rackside.base.plain.values import digest
from tournament.core.contests import Contest
from tournament.core.prize_list import KIND_NAMES, Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Snapshot

_SIGNS = "$€£¥"
_APART = re.compile(r"[,;]?\s+|;")


class AmountsField(forms.CharField):
    """Sums of money with spaces between them, as cents: `$1,000 500 12.50`."""

    def clean(self, value: str | None) -> list[int]:
        return [self._cents(amount) for amount in _APART.split(super().clean(value)) if amount]

    def _cents(self, amount: str) -> int:
        marks = "." + get_format("DECIMAL_SEPARATOR")
        whole = r"[1-9]\d{0,2}(?:[.,]\d{3}){1,3}|[1-9]\d{0,11}|0"
        money = re.fullmatch(rf"[{_SIGNS}]?({whole})(?:[{marks}](\d\d?))?[{_SIGNS}]?", amount)
        if not money:
            message = _("“%(text)s” is not an amount. Type figures, such as 100 or 12.50.")
            raise forms.ValidationError(message % {"text": amount})
        return int(re.sub(r"\D", "", money[1]) + (money[2] or "").ljust(2, "0"))


class LineField(forms.CharField):
    def __init__(self, max_length: int = 200, **options: Any) -> None:
        super().__init__(required=False, max_length=max_length, **options)

    def clean(self, value: str | None) -> str:
        return tidy(super().clean(value))


def _class_field(division: Snapshot, *others: str) -> forms.ChoiceField:
    names = sorted({player.group for player in division.players}.union(others) - {""})
    choices = [("", _("Any")), *((name, name) for name in names)]
    return forms.ChoiceField(label=_("Class"), required=False, choices=choices)


class PrizesForm(forms.Form):
    """A change to the list whose digest is `seen`."""

    version = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, division: Snapshot, **options: Any) -> None:
        super().__init__(data, **options)
        self.old = division.prize_list
        self.initial["version"] = digest(self.old)

    @property
    def seen(self) -> str:
        return str(self.cleaned_data.get("version", self.initial["version"]))

    @abstractmethod
    def prize_list(self) -> PrizeList:
        """The list that a valid form asks for."""


class AddForm(PrizesForm):
    amounts = AmountsField(
        label=gettext_lazy("Money, from the best place down"),
        required=False,
        help_text=gettext_lazy("“100 50 25” adds three prizes. Leave it empty for no money."),
    )
    text = LineField(
        label=gettext_lazy("Gift, or the name of another prize"),
        help_text=gettext_lazy("Such as “Trophy” or “High word”."),
    )

    def __init__(self, data: QueryDict | None, division: Snapshot) -> None:
        super().__init__(data, division, prefix="add")
        del self.fields["version"]  # adding cannot undo what somebody else has just done
        kinds = [(kind, str(name)) for kind, name in KIND_NAMES.items()]
        self.fields["kind"] = forms.ChoiceField(label=_("Prize for"), choices=kinds)
        self.fields["group"] = _class_field(division)
        self.classes = sorted({player.group for player in division.players} - {""})

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        if kind == PrizeKind.CLASS and not self.classes:
            self.add_error("kind", _("Nobody has a class yet. Cut the classes first."))
        if kind == PrizeKind.OTHER and not self.cleaned_data.get("text"):
            self.add_error("text", _("Give the prize a name, such as “High word”."))

    def prize_list(self) -> PrizeList:
        """With the next places of the kind; a class prize for any class goes to each of them."""
        typed, prizes = self.cleaned_data, list(self.old.prizes)
        kind = PrizeKind(typed["kind"])
        each_class = kind is PrizeKind.CLASS and not typed["group"]
        if kind is PrizeKind.PLACE and typed["group"]:
            kind = PrizeKind.CLASS
        for group in self.classes if each_class else [typed["group"]]:
            model = Prize(kind, group=group, text=typed["text"])
            last = max((p.place for p in prizes if Contest.of(p) == Contest.of(model)), default=0)
            amounts = enumerate(typed["amounts"] or [0], last + 1)
            prizes += [replace(model, place=place, cents=cents) for place, cents in amounts]
        sign = next((sign for sign in _SIGNS if sign in (self["amounts"].value() or "")), "")
        return replace(self.old, prizes=tuple(prizes), currency=self.old.currency or sign)


class OrderForm(PrizesForm):
    """Each prize has two numbers. Typing another prize's number puts it in that one's turn."""

    one_each = forms.BooleanField(
        label=gettext_lazy("One prize a player"),
        required=False,
        help_text=gettext_lazy(
            "A player keeps the first prize that is allotted to them, and later ones pass down."
        ),
    )
    currency = LineField(label=gettext_lazy("Currency sign"), max_length=5)

    def __init__(self, data: QueryDict | None, division: Snapshot) -> None:
        super().__init__(data, division, prefix="order")
        self.initial.update(one_each=self.old.one_each, currency=self.old.currency)
        for turn, position in enumerate(self.old.ceremony, 1):
            names = {"prize": self.old.prizes[position].title}
            self._ask(f"allot{position}", position + 1, _("Turn to allot: %(prize)s") % names)
            self._ask(f"announce{position}", turn, _("Turn to announce: %(prize)s") % names)

    def _ask(self, name: str, turn: int, label: str) -> None:
        widget = forms.NumberInput({"aria-label": label})
        self.fields[name] = forms.IntegerField(initial=turn, min_value=0, widget=widget)

    def turns(self, position: int) -> tuple[forms.BoundField, forms.BoundField]:
        return self[f"allot{position}"], self[f"announce{position}"]

    def _order(self, name: str) -> list[int]:
        def turn(position: int) -> tuple[int, int]:
            typed = self.cleaned_data[f"{name}{position}"]
            return typed, typed - self.fields[f"{name}{position}"].initial

        return sorted(range(len(self.old.prizes)), key=turn)

    def prize_list(self) -> PrizeList:
        prizes = list(self.old.prizes)
        if (ceremony := self._order("announce")) != self.old.ceremony:
            for turn, position in enumerate(ceremony, 1):
                prizes[position] = replace(prizes[position], announced=turn)
        ordered = tuple(prizes[position] for position in self._order("allot"))
        return PrizeList(ordered, self.cleaned_data["one_each"], self.cleaned_data["currency"])


class PrizeForm(PrizesForm):
    """One prize of the list."""

    place = forms.IntegerField(label=gettext_lazy("Place"), min_value=1, max_value=limits.PLAYERS)
    amount = AmountsField(label=gettext_lazy("Money"), required=False)
    text = LineField(label=gettext_lazy("Gift"))
    first = forms.IntegerField(
        label=gettext_lazy("From round"), required=False, min_value=1, max_value=limits.ROUNDS
    )
    last = forms.IntegerField(
        label=gettext_lazy("To round"), required=False, min_value=1, max_value=limits.ROUNDS
    )
    on_top = forms.BooleanField(
        label=gettext_lazy("May be won on top of another prize"), required=False
    )
    note = LineField(
        label=gettext_lazy("Note"),
        help_text=gettext_lazy("The winning word, or why you chose the winner. Everyone sees it."),
    )

    def __init__(self, data: QueryDict | None, division: Snapshot, position: int) -> None:
        super().__init__(data, division)
        self.position, self.prize = position, division.prize_list.prizes[position]
        first, last = self.prize.rounds or (None, None)
        amount = f"{self.prize.cents / 100:.2f}".removesuffix(".00")
        self.initial.update(vars(self.prize), amount=amount, first=first, last=last)
        self.fields["group"] = _class_field(division, self.prize.group)
        players = sorted(division.players, key=lambda player: fold(player.name))
        self.fields["winners"] = forms.TypedMultipleChoiceField(
            label=_("Winner"),
            required=False,
            coerce=int,
            choices=[(p.number, f"{p.name} ({p.team})" if p.team else p.name) for p in players],
            widget=forms.CheckboxSelectMultiple,
        )
        if self.prize.kind is PrizeKind.OTHER:
            self.fields["text"].label = _("Name")

    def clean(self) -> None:
        typed = self.cleaned_data
        first, last = typed.get("first"), typed.get("last")
        if len(typed.get("amount", [])) > 1:
            self.add_error("amount", _("Type one amount, with no spaces in it."))
        if (first or last) and not (first and last and first <= last):
            self.add_error("last", _("Give the first round and the last, or neither."))
        if typed.get("winners") and not typed.get("note") and self.prize.kind != PrizeKind.OTHER:
            self.add_error("note", _("Say why this prize does not follow the results."))

    def prize_list(self) -> PrizeList:
        typed, prizes = self.cleaned_data, list(self.old.prizes)
        prizes[self.position] = replace(
            self.prize,
            cents=sum(typed["amount"]),
            rounds=(typed["first"], typed["last"]) if typed["first"] else None,
            winners=tuple(typed["winners"]),
            **{name: typed[name] for name in ("place", "group", "text", "on_top", "note")},
        )
        return replace(self.old, prizes=tuple(prizes))
