"""Averages, notable games, and the standings of classes.

Score statistics count played games only, with their true scores, whatever the spread cap.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.rounding import both_scores, rounded
from rackside.base.plain.text import fold
from tournament.core.prizes.class_order import in_class_order
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import Standing
from tournament.core.starts import Starts

LISTED = 5  # games of each notable kind


class Side(NamedTuple):
    """A played game as one of its players had it."""

    round: int
    player: Player
    opponent: Player
    score: int
    against: int


def sides(snapshot: Snapshot) -> list[Side]:
    found = []
    for number, game in snapshot.games():
        if game.played:
            a, b = (snapshot.by_number[player] for player in game.players)
            x, y = game.scores(game.a)
            found += [Side(number, a, b, x, y), Side(number, b, a, y, x)]
    return found


@dataclass(frozen=True)
class Feat:
    """A way for a game to be notable: the highest `merit` among those that qualify."""

    title: Phrase
    qualifies: Callable[[Side], bool]
    merit: Callable[[Side], int]

    def ranking(self, played: Iterable[Side]) -> list[Side]:
        return sorted(filter(self.qualifies, played), key=self.merit, reverse=True)

    def figure(self, side: Side) -> int:
        return -self.merit(side) if self is LOW_WIN else self.merit(side)

    def tell(self, side: Side) -> Phrase:
        values: dict[str, str | int] = {"scores": both_scores((side.score, side.against))}
        values |= {"opponent": side.opponent.name, "round": side.round}
        if self is UPSET:
            return phrase(
                "%(scores)s against %(opponent)s, rated %(gap)d higher, round %(round)d",
                gap=self.merit(side),
                **values,
            )
        return phrase("%(scores)s against %(opponent)s, round %(round)d", **values)


def _won(side: Side) -> bool:
    return side.score > side.against


HIGH_GAME = Feat(phrase("High games"), lambda side: True, lambda side: side.score)
HIGH_LOSS = Feat(phrase("High losses"), lambda side: side.score < side.against, HIGH_GAME.merit)
UPSET = Feat(
    phrase("Biggest upsets"),
    lambda side: _won(side) and 0 < side.player.rating < side.opponent.rating,
    lambda side: side.opponent.rating - side.player.rating,
)
LOW_WIN = Feat(phrase("Low wins"), _won, lambda side: -side.score)
LOW_LOSS = Feat(phrase("Low losses"), HIGH_LOSS.qualifies, LOW_WIN.merit)
WIDE_WIN = Feat(phrase("Widest wins"), _won, lambda side: side.score - side.against)
HIGH_TOTAL = Feat(
    phrase("High combined scores"),
    lambda side: (side.score, side.opponent.number) > (side.against, side.player.number),
    lambda side: side.score + side.against,
)


def notable(played: list[Side]) -> dict[Feat, list[Side]]:
    feats = (HIGH_GAME, HIGH_LOSS, UPSET, LOW_WIN, WIDE_WIN, HIGH_TOTAL)
    return {feat: best for feat in feats if (best := feat.ranking(played)[:LISTED])}


class Average(NamedTuple):
    player: Player
    games: int
    score: float
    against: float
    high: int
    low: int


def averages(played: Iterable[Side]) -> list[Average]:
    """Of everyone who has played, the highest first."""
    by_player = defaultdict(list)
    for side in played:
        by_player[side.player.number].append(side)
    rows = []
    for own in by_player.values():
        scores, against = [side.score for side in own], fmean(side.against for side in own)
        rows.append(
            Average(own[0].player, len(own), fmean(scores), against, max(scores), min(scores))
        )
    return sorted(rows, key=lambda row: -row.score)


def summary(snapshot: Snapshot) -> list[tuple[Phrase, float]]:
    """The figures of the whole division. One that no game bears on is left out."""
    games, calls = [game for _, game in snapshot.games() if game.played], Starts(snapshot).calls
    scores = [game.scores(game.a) for game in games]
    decided = [pair for pair in scores if pair[0] != pair[1]]
    starters = [
        game.scores(calls[game.id].order(game)[0]) for game in games if calls[game.id].known
    ]
    leads = [first - second for first, second in starters]
    means: dict[Phrase, list[float]] = {
        phrase("Average score"): [sum(pair) / 2 for pair in scores],
        phrase("Average winning score"): [max(pair) for pair in decided],
        phrase("Average losing score"): [min(pair) for pair in decided],
        phrase("Percent won by the first player"): [
            100 if lead > 0 else 0 if lead < 0 else 50 for lead in leads
        ],
        phrase("First player’s average spread"): list(leads),
    }
    return [
        (phrase("Games played"), len(games)),
        (phrase("Ties"), len(games) - len(decided)),
        *((label, rounded(fmean(values), 1)) for label, values in means.items() if values),
    ]


def class_standings(table: list[Standing]) -> dict[str, list[Standing]]:
    """Each class's part of the standings, with ranks within the class.

    Names that differ only in case or accents are one class, since people type them.
    """
    classes: dict[str, list[Standing]] = defaultdict(list)
    for row in table:
        if row.player.group:
            classes[fold(row.player.group)].append(row)
    named = {rows[0].player.group: rows for rows in classes.values()}
    return {name: _ranked_alone(named[name]) for name in in_class_order(named)}


def _ranked_alone(rows: list[Standing]) -> list[Standing]:
    ranks: dict[int, int] = {}
    return [replace(row, rank=ranks.setdefault(row.rank, at)) for at, row in enumerate(rows, 1)]
