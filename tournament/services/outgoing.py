"""Bringing a destination up to date: one send at a time, of the latest state, when it is due."""

import logging
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone, translation

from rackside.base.database import disk_is_full
from rackside.base.plain.disk import exclusively
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import ID_LENGTH, digest, from_json, to_json
from tournament.models import Destination, Event, Round
from tournament.publishing import github, sending
from tournament.publishing.places import Files, Kind, OtherSender, Sent, Trouble, UnknownHost
from tournament.services import deliveries
from tournament.services.backups import event_version
from tournament.services.club import nights_of
from tournament.services.publishing import (
    State,
    destination_of,
    own_folder,
    place_of,
    secret_of,
    sender_of,
)
from tournament.services.static_site import site_files
from tournament.storage.phases import activity_of

FIRST_PAUSE = timedelta(seconds=5)  # each is twice the last
LONGEST_PAUSE = timedelta(minutes=3)
SEASON_PAUSE = timedelta(minutes=10)  # or each result of a club would send all of its nights
HALF = ID_LENGTH // 2

logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    sent: Sent | None = None  # if anything was
    again: datetime | None = None  # when to look again, though nothing has changed


class Busy(Trouble):
    """Another thread or process is sending this event."""


@contextmanager
def one_at_a_time(event: Event, wait: float) -> Iterator[None]:
    folder = own_folder(event.space_id)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(exclusively(folder, wait))
        except sqlite3.OperationalError as error:
            raise Busy(phrase("The event is still being sent. Try again in a moment.")) from error
        yield


def catch_up(event: Event) -> Outcome:
    """Inside `one_at_a_time`. Trouble is stored, not raised."""
    row, now = destination_of(event), timezone.now()
    if row is None or row.state not in (State.ON, State.CLOSING) or needs_director(row):
        return Outcome()
    # A pause that is longer than any we make dates from before the clock was put back.
    if row.trouble and row.next_at and now < row.next_at <= now + LONGEST_PAUSE:
        return Outcome(again=row.next_at)
    try:
        with _as_trouble(row), translation.override(row.language):
            return Outcome(close(event, row)) if row.state == State.CLOSING else _send(event, row)
    except Trouble as trouble:
        pause = min(FIRST_PAUSE * 2 ** min(row.failures, 10), LONGEST_PAUSE)
        again = None if trouble.lasting else timezone.now() + pause
        _note(row, trouble=stored(trouble), failures=min(row.failures + 1, 999), next_at=again)
        return Outcome(again=again)


def check(event: Event, row: Destination) -> None:
    """The Test button, inside `one_at_a_time`."""
    place, secret = place_of(row), secret_of(row)
    with _as_trouble(row):
        if place.kind is Kind.RACKSIDE:
            deliveries.check(place, secret, event)
        else:
            sending.check(place, secret, sender_of(event, row))


def close(event: Event, row: Destination) -> Sent:
    """Take the site down, inside `one_at_a_time`. No limit holds that back."""
    place, secret, sent = place_of(row), secret_of(row), Sent()
    with _as_trouble(row):
        if place.kind is Kind.RACKSIDE:
            deliveries.take_down(place, secret, event)
        else:
            sent = sending.take_down(place, secret, sender_of(event, row))
    _arrived(row, sent, state=State.DOWN, sent="", sent_at=None)
    return sent


def stored(trouble: Trouble) -> dict[str, object]:
    return {
        "text": to_json(trouble.text),
        "lasting": trouble.lasting,
        "fingerprint": trouble.fingerprint if isinstance(trouble, UnknownHost) else "",
        "turn": trouble.turn if isinstance(trouble, OtherSender) else "",
    }


def trouble_of(row: Destination) -> Phrase | None:
    return from_json(Phrase, row.trouble["text"]) if row.trouble else None


def needs_director(row: Destination) -> bool:
    return bool(row.trouble and row.trouble["lasting"])


def _send(event: Event, row: Destination) -> Outcome:
    version, now = event_version(event), timezone.now()  # first: what is drawn is then no older
    event = Event.objects.select_related("space").get(pk=event.pk)
    if not event.space.public:
        return Outcome()
    milestone, again = _milestone(event, row, now), activity_of(event).next_phase_at(now)
    if (version, milestone) == (row.sent, row.milestone):
        return Outcome(again=again)
    urgent = milestone[:HALF] != row.milestone[:HALF]
    if version == row.sent and not urgent:  # only another night has changed
        rested = min(row.sent_at or now, now) + SEASON_PAUSE
        if until := rested if rested > now else _held_until(row, now, github.SPARE):
            _note(row, trouble=None, next_at=None)
            return Outcome(again=until)
    elif until := _held_until(row, now, github.BUILDS if urgent else github.ROUTINE):
        _note(row, trouble=None, next_at=until)
        return Outcome(again=until)
    place, sent = place_of(row), Sent()
    files: Files = {} if place.kind is Kind.RACKSIDE else site_files(event, row.public_address)
    # While it was drawn, a director may have stopped it or made the event private.
    still = Destination.objects.filter(pk=row.pk, serial=row.serial, space__public=True)
    if not still.update(serial=row.serial + 1):
        return Outcome()
    row.serial += 1
    if place.kind is Kind.RACKSIDE:
        deliveries.deliver(event, place, secret_of(row), row.serial)
    else:
        sent = sending.send(place, secret_of(row), sender_of(event, row), files)
    _arrived(row, sent, sent=version, milestone=milestone, sent_at=timezone.now())
    return Outcome(sent, again)


def _milestone(event: Event, row: Destination, now: datetime) -> str:
    """Its first half changes with what must not wait, and its second with the season's table.

    A club night pairs all evening, so its rounds may wait. Another Rackside makes its own table.
    """
    rounds = Round.objects.filter(division__event=event, published=True)
    published = [] if event.club else sorted(rounds.values_list("pk", flat=True))
    with_season = event.club and place_of(row).kind is not Kind.RACKSIDE
    nights = list(nights_of(event)) if with_season else [event]
    shown = [night for night in nights if night.space.public]
    hidden = len(nights) - len(shown), any(night.initials for night in shown)
    others = [night.space.revision for night in shown if night != event]
    return digest(published, activity_of(event).phase(now), hidden)[:HALF] + digest(others)[HALF:]


def _held_until(row: Destination, now: datetime, most: int) -> datetime | None:
    """The limit is the repository's, whichever events are published in it."""
    name = github.repository_of(place_of(row)).lower()
    if not name or row.own_workflow:
        return None
    sharing = (
        d for d in Destination.objects.all() if github.repository_of(place_of(d)).lower() == name
    )
    at = github.next_build((at for d in sharing for at in d.builds), now.timestamp(), most)
    return datetime.fromtimestamp(at, UTC) if at > now.timestamp() else None


def _arrived(row: Destination, changed: Sent, **values: object) -> None:
    # A push whose answer was lost leaves nothing to change the next time, and was a build too.
    if github.repository_of(place_of(row)) and (any(changed) or row.failures):
        now = timezone.now().timestamp()
        Destination.objects.filter(pk=row.pk).update(builds=[*github.recent(row.builds, now), now])
    _note(row, trouble=None, failures=0, next_at=None, **values)


def _note(row: Destination, **values: object) -> None:
    """Unless a director has asked for something else meanwhile, which has a job of its own."""
    Destination.objects.filter(pk=row.pk, serial=row.serial).update(**values)


@contextmanager
def _as_trouble(row: Destination) -> Iterator[None]:
    """Whatever went wrong, the desk says so and it is tried again."""
    try:
        yield
    except Trouble:
        raise
    except Refusal as refusal:
        raise Trouble(Phrase(str(refusal))) from None
    except Exception as error:
        text, secret = traceback.format_exc(), secret_of(row)
        logger.error("Publishing failed.\n%s", text.replace(secret, "…") if secret else text)
        if disk_is_full(error):
            raise Trouble(phrase("This computer’s disk is full. Free some space on it.")) from None
        raise Trouble(phrase("Something went wrong. The site’s log has more.")) from None
