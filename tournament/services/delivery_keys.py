"""The keys with which another computer takes charge of an event, and who may write meanwhile."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change, lock
from rackside.base.models import Space, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest, new_id
from tournament.core.snapshot import Snapshot, Tournament
from tournament.models import Countdown, DeliveryKey, Event, Pairing
from tournament.publishing.mirror import Stage
from tournament.services.events import create_event
from tournament.storage.registry import rows_of

IN_FORCE = (Stage.RESERVED, Stage.OFFERED, Stage.AWAY)
# The routes that the staff of a read-only event may open. They change none of its facts.
WHILE_READ_ONLY = {
    *("handing", "desk-pairings", "desk-standings", "desk-wall-chart", "projector", "history"),
    *("exports", "backups", "backup-now", "backup-file", "print", "print-sheet", "copy-event"),
    *("publishing", "destination", "stream", "ceremony"),
}
HANDED_BACK = phrase("Handed the event back to %(address)s")


def key_of(event: Event) -> DeliveryKey | None:
    """The one in force. A spent one is kept only to tell its holder so."""
    return DeliveryKey.objects.filter(space_id=event.space_id, stage__in=IN_FORCE).first()


def handed_to(event: Event) -> str:
    """The event's address on its server, if this is a copy that was left behind."""
    if not event.space.read_only or key_of(event):
        return ""
    last = event.space.changes.filter(summary__text=HANDED_BACK.text).order_by("number").last()
    return str(last.summary["values"]["address"]) if last else ""


def key_version(event: Event) -> str:
    """For the buttons that change who is in charge."""
    key = key_of(event)
    away = Space.objects.filter(pk=event.space_id, read_only=True).exists()
    return digest(away, key and key.hashed)


def hashed(token: str) -> str:
    """A token is long and random, so a quick hash will do."""
    return hashlib.sha256(token.encode()).hexdigest()


@transaction.atomic
def reserve(name: str, slug: str | None, actor: Actor, owner: User) -> tuple[Event, str]:
    """An empty event that holds the address until the first delivery, and its key's token."""
    event = create_event(Tournament(name, (Snapshot("A"),)), actor, owner, slug=slug, uid="")
    summary = phrase("Kept the address for an event on another computer")
    set_read_only(event, True, Actor(actor.name), summary)
    return event, _new_token(event, stage=Stage.RESERVED)


@transaction.atomic
def make_key(event: Event, actor: Actor) -> str:
    """Returns its token, which is kept nowhere. Any earlier key stops working."""
    writable = _locked(event, actor)
    if key := key_of(event):
        return _new_token(event, stage=key.stage, mark="")
    if not writable:
        raise Refusal(_("Not saved: another computer is in charge of this event."))
    return _new_token(event, stage=Stage.OFFERED, mark="", taker="", serial=0, heard_at=None)


@transaction.atomic
def take_charge(event: Event, actor: Actor) -> None:
    """Withdraw any key, and go on from what is here."""
    writable = _locked(event, actor)
    DeliveryKey.objects.filter(space_id=event.space_id, stage__in=IN_FORCE).update(
        stage=Stage.WITHDRAWN
    )
    if writable:
        return
    Event.objects.filter(pk=event.pk, uid="").update(uid=new_id())
    judged = list(rows_of(Pairing, event).filter(words__isnull=False).only("words"))
    for game in judged:  # this site's word list gives the verdicts again
        game.words = [
            {k: v for k, v in word.items() if k != "verdict"} for word in game.words or ()
        ]
    Pairing.objects.bulk_update(judged, ["words"], batch_size=500)
    stop_automatic_rounds(event)
    set_read_only(event, False, actor, phrase("Took charge of the event on this computer"))


def stop_automatic_rounds(event: Event) -> None:
    """Nothing is paired before a director has looked."""
    event.refresh_from_db(fields=["automatic"])
    if event.automatic_rounds.on:
        Event.objects.filter(pk=event.pk).update(automatic=event.automatic | {"on": False})
    rows_of(Countdown, event).delete()


@transaction.atomic
def set_read_only(event: Event, read_only: bool, actor: Actor, summary: Phrase) -> None:
    space = Space.objects.filter(pk=event.space_id)
    space.update(read_only=False)
    with change(event.space, actor, summary) as log:
        log.wrote = True
    space.update(read_only=read_only)
    event.space.read_only = read_only


def _locked(event: Event, actor: Actor) -> bool:
    writable = lock(event.space)
    actor.expect(
        key_version(event),
        _("Not done: the key, or which computer is in charge, has just changed. Look again."),
    )
    return writable


def _new_token(event: Event, **columns: object) -> str:
    token = secrets.token_urlsafe(32)
    DeliveryKey.objects.update_or_create(
        columns | {"hashed": hashed(token)}, space_id=event.space_id
    )
    return token
