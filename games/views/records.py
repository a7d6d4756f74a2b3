"""Games that stand alone: the list, a new one, an upload, and their settings."""

from random import SystemRandom

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms.records import BeginningForm, NewGameForm, SettingsForm, UploadForm
from games.models import Record
from games.rules import Game, read_gcg
from games.rules.gcg.reading import GcgFile
from games.rules.order import draw_for_start
from games.services.records import create_record
from games.services.settings import choose_scores, delete_record, update_settings
from games.views.access import find_record
from games.views.annotating import AnnotatorContext, annotate
from rackside.base.access import creator, signed_in, spaces_of
from rackside.base.models import Level, Space
from rackside.base.web import actor, previous_page, refusals_to

GAMES_A_PAGE = 24
PROBLEMS_SHOWN = 5


def games(request: HttpRequest) -> HttpResponse:
    records = Record.objects.filter(space__in=spaces_of(signed_in(request))).select_related("space")
    page = Paginator(records.order_by("-begun"), GAMES_A_PAGE).get_page(request.GET.get("page"))
    own = [(record, record.standing(record.replay())) for record in page]
    return render(request, "games/games.html", {"page": page, "games": own})


def new(request: HttpRequest) -> HttpResponse:
    creator(request)
    form = NewGameForm(request)
    if form.is_valid():
        with refusals_to(form):
            game, draws = Game(form.cleaned_data["players"], form.profile()), ""
            if form.cleaned_data["draw"]:
                game, draws = _drawn(game)
            response = _begin(request, form, game)
            messages.info(request, draws)
            return response
    return _form(request, form, _("A new game"), _("Begin"))


def _drawn(game: Game) -> tuple[Game, str]:
    """The game with the winner of the draw first, and who drew what."""
    names = game.players
    first, rounds = draw_for_start(len(names), game.profile.tiles, SystemRandom())
    told = [", ".join(f"{names[seat]}: {tile}" for seat, tile in each.items()) for each in rounds]
    told.append(_("%(name)s starts.") % {"name": names[first]})
    return Game(names[first:] + names[:first], game.profile), "\n".join(told)


def upload(request: HttpRequest) -> HttpResponse:
    creator(request)
    form = UploadForm(request)
    if form.is_valid():
        with refusals_to(form):
            data = form.cleaned_data["file"]
            file = read_gcg(data, form.profile(data))
            response = _begin(request, form, file.game, file.title)
            tell_problems(request, file)
            return response
    return _form(request, form, _("Upload a GCG"), _("Upload"))


def tell_problems(request: HttpRequest, file: GcgFile) -> None:
    """The first few, by their lines in the file. The page lists each with its turn."""
    messages.error(request, "\n".join(file.problems[:PROBLEMS_SHOWN]))
    messages.warning(request, "\n".join(file.warnings[:PROBLEMS_SHOWN]))


def _begin(request: HttpRequest, form: BeginningForm, game: Game, title: str = "") -> HttpResponse:
    space = Space(owner=signed_in(request), public=form.cleaned_data["public"])
    title = form.cleaned_data["title"] or title
    record = create_record(space, actor(request), game, title, form.list_for(game.profile))
    return redirect("game-record", record.pk)


def _form(request: HttpRequest, form: BeginningForm, title: str, submit: str) -> HttpResponse:
    return render(request, "games/form.html", {"form": form, "title": title, "submit": submit})


def record(request: HttpRequest, pk: str) -> HttpResponse:
    return annotate(
        request, find_record(request, pk, Level.SCOREKEEPER, alone=True), AnnotatorContext()
    )


def settings(request: HttpRequest, pk: str) -> HttpResponse:
    record = find_record(request, pk, Level.DIRECTOR, alone=True)
    form = SettingsForm(request, record)
    if form.is_valid():
        with refusals_to(form):
            update_settings(record, actor(request), form.changes)
            return redirect("game-record", pk)
    return render(request, "games/settings.html", {"record": record, "form": form})


@require_POST
def recount(request: HttpRequest, pk: str) -> HttpResponse:
    record = find_record(request, pk, Level.DIRECTOR)
    choose_scores(record, actor(request), recounted=request.POST.get("stands") == "board")
    return redirect(previous_page(request))


@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    record = find_record(request, pk, Level.DIRECTOR, alone=True)
    delete_record(record, actor(request))
    messages.success(request, _("%(name)s is deleted.") % {"name": record})
    return redirect("games")
