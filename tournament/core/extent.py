"""How much of the play a table of standings counts, for the heading above it."""

from dataclasses import dataclass

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.snapshot import Snapshot
from tournament.core.standings import counted, credit


@dataclass(frozen=True)
class Extent:
    round: int  # the last that has begun, or 0
    out: int  # games of it, or of earlier rounds, that have no result
    byes: bool  # the next round is posted, and its byes or forfeits count already
    playoff: bool = False  # one has followed, whose games do not count

    @property
    def title(self) -> str:
        if not self.round:
            return _("Before round 1")
        return _("After round %(number)s") % {"number": self.round}

    @property
    def note(self) -> str:
        """How the standings differ from what the title says, if they do."""
        if self.out:
            text = ngettext("%(count)s game still out", "%(count)s games still out", self.out)
            return text % {"count": self.out}
        if self.byes:
            return _("with the byes and forfeits of round %(number)d") % {"number": self.round + 1}
        return _("without the playoff") if self.playoff else ""

    def __str__(self) -> str:
        return f"{self.title} ({self.note})" if self.note else self.title


def extent(snapshot: Snapshot) -> Extent:
    """That of `standings(snapshot)`."""
    rounds, begun = counted(snapshot).rounds, last_begun(snapshot)
    out = sum(len(round_.open_games) for round_ in rounds[:begun])
    posted = ((round_.number, game) for round_ in rounds[begun:] for game in round_.games)
    byes = any(any(credit(snapshot, number, game, game.a)) for number, game in posted)
    bracket = snapshot.playoff.bracket if snapshot.playoff else None
    return Extent(begun, out, byes, bracket is not None and begun >= bracket.after)


def last_begun(snapshot: Snapshot) -> int:
    """The last round that the standings count, unless all its games are still to be played."""
    rounds = counted(snapshot).rounds
    waiting = rounds and rounds[-1].open_games and not any(g.played for g in rounds[-1].games)
    return len(rounds) - bool(waiting)
