"""From what the public may know of an event to the API's schemas."""

from games.models import Record
from games.services.public import public_state
from tournament import models
from tournament.api import schemas
from tournament.core.overview import Overview
from tournament.core.sheet import Posting, sheet
from tournament.core.snapshot import Player, Start
from tournament.core.standings import standings as standings_of
from tournament.published import overview_of


def listed(event: models.Event) -> schemas.Listed:
    return schemas.Listed.model_validate(event, from_attributes=True)


def event(event: models.Event) -> schemas.Event:
    divisions = [_division(d.position, overview_of(d)) for d in event.divisions.all()]
    return schemas.Event(**dict(listed(event)), divisions=divisions)


def _division(position: int, overview: Overview) -> schemas.Division:
    division = overview.division
    return schemas.Division(
        position=position,
        name=division.name,
        players=len(division.players),
        length=division.length,
        published=len(division.rounds),
        current=overview.on_show,
    )


def standings(overview: Overview, after: int | None) -> schemas.Standings:
    number = overview.counted if after is None else min(after, overview.counted)
    rows = [
        schemas.Standing(
            rank=row.rank,
            player=_player(row.player),
            wins=row.wins,
            losses=row.losses,
            spread=row.spread,
            firsts=row.firsts,
            seconds=row.seconds,
        )
        for row in standings_of(overview.division.after(number))
    ]
    return schemas.Standings(round=number, standings=rows)


def _player(player: Player) -> schemas.Player:
    return schemas.Player(
        number=player.number,
        name=player.name,
        rating=player.rating or None,
        prize_class=player.group or None,
        team=player.team or None,
        withdrawn=player.withdrawn,
    )


def pairings(overview: Overview, number: int | None) -> schemas.Pairings:
    division, number = overview.division, number or overview.on_show
    lines = sheet(division, number) if 0 < number <= len(division.rounds) else []
    return schemas.Pairings(round=number, pairings=list(map(_pairing, lines)))


def results(overview: Overview, number: int | None) -> schemas.Results:
    rounds = [n for n in range(1, overview.counted + 1) if number in (None, n)]
    lines = sheet(overview.division, *rounds)
    return schemas.Results(results=[_pairing(line) for line in lines if not line.game.open])


def _pairing(line: Posting) -> schemas.Pairing:
    game, call = line.game, line.call
    players = [
        schemas.Side(number=player.number, name=player.name, score=None if game.open else score)
        for player, score in zip(line.players, line.scores, strict=False)
    ]
    return schemas.Pairing(
        round=line.round,
        table=game.table,
        kind=game.kind.value,
        players=players,
        start=call
        and ("first" if call.known else "draw" if call.start is Start.DRAW else "unknown"),
        game=game.record,
    )


def game(record: Record) -> schemas.Game:
    return schemas.Game.model_validate(public_state(record), from_attributes=True)
