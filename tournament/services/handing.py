"""Taking an event from a server to this computer, and handing it back."""

import json
import re
from contextlib import suppress

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rackside.base.access import level_of, spaces_of
from rackside.base.changes import Actor, change, lock
from rackside.base.models import Level, RandomIdModel, Space, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import ID_LENGTH
from tournament.archive.importing import ArchiveImport, Damaged
from tournament.archive.mirroring import Ids
from tournament.archive.schema import Archive
from tournament.formats.reading import Place
from tournament.models import Destination, Event
from tournament.publishing.mirror import Key, Overtaken, Rejected, Stage, unzipped, zipped
from tournament.publishing.places import Trouble
from tournament.services import publishing
from tournament.services.archive import (
    as_damage,
    dump_event,
    parsed,
    same_or_free_slug,
    store,
    word_lists_for,
)
from tournament.services.backups import back_up, replace_whole
from tournament.services.deliveries import WRONG_STAGE, label_for, mark_of, require_charge
from tournament.services.delivery_keys import HANDED_BACK, handed_to, key_of, set_read_only
from tournament.services.publishing import server_of
from tournament.storage.registry import TABLES, rows_of

TRIES = 3  # of a handing back that deliveries overtake


def address_on_server(event: Event) -> str:
    found = server_of(event)
    return publishing.place_of(found).address if found else ""


def fetch(key: Key, actor: Actor, owner: User) -> tuple[Event, list[str]]:
    """The event, and warnings. If anything fails, the same key may be used here again."""
    for row in Destination.objects.filter(space__read_only=False):
        if publishing.secret_of(row) == key.text and row.space.event.uid == key.standing().uid:
            raise Refusal(_("That event is on this computer already. It is on the home page."))
    content = _taken(key)
    place = Place(key.address)
    with as_damage(place), transaction.atomic():
        archive = parsed(unzipped(content), place)
        event, warnings = _stored(archive, key, owner)
        if archive.tables[Event._meta.label_lower][0]["automatic"].get("on"):
            warnings.append(
                _("Automatic rounds are now off, so that nothing is paired before you have looked.")
            )
        with change(event.space, actor, phrase("Fetched the event from its server")) as log:
            log.wrote = True
        publishing.set_destination(event, key.place, key.text, key.address, get_language() or "en")
    return event, warnings


def _taken(key: Key) -> bytes:
    stage = key.standing().stage
    if stage is Stage.RESERVED:
        text = phrase(
            "This key is for an event that begins on this computer. Open that event’s Publishing "
            "page, and paste it there."
        )
        raise Trouble(text, lasting=True)
    if stage in (Stage.RETURNED, Stage.WITHDRAWN):
        raise Trouble(phrase("This key is spent. Make a new one on the server."), lasting=True)
    try:
        return key.ask("fetch", {"taker": salted_hmac("taker", key.address).hexdigest()})
    except Overtaken as error:
        text = phrase(
            "Another computer is in charge of that event. Hand it back from there, or withdraw the "
            "key on the server and make a new one."
        )
        raise Trouble(text, lasting=True) from error


def _stored(archive: Archive, key: Key, owner: User) -> tuple[Event, list[str]]:
    """With the server's ids, by which it will know its own rows. An earlier copy gives way."""
    theirs = archive.tables[Event._meta.label_lower][0]
    old = _earlier_copy(str(theirs["id"]), str(theirs["uid"]), key.address, owner)
    if old is None:
        lists, warnings = word_lists_for(archive, owner)
        imposed: dict[type[RandomIdModel], dict[str, object]] = {
            Event: {"slug": same_or_free_slug(str(theirs["slug"]))}
        }
        return store(ArchiveImport(archive, lists, imposed, _same_ids(None)), owner, None), warnings
    writable = lock(old.space)
    if key_of(old) or level_of(owner, old.space) is not Level.DIRECTOR:
        raise Refusal(_("That event is on this computer already, and is not yours to replace."))
    ids = _same_ids(old)
    ids |= {theirs["id"]: old.pk, theirs["space_id"]: old.space_id}
    back_up(old, "handed")
    Space.objects.filter(pk=old.space_id).update(read_only=False)
    warnings = replace_whole(old, archive, ids)
    if writable:
        warnings.append(_("The copy that this computer had is now among the event’s backups."))
    return Event.objects.select_related("space").get(pk=old.pk), warnings


def _earlier_copy(pk: str, uid: str, address: str, owner: User) -> Event | None:
    """An event that began here has other ids on the server, and is known by having gone there."""
    events = Event.objects.select_related("space")
    own = events.filter(uid=uid, space__in=spaces_of(owner))
    sent = (each for each in own if address in (handed_to(each), address_on_server(each)))
    return events.filter(pk=pk).first() or next(sent, None)


def _same_ids(replaced: Event | None) -> Ids:
    taken: set[str] = set()
    for table in TABLES.values():
        rows = table.model._default_manager.all()
        others = rows.exclude(pk__in=rows_of(table.model, replaced)) if replaced else rows
        taken.update(others.values_list("pk", flat=True))

    def rule(old: str) -> str:
        if old in taken or not re.fullmatch(rf"[\w-]{{1,{ID_LENGTH}}}", old, re.ASCII):
            raise Damaged("id")
        return old

    return Ids(rule)


def hand_back(event: Event, actor: Actor) -> list[str]:
    """Returns the server's warnings.

    This copy turns read-only first, and stays so unless it is certain that the server has not
    taken the event. So the two never both write, and asking again finishes what was cut short.
    """
    if (destination := server_of(event)) is None or key_of(event):
        raise Refusal(_("This event has no server to be handed back to."))
    key, warnings = Key.read(publishing.secret_of(destination)), []
    found = key.standing()
    if (found.stage, found.mark) != (Stage.RETURNED, mark_of(event)):
        require_charge(event, found)
        with transaction.atomic():
            if first_try := lock(event.space):
                summary = Phrase(HANDED_BACK.text, {"address": key.address})
                set_read_only(event, True, actor, summary)
        try:
            warnings = _sent_whole(event, key)
        except Rejected:
            if first_try:
                summary = phrase("Kept the event, which its server refused")
                set_read_only(event, False, Actor(actor.name), summary)
            raise
    elif not event.space.read_only:
        raise Trouble(WRONG_STAGE[Stage.RETURNED], lasting=True)
    destination.delete()
    return warnings


def _sent_whole(event: Event, key: Key) -> list[str]:
    content = zipped(dump_event(event))
    for tries_left in reversed(range(TRIES)):
        found = key.standing()
        if (found.stage, found.mark) == (Stage.RETURNED, mark_of(event)):
            break
        require_charge(event, found)
        with suppress(*([Overtaken] if tries_left else [])):
            answer = key.ask("return", label_for(event, found), content)
            with suppress(ValueError, LookupError, TypeError):
                return [str(text)[:400] for text in json.loads(answer)["warnings"][:20]]
    return []
