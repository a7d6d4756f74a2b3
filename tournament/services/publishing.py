"""An event's destination, its secret, and what a director asks of it.

Each function here saves the destination, and every save leaves a job behind (`apps.py`).
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from rackside.base.changes import COMMAND_LINE, Actor, Stale, lock
from rackside.base.plain.disk import replacing
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import digest, from_json, to_json
from tournament.models import Destination, Event
from tournament.publishing.places import Kind, Place, Sender, Trouble
from tournament.services.delivery_keys import key_of

State = Destination.State
UP = (State.ON, State.STOPPED, State.CLOSING)  # in which the world may see a site there


def destination_of(event: Event) -> Destination | None:
    return Destination.objects.filter(space_id=event.space_id).first()


def place_of(destination: Destination) -> Place:
    return from_json(Place, destination.place)


def server_of(event: Event) -> Destination | None:
    """The event's destination, if that is another Rackside whose key has worked."""
    found = destination_of(event)
    tested = found and found.state != State.UNTESTED
    return found if found and tested and place_of(found).kind is Kind.RACKSIDE else None


def on_its_way_back(event: Event) -> bool:
    """The server may not have it yet, so this may be the only whole copy."""
    return event.space.read_only and not key_of(event) and bool(server_of(event))


def refuse_on_its_way(event: Event) -> None:
    if on_its_way_back(event):
        raise Refusal(_("Not done: the server may not have the event yet. Hand it back first."))


def sender_of(event: Event, destination: Destination | None) -> Sender:
    """With no destination it is the `publish` command, whose folder may later become one."""
    return Sender(event.uid, destination.pk if destination else event.space_id, event.space_id)


def same_site(one: Place, other: Place) -> bool:
    return (
        replace(one, user=other.user, host_key=other.host_key, taken_over=other.taken_over) == other
    )


def is_up(event: Event) -> bool:
    return Destination.objects.filter(space_id=event.space_id, state__in=UP).exists()


def public_address(event: Event) -> str:
    """Where the world finds the event, while it is published there."""
    found = destination_of(event)
    shown = found and found.state in (State.ON, State.STOPPED) and event.space.public
    return found.public_address if found and shown else ""


def settings_version(destination: Destination | None) -> str:
    """For the forms of the Publishing page. No send changes it."""
    if destination is None:
        return "none"
    names = ("public_address", "language", "own_workflow")
    return digest(place_of(destination), *(getattr(destination, name) for name in names))


def set_destination(
    event: Event,
    place: Place,
    secret: str,
    public_address: str,
    language: str,
    *,
    actor: Actor = COMMAND_LINE,
    own_workflow: bool = False,
    tested: bool = True,
) -> Destination:
    """Publishing begins at once if the place is `tested`. An empty `secret` keeps the host's."""
    if place.kind is Kind.FOLDER:
        place = replace(place, folder=str(usable_folder(Path(place.folder))))
    with transaction.atomic():
        found = _locked(event, COMMAND_LINE)
        before = settings_version(found)
        row = found or Destination(space_id=event.space_id, place=to_json(place))
        old = place_of(row)
        if host_of(old) == host_of(place):
            place = replace(place, host_key=place.host_key or old.host_key)
        if found and same_site(old, place):
            place = replace(place, taken_over=old.taken_over)
        else:
            _expect(actor, before)
            refuse_on_its_way(event)
            _refuse_leaving(row)
            row.state, row.sent_at = State.UNTESTED, None
        if tested:
            row.state = State.ON
        row.place, row.public_address, row.language = to_json(place), public_address, language
        row.own_workflow = own_workflow
        if settings_version(row) != before:  # else it may be the second of a double click
            _expect(actor, before)
        _save_afresh(row)
        _keep_secret(row, secret or secret_of(row))
    return row


@transaction.atomic
def remove_destination(event: Event, actor: Actor = COMMAND_LINE) -> None:
    """What was published stays where it is."""
    if found := _locked(event, actor):
        refuse_on_its_way(event)
        found.delete()


def publish_now(event: Event, actor: Actor = COMMAND_LINE) -> None:
    """Ends a pause or a stop, and sends even a state that has been sent."""
    refuse_private(event)
    with _tested(event, actor) as row:
        row.state = State.ON


def stop(event: Event, actor: Actor = COMMAND_LINE) -> None:
    with _tested(event, actor) as row:
        if row.state in UP:
            row.state = State.STOPPED


def take_down(event: Event, actor: Actor = COMMAND_LINE) -> None:
    with _tested(event, actor) as row:
        row.state = State.CLOSING


@transaction.atomic
def pass_test(event: Event, version: str) -> None:
    """The settings of this `version` work."""
    row = _locked(event, COMMAND_LINE)
    if row and settings_version(row) == version and row.state == State.UNTESTED:
        row.state = State.ON
        _save_afresh(row)


@transaction.atomic
def accept_host_key(event: Event, actor: Actor, fingerprint: str) -> None:
    row = _locked(event, actor)
    if not (row and fingerprint and fingerprint == (row.trouble or {}).get("fingerprint")):
        raise Stale(
            _("Not accepted: that is not the fingerprint that the host showed last. Look again.")
        )
    row.place = to_json(replace(place_of(row), host_key=fingerprint))
    _save_afresh(row)


@transaction.atomic
def take_over(event: Event, actor: Actor, turn: str) -> None:
    """From the sender whose `turn` the director was asked about, and from no later one."""
    row = _locked(event, actor)
    if not (row and turn and turn == (row.trouble or {}).get("turn")):
        raise Stale(_("Not done: somebody has just changed the destination. Look at it again."))
    row.place = to_json(replace(place_of(row), taken_over=turn))
    _save_afresh(row)


def refuse_private(event: Event) -> None:
    if not event.space.public:
        raise Refusal(_("A private event is not published. Make it public in the settings."))


def usable_folder(folder: Path) -> Path:
    """With its links followed. A site must not be mixed up with Rackside's own files."""
    try:
        found = folder.expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        text = phrase("%(folder)s cannot be the name of a folder.", folder=str(folder))
        raise Trouble(text, lasting=True) from error
    if any(found.is_relative_to(own) for own in (settings.DATA_DIR, settings.PACKAGE.parent)):
        text = phrase(
            "%(folder)s is among Rackside’s own files. Choose a folder somewhere else.",
            folder=str(found),
        )
        raise Trouble(text, lasting=True)
    return found


def host_of(place: Place) -> str:
    """All that a secret or a host's key is good for."""
    host = urlsplit(place.address).netloc if "://" in place.address else place.address
    return f"{place.kind} {host.lower()}"


def own_folder(space_id: str) -> Path:
    """It holds the secret, and the lock of whoever is sending."""
    folder: Path = settings.DATA_DIR / "destinations" / space_id
    return folder


def secret_of(destination: Destination) -> str:
    """The file names its host, so that a job which read the old place never gets the new secret."""
    try:
        host, secret = json.loads((own_folder(destination.space_id) / "secret").read_bytes())
    except (FileNotFoundError, ValueError):
        return ""
    return str(secret) if host == [destination.pk, host_of(place_of(destination))] else ""


def drop_secret(space_id: str) -> None:
    """Once its destination is gone, unless another has taken its place."""
    if not Destination.objects.filter(space_id=space_id).exists():
        with suppress(FileNotFoundError):
            (own_folder(space_id) / "secret").unlink()


def _keep_secret(destination: Destination, secret: str) -> None:
    file = own_folder(destination.space_id) / "secret"
    if not secret:
        file.unlink(missing_ok=True)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as part:
        host = [destination.pk, host_of(place_of(destination))]
        part.write_text(json.dumps([host, secret]), encoding="ascii")


def _refuse_leaving(row: Destination) -> None:
    """An event has one destination, so a slip of the finger would lose sight of a site."""
    if row.state == State.CLOSING:
        raise Refusal(
            _(
                "Not saved: the present site is not down yet. To leave it as it is and publish "
                "somewhere else, forget this destination first."
            )
        )
    if row.state in UP and row.sent_at:
        raise Refusal(
            _(
                "Not saved: that is another place, and the present site is still up. Take it down "
                "first, or forget this destination to leave it as it is."
            )
        )


def _locked(event: Event, actor: Actor) -> Destination | None:
    """Under the event's lock, so that a change either sees the new destination or is sent to it."""
    lock(event.space)
    found = Destination.objects.select_for_update().filter(space_id=event.space_id).first()
    _expect(actor, settings_version(found))
    return found


def _expect(actor: Actor, version: str) -> None:
    changed = _("Not done: somebody has just changed the destination. Look at it again.")
    actor.expect(version, changed)


@contextmanager
def _tested(event: Event, actor: Actor) -> Iterator[Destination]:
    with transaction.atomic():
        row = _locked(event, actor)
        if row is None or row.state == State.UNTESTED:
            raise Refusal(
                _("This event has no tested destination. Set one on its Publishing page.")
            )
        yield row
        _save_afresh(row)


def _save_afresh(row: Destination) -> None:
    """The new serial tells a send which is under way that its outcome no longer counts."""
    row.serial += 1
    row.sent = row.milestone = ""
    row.trouble, row.failures, row.next_at = None, 0, None
    row.save()
