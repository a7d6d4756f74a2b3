"""Entering and correcting results."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Stale, change
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest, from_json
from tournament.core.playoff import game_title
from tournament.core.read_back import read_back
from tournament.core.results import (
    Result,
    find_game,
    names,
    replaces_anything,
    who_started,
    with_result,
)
from tournament.core.seeding import seeds_warning
from tournament.core.self_reports import as_claims
from tournament.core.snapshot import PairingRow, Snapshot, Start
from tournament.models import Division, Report
from tournament.storage.load import load
from tournament.storage.save import save


class Conflict(Stale):
    """Somebody else changed the game first. To overwrite it, write again with what `game` has."""

    def __init__(self, snapshot: Snapshot, game: PairingRow) -> None:
        self.game = game
        if game.played:
            message = _("Not saved: somebody has just entered this game. %(result)s.")
            said = [message % {"result": read_back(snapshot, game).result}]
        else:
            message = _(
                "Not saved: this game was just changed. It is now %(a)s against %(b)s, "
                "with no result."
            )
            said = [message % dict(zip("ab", names(snapshot, game), strict=True))]
        if starter := who_started(snapshot, game):
            said.append(_("%(name)s started.") % {"name": starter})
        if game.racks:
            said.append(_("It has final racks."))
        super().__init__(" ".join(said))


def record_result(
    division: Division,
    actor: Actor,
    game_id: str,
    version: str,
    result: Result | None,
    seen_started: str = "",
) -> Snapshot:
    """Score a game that the writer saw at `version`, or with None take its result away.

    An open game's version leaves out its starter, so a form sends that as `seen_started`.
    """
    with change(division.event.space, actor, phrase("Entered a result")) as log:
        old = load(division)
        number, game = find_game(old, game_id)
        if result and game.open and division.event.players_report:
            result = replace(result, words=result.words + as_claims(_reports_of(game)))
        new = with_result(old, game_id, result)
        scored = find_game(new, game_id)[1]
        if game.open and version != game.version:
            raise Conflict(old, game)
        # Two people who enter the same slip are not in conflict, even if one gives more of it.
        unseen = version != game.version or seen_started not in ("", game.started)
        if unseen and replaces_anything(game, scored):
            raise Conflict(old, game)
        log.summary = _summary(old, number, game, scored)
        return save(log, division, old, new)


def seeding_note(snapshot: Snapshot, game_id: str) -> str:
    """For whoever changed a game that a playoff was seeded from, if its seeds are now in doubt."""
    bracket = snapshot.playoff and snapshot.playoff.bracket
    counts = bracket and find_game(snapshot, game_id)[0] <= bracket.after
    return seeds_warning(snapshot) if counts else ""


def _reports_of(game: PairingRow) -> list[Result]:
    """The players' reports that a result is about to overtake."""
    waiting = Report.objects.filter(pairing=game.id, version=game.version)
    return [from_json(Result, report.result) for report in waiting.order_by("entry__number")]


def words_seen(game: PairingRow) -> str:
    return digest([word.id for word in game.words])


def clear_result(division: Division, actor: Actor, game_id: str, version: str) -> Snapshot:
    """Its words go too, so the actor must have seen them."""
    with change(division.event.space, actor, phrase("Entered a result")):
        game = find_game(load(division), game_id)[1]
        if game.played:
            message = _("Nothing was taken away: the words of this game have just changed.")
            actor.expect(words_seen(game), message)
        return record_result(division, actor, game_id, version, None)


def _summary(snapshot: Snapshot, number: int, old: PairingRow, new: PairingRow) -> Phrase:
    (a, b), title = names(snapshot, new), game_title(snapshot, number, new)
    if new.open:
        return phrase("%(game)s: cleared %(a)s against %(b)s", game=title, a=a, b=b)
    x, y = new.scores(new.a)
    values: dict[str, str | int | Phrase] = {"game": title, "a": a, "b": b, "x": x, "y": y}
    if old.open:
        return phrase("%(game)s: %(a)s %(x)d, %(b)s %(y)d", **values)
    if (x, y) == old.scores(old.a) and new.started is not old.started:
        return starter_summary(snapshot, number, new)
    if (x, y, new.racks) == (*old.scores(old.a), old.racks) and new.words != old.words:
        return phrase("%(game)s: added words to the game of %(a)s and %(b)s", **values)
    return phrase("%(game)s: corrected to %(a)s %(x)d, %(b)s %(y)d", **values)


def starter_summary(snapshot: Snapshot, number: int, game: PairingRow) -> Phrase:
    a, b = names(snapshot, game)[:: -1 if game.started is Start.B else 1]
    return phrase(
        "%(game)s: %(a)s started against %(b)s", game=game_title(snapshot, number, game), a=a, b=b
    )
