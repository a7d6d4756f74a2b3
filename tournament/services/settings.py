"""Changing the settings of an event and of its divisions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.rules.profiles import Profile
from lexicon.services import check_word_list
from rackside.base.changes import Actor, Changes, Log, change, columns, lock
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest, from_json, to_json
from tournament.core.bracket import playoff_name
from tournament.core.team_rules import TeamRules
from tournament.models import Division, Event
from tournament.services.backups import event_version
from tournament.services.events import check_division_name
from tournament.services.pictures import PictureChange, change_picture
from tournament.services.publishing import refuse_on_its_way
from tournament.storage.load import load
from tournament.storage.save import save


def event_values(event: Event) -> dict[str, Any]:
    return {**vars(event), "public": event.space.public}


def update_event(
    event: Event, actor: Actor, changes: Changes, logo: PictureChange | None = None
) -> None:
    with change(event.space, actor, phrase("Changed the event’s settings")) as log:
        event.refresh_from_db(from_queryset=Event.objects.select_related("space"))
        values = changes(event_values(event))
        log.update(event.space, public=values.pop("public", event.space.public))
        if "round_minutes" in values and event.clock_started and not event.clock_minutes:
            values["clock_minutes"] = event.round_minutes  # a clock that release 1.0 started
        log.update(event, **values)
        change_picture(log, event, None, logo)
        if event.first_day and event.last_day and event.last_day < event.first_day:
            raise Refusal(_("The last day is before the first."))


def show_chances(event: Event, actor: Actor, show: bool) -> None:
    summary = phrase("Published the chances") if show else phrase("Hid the chances")
    with change(event.space, actor, summary) as log:
        log.update(event, show_chances=show)


def update_rules(event: Event, actor: Actor, function: Callable[[Profile], Profile]) -> None:
    """Results that are in keep their scores, and published rounds their starts."""
    with change(event.space, actor, phrase("Changed the rules")) as log:
        event.refresh_from_db(fields=["rules"])
        profile = function(event.profile)
        for division in event.divisions.select_related("word_list"):
            check_word_list(division.word_list, profile.tiles)
            old = load(division)  # saving it under the new rules stores the starts that must stay
            save(log, division, old, replace(old, profile=profile))
        log.update(event, rules=to_json(profile))


def update_team_rules(event: Event, actor: Actor, changes: Changes) -> None:
    with change(event.space, actor, phrase("Changed how teams are ranked")) as log:
        event.refresh_from_db(fields=["team_rules"])
        old = from_json(TeamRules, event.team_rules)
        new = replace(old, **changes(vars(old)))
        if not (new.loss <= new.draw <= new.win and new.loss < new.win):
            raise Refusal(_("A win earns more than a loss, and a draw lies between the two."))
        if new != old:
            log.update(event, team_rules=to_json(new))


def division_values(division: Division) -> dict[str, Any]:
    return {**vars(division), "word_list": division.word_list}


def update_division(division: Division, actor: Actor, changes: Changes) -> None:
    summary = phrase("Changed the settings of division %(name)s", name=division.name)
    with change(division.event.space, actor, summary) as log:
        stored = division_values(division.event.divisions.get(pk=division.pk))
        values = changes(stored)
        word_list = values.pop("word_list", stored["word_list"])
        old = load(division)
        new = replace(old, **values)
        check_division_name(new.name, list(division.event.divisions.exclude(pk=division.pk)))
        if new.playoff and new.name != old.name:
            others = division.event.divisions.exclude(source=division)
            check_division_name(playoff_name(new.name), list(others))
        check_word_list(word_list, new.profile.tiles)
        save(log, division, old, new)
        log.update(division, word_list=word_list)
        share_word_lists(log, division.event)


def share_word_lists(log: Log, event: Event) -> None:
    """A playoff is judged by the list of its division."""
    for row in event.divisions.select_related("source"):
        if row.source and row.word_list_id != row.source.word_list_id:
            log.update(row, word_list_id=row.source.word_list_id)


def division_version(division: Division) -> str:
    return digest(columns(division))


def remove_division(division: Division, actor: Actor) -> None:
    summary = phrase("Removed division %(name)s", name=division.name)
    with change(division.event.space, actor, summary) as log:
        actor.expect(
            division_version(Division.objects.get(pk=division.pk)),
            _("Not removed: the division has changed since you opened the page. Look again."),
        )
        if division.entries.exists() or division.rounds.exists():
            raise Refusal(_("Only a division with no players can be removed."))
        if division.event.main_divisions.count() == 1:
            raise Refusal(_("An event needs one division at least."))
        log.delete(division)


@transaction.atomic
def delete_event(event: Event, actor: Actor) -> None:
    """Remove the event with its history and recorded games. Its backups stay."""
    lock(event.space)
    require_deletable(event, actor)
    event.space.delete()


def require_deletable(event: Event, actor: Actor) -> None:
    refuse_on_its_way(event)
    actor.expect(
        event_version(event),
        _("Not deleted: the event has changed since you opened the page. Look at its history."),
    )
