"""What can go wrong: a small form for each mishap, under the key that is in its address."""

from rackside.base.plain.i18n import Phrase, phrase
from tournament.forms.mishaps import games, players, rounds
from tournament.forms.mishaps.base import Mishap
from tournament.models import Event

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
    },
    phrase("Games"): {
        "score": games.WrongScore,
        "swapped": games.SwappedScores,
        "seats": games.WrongSeats,
        "start": games.WrongStart,
        "bye": games.MoveBye,
        "row": games.WrongRow,
    },
    phrase("Rounds"): {
        "length": rounds.Length,
        "pair-again": rounds.PairAgain,
        "unpair": rounds.Unpair,
    },
}
MISHAPS = {key: mishap for group in GROUPS.values() for key, mishap in group.items()}
AT_A_CLUB = {"score", "swapped", "seats", "start"}  # where nobody forfeits or has a bye


def offered(group: Phrase, event: Event) -> list[tuple[str, Phrase, Phrase]]:
    """The key, title and lead of each mishap of `group` that can befall `event`."""
    alone = event.divisions.count() == 1
    return [
        (key, kind.title, kind.lead)
        for key, kind in GROUPS[group].items()
        if (key in AT_A_CLUB or not event.club) and not (alone and kind is players.Move)
    ]
