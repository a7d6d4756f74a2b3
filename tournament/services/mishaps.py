"""Mending a mishap, once the director has seen what it will change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Log, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest
from tournament.core.playoff import with_playoff
from tournament.core.prizes.changes import prize_changes
from tournament.core.read_back import ReadBack, read_back
from tournament.core.seeding import people
from tournament.core.snapshot import Snapshot
from tournament.mishaps import preview
from tournament.mishaps.descriptions import Difference
from tournament.models import Division, Event
from tournament.services import playoffs
from tournament.services.club import lock_season
from tournament.services.self_reports import pending
from tournament.storage.load import load
from tournament.storage.overviews import overview_class
from tournament.storage.save import write


class Edit(NamedTuple):
    division: Division
    old: Snapshot
    new: Snapshot


@dataclass(frozen=True)
class Correction:
    """What would be stored: give each edit `as_stored`. One that changes nothing is refused."""

    summary: Phrase
    edits: Sequence[Edit]

    def __post_init__(self) -> None:
        if not self.differences:
            raise Refusal(_("That is how things stand already, so nothing would change."))

    @cached_property
    def _touched(self) -> list[Edit]:
        """The edits, and what they make of their divisions' playoffs."""
        return [each for edit in self.edits for each in (edit, *_in_playoff(edit))]

    @cached_property
    def differences(self) -> list[tuple[str, list[Difference]]]:
        """By the title of the division, or of the playoff that it begins or calls off."""
        found = (
            (str((old if old.bracket else new).title), preview.differences(old, new))
            for _division, old, new in self._touched
        )
        return [(title, differences) for title, differences in found if differences]

    @property
    def digest(self) -> str:
        """Ranks and starts are left out, or no mishap could be confirmed while results come in."""
        return digest(self.differences, [[*_reports_lost(edit)] for edit in self._touched])

    @property
    def cautions(self) -> list[str]:
        found = (preview.cautions(old, new, club=d.event.club) for d, old, new in self._touched)
        return list(chain(*map(_reports_lost, self._touched), *found))

    @cached_property
    def starts(self) -> list[str]:
        return [
            text for edit in self._touched for text in preview.start_changes(edit.old, edit.new)
        ]

    @cached_property
    def consequences(self) -> list[str]:
        found = (
            preview.consequences(old, new, overview_class(d.event)) for d, old, new in self.edits
        )
        before = self._event({edit.division.pk: edit.old for edit in self.edits})
        after = self._event({edit.division.pk: edit.new for edit in self.edits})
        return list(chain(prize_changes(before, after), *found))

    @property
    def read_backs(self) -> Iterator[ReadBack]:
        """Of each game that it gives other scores."""
        for _division, old, new in self.edits:
            had = {game.id: (game.score_a, game.score_b) for _number, game in old.games()}
            for _number, game in new.games():
                if game.played and had.get(game.id) != (game.score_a, game.score_b):
                    yield read_back(new, game)

    def _event(self, edited: dict[str, Snapshot]) -> list[Snapshot]:
        """Its main divisions, with those `edited`, and their playoffs, in place of the stored."""
        rows = self.edits[0].division.event.divisions.all()
        mains = {row.pk: edited.get(row.pk) or load(row) for row in rows if not row.source_id}
        for row in rows:
            if row.source_id and row.pk in edited:
                mains[row.source_id] = with_playoff(mains[row.source_id], edited[row.pk])
        return list(mains.values())

    def store(self, log: Log, actor: Actor) -> None:
        for edit in self.edits:
            _store(log, actor, *edit)


def _store(log: Log, actor: Actor, division: Division, old: Snapshot, new: Snapshot) -> None:
    if new.playoff and not old.playoff:
        playoffs.begin(division, actor, lambda _now: new)
        return
    if old.playoff and not new.playoff:
        playoffs.remove(log, division)
    write(log, division, old, new)  # no draft moves, beyond what was shown


def _in_playoff(edit: Edit) -> Iterator[Edit]:
    if either := edit.new.playoff or edit.old.playoff:
        blank = Snapshot(either.name)
        yield Edit(edit.division, edit.old.playoff or blank, edit.new.playoff or blank)


def _reports_lost(edit: Edit) -> Iterator[str]:
    """Other seeds are stored as other entries, so no report outlasts a change of seeds."""
    had, kept = ({game.id for _number, game in side.games()} for side in (edit.old, edit.new))
    reseeded = edit.old.bracket and people(edit.old) != people(edit.new)
    with_game = _(
        "%(game)s: the result that %(name)s reported for %(a)s against %(b)s is discarded with "
        "that game."
    )
    alone = _(
        "%(game)s: the result that %(name)s reported for %(a)s against %(b)s is discarded when "
        "the seeds change. Accept it first, or have it reported again."
    )
    for reported in pending(edit.division.event):
        (a, b), stays = reported.names, reported.game_id in kept
        for claim in reported.claims if reported.game_id in had and (reseeded or not stays) else ():
            values = {"game": reported.title, "name": claim.name, "a": a, "b": b}
            yield (alone if stays else with_game) % values


@transaction.atomic
def apply_correction(
    event: Event, actor: Actor, shown: str, work_out: Callable[[], Correction | None]
) -> Correction | None:
    """Work it out afresh under the lock, and store it if its digest is still `shown`."""
    lock_season(event)
    with change(event.space, actor, phrase("Mended a mishap")) as log:
        correction = work_out()
        if correction is None or correction.digest != shown:
            return None
        log.summary = correction.summary
        correction.store(log, actor)
    return correction
