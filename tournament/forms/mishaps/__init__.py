"""What can go wrong: a small form for each mishap, under the key that is in its address."""

from rackside.base.plain.i18n import Phrase, phrase
from tournament.forms.mishaps import adjustments, games, merging, players, rounds, seeds, series
from tournament.forms.mishaps.base import Mishap
from tournament.models import Division, Event

PLAYERS = phrase("Players")
GROUPS: dict[Phrase, dict[str, type[Mishap]]] = {
    PLAYERS: {
        "late": players.Late,
        "no-show": players.NoShow,
        "forfeit": players.Forfeit,
        "rounds-off": players.RoundsOff,
        "withdraw": players.Withdraw,
        "return": players.Return,
        "move": players.Move,
        "merge": merging.Merge,
    },
    phrase("Games"): {
        "score": games.WrongScore,
        "swapped": games.SwappedScores,
        "seats": games.WrongSeats,
        "start": games.WrongStart,
        "bye": games.MoveBye,
        "row": games.WrongRow,
    },
    phrase("Standings"): {
        "adjust": adjustments.Adjust,
        "carry-in": adjustments.CarryIn,
        "take-back": adjustments.TakeBack,
    },
    phrase("Rounds"): {
        "length": rounds.Length,
        "pair-again": rounds.PairAgain,
        "unpair": rounds.Unpair,
    },
}
MISHAPS = {key: mishap for group in GROUPS.values() for key, mishap in group.items()}
IN_A_PLAYOFF: dict[str, type[Mishap]] = {
    "score": series.WrongScore,
    "swapped": games.SwappedScores,
    "start": games.WrongStart,
    "table": series.MoveTable,
    "no-show": series.NoShow,
    "forfeit": series.Forfeit,
    "withdraw": series.Withdraw,
    "return": series.Return,
    "decline": seeds.Decline,
    "seed-again": seeds.SeedAgain,
    "call-off": seeds.CallOff,
}
# Nobody forfeits there, or has a bye.
AT_A_CLUB = {"merge", "score", "swapped", "seats", "start", "adjust", "carry-in", "take-back"}


def mishaps_of(division: Division) -> dict[str, type[Mishap]]:
    return IN_A_PLAYOFF if division.source_id else MISHAPS


def offered(group: Phrase, event: Event) -> list[tuple[str, Phrase, Phrase]]:
    """The key, title and lead of each mishap of `group` that can befall `event`."""
    alone = event.main_divisions.count() == 1
    return [
        (key, kind.title, kind.lead)
        for key, kind in GROUPS[group].items()
        if (key in AT_A_CLUB or not event.club) and not (alone and kind is players.Move)
    ]
