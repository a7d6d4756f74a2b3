"""How a game stands between two turns."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from games.rules.board import Board
from games.rules.plays import Word
from games.rules.profiles import Profile
from games.rules.turns import Tiles
from lexicon.tiles import RACK_SIZE


class LastPlay(NamedTuple):
    """The play that is open to challenge."""

    player: int
    before: "Position"
    words: tuple[Word, ...]

    def covered(self, chosen: tuple[Tiles, ...]) -> tuple[Tiles, ...]:
        """Those of its words that are `chosen`, or else all of them, in capitals."""
        made = (tuple(map(str.upper, word.tiles)) for word in self.words)
        return tuple(word for word in made if not chosen or word in chosen)


class Timed(NamedTuple):
    """What a turn of overtime did to a player's scores."""

    player: int
    counted: int
    agreed: int


class Position(NamedTuple):
    board: Board
    unseen: Mapping[str, int]  # the bag and the racks together
    bag: int
    held: tuple[int, ...]  # how many tiles each player has
    counted: tuple[int, ...]  # the scores that the board gives
    agreed: tuple[int, ...]  # the scores that the players kept
    to_move: int = 0
    skipping: frozenset[int] = frozenset()  # those who have a turn to lose
    scoreless: int = 0  # turns running
    passes: int = 0
    last_play: LastPlay | None = None
    timed: tuple[Timed, ...] = ()
    finished: bool = False  # the last racks have been counted, or the game is `lost`
    lost: bool = False  # by resigning, or on time

    @classmethod
    def opening(cls, players: int, profile: Profile) -> Self:
        counts, nil = profile.tiles.counts, (0,) * players
        bag = sum(counts.values()) - RACK_SIZE * players
        return cls({}, counts, bag, (RACK_SIZE,) * players, nil, nil)

    @property
    def went_out(self) -> int | None:
        return self.held.index(0) if 0 in self.held else None

    @property
    def unseen_tiles(self) -> Tiles:
        return tuple(tile for tile, count in self.unseen.items() for _copy in range(count))

    def overtime_of(self, player: int) -> list[Timed]:
        return [timed for timed in self.timed if timed.player == player]

    def ended(self, profile: Profile) -> bool:
        """Has somebody gone out, or has the scoreless ending come?"""
        stalled = self.scoreless >= profile.scoreless_turns or (
            profile.passes is not None and self.passes >= profile.passes
        )
        return 0 in self.held or (stalled and (profile.ends_at_nil or any(self.agreed)))

    def scoreless_turn(self, player: int, passed: bool = False) -> Self:
        return self._replace(
            to_move=(player + 1) % len(self.held),
            scoreless=self.scoreless + 1,
            passes=self.passes + 1 if passed else 0,
        ).skipping_on()

    def skipping_on(self) -> Self:
        """Past any player who has lost this turn to a failed challenge."""
        if self.to_move not in self.skipping or 0 in self.held:
            return self
        return self._replace(skipping=self.skipping - {self.to_move}).scoreless_turn(self.to_move)


def plus(numbers: tuple[int, ...], player: int, more: int) -> tuple[int, ...]:
    return (*numbers[:player], numbers[player] + more, *numbers[player + 1 :])
