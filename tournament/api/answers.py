"""From what the public may know of an event to the API's schemas."""

from django.http import Http404
from django.utils import translation

from games.models import Record
from games.services.public import public_state
from tournament import models
from tournament.api import schemas
from tournament.core.best_words import words_of
from tournament.core.form import outcome
from tournament.core.overview import Overview, PlayoffOverview
from tournament.core.playoff import Series, all_series
from tournament.core.ranking_words import in_force
from tournament.core.round_sheet import RoundSheetRow, sheet
from tournament.core.scorecards import Line
from tournament.core.snapshot import Kind, Player, Start
from tournament.core.words import NotableWord, Verdict
from tournament.storage.overviews import overview_of
from tournament.storage.pictures import logo_url, photo_urls

# Clients refuse a value that their copy of the schema lacks, so version 1 keeps to these four.
_KINDS: dict[Kind, schemas.PairingKind] = {
    Kind.GAME: "game",
    Kind.BYE: "bye",
    Kind.HALF_BYE: "bye",
    Kind.FORFEIT: "forfeit",
    Kind.ABSENCE: "absence",
}


def listed(event: models.Event) -> schemas.Listed:
    return schemas.Listed.model_validate(event, from_attributes=True)


def event(event: models.Event) -> schemas.Event:
    divisions = [_division(d.position, overview_of(d)) for d in event.main_divisions]
    return schemas.Event(
        **dict(listed(event)),
        logo=logo_url(event) or None,
        photos=_photos(event),
        description=event.description,
        divisions=divisions,
    )


def _photos(event: models.Event) -> list[schemas.Photo]:
    paths = photo_urls(event)
    return [
        schemas.Photo(division=division.position, number=player.number, path=paths[player.person])
        for division in (event.main_divisions if paths else ())
        for player in overview_of(division).snapshot.players
        if player.person in paths
    ]


def _division(position: int, overview: Overview) -> schemas.Division:
    division = overview.snapshot
    return schemas.Division(
        position=position,
        name=division.name,
        players=len(division.players),
        length=division.length,
        published=len(division.rounds),
        current=overview.on_show,
        has_playoff=bool(division.playoff),
    )


def standings(overview: Overview, after: int | None) -> schemas.Standings:
    number = overview.counted if after is None else min(after, overview.counted)
    snapshot, view = overview.snapshot.after(number), overview.after(number)
    keys, adjusted = snapshot.ranking.keys, in_force(snapshot)
    rows = [
        schemas.Standing(
            rank=row.rank,
            player=_player(row.player),
            wins=row.wins,
            losses=row.losses,
            spread=row.spread,
            firsts=row.firsts,
            seconds=row.seconds,
            ranked_on={key.value: row.figure(key) for key in keys},
            adjustments=[
                schemas.Adjustment.model_validate(each, from_attributes=True)
                for each in adjusted.get(row.player.number, ())
            ],
            movement=form.movement,
            form=list(map(outcome, form.recent)),
            last=_last_result(form.last) if form.last else None,
            next=_fixture(form.next) if form.next else None,
            clinched=kind.value if (kind := view.clinched.get(row.player.number)) else None,
        )
        for row, form in ((row, view.form[row.player.number]) for row in view.standings)
    ]
    extent = overview.extent(number)
    counted = schemas.Counted(round=extent.round, games_out=extent.out, next_byes=extent.byes)
    line = schemas.PrizeLine(**view.prize_line._asdict()) if view.prize_line else None
    return schemas.Standings(
        round=number, counted=counted, ranking=[*keys], standings=rows, prize_line=line
    )


def _fixture(line: Line) -> schemas.Fixture:
    opponent = line.opponent.number if line.opponent else None
    return schemas.Fixture(round=line.round, table=line.game.table, opponent=opponent)


def _last_result(line: Line) -> schemas.LastResult:
    own, other = line.scores
    return schemas.LastResult(
        **dict(_fixture(line)),
        outcome=outcome(line),
        score=own,
        opponent_score=other if line.opponent else None,
    )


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
    division, number = overview.snapshot, number or overview.on_show
    lines = sheet(division, number) if 0 < number <= len(division.rounds) else []
    return schemas.Pairings(round=number, pairings=_pairings(lines))


def results(overview: Overview, number: int | None) -> schemas.Results:
    rounds = [n for n in range(1, overview.counted + 1) if number in (None, n)]
    lines = sheet(overview.snapshot, *rounds)
    return schemas.Results(results=_pairings([line for line in lines if not line.game.open]))


def _pairings(lines: list[RoundSheetRow]) -> list[schemas.Pairing]:
    with translation.override("en"):  # an answer is the same in every language
        return [_pairing(line) for line in lines]


def _pairing(line: RoundSheetRow) -> schemas.Pairing:
    game, call = line.game, line.call
    tiles = call.drawn.split() if call and call.site_drew else []
    drew = dict(zip(game.players, tiles, strict=False))
    players = [
        schemas.Side(
            number=player.number,
            name=player.name,
            score=None if game.open else score,
            drew=drew.get(player.number),
            words=[_word(word) for word in words_of(game, player.number)],
        )
        for player, score in zip(line.players, line.scores, strict=False)
    ]
    return schemas.Pairing(
        round=line.round,
        table=game.table,
        kind=_KINDS[game.kind],
        half_point=game.kind is Kind.HALF_BYE,
        players=players,
        start=call
        and ("first" if call.known else "draw" if call.start is Start.DRAW else "unknown"),
        start_reason=str(call.reason) if call else None,
        game=game.record,
    )


def placings(overview: Overview) -> schemas.Placings:
    rows = (
        schemas.Placing(place=each.place, player=_player(each.standing.player), seed=each.seed)
        for each in overview.placings
    )
    return schemas.Placings(placings=list(rows))


def playoff(overview: Overview) -> schemas.Playoff:
    view = overview.playoff
    if view is None or (bracket := view.snapshot.bracket) is None:
        raise Http404
    with translation.override("en"):
        series = [_series(view, each) for each in all_series(view.snapshot)]
    return schemas.Playoff(size=bracket.size, after=bracket.after, over=view.over, series=series)


def _series(view: PlayoffOverview, series: Series) -> schemas.Series:
    seeds = view.snapshot.by_number
    return schemas.Series(
        among=series.among,
        third_place=series.third_place,
        title=str(series.title),
        length=series.length,
        players=[
            schemas.Seed(seed=seed, number=view.listed_as(seed), name=seeds[seed].name, wins=wins)
            for seed, wins in zip(series.players, series.wins, strict=False)
        ],
        games=[_series_game(view, series, game.round) for game in series.games],
        winner=series.winner,
        decided_by=series.decided_by,
    )


def _series_game(view: PlayoffOverview, series: Series, number: int) -> schemas.SeriesGame:
    lines = [view.line(seed, number) for seed in series.players]
    row = lines[0].game
    return schemas.SeriesGame(
        table=row.table,
        scores=None if row.open else [line.scores[0] for line in lines],
        forfeit=row.b is None,
        starter=next((line.player for line in lines if line.first), None),
        game=row.record,
    )


def _word(word: NotableWord) -> schemas.Word:
    checked = word.verdict is not Verdict.UNCHECKED
    return schemas.Word(
        word=word.word,
        score=word.score,
        verdict="phony" if word.phony else "acceptable" if checked else "unchecked",
    )


def game(record: Record) -> schemas.Game:
    return schemas.Game.model_validate(public_state(record), from_attributes=True)
