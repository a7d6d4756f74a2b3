"""A season's table: its nights' games as those of one long night, under the last one's ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import sort_key
from tournament.core.namesakes import told_apart
from tournament.core.snapshot import Player, Round, Snapshot
from tournament.core.standings import Standing, counted, standings

NO_CAP = 2 * limits.SCORE


@dataclass
class Member:
    player: Player  # as on their last night
    place: str = ""  # which night and division that was
    nights: set[int] = field(default_factory=set)
    scores: list[int] = field(default_factory=list)


class Season(NamedTuple):
    snapshot: Snapshot
    table: list[tuple[Standing, Member]]


def season_of(nights: Iterable[Sequence[Snapshot]]) -> Season:
    """Played games and adjustments count. A record carried in belongs to its night alone."""
    parts = [[counted(division) for division in night] for night in nights]
    members = _members(parts)
    names = told_apart([m.player for m in members.values()], [m.place for m in members.values()])
    by_name = sorted(zip(names, members, strict=True), key=lambda each: sort_key(each[0]))
    numbers = {person: number for number, (_name, person) in enumerate(by_name, 1)}
    season = Snapshot(
        "",
        tuple(Player(numbers[person], name, person=person) for name, person in by_name),
        ranking=parts[-1][0].ranking,
        club=True,
    )
    for division in (division for night in parts for division in night):
        season = _continued(season, division, numbers)
    if set(season.caps) == {NO_CAP}:
        season = replace(season, caps=())
    return Season(season, [(row, members[row.player.person]) for row in standings(season)])


def _members(nights: Sequence[Sequence[Snapshot]]) -> dict[str, Member]:
    """By person, those who have played."""
    members: dict[str, Member] = {}
    for night, divisions in enumerate(nights, 1):
        for snapshot in divisions:
            place = _("night %(number)d") % {"number": night}
            place += f" · {snapshot.name}" if len(divisions) > 1 else ""
            for game in (game for _round, game in snapshot.games() if game.played):
                for player in map(snapshot.by_number.__getitem__, game.players):
                    member = members.setdefault(player.person, Member(player))
                    member.player, member.place = player, place
                    member.nights.add(night)
                    member.scores.append(game.scores(player.number)[0])
    return members


def _continued(season: Snapshot, night: Snapshot, numbers: dict[str, int]) -> Snapshot:
    """With the played games of `night` as further rounds. `numbers` are the season's, by person."""
    past = len(season.rounds)
    own = {p.number: numbers[p.person] for p in night.players if p.person in numbers}
    rounds = (
        Round(
            past + round_.number,
            tuple(replace(g, a=own[g.a], b=own[g.b]) for g in round_.games if g.b and g.played),
        )
        for round_ in night.rounds
    )
    caps = (night.cap(round_.number) or NO_CAP for round_ in night.rounds)
    for player in (player for player in night.adjusted if player.number in own):
        member = season.by_number[own[player.number]]
        more = (
            replace(each, round=past + each.round)
            for each in player.adjustments
            if 0 < each.round <= len(night.rounds)
        )
        season = season.with_players(replace(member, adjustments=(*member.adjustments, *more)))
    return replace(season, rounds=(*season.rounds, *rounds), caps=(*season.caps, *caps))
