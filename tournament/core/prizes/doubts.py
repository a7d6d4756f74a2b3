"""The words that a director should look at before giving a high-word prize."""

from collections.abc import Iterator
from typing import NamedTuple

from tournament.core.prizes.allocation import Award
from tournament.core.prizes.contests import Contest, Scope
from tournament.core.prizes.prize_list import PrizeKind
from tournament.core.prizes.prizegiving import Prizegiving
from tournament.core.words import NotableWord


class Doubt(NamedTuple):
    word: NotableWord
    name: str
    game: str  # its id


def doubts(giving: Prizegiving) -> list[Doubt]:
    """Those in doubt that score as much as a winner's word, best first."""
    found = (
        doubt
        for award in giving.awards
        if award.prize.kind is PrizeKind.HIGH_WORD and not award.prize.winners
        for division in (giving.event if award.prize.across else [giving.division])
        for doubt in _rivals(award, Scope(division.public, Contest.of(award.prize)))
    )
    return sorted(dict.fromkeys(found), key=lambda doubt: -doubt.word.score)


def _rivals(award: Award, scope: Scope) -> Iterator[Doubt]:
    to_match = award.shares[0].winner.merit[0] if award.shares else 0
    for _round, game in scope.counted.games():
        for word in game.words if game.played else ():
            player = scope.counted.by_number[game.players[word.by_b]]
            if word.in_doubt and word.score >= to_match and player.person in scope.eligible:
                yield Doubt(word, player.name, game.id)
