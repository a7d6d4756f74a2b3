"""Mishaps of who is playing."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.forms import NameField
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.roster import completed
from tournament.core.snapshot import Player, Snapshot
from tournament.forms.fields import (
    NumberChoice,
    PlayerField,
    RatingField,
    RoundField,
)
from tournament.forms.mishaps.base import Mishap
from tournament.forms.namesakes import AsksWho
from tournament.forms.rating_lists import FromList, looked_up
from tournament.mishaps import attendance
from tournament.models import Division
from tournament.pairing.by_hand import idle, round_in_play
from tournament.services.mishaps import Edit
from tournament.storage.load import load_in_room

OPEN_ROUNDS_AHEAD = 20
MISSED = [
    ("", _("Whatever is usual for them")),
    ("forfeit", _("A forfeit loss")),
    ("absence", _("Neither a win nor a loss")),
    ("bye", _("A bye")),
]


def _next(snapshot: Snapshot) -> int:
    return min(len(snapshot.rounds) + 1, _final(snapshot))


def _final(snapshot: Snapshot) -> int:
    return snapshot.length or min(len(snapshot.rounds) + OPEN_ROUNDS_AHEAD, limits.ROUNDS)


class MissesRounds(Mishap):
    missed = forms.ChoiceField(
        label=_("Each round that they miss counts as"),
        required=False,
        choices=MISSED,
    )

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        rules = self.snapshot.profile
        if rules.missed_is_forfeit:
            usual = gettext("In this event, that is usually a forfeit loss (−%(spread)d).")
        else:
            usual = gettext("In this event, that is usually neither a win nor a loss.")
        self.fields["missed"].help_text = usual % {"spread": rules.forfeit_spread}

    def under_policy(self, player: Player) -> Player:
        rules = self.snapshot.profile
        scores = {"forfeit": -rules.forfeit_spread, "absence": 0, "bye": rules.bye_spread}
        score = scores.get(self.cleaned_data["missed"], player.missed_score)
        return replace(player, missed_score=score)


def _posted_game_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("If they have a game posted in the round in play"),
        choices=[
            ("forfeit", _("Their opponent wins by forfeit")),
            ("pair", _("Their opponent plays whoever has the bye, or else gets one")),
        ],
        initial="forfeit",
        coerce=lambda choice: choice == "forfeit",
        widget=forms.RadioSelect,
    )


class Late(MissesRounds, AsksWho, FromList):
    title = phrase("Someone arrives late")
    lead = phrase("Bring in a new or missing player, against whoever has the bye.")
    summary = phrase("%(name)s arrived late")

    player = PlayerField(_("Who?"), blank=_("Someone who is not on the list"), required=False)
    name = NameField(label=_("Name, if they are new"), required=False, widget=looked_up())
    rating = RatingField()
    opponent = NumberChoice(_("Their first opponent"), required=False)
    field_order = ["player", "name", "who", "rating", "opponent"]

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        now, players = round_in_play(self.snapshot), self.snapshot.by_number
        offer = gettext("%(name)s, who has no game in round %(round)d")
        resting = [
            (row.a, offer % {"name": players[row.a].name, "round": now})
            for row in idle(self.snapshot, now)
        ]
        self.offer(
            "opponent", [*resting, ("", gettext("Nobody yet: they wait for the next round"))]
        )
        self.initial.setdefault("opponent", resting[0][0] if resting else "")

    def apply(self, snapshot: Snapshot) -> Snapshot:
        data = self.cleaned_data
        if bool(data["player"]) == bool(data["name"]):
            raise Refusal(gettext("Either choose a player from the list, or type a new name."))
        details = {name: data[name] for name in ("name", "rating", *FromList.base_fields)}
        player = self.chosen if data["player"] else Player(0, **details)
        if data["name"] and (known := self.identify_within(self.division, player)):
            player, data["name"] = completed(known.player, player), known.player.name
        player = replace(self.under_policy(player), checked_in=True)
        return attendance.arrive(snapshot, player, data["opponent"])


class NoShow(Mishap):
    title = phrase("Someone did not turn up")
    lead = phrase("They forfeit the game, and are left out until they arrive.")
    summary = phrase("%(game)s: %(name)s did not turn up")

    player = PlayerField(_("Who?"))
    round = RoundField()
    forfeits = _posted_game_field()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        re_pair = not self.cleaned_data["forfeits"]
        return attendance.no_show(snapshot, self.number, self.chosen, re_pair=re_pair)


class Forfeit(Mishap):
    title = phrase("Someone forfeits a game")
    lead = phrase("Their opponent wins by forfeit. They play on in the next round.")
    summary = phrase("%(game)s: %(name)s forfeited")

    player = PlayerField(_("Who forfeits?"))
    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return attendance.forfeit(snapshot, self.number, self.chosen.number)


class RoundsOff(MissesRounds):
    title = phrase("Someone needs rounds off")
    lead = phrase("They miss some rounds, and are paired again afterwards.")
    summary = phrase("%(name)s takes rounds off, from round %(round)d")

    player = PlayerField(_("Who?"))
    round = RoundField(_("First round off"), _final)
    last = RoundField(_("Last round off"), _final)
    forfeits = _posted_game_field()
    field_order = ["player", "round", "last"]

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.offer("missed", [*MISSED, ("half", gettext("A half-point bye"))])

    def apply(self, snapshot: Snapshot) -> Snapshot:
        data, player = self.cleaned_data, self.under_policy(self.chosen)
        if data["last"] < self.number:
            raise Refusal(gettext("The last round off cannot come before the first."))
        rounds = range(self.number, data["last"] + 1)
        if data["missed"]:
            halves = set(player.half_byes).difference(rounds)
            halves.update(rounds if data["missed"] == "half" else ())
            player = replace(player, half_byes=tuple(halves))
        return attendance.take_off(snapshot, player, rounds, forfeits=data["forfeits"])


class Withdraw(MissesRounds):
    title = phrase("Someone withdraws")
    lead = phrase("They stay in the standings, and their games count for their opponents.")
    summary = phrase("%(name)s withdrew, from round %(round)d")

    player = PlayerField(_("Who?"))
    round = RoundField(_("First round without them"), _next)
    forfeits = _posted_game_field()
    field_order = ["player", "round"]

    def apply(self, snapshot: Snapshot) -> Snapshot:
        player, forfeits = self.under_policy(self.chosen), self.cleaned_data["forfeits"]
        return attendance.withdraw(snapshot, player, self.number, forfeits=forfeits)


class Return(Mishap):
    title = phrase("Someone comes back")
    lead = phrase("End a withdrawal, or cancel rounds off.")
    summary = phrase("%(name)s is back, from round %(round)d")

    player = PlayerField(_("Who?"))
    round = RoundField(_("First round back"), _final)

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        posted = len(self.snapshot.public.rounds)
        following = min(round_in_play(self.snapshot), posted) + 1
        self.initial.setdefault("round", min(following, _final(self.snapshot)))

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return attendance.come_back(snapshot, self.chosen, self.number)


class Move(MissesRounds):
    title = phrase("Someone moves to another division")
    lead = phrase("Games that they have played stay in the division that they leave.")
    summary = phrase("%(name)s moved out of division %(division)s")

    player = PlayerField(_("Who?"))
    target = NumberChoice(_("Their new division"))
    field_order = ["player", "target"]

    def __init__(self, data: QueryDict | None, division: Division, **options: Any) -> None:
        super().__init__(data, division, **options)
        self.others = {d.position: d for d in division.event.main_divisions.exclude(pk=division.pk)}
        self.offer("target", [(position, d.name) for position, d in self.others.items()])

    def edits(self) -> list[Edit]:
        other = self.others[self.cleaned_data["target"]]
        old = load_in_room(other)
        source, target = attendance.move(self.snapshot, old, self.under_policy(self.chosen))
        # The new entry comes first, because a person with no entry is deleted.
        return [Edit(other, old, target), Edit(self.division, self.snapshot, source)]
