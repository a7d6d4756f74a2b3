"""The page on which a director sets a division's ranking."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.web import actor, posted, refusals_to
from tournament.core.ranking_presets import PRESETS
from tournament.core.ranking_words import legend, order
from tournament.forms.ranking import RankingForm
from tournament.models import Division
from tournament.services.ranking import other_divisions, rankings_version, update_ranking
from tournament.storage.load import load
from tournament.views.access import for_main_division


@for_main_division(Level.DIRECTOR)
def ranking(request: HttpRequest, division: Division) -> HttpResponse:
    preset = PRESETS.get(request.GET.get("preset", ""))
    form = RankingForm(posted(request), load(division), preset)
    if form.is_valid():
        with refusals_to(form):
            everywhere = request.POST.get("everywhere", "")
            warnings = update_ranking(division, actor(request), form.applied, everywhere)
            messages.success(request, _("Saved."))
            for warning in warnings:
                messages.warning(request, warning)
            return redirect(request.path)
    others = other_divisions(division)
    context = {
        "event": division.event,
        "division": division,
        "form": form,
        "now": legend(load(division), columns=False),
        "preset": preset,
        "presets": [(key, each, order(each.ranking.keys)) for key, each in PRESETS.items()],
        "others": [(each, legend(now, columns=False)) for each, now in others.items()],
        "everywhere": rankings_version(others),
    }
    return render(request, "tournament/settings/ranking.html", context)
