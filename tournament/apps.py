from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.apps import AppConfig
from django.db import transaction
from django.db.migrations import Migration
from django.db.models import Q
from django.db.models.signals import post_delete, post_migrate, post_save

if TYPE_CHECKING:
    from games.models import Record
    from rackside.base.changes import Actor, Log
    from tournament.models import Destination, Division, Event


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        from games.models import aside_wanted, listing_wanted
        from rackside.base.changes import change_closing
        from tournament.services.recorded_pairings import list_record
        from tournament.storage.save import round_published

        listing_wanted.connect(list_record)
        aside_wanted.connect(_tell_stakes)
        change_closing.connect(_keep_rounds_going)
        change_closing.connect(_time_notices)
        change_closing.connect(_publish_change)
        post_save.connect(_publish_as_asked, sender="tournament.Destination")
        round_published.connect(_back_up_soon)
        post_delete.connect(_drop_secret, sender="tournament.Destination")
        post_delete.connect(_publish_season, sender="tournament.Event")
        post_migrate.connect(_take_words_of_1_0, sender=self)


def _take_words_of_1_0(plan: Sequence[tuple[Migration, bool]] = (), **_signal: object) -> None:
    """A signal, because a data migration has not the models that replay a record."""
    from tournament.models import Event
    from tournament.services.records import take_missing_words

    if ("0003_rankings_playoffs_and_words", False) in ((step.name, back) for step, back in plan):
        for event in Event.objects.all():
            take_missing_words(event)


def _tell_stakes(record: "Record", **_signal: object) -> str:
    from tournament.tables.game_stakes import stakes_beside

    return stakes_beside(record)


def _back_up_soon(of: "Division", **_signal: object) -> None:
    from tournament.tasks.backups import back_up_round  # few commands need all that it loads

    back_up_round(event=of.event_id, kind="playoff" if of.source_id else "round").schedule()


def _keep_rounds_going(log: "Log", actor: "Actor", **_signal: object) -> None:
    """With automatic rounds off it asks nothing of the database: the writer has read the event."""
    from rackside.base.changes import AUTOMATIC

    own = [
        (model, after) for model, _pk, _was, after in log.rows if model.startswith("tournament.")
    ]
    event = getattr(log.space, "event", None) if own and actor is not AUTOMATIC else None
    written = [after["automatic"] for model, after in own if model == "tournament.event" and after]
    if event and [event.automatic, *written][-1].get("on"):
        from tournament.tasks.automatic import after_change

        after_change(event, log)


def _time_notices(log: "Log", **_signal: object) -> None:
    """However a notice went up. An import or a restore keeps no rows, and may have brought some."""
    put_up = any(model == "tournament.notice" and after for model, _pk, _was, after in log.rows)
    if (put_up or not log.rows) and (event := getattr(log.space, "event", None)):
        from tournament.tasks.notices import schedule_expiry

        schedule_expiry(event)


def _publish_change(log: "Log", **_signal: object) -> None:
    """Of an event or of one of its recorded games. With no destination it costs one query."""
    from tournament.models import Event

    season = Event.objects.filter(space=log.space.pk, club=True).values("season")
    _publish_all(Q(space=log.space.parent_id or log.space.pk) | Q(space__event__season__in=season))


def _publish_season(instance: "Event", **_signal: object) -> None:
    """The site of each of a club's nights has the table of them all, which loses it at once."""
    from tournament.models import Destination

    if instance.club:
        Destination.objects.filter(space__event__season=instance.season).update(milestone="")
        _publish_all(Q(space__event__season=instance.season))


def _publish_all(destinations: Q) -> None:
    from tournament.models import Destination

    on = Destination.objects.filter(destinations, state="on")
    for event in on.values_list("space__event", flat=True):
        _publish(event)


def _publish_as_asked(instance: "Destination", **_signal: object) -> None:
    """Only what a director asks saves a destination: a send updates its columns."""
    if instance.state in ("on", "closing"):
        _publish(instance.space.event.pk)


def _publish(event: str) -> None:
    """Inside the transaction, so that the job is stored with it or not at all."""
    from tournament.tasks.publishing import publish_event

    publish_event(event=event).schedule()


def _drop_secret(instance: "Destination", **_signal: object) -> None:
    """Whether the destination was removed, or its event."""
    from tournament.services.publishing import drop_secret

    transaction.on_commit(lambda: drop_secret(instance.space_id))
