"""A result, and putting it into its game."""

from dataclasses import dataclass, replace
from typing import Self

from games.rules.endings import FinalRacks, final_scores
from games.rules.profiles import Profile
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.overview import distinct_names
from tournament.core.settled import remembered
from tournament.core.snapshot import Game, Snapshot, Source, Start
from tournament.core.starts import Starts

USUAL_SCORES = range(100, 800)  # 99.8% of real scores are from 217 to 661


@dataclass(frozen=True)
class Result:
    """In the order of the game's players, A then B."""

    score_a: int
    score_b: int
    started: Start = Start.UNKNOWN  # UNKNOWN leaves what the game has
    source: Source = Source.TYPED
    racks: FinalRacks | None = None

    @classmethod
    def from_racks(
        cls, racks: FinalRacks, profile: Profile, started: Start = Start.UNKNOWN
    ) -> Self:
        a, b = final_scores(racks, profile)
        return cls(a.total, b.total, started, Source.RACKS, racks)

    @property
    def odd(self) -> bool:
        """Worth a question, though never a refusal."""
        return self.score_a not in USUAL_SCORES or self.score_b not in USUAL_SCORES


def find_game(division: Snapshot, game_id: str) -> tuple[int, Game]:
    """A published game between two players, with the number of its round."""
    for round_ in reversed(division.public.rounds):
        for game in round_.games:
            if game.id == game_id and game.b is not None:
                return round_.number, game
    raise Refusal(_("That game is no longer in the pairings."))


def with_result(division: Snapshot, game_id: str, result: Result | None) -> Snapshot:
    """Score the game, or take its result away.

    The start that was posted is kept with the result, so a correction to an earlier round does
    not change who started a game that is over.
    """
    number, game = find_game(division, game_id)
    if result is None:
        blank = replace(game, score_a=None, score_b=None, source=Source.TYPED, racks=None)
        return division.with_game(number, blank)
    if game.assigned is Start.RULE:
        game = replace(game, assigned=Starts(division.after(number)).calls[game.id].posted)
    game = replace(
        game,
        score_a=result.score_a,
        score_b=result.score_b,
        started=game.started if result.started is Start.UNKNOWN else result.started,
        source=result.source,
        racks=result.racks,
    )
    return division.with_game(number, game)


@remembered
def _distinct_names(division: Snapshot) -> dict[int, str]:
    return distinct_names(division.players)


def names(division: Snapshot, game: Game) -> list[str]:
    called = _distinct_names(division.after(0))
    return [called[player] for player in game.players]


def read_back(division: Snapshot, game: Game) -> str:
    """What the desk says aloud: who won, and by how much."""
    (high, winner), (low, loser) = sorted(
        zip(game.scores(game.a), names(division, game), strict=True), key=lambda side: -side[0]
    )
    values = {"winner": winner, "loser": loser, "high": high, "low": low, "margin": high - low}
    if high == low:
        return _("%(winner)s and %(loser)s tie, %(high)d to %(low)d") % values
    return _("%(winner)s wins by %(margin)d: %(high)d to %(low)d against %(loser)s") % values
