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

LOPSIDED = 4  # firsts against seconds; the priority rule alone leaves gaps of up to 3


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
    starts = Starts(division)
    return [
        *_rounds_without_a_row(division),
        *_games_left_out(division),
        *_uneven_counts(division),
        *_suspect_scores(division),
        *_lopsided_starts(division, starts),
        *_unrecorded_draws(division, starts),
    ]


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
    """A second bye while others have had none, which leaves a player two games short of them."""
    byes: dict[int, list[int]] = defaultdict(list)
    rested = set()
    for number, game in division.games():
        if game.b is None:
            rested.add(game.a)
        if game.kind is Kind.BYE:
            byes[game.a].append(number)
    if any(p.number not in rested and not p.withdrawn for p in division.players):
        for player, rounds in byes.items():
            if len(rounds) > 1:
                text = phrase(
                    "%(name)s has %(count)d byes, while others have played every round.",
                    name=division.by_number[player].name,
                    count=len(rounds),
                )
                yield Finding(text, Mend.ROW, player, rounds[-1])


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
        if abs(firsts - seconds) >= LOPSIDED and division.profile.firsts is not Firsts.DRAW:
            text = phrase(
                "%(name)s has lopsided starts: %(firsts)d first, %(seconds)d second.",
                name=player.name,
                firsts=firsts,
                seconds=seconds,
            )
            yield Finding(text, Mend.START, player.number)


def _unrecorded_draws(division: Snapshot, starts: Starts) -> Iterator[Finding]:
    """They matter only where later starts follow from earlier ones."""
    if division.profile.firsts is not Firsts.DRAW:
        for number, game in division.games():
            if game.played and starts.calls[game.id].start is Start.DRAW:
                text = phrase(
                    "Round %(round)d: %(a)s and %(b)s drew tiles, and nobody said who started.",
                    **_about(division, number, game),
                )
                yield Finding(text, Mend.START, game.a, number)


def _about(division: Snapshot, number: int, game: Game) -> dict[str, str | int]:
    a, b = names(division, game)
    return {"round": number, "a": a, "b": b}
