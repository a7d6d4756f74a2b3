"""Each player's event, round by round, as they would write it on their card."""

from typing import NamedTuple

from tournament.core.settled import remembered, settled
from tournament.core.snapshot import Game, Player, Snapshot
from tournament.core.standings import counted, credit
from tournament.core.starts import Call, Starts


class Line(NamedTuple):
    """One round of a card. `game` has the table and the kind; the record is that after it."""

    round: int
    player: int
    game: Game
    opponent: Player | None
    call: Call | None  # who starts, where there is an opponent
    counts: bool  # false while the game is out, and for a bye that is paired ahead of play
    wins: float
    losses: float
    spread: int

    @property
    def first(self) -> bool | None:
        """Whether the player starts, where that is known."""
        if self.call is None or not self.call.known:
            return None
        return self.call.order(self.game)[0] == self.player

    @property
    def scores(self) -> tuple[int, int]:
        """The player's and the opponent's. A row with no opponent has its spread and 0."""
        return self.game.scores(self.player)

    @property
    def margin(self) -> int:
        """Before any cap."""
        own, other = self.scores
        return own - other


Cards = dict[int, list[Line]]


def scorecards(division: Snapshot) -> Cards:
    """By player number, a line for each published round in which the player has a row."""
    division = division.public
    done = min(settled(division), len(counted(division).rounds))
    cards = {number: card.copy() for number, card in _settled_cards(division.after(done)).items()}
    return _continued(cards, division, done)


@remembered
def _settled_cards(division: Snapshot) -> Cards:
    return _continued({number: [] for number in division.by_number}, division, 0)


def _continued(cards: Cards, division: Snapshot, done: int) -> Cards:
    calls, last = Starts(division).calls, len(counted(division).rounds)
    for round_ in division.rounds[done:]:
        number = round_.number
        for player, game in round_.by_player.items():
            card, other = cards[player], game.opponent(player)
            counts = number <= last and not game.open
            wins, losses, spread = card[-1][-3:] if card else (0, 0, 0)
            if counts:
                won, lost, margin = credit(game, player, division.cap(number))
                wins, losses, spread = wins + won, losses + lost, spread + margin
            opponent = None if other is None else division.by_number[other]
            call = calls.get(game.id)
            card.append(Line(number, player, game, opponent, call, counts, wins, losses, spread))
    return cards
