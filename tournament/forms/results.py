"""A result as two scores, or as the parts of an ending."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.endings import FinalRacks, FinalScore, final_scores
from lexicon.tiles import spell
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tournament.core.results import Result, names
from tournament.core.snapshot import PairingRow, Snapshot, Start
from tournament.forms.words import TILES, WithWords


class ScoreField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=-limits.SCORE, max_value=limits.SCORE, **options)
        self.error_messages["required"] = gettext_lazy("A result needs both scores.")


class OvertimeField(forms.CharField):
    """Minutes, or minutes and seconds, as seconds."""

    def clean(self, value: str | None) -> int:
        clock = re.fullmatch(r"-?(\d{0,2})(?:[:.]([0-5]\d))?", super().clean(value))
        if not clock:
            raise forms.ValidationError(_("Type minutes and seconds, such as 1:05."))
        return int(clock[1] or 0) * 60 + int(clock[2] or 0)


def seen_of(game: PairingRow) -> dict[str, str]:
    """The hidden fields that say what a result's writer was shown."""
    return {"version": game.version, "seen_started": game.started}


class ResultForm(WithWords):
    """What both ways of entering a result share. When it is valid, `result` is set."""

    version = forms.CharField(widget=forms.HiddenInput)
    seen_started = forms.CharField(widget=forms.HiddenInput, required=False)
    started = forms.ChoiceField(
        label=gettext_lazy("Who started?"), required=False, widget=forms.RadioSelect
    )
    sure = forms.BooleanField(
        label=gettext_lazy("Yes, these scores are right"), required=False, widget=forms.HiddenInput
    )
    result: Result

    def __init__(
        self,
        data: QueryDict | None,
        snapshot: Snapshot,
        game: PairingRow,
        b_first: bool = False,
        **options: Any,
    ) -> None:
        initial = {**seen_of(game), "started": game.started, **self.shown(game)}
        super().__init__(data, initial=initial, **options)
        self.profile = snapshot.profile
        self.names = dict(zip("ab", names(snapshot, game), strict=True))
        if b_first:  # as the printed slip lists them
            self.names = dict(reversed(self.names.items()))
        unsaid = {Start.UNKNOWN.value: _("Not recorded")} if game.started is Start.UNKNOWN else {}
        self.offer("started", self.names | unsaid)
        self.ask_for_words(self.names, self.profile.tiles)

    @abstractmethod
    def shown(self, game: PairingRow) -> dict[str, object]:
        """The result that `game` has, as this form's values."""

    @abstractmethod
    def read(self, started: Start) -> Result:
        """The result that was typed."""

    def offer(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    def score_fields(self) -> list[forms.BoundField]:
        """Those that show, but for the boxes of words."""
        return [field for field in self.visible_fields() if field not in self.word_fields()]

    def faults(self) -> set[str]:
        """The fields whose errors leave the scores unknown."""
        return self.errors.keys() - {"sure", "words_a", "words_b"}

    def clean(self) -> None:
        if self.faults():
            return
        try:
            result = self.read(Start(self.cleaned_data["started"] or Start.UNKNOWN))
            self.result = replace(result, words=self.words)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if self.result.odd and not self.cleaned_data["sure"]:
            self.fields["sure"].widget = forms.CheckboxInput()
            question = _("%(a)d to %(b)d is an unusual score. Are you sure?")
            self.add_error("sure", question % {"a": self.result.score_a, "b": self.result.score_b})


class ScoresForm(ResultForm):
    score_a = ScoreField()
    score_b = ScoreField()

    def __init__(
        self, data: QueryDict | None, snapshot: Snapshot, game: PairingRow, **options: Any
    ) -> None:
        super().__init__(data, snapshot, game, **options)
        for side, name in self.names.items():
            self.fields[f"score_{side}"].label = name
        self.order_fields([f"score_{side}" for side in self.names])

    def shown(self, game: PairingRow) -> dict[str, object]:
        return {"score_a": game.score_a, "score_b": game.score_b}

    def read(self, started: Start) -> Result:
        return Result(self.cleaned_data["score_a"], self.cleaned_data["score_b"], started)


class RacksForm(ResultForm):
    """`tournament/results/racks_fields.html` lays it out, and `racks_sum.html` shows its sum."""

    went_out = forms.ChoiceField(label=gettext_lazy("Who went out?"), widget=forms.RadioSelect)

    def __init__(
        self, data: QueryDict | None, snapshot: Snapshot, game: PairingRow, **options: Any
    ) -> None:
        super().__init__(data, snapshot, game, **options)
        self.offer("went_out", {**self.names, "nobody": _("Nobody: a scoreless ending")})
        for side in self.names:
            self.fields[f"before_{side}"] = ScoreField(label=_("Score before"))
            self.fields[f"rack_{side}"] = forms.CharField(
                label=_("Tiles left"), required=False, max_length=40, widget=forms.TextInput(TILES)
            )
            self.fields[f"overtime_{side}"] = OvertimeField(
                label=_("Overtime"), required=False, widget=forms.TextInput({"placeholder": "0:00"})
            )

    def shown(self, game: PairingRow) -> dict[str, object]:
        if (ending := game.racks) is None:
            return {}
        values: dict[str, object] = {
            "went_out": "nobody" if ending.went_out is None else "ab"[ending.went_out]
        }
        for i, side in enumerate("ab"):
            minutes, seconds = divmod(ending.overtime[i], 60)
            values[f"before_{side}"] = ending.before[i]
            values[f"rack_{side}"] = " ".join(spell([tile]) for tile in ending.racks[i])
            values[f"overtime_{side}"] = f"{minutes}:{seconds:02}" if ending.overtime[i] else ""
        return values

    def read(self, started: Start) -> Result:
        data = self.cleaned_data
        ending = FinalRacks(
            before=(data["before_a"], data["before_b"]),
            racks=tuple(self.profile.tiles.rack(data[f"rack_{side}"]) for side in "ab"),
            went_out={"a": 0, "b": 1}.get(data["went_out"]),
            overtime=(data["overtime_a"], data["overtime_b"]),
        )
        return Result.from_racks(ending, self.profile, started)

    def sides(self) -> list[tuple[str, list[forms.BoundField]]]:
        parts = (
            ("before", "rack", "overtime") if self.profile.overtime_points else ("before", "rack")
        )
        return [
            (name, [self[f"{part}_{side}"] for part in parts]) for side, name in self.names.items()
        ]

    def sums(self) -> list[tuple[str, tuple[str, ...], FinalScore]]:
        """Each player's name, rack and sum, once enough has been typed."""
        if not self.is_bound or self.faults() or self.result.racks is None:
            return []
        scores = final_scores(self.result.racks, self.profile)
        parts = dict(zip("ab", zip(self.result.racks.racks, scores, strict=True), strict=True))
        return [(name, *parts[side]) for side, name in self.names.items()]
