"""The standing check: what looks wrong in a division, and where to mend it."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from games.rules.profiles import Firsts
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.results import Result, names
from tournament.core.snapshot import Game, Kind, Snapshot, Start
from tournament.core.starts import Starts

# Well-run events have second byes, and starts as uneven as 9 to 5.
MANY_BYES = 3
LOPSIDED, VERY_LOPSIDED = 4, 6  # gaps between firsts and seconds


class Mend(StrEnum):
    """The mishap that puts a finding right."""

    SCORE = "score"
    START = "start"
    ROW = "row"
    WITHDRAW = "withdraw"


class Finding(NamedTuple):
    text: Phrase
    mend: Mend
    player: int
    round: int | None = None


def findings(division: Snapshot) -> list[Finding]:
    """Drafts are left alone."""
    division = division.public
    found = [
        *_rounds_without_a_row(division),
        *_games_left_out(division),
        *_uneven_counts(division),
        *_suspect_scores(division),
    ]
    if division.profile.firsts is not Firsts.DRAW:  # else nobody is owed a start
        starts = Starts(division)
        found += [*_lopsided_starts(division, starts), *_unrecorded_draws(division, starts)]
    return found


def _rounds_without_a_row(division: Snapshot) -> Iterator[Finding]:
    for player in division.players:
        gaps = [
            round_.number
            for round_ in division.rounds
            if player.number not in round_.by_player and player.plays_in(round_.number)
        ]
        if gaps:
            text = phrase(
                "%(name)s has no game, bye or absence in these rounds: %(rounds)s.",
                name=player.name,
                rounds=", ".join(map(str, gaps)),
            )
            yield Finding(text, Mend.ROW, player.number, gaps[0])


def _games_left_out(division: Snapshot) -> Iterator[Finding]:
    """Games with no result that are not going to get one by waiting."""
    latest = {p: number for number, game in division.games() if game.played for p in game.players}
    for round_ in division.rounds:
        number = round_.number
        for game in round_.open_games:
            gone = [p for p in game.players if division.by_number[p].withdrawn]
            if any(latest.get(player, 0) > number for player in game.players):
                text = phrase(
                    "Round %(round)d: %(a)s against %(b)s has no result, but a later game has.",
                    **_about(division, number, game),
                )
                yield Finding(text, Mend.SCORE, game.a, number)
            elif gone:
                name = division.by_number[gone[0]].name
                text = phrase(
                    "%(name)s has withdrawn, but has a game in round %(round)d.",
                    name=name,
                    round=number,
                )
                yield Finding(text, Mend.WITHDRAW, gone[0], number)


def _uneven_counts(division: Snapshot) -> Iterator[Finding]:
    """Players who are short of games for no reason that the director gave."""
    short: dict[tuple[int, Kind], list[int]] = defaultdict(list)
    for number, game in division.games():
        if game.b is None and division.by_number[game.a].plays_in(number):
            short[game.a, game.kind].append(number)
    all_rest = {player for player, _kind in short} >= {
        player.number for player in division.players if not player.withdrawn
    }
    for (number, kind), rounds in short.items():
        player, listed = division.by_number[number], ", ".join(map(str, rounds))
        if kind is Kind.BYE and len(rounds) >= MANY_BYES and not all_rest:
            text = phrase(
                "%(name)s has byes in rounds %(rounds)s, while others have had none.",
                name=player.name,
                rounds=listed,
            )
            yield Finding(text, Mend.ROW, number, rounds[-1])
        elif kind is Kind.ABSENCE and division.missed(player).kind is not Kind.ABSENCE:
            text = phrase(
                "%(name)s has fewer games than others, with no win or loss in rounds: %(rounds)s.",
                name=player.name,
                rounds=listed,
            )
            yield Finding(text, Mend.ROW, number, rounds[0])


def _suspect_scores(division: Snapshot) -> Iterator[Finding]:
    for number, game in division.games():
        x, y = game.scores(game.a)
        if game.played and Result(x, y).odd:
            text = phrase(
                "Round %(round)d: %(a)s %(x)d, %(b)s %(y)d is an unusual score.",
                x=x,
                y=y,
                **_about(division, number, game),
            )
            yield Finding(text, Mend.SCORE, game.a, number)


def _lopsided_starts(division: Snapshot, starts: Starts) -> Iterator[Finding]:
    for player in division.players:
        firsts, seconds = starts.taken[player.number]
        gap = abs(firsts - seconds)
        if gap >= VERY_LOPSIDED or gap >= max(LOPSIDED, min(firsts, seconds)):
            text = phrase(
                "%(name)s has lopsided starts: %(firsts)d first, %(seconds)d second.",
                name=player.name,
                firsts=firsts,
                seconds=seconds,
            )
            yield Finding(text, Mend.START, player.number)


def _unrecorded_draws(division: Snapshot, starts: Starts) -> Iterator[Finding]:
    """One finding a round, since a desk that misses one draw often misses them all."""
    for round_ in division.rounds:
        games = [g for g in round_.games if g.played and starts.calls[g.id].start is Start.DRAW]
        if games:
            text = phrase(
                "Round %(round)d: %(a)s and %(b)s drew tiles, and nobody said who started. "
                "Such games in the round: %(count)d.",
                count=len(games),
                **_about(division, round_.number, games[0]),
            )
            yield Finding(text, Mend.START, games[0].a, round_.number)


def _about(division: Snapshot, number: int, game: Game) -> dict[str, str | int]:
    a, b = names(division, game)
    return {"round": number, "a": a, "b": b}
