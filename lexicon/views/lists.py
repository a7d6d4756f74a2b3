"""A director's word lists: loading, trying and deleting them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from lexicon import previews, tasks, wordnik
from lexicon.forms import ListForm, PreviewForm
from lexicon.lists import add_list, delete_list
from lexicon.models import WordList
from lexicon.services import choices
from lexicon.tiles.sets import name_of
from lexicon.views import station
from rackside.base.access import creator, require, signed_in
from rackside.base.models import Level
from rackside.base.plain import limits
from rackside.base.plain.values import new_id
from rackside.base.web import actor, posted, refusals_to


def word_lists(request: HttpRequest) -> HttpResponse:
    user = creator(request) if request.method == "POST" else None
    form = ListForm(request)
    if user and form.is_valid():
        with refusals_to(form):
            file = form.cleaned_data["file"]
            limits.check_size(file.name, file.size, limits.WORD_LIST_FILE)
            form.cleaned_data["file"] = tasks.UPLOADS.put(new_id(), file.chunks())
            title = _("Loading %(name)s") % form.cleaned_data
            return redirect(tasks.load_upload(**form.cleaned_data).start(user, title, request.path))
    lists = list(choices(request.user))
    has_wordnik = any(word_list.name == wordnik.NAME for word_list in lists)
    page = {"lists": lists, "form": form, "has_wordnik": has_wordnik}
    return render(request, "lexicon/word_lists.html", page)


def preview(request: HttpRequest, token: str) -> HttpResponse:
    user = creator(request)
    if (found := previews.kept(user.pk, token)) is None:
        messages.error(request, _("That upload is no longer kept. Choose the file again."))
        return redirect("word-lists")
    form = PreviewForm(posted(request), found)
    if form.is_valid():
        with refusals_to(form):
            name = form.cleaned_data["name"]
            added = add_list(name, found.packed, found.tiles, actor(request), user, found.practice)
            messages.success(request, added.summary + "\n" + _("Choose it in an event’s settings."))
            return redirect("word-lists")
    page = {"form": form, "found": found, "language": name_of(found.tiles)}
    return render(request, "lexicon/list_preview.html", page)


@require_POST
def fetch_wordnik(request: HttpRequest) -> HttpResponse:
    title = _("Loading %(name)s") % {"name": wordnik.NAME}
    return redirect(tasks.load_wordnik().start(creator(request), title, reverse("word-lists")))


@csrf_exempt  # it writes nothing
@never_cache
def judge(request: HttpRequest, pk: str) -> HttpResponse:
    word_list = _find(request, pk, Level.READER)
    own = station.Station(word_list, word_list.tile_set)
    return station.show(request, own, back=reverse("word-lists"))


def offline_judge(request: HttpRequest, pk: str) -> HttpResponse:
    signed_in(request)  # the file takes a second or two to make
    word_list = _find(request, pk, Level.READER)
    return station.as_file(request, station.Station(word_list, word_list.tile_set))


@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    word_list = _find(request, pk, Level.DIRECTOR)
    delete_list(word_list)
    messages.success(request, _("%(name)s is deleted.") % {"name": word_list.name})
    return redirect("word-lists")


def _find(request: HttpRequest, pk: str, level: Level) -> WordList:
    word_list = get_object_or_404(WordList.objects.select_related("space"), pk=pk)
    require(request, word_list.space, level)
    return word_list
