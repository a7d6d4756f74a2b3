"""The standings of teams, in one division or across several."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rackside.base.plain.text import fold
from tournament.core.movers import counted_once
from tournament.core.ranking import by_record, ranked
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import standings
from tournament.core.team_matches import Match, matches
from tournament.core.team_rules import TeamMethod, TeamRules


@dataclass
class Member:
    """A person in a team. One who has moved has an entry in two divisions, and their sum."""

    entries: list[tuple[int, Player]] = field(default_factory=list)  # with the division's index
    wins: float = 0
    losses: float = 0
    spread: int = 0
    ranked_spread: int = 0
    counts: bool = True

    @property
    def entry(self) -> tuple[int, Player]:
        """Where they play now."""
        return min(self.entries, key=lambda entry: entry[1].withdrawn)


@dataclass
class Team:
    name: str
    members: list[Member]  # the best record first
    wins: float  # this and the next two are the sums over the members who count
    losses: float
    spread: int
    short: int  # how many members it lacks under `TeamMethod.BEST`
    matches: list[Match]  # only under `TeamMethod.MATCHES`
    points: float
    rank: int = 0

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(player for member in self.members for _division, player in member.entries)

    @property
    def match_record(self) -> tuple[int, int, int]:
        """Matches won, drawn and lost."""
        results = [match.result for match in self.matches]
        return results.count(1), results.count(0), results.count(-1)

    @property
    def key(self) -> tuple[float, ...]:
        """Sorts the best first. A short team gains nothing by the losses that it was spared."""
        spread = sum(member.ranked_spread for member in self.members if member.counts)
        return -self.points, -self.wins, self.short, self.losses, -spread


def team_standings(divisions: Sequence[Snapshot]) -> list[Team]:
    """The teams of these main divisions, by the event's rules, the best first."""
    names = team_names(player for division in divisions for player in division.players)
    if not names:
        return []
    divisions = counted_once(divisions)
    rules, played = divisions[0].team_rules, defaultdict(list)
    for match in matches(divisions) if rules.by_matches else ():
        played[match.team].append(match)
    members = _members(divisions)
    teams = [_team(names[key], members[key].values(), played[key], rules) for key in sorted(names)]
    return [replace(team, rank=rank) for rank, team in ranked(teams, lambda team: team.key)]


def named_matches(teams: Sequence[Team]) -> list[Match]:
    """Each match of `teams` once, in round order, with their names as written, the leader first."""
    names = {fold(team.name): team.name for team in teams} | {"": ""}
    found = [
        replace(match, team=team.name, opponent=names[match.opponent])
        for team in teams
        for match in team.matches
        if not match.opponent
        or (match.wins, match.spread, match.opponent) > (match.losses, 0, match.team)
    ]
    return sorted(found, key=lambda match: match.round)


def team_names(players: Iterable[Player]) -> dict[str, str]:
    """The first spelling of each team, by its folded name: case and accents make no new team."""
    names: dict[str, str] = {}
    for player in players:
        if player.team:
            names.setdefault(fold(player.team), player.team)
    return names


def _members(divisions: Sequence[Snapshot]) -> dict[str, dict[str, Member]]:
    """By team, and then by person."""
    members: dict[str, dict[str, Member]] = defaultdict(lambda: defaultdict(Member))
    for at, division in enumerate(divisions):
        for row in standings(division):
            member = members[fold(row.player.team)][row.player.person]
            member.entries.append((at, row.player))
            member.wins += row.wins
            member.losses += row.losses
            member.spread += row.spread
            member.ranked_spread += row.ranked_spread
    return members


def _team(name: str, members: Iterable[Member], played: list[Match], rules: TeamRules) -> Team:
    # Someone who has not played has no losses, which is no reason to count them first.
    listed = sorted(members, key=lambda m: (not m.wins + m.losses, by_record(m)))
    places = rules.best if rules.method is TeamMethod.BEST else len(listed)
    for reserve in listed[places:]:
        reserve.counts = False
    counting = listed[:places]
    return Team(
        name,
        listed,
        wins=sum(member.wins for member in counting),
        losses=sum(member.losses for member in counting),
        spread=sum(member.spread for member in counting),
        short=places - len(counting),
        matches=played,
        points=sum(rules.points(match.result) for match in played),
    )
