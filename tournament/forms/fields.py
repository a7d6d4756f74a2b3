"""Fields for players and rounds, and the form that fills their choices from a division."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import sort_key
from tournament.core.namesakes import distinct_names
from tournament.core.playoff import all_series
from tournament.core.snapshot import Player, Snapshot
from tournament.pairing.by_hand import round_in_play


class RatingField(forms.IntegerField):
    """Empty, like 0, means unrated."""

    def __init__(self) -> None:
        label = gettext_lazy("Rating")
        super().__init__(label=label, required=False, min_value=0, max_value=limits.RATING)

    def clean(self, value: object) -> int:
        return super().clean(value) or 0


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


class NumberChoice(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, **options: Any) -> None:
        super().__init__(label=label, coerce=int, empty_value=None, **options)

    def offer(self, snapshot: Snapshot) -> None:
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

    def offer(self, snapshot: Snapshot) -> None:
        names = distinct_names(snapshot.players)
        named = ((player.number, names[player.number]) for player in self.among(snapshot))
        self.choices = [("", self.blank), *sorted(named, key=lambda choice: sort_key(choice[1]))]


def paired(snapshot: Snapshot) -> int:
    return len(snapshot.rounds)


class RoundField(NumberChoice):
    """One of the rounds up to `last`. It opens on the round in play."""

    def __init__(self, label: StrOrPromise = "", last: Callable[[Snapshot], int] = paired) -> None:
        super().__init__(label or gettext_lazy("Round"))
        self.last = last

    def offer(self, snapshot: Snapshot) -> None:
        last = self.last(snapshot)
        self.choices = [(n, _("Round %(round)d") % {"round": n}) for n in range(1, last + 1)]
        self.initial = min(round_in_play(snapshot), last)


class SeriesGameField(forms.ChoiceField):
    """Stands in for a `RoundField` in a playoff. Its value is a round and the higher seed."""

    def __init__(self, playoff: Snapshot, asked: Mapping[str, Any], *, scored: bool) -> None:
        """It opens on the game that `asked` gives a round and player of, or else on the latest.

        That is the latest of whoever is chosen: their latest result, if it should be `scored`.
        """
        self.playoff, self.scored = playoff, scored
        names = distinct_names(playoff.players)
        games = [
            (game.round, series, count)
            for series in all_series(playoff)
            for count, game in enumerate(series.games, 1)
        ]
        games.sort(key=lambda each: each[0], reverse=True)
        choices, self.opens_on = [], None
        for number, series, count in games:
            value, who = f"{number}:{series.players[0]}", map(names.__getitem__, series.players)
            choices.append((value, f"{series.game_title(count)}: {' – '.join(who)}"))
            if asked.get("round") == str(number) and asked.get("player") in [
                str(seed) for seed in series.players
            ]:
                self.opens_on = value
        latest = [("", _("Their latest result") if scored else _("Their latest game"))]
        super().__init__(label=_("Game"), choices=choices and latest + choices, required=False)

    def round_of(self, value: str, player: Player) -> int:
        """The round of the game that was chosen, which must be one of the player's."""
        theirs = [
            (game.round, f"{game.round}:{series.players[0]}")
            for series in all_series(self.playoff)
            for game in series.games
            if player.number in series.players
            and (value or not self.scored or game.margin is not None)
        ]
        if fitting := [number for number, choice in theirs if value in ("", choice)]:
            return max(fitting)
        none = _("%(name)s has no result in the playoff yet.")
        if not self.scored:
            none = _("%(name)s has no game in the playoff yet.")
        message = _("%(name)s is not one of the two players.") if value else none
        raise Refusal(message % {"name": player.name})


class SnapshotForm(forms.Form):
    def __init__(self, data: QueryDict | None, snapshot: Snapshot, **options: Any) -> None:
        super().__init__(data, **options)
        self.snapshot = snapshot
        for field in self.fields.values():
            if isinstance(field, NumberChoice):
                field.offer(snapshot)

    def offer(self, name: str, choices: Iterable[tuple[int | str, StrOrPromise]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)
