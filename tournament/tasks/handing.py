"""Fetching an event from a server and handing it back, which wait for the network."""

from django.urls import reverse
from django.utils.translation import gettext as _

from rackside.base.changes import Actor
from rackside.base.jobs import JobContext, JobResult, task
from rackside.base.plain.errors import Refusal
from rackside.base.scratch import Scratch
from tournament.models import Event
from tournament.publishing.mirror import Key
from tournament.publishing.places import Trouble
from tournament.services.handing import fetch, hand_back

KEYS = Scratch("pasted-keys")  # since a job's arguments are in the database


@task
def fetch_event(context: JobContext, *, pasted: str) -> JobResult:
    assert context.job.user
    try:
        key = Key.read(KEYS.path(pasted).read_text(encoding="ascii"))
        event, warnings = fetch(key, context.actor, context.job.user)
    except FileNotFoundError as error:
        raise Refusal(_("This was interrupted. Paste the key again.")) from error
    except Trouble as trouble:
        again = "" if trouble.lasting else _("Nothing is lost. Try again with the same key.")
        raise Refusal(f"{trouble} {again}".strip()) from trouble
    finally:
        KEYS.drop(pasted)
    if event.space.public:
        done = _(
            "This computer is now in charge of %(name)s. The server follows it at the same address."
        )
    else:
        done = _(
            "This computer is now in charge of %(name)s. It is private, so the server gets nothing "
            "until you hand it back or make it public. Keep backups on a USB stick."
        )
    return JobResult(reverse("desk", args=[event.slug]), [done % {"name": event.name}, *warnings])


@task
def hand_event_back(context: JobContext, *, event: str) -> JobResult:
    row = Event.objects.select_related("space").get(pk=event)
    try:
        warnings = hand_back(row, Actor(context.actor.name))
    except Trouble as trouble:
        if row.space.read_only:
            left = _("Nothing is lost. Hand it back again: meanwhile it cannot be changed here.")
        else:
            left = _("Nothing is lost. The event was not handed back.")
        raise Refusal(f"{trouble}\n{left}") from trouble
    done = _("The server is in charge of the event again. The copy here can only be read.")
    return JobResult(reverse("handing", args=[row.slug]), [done, *warnings])
