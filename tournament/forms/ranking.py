"""What a division ranks by."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.rules import number, switch
from rackside.base.forms import ChangesForm
from tournament.core.ranking import Cap, Key
from tournament.core.ranking_presets import Preset, with_preset
from tournament.core.ranking_words import CAPS, KEYS, RULES, order
from tournament.core.snapshot import Snapshot
from tournament.forms.events import caps_field


class KeysWidget(forms.MultiWidget):
    """A list for each place in the order. The stylesheet shows only the first empty one."""

    def __init__(self) -> None:
        names = [(key.value, capfirst(order((key,)))) for key in Key]
        place = gettext("Key %(number)d")
        super().__init__(
            [
                forms.Select({"aria-label": place % {"number": at}}, [("", "–"), *names])
                for at in range(1, len(Key) + 1)
            ],
            {"class": "key"},
        )

    def decompress(self, value: object) -> list[str]:
        return []


class KeysField(forms.Field):
    def prepare_value(self, value: Sequence[str | None] | None) -> list[str]:
        return [str(key) for key in value or () if key]

    def clean(self, value: Sequence[str | None]) -> tuple[Key, ...]:
        chosen = self.prepare_value(value)
        if not chosen or not set(chosen) <= set(Key):
            raise forms.ValidationError(_("A ranking needs at least one thing to rank by."))
        for key in chosen:
            if chosen.count(key) > 1:
                message = _("“%(key)s” is in the ranking twice.")
                raise forms.ValidationError(message % {"key": KEYS[Key(key)].name})
        return tuple(map(Key, chosen))


class RankingForm(ChangesForm):
    """Each field is that of its name in `Ranking`, but for `caps` and the event's `bye_spread`."""

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, preset: Preset | None) -> None:
        super().__init__(data, initial=self.values(snapshot))
        self.fields["keys"] = KeysField(
            label=_("Rank by, in this order"),
            help_text=_("Each one parts those who are level on all before it."),
            widget=KeysWidget(),
            required=False,
        )
        self.fields |= {rule: switch(str(words)) for rule, words in RULES.items()}
        self.fields["bye_spread"] = number(_("Spread for a bye"))
        self.fields["bye_spread"].help_text = _("In every division, for the byes still to come.")
        self.fields["caps"] = caps_field()
        self.fields["cap"] = forms.TypedChoiceField(
            label=_("Under a cap"),
            coerce=Cap,
            choices=[(kind.value, str(words)) for kind, words in CAPS.items()],
            widget=forms.RadioSelect,
        )
        if snapshot.club:  # nobody has a bye there, or misses a round
            for name in ("byes_tie", "absences_tie", "bye_points", "bye_spread"):
                del self.fields[name]
        if preset and data is None:
            self._offer(with_preset(snapshot, preset))

    def _offer(self, offered: Snapshot) -> None:
        """Fill the fields in. What was seen stays the stored values, so saving changes them."""
        self._seen = {name: self._digest(name, self.initial[name]) for name in self.fields}
        self.initial.update(self.values(offered))

    @staticmethod
    def values(snapshot: Snapshot) -> dict[str, Any]:
        own = {"caps": snapshot.caps, "bye_spread": snapshot.profile.bye_spread}
        return vars(snapshot.ranking) | own

    def applied(self, snapshot: Snapshot) -> Snapshot:
        values = self.values(snapshot) | self.changes(self.values(snapshot))
        profile = replace(snapshot.profile, bye_spread=values.pop("bye_spread"))
        caps = values.pop("caps")
        ranking = replace(snapshot.ranking, **values)
        return replace(snapshot, ranking=ranking, caps=caps, profile=profile)

    def _in_words(self, name: str, value: Any) -> str:
        return order(value) if name == "keys" else super()._in_words(name, value)
