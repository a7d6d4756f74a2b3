"""Mishaps that are mended another way in a playoff, where nobody has a bye or a round off."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from tournament.core.seeding import with_withdrawal
from tournament.core.snapshot import Snapshot
from tournament.forms.fields import PlayerField
from tournament.forms.mishaps import games, players
from tournament.forms.mishaps.base import Mishap
from tournament.mishaps.playoffs import with_game_back
from tournament.pairing.playoff import moved


class WrongScore(games.WrongScore):
    lead = phrase("Correct any game, or a wrong forfeit. You will see which later games go.")

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return super().apply(with_game_back(snapshot, self.number, self.chosen.number))


class MoveTable(Mishap):
    title = phrase("A game moves to another table")
    lead = phrase("Its series stays there. If another playoff game has that table, they swap.")
    summary = phrase("Moved the playoff game of %(name)s to another table")

    player = PlayerField(_("One of the players"))
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=limits.TABLE)

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return moved(snapshot, self.chosen.number, self.cleaned_data["table"])


class Forfeit(players.Forfeit):
    lead = phrase("Their opponent wins that game, and the series goes on.")


class NoShow(players.Forfeit):
    title, summary = players.NoShow.title, players.NoShow.summary
    lead = phrase("They forfeit that game. If they will not come at all, withdraw them.")


class Withdraw(Mishap):
    title = players.Withdraw.title
    lead = phrase("Their opponent wins the series. Games that were played stand.")
    summary = phrase("%(name)s withdrew from the playoff")

    player = PlayerField(_("Who?"))

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return with_withdrawal(snapshot, self.chosen.number, True)


class Return(Mishap):
    title = players.Return.title
    lead = phrase("End a withdrawal. Their series goes on from where it stood.")
    summary = phrase("%(name)s is back in the playoff")

    player = PlayerField(_("Who?"))

    def apply(self, snapshot: Snapshot) -> Snapshot:
        return with_withdrawal(snapshot, self.chosen.number, False)
