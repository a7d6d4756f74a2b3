"""Making an event from files: upload, preview, save."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import creator
from rackside.base.changes import Actor
from rackside.base.web import posted, refusals_to
from tournament.formats.summary import summaries
from tournament.forms.imports import ImportForm, UploadForm, contents
from tournament.services.imports import Import, read_import, save_import
from tournament.services.previews import Preview
from tournament.views.common import spent


def upload(request: HttpRequest) -> HttpResponse:
    user = creator(request)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_to(form):
            files = contents(form.cleaned_data["uploads"])
            found = read_import(files, user)
            preview = Preview(user, "import")
            preview.keep(found, files[0].data if found.from_archive else b"")
            return redirect("import-preview", preview.token)
    return render(request, "tournament/imports/upload.html", {"form": form})


def preview(request: HttpRequest, token: str) -> HttpResponse:
    user = creator(request)
    kept = Preview(user, "import", token)
    if (found := kept.value(Import)) is None:
        return spent(request, redirect("home"))
    form = ImportForm(posted(request), found)
    if form.is_valid():
        with refusals_to(form):
            event = save_import(
                found,
                kept.attachment(),
                Actor(user.username, token),
                user,
                name=form.cleaned_data.get("name", ""),
                public=form.cleaned_data["public"],
                same=form.lookalikes(),
            )
            kept.drop()
            messages.success(request, _("%(name)s is imported.") % {"name": event.name})
            return redirect("desk", event.slug)
    tournament = found.reading.tournament
    context = {"form": form, "notes": found.reading, "summaries": summaries(tournament)}
    return render(request, "tournament/imports/preview.html", context | {"name": tournament.name})
