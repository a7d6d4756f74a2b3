"""An event's backups: make one, download one, go back to one, and name a second folder."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from rackside.base import backups as files
from rackside.base.access import signed_in
from rackside.base.forms import ChangesForm
from rackside.base.models import Level
from rackside.base.web import actor, download, offer_way_on, posted, refusals_to
from tournament.models import Event
from tournament.services.archive import dump_event
from tournament.services.backups import (
    back_up,
    backups_of,
    changes_since,
    event_version,
    find_backup,
    occasion,
)
from tournament.tasks.backups import restore_backup
from tournament.views.access import for_event


class FolderForm(ChangesForm):
    folder = forms.CharField(
        label=gettext_lazy("Second folder"),
        help_text=gettext_lazy("Such as E:\\ or /Volumes/STICK. Leave it empty for none."),
        required=False,
        max_length=1000,
    )


@for_event(Level.DIRECTOR)
def backups(request: HttpRequest, event: Event) -> HttpResponse:
    # The computer's folders are the administrator's business, and no other director's.
    administrator = signed_in(request).is_superuser
    if request.method == "POST" and not administrator:
        raise PermissionDenied
    second = files.second_folder()
    stored = {"folder": str(second.parent) if second else ""}
    form = FolderForm(posted(request), initial=stored)
    if form.is_valid():
        with refusals_to(form):
            files.name_second_folder((stored | form.changes(stored))["folder"])
            return _back_up(request, event)
    context = {
        "event": event,
        "backups": [(backup, occasion(backup)) for backup in backups_of(event)],
        "form": form if administrator else None,
        "first": files.first_folder(),
        "unplugged": second and not second.is_dir(),
        "kept": files.MAX_BACKUPS,
    }
    return render(request, "tournament/backups.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def make(request: HttpRequest, event: Event) -> HttpResponse:
    return _back_up(request, event)


def _back_up(request: HttpRequest, event: Event) -> HttpResponse:
    backup = back_up(event, "manual")
    messages.success(request, _("A backup is made."))
    if files.second_folder() and not backup.copied:
        messages.warning(request, _("It could not be copied to the second folder."))
    return redirect("backups", event.slug)


@for_event(Level.DIRECTOR)
def file(request: HttpRequest, event: Event, name: str | None = None) -> HttpResponse:
    """A backup, or with no name the event as it is now."""
    backup = find_backup(event, name) if name else None
    content = backup.path.read_bytes() if backup else dump_event(event)
    made = timezone.localtime(backup.made if backup else None)
    return download(content, f"{event.slug}-{made:%Y-%m-%d-%H%M}.json", "application/json")


@for_event(Level.DIRECTOR)
def restore(request: HttpRequest, event: Event, name: str) -> HttpResponse:
    offer_way_on(request, reverse("backups", args=[event.slug]), _("Backups"))
    backup, version = find_backup(event, name), event_version(event)
    if request.method == "POST":
        job, asker = restore_backup(event=event.pk, name=name), actor(request)
        title, seen = _("Restoring a backup"), asker.seen or version
        return redirect(job.start(signed_in(request), title, request.path, seen, asker.key))
    context = {
        "event": event,
        "backup": backup,
        "occasion": occasion(backup),
        "version": version,
        "since": changes_since(event, backup),
    }
    return render(request, "tournament/restore.html", context)
