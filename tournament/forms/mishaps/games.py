"""Mishaps of one game or row."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.snapshot import Kind, PairingRow, Snapshot
from tournament.forms.fields import PlayerField, RoundField
from tournament.forms.mishaps.base import Mishap
from tournament.forms.results import ScoreField
from tournament.mishaps import corrections
from tournament.pairing import by_hand


class WrongScore(Mishap):
    title = phrase("A score is wrong")
    lead = phrase("Correct any round. Later pairings stand, unless you pair a round again.")
    summary = phrase("%(game)s: corrected the score of %(name)s")
    of_a_result = True

    player = PlayerField(_("One of the players"))
    round = RoundField()
    own = ScoreField(label=_("Their score"), required=False)
    other = ScoreField(
        label=_("Their opponent’s score"),
        required=False,
        help_text=_("Leave both empty to take the result away."),
    )

    def apply(self, snapshot: Snapshot) -> Snapshot:
        own, other = self.cleaned_data["own"], self.cleaned_data["other"]
        if (own is None) != (other is None):
            raise Refusal(gettext("A result needs both scores."))
        scores = None if own is None else (own, other)
        return corrections.correct_score(snapshot, self.number, self.chosen.number, scores)


class SwappedScores(Mishap):
    title = phrase("The scores are the wrong way round")
    lead = phrase("Each player gets the other’s score.")
    summary = phrase("%(game)s: swapped the scores in the game of %(name)s")
    of_a_result = True

    player = PlayerField(_("One of the players"))
    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return corrections.swap_scores(snapshot, self.number, self.chosen.number)


class WrongSeats(Mishap):
    title = phrase("The wrong people sat down together")
    lead = phrase("Their game stands, and the two who are left over play each other.")
    summary = phrase("Round %(round)d: %(name)s had another opponent")

    player = PlayerField(_("Who was at the right table?"))
    other = PlayerField(_("Who sat down with them?"))
    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        other = self.cleaned_data["other"]
        return by_hand.sat_together(snapshot, self.number, self.chosen.number, other)


class WrongStart(Mishap):
    title = phrase("The wrong player started")
    lead = phrase("Say who really went first, after a draw too. Later starts follow from it.")
    summary = phrase("%(game)s: %(name)s started")

    player = PlayerField(_("Who really started?"))
    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return corrections.record_starter(snapshot, self.number, self.chosen.number)


class MoveBye(Mishap):
    title = phrase("The bye should go to someone else")
    lead = phrase("The player who had the bye takes their seat.")
    summary = phrase("Round %(round)d: moved the bye to %(name)s")

    player = PlayerField(_("Who should have the bye?"))
    round = RoundField()

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return by_hand.move_bye(snapshot, self.number, self.chosen.number)


class WrongRow(Mishap):
    title = phrase("A bye, forfeit or absence is wrong")
    lead = phrase("Set what one player gets for a round without a game.")
    summary = phrase("Round %(round)d: changed what %(name)s gets without a game")

    player = PlayerField(_("Who?"))
    round = RoundField()
    kind = forms.ChoiceField(
        label=_("It should be"),
        choices=[
            ("bye", _("A bye")),
            ("half", _("A half-point bye")),
            ("win", _("A forfeit win")),
            ("loss", _("A forfeit loss")),
            ("absence", _("Neither a win nor a loss")),
        ],
        widget=forms.RadioSelect,
    )
    spread = forms.IntegerField(
        label=_("By how many points?"),
        help_text=_("Leave it empty to follow the event’s rules."),
        required=False,
        min_value=1,
        max_value=limits.SCORE,
    )

    def apply(self, snapshot: Snapshot) -> Snapshot:
        rules, spread = snapshot.profile, self.cleaned_data["spread"]
        if spread and self.cleaned_data["kind"] == "half":
            raise Refusal(gettext("A half-point bye has no spread. Leave the points empty."))
        score, kind = {
            "bye": (spread or rules.bye_spread, Kind.BYE),
            "half": (0, Kind.HALF_BYE),
            "win": (spread or rules.forfeit_spread, Kind.FORFEIT),
            "loss": (-(spread or rules.forfeit_spread), Kind.FORFEIT),
            "absence": (0, Kind.ABSENCE),
        }[self.cleaned_data["kind"]]
        row = PairingRow.alone(self.chosen.number, score, kind)
        return by_hand.stand_down(snapshot, self.number, row)
