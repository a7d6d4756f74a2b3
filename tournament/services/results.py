"""Entering and correcting results."""

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.results import Result, find_game, names, read_back, with_result
from tournament.core.snapshot import Game, Snapshot
from tournament.loading import load
from tournament.models import Division
from tournament.store import save


class Conflict(Refusal):
    """Somebody else changed the game first. To overwrite it, write again with `game.version`."""

    def __init__(self, division: Snapshot, game: Game) -> None:
        self.game = game
        if game.played:
            message = _("Not saved: somebody has just entered this game. %(result)s.")
            super().__init__(message % {"result": read_back(division, game)})
        else:
            message = _("Not saved: this game was just changed, and is now %(a)s against %(b)s.")
            super().__init__(message % dict(zip("ab", names(division, game), strict=True)))


def record_result(
    division: Division, actor: Actor, game_id: str, version: str, result: Result | None
) -> Snapshot:
    """Score a game that the writer saw at `version`, or with None take its result away."""
    with change(division.event.space, actor, phrase("Entered a result")) as log:
        old = load(division)
        number, game = find_game(old, game_id)
        new = with_result(old, game_id, result)
        scored = find_game(new, game_id)[1]
        # Two people who enter the same slip are not in conflict.
        if version != game.version and (game.open or scored.version != game.version):
            raise Conflict(old, game)
        log.summary = _summary(old, number, game, scored)
        save(log, division, old, new)
    return new


def _summary(division: Snapshot, number: int, old: Game, new: Game) -> Phrase:
    a, b = names(division, new)
    if new.open:
        return phrase("Round %(round)d: cleared %(a)s against %(b)s", round=number, a=a, b=b)
    x, y = new.scores(new.a)
    values: dict[str, str | int] = {"round": number, "a": a, "b": b, "x": x, "y": y}
    if old.open:
        return phrase("Round %(round)d: %(a)s %(x)d, %(b)s %(y)d", **values)
    return phrase("Round %(round)d: corrected to %(a)s %(x)d, %(b)s %(y)d", **values)
