"""A division's notable words, best first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tournament.core.snapshot import PairingRow, Snapshot
from tournament.core.words import NotableWord, Origin


@dataclass(frozen=True)
class PlayedWord:
    word: NotableWord
    player: int
    opponent: int
    round: int
    game: PairingRow

    @property
    def score(self) -> int:
        return self.word.score


def standing_words(game: PairingRow) -> list[NotableWord]:
    """What a finished game shows, best first. Its record has the last word on a play."""
    if not (game.words and game.played):
        return []
    recorded = [word for word in game.words if word.origin is Origin.RECORDED]
    known = {word.key for word in recorded}
    typed = [w for w in game.words if w.origin is Origin.ACCEPTED and w.key not in known]
    return sorted(recorded + typed, key=lambda word: -word.score)


def words_of(game: PairingRow, player: int) -> list[NotableWord]:
    return [word for word in standing_words(game) if game.players[word.by_b] == player]


def listed(words: Iterable[NotableWord]) -> str:
    """As they are typed."""
    return ", ".join(f"{word} {word.score}" for word in words)


def played_words(snapshot: Snapshot) -> list[PlayedWord]:
    """Phonies too. Of equal scores the earlier comes first. A playoff has its own words."""
    return sorted(_played(snapshot.public.games()), key=lambda played: -played.score)


def best_words(snapshot: Snapshot) -> list[PlayedWord]:
    """Those that can win."""
    return [played for played in played_words(snapshot) if not played.word.phony]


def _played(games: Iterable[tuple[int, PairingRow]]) -> Iterator[PlayedWord]:
    for number, game in games:
        for word in standing_words(game):
            player, opponent = game.players[:: -1 if word.by_b else 1]
            yield PlayedWord(word, player, opponent, number, game)
