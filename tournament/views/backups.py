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
from rackside.base.models import Level
from rackside.base.web import download, posted, refusals_to
from tournament.models import Event
from tournament.services.archive import dump_event
from tournament.services.backups import back_up, backups_of, find_backup, occasion
from tournament.tasks.backups import restore_backup
from tournament.views.access import for_event


class FolderForm(forms.Form):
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
    form = FolderForm(posted(request), initial={"folder": second and second.parent})
    if form.is_valid():
        with refusals_to(form):
            files.name_second_folder(form.cleaned_data["folder"])
            return _back_up(request, event)
    context = {
        "event": event,
        "backups": [(backup, occasion(backup)) for backup in backups_of(event)],
        "form": form if administrator else None,
        "first": files.first_folder(),
        "unplugged": second and not second.is_dir(),
        "kept": files.KEPT,
    }
    return render(request, "tournament/backups.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def make(request: HttpRequest, event: Event) -> HttpResponse:
    return _back_up(request, event)


def _back_up(request: HttpRequest, event: Event) -> HttpResponse:
    back_up(event, "manual")
    messages.success(request, _("A backup is made."))
    if files.second_folder() and not backups_of(event)[0].copied:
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
    backup = find_backup(event, name)
    if request.method == "POST":
        order, back = (
            restore_backup(event=event.pk, name=name),
            reverse("backups", args=[event.slug]),
        )
        return redirect(order.start(signed_in(request), _("Restoring a backup"), back))
    context = {
        "event": event,
        "backup": backup,
        "occasion": occasion(backup),
        "since": event.space.changes.filter(at__gt=backup.made).count(),
    }
    return render(request, "tournament/restore.html", context)
