"""The standings of teams, as the API sends them."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from tournament.api.schemas import Position
from tournament.core import teams as core
from tournament.models import Division
from tournament.storage.overviews import overview_of


class TeamMember(BaseModel):
    division: Position
    number: int
    name: str
    wins: float
    losses: float
    spread: int
    counts: bool = Field(description="False for one who is outside the best members.")


class Team(BaseModel):
    rank: int
    name: str
    points: float | None = Field(description="Match points; null under another method.")
    wins: float = Field(description="With losses and spread, the sum over the members who count.")
    losses: float
    spread: int
    members: list[TeamMember]


class TeamMatch(BaseModel):
    round: int
    team: str
    opponent: str | None = Field(description="Null where the team had only byes or forfeits.")
    wins: float = Field(description="The games that “team” won.")
    losses: float
    spread: int
    result: int | None = Field(description="For “team”: 1 won, 0 drawn, -1 lost; null in play.")


class Teams(BaseModel):
    method: Literal["total", "best", "matches"]
    teams: list[Team]
    matches: list[TeamMatch] = Field(description="Empty unless the method is “matches”.")


def teams_of(divisions: Sequence[Division], after: int | None) -> Teams:
    snapshots = [overview_of(division).snapshot for division in divisions]
    found = core.team_standings([each.after(after) if after else each for each in snapshots])
    rules, matches = snapshots[0].team_rules, core.named_matches(found)

    def member(one: core.Member) -> TeamMember:
        at, player = one.entry
        place = {"division": divisions[at].position, "number": player.number, "name": player.name}
        return TeamMember.model_validate(vars(one) | place)

    def team(one: core.Team) -> Team:
        points = one.points if rules.by_matches else None
        members = list(map(member, one.members))
        return Team.model_validate(vars(one) | {"points": points, "members": members})

    return Teams(
        method=rules.method.value,
        teams=list(map(team, found)),
        matches=[
            TeamMatch.model_validate(vars(m) | {"opponent": m.opponent or None}) for m in matches
        ],
    )
