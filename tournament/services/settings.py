"""Changing the settings of an event and of its divisions."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from games.rules.profiles import Profile
from lexicon.models import WordList
from lexicon.services import check_word_list
from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import to_json
from tournament.core.snapshot import Snapshot
from tournament.loading import load
from tournament.models import Division, Event
from tournament.services.events import check_division_name
from tournament.store import save


def update_event(event: Event, actor: Actor, *, public: bool, **settings: object) -> None:
    with change(event.space, actor, phrase("Changed the event’s settings")) as log:
        log.update(event.space, public=public)
        log.update(event, **settings)


def update_rules(event: Event, actor: Actor, profile: Profile) -> None:
    """Results that are in keep their scores; the new rules hold from here on."""
    with change(event.space, actor, phrase("Changed the rules")) as log:
        for division in event.divisions.select_related("word_list"):
            check_word_list(division.word_list, profile.tiles)
        log.update(event, rules=to_json(profile))


def update_division(
    division: Division,
    actor: Actor,
    function: Callable[[Snapshot], Snapshot],
    word_list: WordList | None,
) -> None:
    summary = phrase("Changed the settings of division %(name)s", name=division.name)
    with change(division.event.space, actor, summary) as log:
        old = load(division)
        new = function(old)
        check_division_name(new.name, list(division.event.divisions.exclude(pk=division.pk)))
        check_word_list(word_list, new.profile.tiles)
        save(log, division, old, new)
        log.update(division, word_list=word_list)


def remove_division(division: Division, actor: Actor) -> None:
    summary = phrase("Removed division %(name)s", name=division.name)
    with change(division.event.space, actor, summary) as log:
        if division.entries.exists() or division.rounds.exists():
            raise Refusal(_("Only a division with no players can be removed."))
        if division.event.divisions.count() == 1:
            raise Refusal(_("An event needs one division at least."))
        log.delete(division)


@transaction.atomic
def delete_event(event: Event) -> None:
    """Remove the event with its history and recorded games. Its backups stay."""
    event.space.delete()
