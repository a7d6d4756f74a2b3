"""Settling the draws for the start that nobody recorded."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, DuplicateRequest, Stale, change
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core import posted
from tournament.core.results import find_game, names, who_started, with_result
from tournament.core.snapshot import PairingRow, Snapshot, Start
from tournament.models import Division, Event
from tournament.services.results import starter_summary
from tournament.storage.load import load
from tournament.storage.save import save


@dataclass(frozen=True)
class Unrecorded:
    division: Division
    round: int
    game: PairingRow
    sides: dict[Start, str]  # the players' names


def unrecorded(event: Event) -> list[Unrecorded]:
    found = []
    for division in event.divisions.all():
        snapshot = load(division)
        for number, game in posted.unrecorded_draws(snapshot):
            a, b = names(snapshot, game)
            found.append(Unrecorded(division, number, game, {Start.A: a, Start.B: b}))
    return found


def version_of(draws: list[Unrecorded]) -> str:
    return digest([draw.game.id for draw in draws])


def record_draw(
    division: Division,
    actor: Actor,
    game_id: str,
    started: Start,
    players: str = "",
    published: str = "",
) -> Snapshot:
    """Say who won the draw of a finished game. Later rounds that are published keep their starts.

    The desk answers just after a slip, so it cannot know the game's version. It gives the game's
    `players`, and how many rounds were `published` while the game was out. Unless another has
    been published since, the starts that waited on this draw follow the answer.
    """
    with change(division.event.space, actor, phrase("Entered a result")) as log:
        old = load(division)
        number, game = find_game(old, game_id)
        if game.started is started:
            raise DuplicateRequest(_("That was done already."))
        if starter := who_started(old, game):
            message = _(
                "Not saved: somebody has just said that %(name)s started in round %(round)d."
            )
            raise Stale(message % {"name": starter, "round": number})
        changed = _("Not saved: that game has just been changed. Please look again.")
        actor.expect(game.version, changed)
        if game.open or players not in ("", f"{game.a}:{game.b}"):
            raise Stale(changed)
        if game.drawn:
            raise Stale(_("Not saved: the site has just drawn for that game."))
        game = replace(game, started=started)
        log.summary = starter_summary(old, number, game)
        told = with_result(old, game_id, None) if published == str(len(old.public.rounds)) else old
        new = posted.with_played(told, number, game)
        save(log, division, old, new)
    return new


def draw_for_all(event: Event, actor: Actor) -> None:
    with change(event.space, actor, phrase("Let the site draw for unrecorded starts")) as log:
        changed = _("Not saved: the list has changed since you opened it. Please look again.")
        actor.expect(version_of(unrecorded(event)), changed)
        for division in event.divisions.all():
            old = load(division)
            save(log, division, old, posted.draw_for_unrecorded(old))
