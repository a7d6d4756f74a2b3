"""The standings of teams, and the director's choice of how they are ranked."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.pagecache import cached_page
from rackside.base.plain.values import from_json
from rackside.base.web import actor, posted, refusals_to
from tournament.core.team_rules import TeamRules
from tournament.forms.teams import TeamRulesForm
from tournament.models import Event
from tournament.services.settings import update_team_rules
from tournament.tables.teams import TeamsView
from tournament.views.access import for_event
from tournament.views.common import asked_divisions


@for_event(Level.READER)
def teams(request: HttpRequest, event: Event) -> HttpResponse:
    def build() -> HttpResponse:
        divisions = list(event.main_divisions)
        view = TeamsView(asked_divisions(request, divisions))
        context = {"event": event, "divisions": divisions, "teams": view}
        return render(request, "tournament/teams/teams.html", context)

    return cached_page(request, event.space, build, ["division"])


@for_event(Level.DIRECTOR)
def team_settings(request: HttpRequest, event: Event) -> HttpResponse:
    form = TeamRulesForm(posted(request), initial=vars(from_json(TeamRules, event.team_rules)))
    if form.is_valid():
        with refusals_to(form):
            update_team_rules(event, actor(request), form.changes)
            messages.success(request, _("Saved."))
            return redirect("settings", event.slug)
    context = {"event": event, "form": form, "title": _("How teams are ranked")}
    return render(request, "tournament/teams/settings.html", context)
