"""Making an event from files: upload, preview, save."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.access import creator
from rackside.base.plain.values import to_json
from rackside.base.web import posted, refusals_to
from tournament.formats.questions import Answers
from tournament.forms.imports import ImportForm, UploadForm, contents
from tournament.services.imports import NEW_EVENT, EventOutline
from tournament.services.uploads import Upload
from tournament.tasks.imports import preview_event, save_event
from tournament.views.previewing import new_answers, reading_of, refusals_shown, run, spent


def upload(request: HttpRequest) -> HttpResponse:
    kept = Upload(creator(request), NEW_EVENT)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_to(form):
            kept.keep(contents(form.cleaned_data["uploads"]))
            return _read(request, kept, Answers())
    return render(request, "tournament/imports/upload.html", {"form": form})


def preview(request: HttpRequest, token: str) -> HttpResponse:
    kept = Upload(creator(request), NEW_EVENT, token)
    if (shown := kept.shown(EventOutline)) is None:
        return spent(request, redirect("home"))
    form = ImportForm(None, shown)
    with refusals_shown(request):
        if answers := new_answers(request, kept, shown):
            return _read(request, kept, answers, shown.version)
        if request.method == "POST" and "again" not in request.POST:
            form = ImportForm(request.POST, shown)
        if form.is_valid():
            order = save_event(token=token, version=shown.version, **form.decisions())
            return run(request, kept, order, _("Importing the event"))
    if request.method == "POST" and (now := kept.shown(object)) and now.version != shown.version:
        return redirect(request.path)  # another tab's change came first
    return render(request, "tournament/imports/preview.html", reading_of(shown) | {"form": form})


def _read(request: HttpRequest, kept: Upload, answers: Answers, over: str = "") -> HttpResponse:
    order = preview_event(token=kept.token, answers=to_json(answers), over=over)
    return run(request, kept, order, _("Reading the files"))
