"""An event's front page at its own address, and what a director writes for it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rackside.base.models import Level
from rackside.base.web import actor, posted, refusals_to
from tournament.forms.events import AboutForm
from tournament.forms.pictures import PictureForm
from tournament.models import Event
from tournament.services import settings
from tournament.views.access import for_event
from tournament.views.front import front_page


@for_event(Level.READER)
def about(request: HttpRequest, event: Event) -> HttpResponse:
    return front_page(request, event)


@for_event(Level.DIRECTOR)
def about_settings(request: HttpRequest, event: Event) -> HttpResponse:
    form = AboutForm(posted(request), initial=settings.event_values(event))
    logo = PictureForm(request, event, None)
    if all([form.is_valid(), logo.is_valid()]):
        with refusals_to(form):
            settings.update_event(event, actor(request), form.changes, logo.change)
            messages.success(request, _("Saved."))
            return redirect("about-settings", event.slug)
    context = {"event": event, "form": form, "logo": logo}
    return render(request, "tournament/settings/about.html", context)
