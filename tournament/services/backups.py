"""An event's backups, each a whole archive, and going back to one."""

from pathlib import Path

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from rackside.base.backups import Backup, first_folder, keep, listed
from rackside.base.changes import Actor, change
from rackside.base.models import Invitation, Role
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from tournament.models import Event, Round
from tournament.services.archive import dump_event, put_back


def back_up(event: Event, kind: str) -> None:
    """`kind` is "round", "manual" or "replaced"."""
    rounds = Round.objects.filter(division__event=event, published=True)
    last = rounds.aggregate(last=Max("number", default=0))["last"]
    content = dump_event(event)
    keep(_folder(event).name, f"{kind}-{last}.json", lambda part: part.write_bytes(content))


def backups_of(event: Event) -> list[Backup]:
    return listed(_folder(event))


def find_backup(event: Event, name: str) -> Backup:
    for backup in backups_of(event):
        if backup.path.name == name:
            return backup
    raise Refusal(_("That backup is no longer kept."))


def occasion(backup: Backup) -> Phrase:
    if backup.kind == "round":
        return phrase("Round %(round)d was published", round=backup.number)
    return phrase("Before a restore") if backup.kind == "replaced" else phrase("Made by hand")


@transaction.atomic
def restore(event: Event, actor: Actor, name: str) -> list[str]:
    """Go back to a backup, once the present state is one too. Returns warnings.

    Who may see and change the event stays as it is now.
    """
    backup = find_backup(event, name)
    content = backup.path.read_bytes()
    when = f"{timezone.localtime(backup.made):%Y-%m-%d %H:%M}"
    summary = phrase("Restored the backup of %(when)s", when=when)
    with change(event.space, actor, summary):  # its lock is held to the end of the transaction
        back_up(event, "replaced")
    roles, invitations = list(event.space.roles.all()), list(event.space.invitations.all())
    restored, warnings = put_back(content, event)
    Role.objects.bulk_create(roles)
    Invitation.objects.bulk_create(invitations)
    with change(restored.space, actor, summary) as log:
        log.wrote = True
    return warnings


def _folder(event: Event) -> Path:
    """The id keeps it from a later event at the same address; the slug is for people."""
    return next(first_folder().glob(f"*-{event.pk}"), first_folder() / f"{event.slug}-{event.pk}")
