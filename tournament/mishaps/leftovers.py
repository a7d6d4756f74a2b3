"""What an undo leaves standing, because later changes made it."""

from collections.abc import Iterator
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.check import findings
from tournament.core.snapshot import Snapshot
from tournament.pairing.by_hand import round_in_play


class Leftover(NamedTuple):
    text: Phrase
    mishap: str  # the key of the one that puts it right, or empty where those rounds are over
    player: int
    round: int | None


def left_by_undo(old: Snapshot, new: Snapshot, *, club: bool = False) -> list[Leftover]:
    known, now = set(findings(old, club=club)), findings(new, club=club)
    found = (Leftover(f.text, f.fix, f.player, f.round) for f in now if f not in known)
    missed = [] if club else list(_still_missed(old, new))
    return [*missed, *(f for f in found if f.player not in {each.player for each in missed})]


def _still_missed(old: Snapshot, new: Snapshot) -> Iterator[Leftover]:
    """Rounds that were paired without a player who, after the undo, was never out of them."""
    for player in new.players:
        was = old.by_number.get(player.number, player)
        rows = [
            (round_.number, row)
            for round_, before in zip(new.rounds, old.rounds, strict=False)
            if player.plays_in(round_.number) and not was.plays_in(round_.number)
            if (row := before.by_player.get(player.number)) and row.b is None
            if row == round_.by_player.get(player.number) == old.missed(was, round_.number)
        ]
        if rows:
            text = phrase(
                "%(name)s still has no game in these rounds, which were paired without them: "
                "%(rounds)s.",
                name=player.name,
                rounds=", ".join(f"{number} ({str(row.label).lower()})" for number, row in rows),
            )
            ahead = next((number for number, _row in rows if number >= round_in_play(new)), None)
            yield Leftover(text, "return" if ahead else "", player.number, ahead)
