"""Changing what a division ranks by."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rackside.base.changes import Actor, Stale, change
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest
from tournament.core.snapshot import Snapshot
from tournament.core.standings import standings
from tournament.models import Division
from tournament.services.settings import update_rules
from tournament.storage.load import load
from tournament.storage.save import save


def other_divisions(division: Division) -> dict[Division, Snapshot]:
    return {each: load(each) for each in division.event.main_divisions.exclude(pk=division.pk)}


def rankings_version(others: dict[Division, Snapshot]) -> str:
    return digest([(each.pk, now.ranking, now.caps) for each, now in others.items()])


def update_ranking(
    division: Division, actor: Actor, function: Callable[[Snapshot], Snapshot], everywhere: str = ""
) -> list[str]:
    """With `everywhere`, the version of the other divisions that was shown, they follow suit.

    Returns a warning for each division whose ranks it has upset.
    """
    summary = phrase("Changed the ranking of division %(name)s", name=division.name)
    with change(division.event.space, actor, summary) as log:
        stored = {division: load(division)}
        if everywhere:
            log.summary = phrase("Changed the ranking of every division")
            others = other_divisions(division)
            if rankings_version(others) != everywhere:
                raise Stale(
                    _("Not saved: another division’s ranking has just changed. Look again.")
                )
            stored |= others
        new = function(stored[division])
        for each, old in stored.items():
            save(log, each, old, replace(old, ranking=new.ranking, caps=new.caps))
        if new.profile != stored[division].profile:
            update_rules(division.event, actor, lambda _old: new.profile)
    return [warning for each, old in stored.items() for warning in _upsets(old, load(each))]


def _upsets(old: Snapshot, new: Snapshot) -> Iterator[str]:
    before = {row.player.number: row.rank for row in standings(old)}
    if count := sum(before.get(row.player.number) != row.rank for row in standings(new)):
        yield ngettext(
            "In division %(name)s, %(count)d player has another rank now. The history can undo it.",
            "In division %(name)s, %(count)d players have another rank now. "
            "The history can undo it.",
            count,
        ) % {"name": new.name, "count": count}
