"""The rows of the pages that list notable words."""

from dataclasses import replace
from typing import NamedTuple

from tournament.core.best_words import PlayedWord, listed, played_words, standing_words, words_of
from tournament.core.overview import Overview
from tournament.core.results import names
from tournament.core.snapshot import PairingRow, Snapshot
from tournament.core.words import NotableWord, Origin, Verdict
from tournament.models import Division
from tournament.tables.public import Rows

SHOWN = 100  # an event whose games are all recorded has thousands


class BestRow(NamedTuple):
    rank: int | None  # a phony has none
    word: NotableWord
    tiles: tuple[str, ...]
    name: str  # as a link
    opponent: str
    round: str
    record: str | None


def best_rows(division: Division, overview: Overview) -> list[BestRow]:
    """Of the division's own overview, or of its playoff's."""
    rows, words = Rows(division, overview), played_words(overview.snapshot)[:SHOWN]
    scores = [played.score for played in words if not played.word.phony]
    tiles = overview.snapshot.profile.tiles

    def row(played: PlayedWord) -> BestRow:
        word = played.word
        return BestRow(
            None if word.phony else scores.index(word.score) + 1,
            word,
            tiles.split(word.word) if tiles.spells(word.word.upper()) else tuple(word.word),
            rows.name(played.player),
            overview.names[played.opponent],
            overview.title(played.round),
            played.game.record,
        )

    return list(map(row, words))


def player_rows(overview: Overview, player: int) -> list[tuple[str, str]]:
    """The title of each game that has words of the player's, and those words."""
    cards = [(overview, player)]
    if overview.playoff and player in overview.playoff.seeds:
        cards.append((overview.playoff, overview.playoff.seeds[player]))
    return [
        (view.title(line.round), listed(words))
        for view, number in cards
        for line in view.cards[number]
        if (words := words_of(line.game, number))
    ]


def game_rows(
    snapshot: Snapshot, game: PairingRow, claims_judged: bool = True
) -> list[tuple[str, NotableWord]]:
    """Each word with its player's name: first those that stand, then the rest."""
    standing, called = standing_words(game), names(snapshot, game)
    rest = [word for word in game.words if word not in standing]
    if not claims_judged:
        rest = [replace(w, verdict=Verdict.UNCHECKED) for w in rest if w.origin is Origin.CLAIMED]
    return [(called[word.by_b], word) for word in (*standing, *rest)]
