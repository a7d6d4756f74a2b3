"""Mending a mishap, once the director has seen what it will change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest
from tournament.core.invariants import validate
from tournament.core.snapshot import Snapshot
from tournament.day import effects
from tournament.day.facts import Difference
from tournament.models import Division, Event
from tournament.store import save


class Edit(NamedTuple):
    division: Division
    old: Snapshot
    new: Snapshot


@dataclass(frozen=True)
class Remedy:
    """What would be stored. One that cannot be, or that changes nothing, is refused."""

    summary: Phrase
    edits: Sequence[Edit]

    def __post_init__(self) -> None:
        for _division, old, new in self.edits:
            validate(new, since=old)
        if not self.differences:
            raise Refusal(_("That is how things stand already, so nothing would change."))

    @cached_property
    def differences(self) -> list[tuple[str, list[Difference]]]:
        """By the name of the division."""
        found = ((new.name, effects.differences(old, new)) for _division, old, new in self.edits)
        return [(name, differences) for name, differences in found if differences]

    @property
    def digest(self) -> str:
        """Ranks are left out, or no mishap could be confirmed while results come in."""
        return digest(self.differences)

    @property
    def cautions(self) -> list[str]:
        return [text for edit in self.edits for text in effects.cautions(edit.old, edit.new)]

    @cached_property
    def consequences(self) -> list[str]:
        return [text for edit in self.edits for text in effects.consequences(edit.old, edit.new)]


def mend(
    event: Event, actor: Actor, shown: str, work_out: Callable[[], Remedy | None]
) -> Remedy | None:
    """Work the remedy out afresh under the lock, and store it if its digest is still `shown`."""
    with change(event.space, actor, phrase("Mended a mishap")) as log:
        remedy = work_out()
        if remedy is None or remedy.digest != shown:
            return None
        log.summary = remedy.summary
        for edit in remedy.edits:
            save(log, *edit)
    return remedy
