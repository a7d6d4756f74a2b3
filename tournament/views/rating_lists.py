"""A director's rating lists, and refreshing an event's ratings from one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base.access import signed_in
from rackside.base.models import Level
from rackside.base.plain import limits
from rackside.base.plain.values import to_json
from rackside.base.web import actor, posted, refusals_to
from tournament.formats.questions import Answers
from tournament.forms.rating_lists import KeepForm, ListForm
from tournament.models import Event
from tournament.services.rating_lists import (
    NEW_LIST,
    ListOutline,
    list_named,
    lists_of,
    suggestions,
)
from tournament.services.refreshing import Refresh
from tournament.services.uploads import Upload
from tournament.tasks.rating_lists import preview_list, save_list
from tournament.views.access import for_event
from tournament.views.common import asked_divisions
from tournament.views.previewing import new_answers, reading_of, refusals_shown, run, spent


def lists(request: HttpRequest) -> HttpResponse:
    kept = Upload(signed_in(request), NEW_LIST)
    name = request.GET.get("name", "")[: limits.NAME]
    form = ListForm(posted(request), request.FILES or None, initial={"name": name})
    if form.is_valid():
        with refusals_to(form):
            kept.keep([form.given()], form.cleaned_data["name"])
            return _read(request, kept, Answers())
    context = {"form": form, "lists": lists_of(kept.user)}
    return render(request, "tournament/rating_lists/lists.html", context)


def preview(request: HttpRequest, token: str) -> HttpResponse:
    kept = Upload(signed_in(request), NEW_LIST, token)
    if (shown := kept.shown(ListOutline)) is None:
        return spent(request, redirect("rating-lists"))
    name, saving = kept.given().typed, "save" in request.POST
    form = KeepForm(request.POST if saving else None, shown.notes)
    with refusals_shown(request):
        if answers := new_answers(request, kept, shown):
            return _read(request, kept, answers, shown.version)
        if form.is_valid():
            order = save_list(token=token, version=shown.version, name=name)
            return run(request, kept, order, _("Loading the rating list"))
    if request.method == "POST" and not form.errors:  # the preview may have moved on
        return redirect(request.path)
    context = {"form": form, "name": name, "replaced": list_named(name, kept.user)}
    return render(request, "tournament/rating_lists/preview.html", reading_of(shown) | context)


@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    if found := lists_of(signed_in(request)).filter(pk=pk).first():
        messages.success(request, _("Deleted the rating list %(name)s") % {"name": found.name})
        found.delete()
    return redirect("rating-lists")


@never_cache
def search(request: HttpRequest) -> HttpResponse:
    found = suggestions(signed_in(request), request.GET.get("q", "")[: limits.NAME])
    return render(request, "tournament/rating_lists/suggestions.html", {"found": found})


@for_event(Level.DIRECTOR)
def refresh(request: HttpRequest, event: Event) -> HttpResponse:
    own, divisions = list(lists_of(signed_in(request))), list(event.main_divisions)
    asked = request.GET.get("list", own[0].pk if len(own) == 1 else "")
    ratings = next((each for each in own if each.pk == asked), None)
    found = ratings and Refresh(event, ratings, asked_divisions(request, divisions))
    if request.method == "POST" and not found:
        messages.error(
            request, _("Not saved: the players or the list have just changed. Look again.")
        )
    elif request.method == "POST" and found:
        with refusals_shown(request):
            count = found.save(actor(request), request.POST)
            text = _("The ratings are refreshed. Players updated: %(count)d.")
            messages.success(request, text % {"count": count})
            return redirect("players", event.slug)
    context = {"event": event, "lists": own, "divisions": divisions, "refresh": found}
    return render(request, "tournament/rating_lists/refresh.html", context)


def _read(request: HttpRequest, kept: Upload, answers: Answers, over: str = "") -> HttpResponse:
    order = preview_list(token=kept.token, answers=to_json(answers), over=over)
    return run(request, kept, order, _("Reading the rating list"))
