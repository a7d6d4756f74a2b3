"""The standings of teams as the page, the projector and the printout show them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.plain import limits
from rackside.base.plain.rounding import halves
from tournament.core.extent import Extent
from tournament.core.team_matches import Match
from tournament.core.team_rules import METHODS, TeamMethod, TeamRules
from tournament.core.teams import Member, Team, named_matches, team_standings
from tournament.models import Division
from tournament.storage.overviews import overview_of


class MemberRow(NamedTuple):
    name: str
    division: Division
    number: int
    withdrawn: bool
    member: Member


@dataclass
class TeamsView:
    """Of one main division, or across several."""

    divisions: Sequence[Division]
    after: int | None = None  # a round; None for all the play

    def __post_init__(self) -> None:
        self._views = [overview_of(division) for division in self.divisions]
        self.rules = self._views[0].snapshot.team_rules
        self.method, self.by_matches = METHODS[self.rules.method], self.rules.by_matches
        self.begun = any(view.begun for view in self._views)

    @cached_property
    def teams(self) -> list[Team]:
        return team_standings([v.snapshot.after(self.after or limits.ROUNDS) for v in self._views])

    @property
    def extent(self) -> Extent:
        """The furthest round of any division, with the games that are out in all."""
        extents = [view.extent(self.after) for view in self._views]
        furthest = max(extents, key=lambda extent: extent.round)
        return Extent(furthest.round, sum(extent.out for extent in extents), furthest.byes)

    def squads(self) -> list[tuple[Team, list[MemberRow]]]:
        return [(team, list(map(self._row, team.members))) for team in self.teams]

    def rounds(self) -> list[tuple[int, list[Match]]]:
        """The latest first."""
        by_round = groupby(named_matches(self.teams), lambda match: match.round)
        return [(number, list(matches)) for number, matches in by_round][::-1]

    def stated_rules(self) -> list[str]:
        return list(_stated(self.rules))

    def _row(self, member: Member) -> MemberRow:
        at, player = member.entry
        name = self._views[at].names[player.number]
        return MemberRow(name, self.divisions[at], player.number, player.withdrawn, member)


def _stated(rules: TeamRules) -> Iterator[str]:
    if rules.by_matches:
        yield from _stated_for_matches(rules)
    elif rules.method is TeamMethod.BEST:
        yield ngettext(
            "Only a team’s best %(count)d record counts: by wins, then fewer losses, then spread.",
            "A team’s best %(count)d records are added up: wins, then fewer losses, then spread.",
            rules.best,
        ) % {"count": rules.best}
        yield _("A short team counts those it has, and follows a fuller team with as many wins.")
    else:
        yield _("All its members’ records are added up: wins, then fewer losses, then spread.")
    yield _(
        "A member’s record is the one in the standings, with byes, forfeits and games against "
        "team-mates, but no playoff games. It stays if they withdraw. Someone who changed "
        "division is one member, with each round counted once."
    )


def _stated_for_matches(rules: TeamRules) -> Iterator[str]:
    points = {name: halves(getattr(rules, name)) for name in ("win", "draw", "loss")}
    yield _(
        "A match is all the games between two teams in one round, in any division shown. It "
        "counts once they are all in."
    )
    if rules.spread_decides:
        yield _("More games win it, and then more spread. Level on both, it is drawn.")
    else:
        yield _("More games win it. Level on games, it is drawn.")
    yield _("Points: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.") % points
    yield _(
        "A forfeit is a game of the match. Byes and games between team-mates are not. A team with "
        "no game in a round wins by its byes, or loses by its forfeits."
    )
    yield _("Teams level on points go by their members’ wins, then fewer losses, then spread.")
