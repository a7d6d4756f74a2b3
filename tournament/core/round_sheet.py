"""A round as the director reads it: each row with its players, starter first."""

from dataclasses import dataclass, replace

from rackside.base.plain.i18n import Phrase
from tournament.core.draws import tile_names
from tournament.core.namesakes import distinct_names
from tournament.core.playoff import game_title
from tournament.core.snapshot import PairingRow, Player, Snapshot, Start
from tournament.core.starts import StartDecision, Starts


@dataclass(frozen=True)
class RoundSheetRow:
    round: int
    game: PairingRow
    call: StartDecision | None  # None for a row with no opponent
    players: tuple[Player, ...]
    title: Phrase  # what people call the game

    @property
    def scores(self) -> tuple[int, int]:
        return self.game.scores(self.players[0].number)

    @property
    def b_first(self) -> bool:
        return self.players[0].number == self.game.b

    @property
    def starter(self) -> Player | None:
        if not self.call or not self.call.known:
            return None
        first = self.call.order(self.game)[0]
        return next(player for player in self.players if player.number == first)

    @property
    def tiles(self) -> list[str]:
        """What the site drew for the starter and for the other, if that gave the start."""
        if not (self.call and self.call.site_drew):
            return []
        return tile_names(self.call.drawn)[:: 1 if self.call.start is Start.A else -1]


def with_distinct_names(snapshot: Snapshot) -> Snapshot:
    """For the desk's eyes only, never to be stored: namesakes get distinct names."""
    called = distinct_names(snapshot.players)
    renamed = (
        replace(p, name=called[p.number]) for p in snapshot.players if called[p.number] != p.name
    )
    return snapshot.with_players(*renamed)


def sheet(snapshot: Snapshot, *numbers: int, posted: bool = False) -> list[RoundSheetRow]:
    """With `posted`, in the order of the printed slip, which stays whoever really started."""
    calls = Starts(snapshot.after(max(numbers, default=0))).calls
    lines = []
    for number in numbers:
        for game in snapshot.round(number).games:
            call = calls.get(game.id)
            order = call.order(game, posted) if call else game.players
            players = tuple(snapshot.by_number[n] for n in order)
            title = game_title(snapshot, number, game)
            lines.append(RoundSheetRow(number, game, call, players, title))
    return lines
