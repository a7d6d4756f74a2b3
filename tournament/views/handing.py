"""Which computer is in charge of an event: its key, fetching it, and handing it back."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from rackside.base.access import allowed, creator, may_reach_out, signed_in
from rackside.base.models import Level
from rackside.base.pagecache import origin
from rackside.base.plain.values import new_id
from rackside.base.web import actor, posted, refusals_to
from tournament.forms.handing import FetchForm, ReserveForm
from tournament.models import Event
from tournament.publishing.mirror import Key
from tournament.services import delivery_keys
from tournament.services.backups import event_version
from tournament.services.publishing import on_its_way_back
from tournament.tasks.handing import KEYS, fetch_event, hand_event_back
from tournament.views.access import for_event


@for_event(Level.SCOREKEEPER)
def handing(request: HttpRequest, event: Event) -> HttpResponse:
    """It stands in for the desk of a read-only event, which has no settings to delete it from."""
    settled = event.space.read_only and not on_its_way_back(event)
    deletable = settled and allowed(request, event.space, Level.DIRECTOR)
    context = {"event": event, "version": event_version(event) if deletable else ""}
    return render(request, "tournament/handing/page.html", context)


@never_cache
@require_POST
@for_event(Level.DIRECTOR)
def make_key(request: HttpRequest, event: Event) -> HttpResponse:
    return _key_once(request, event, delivery_keys.make_key(event, actor(request)))


@require_POST
@for_event(Level.DIRECTOR)
def take_charge(request: HttpRequest, event: Event) -> HttpResponse:
    delivery_keys.take_charge(event, actor(request))
    messages.success(request, _("This computer is in charge of the event."))
    return redirect("desk", event.slug)


@require_POST
@for_event(Level.DIRECTOR)
def hand_back(request: HttpRequest, event: Event) -> HttpResponse:
    job, back = hand_event_back(event=event.pk), reverse("handing", args=[event.slug])
    title, key = _("Handing the event back"), actor(request).key
    return redirect(job.start(signed_in(request), title, back, key=key))


@never_cache
def reserve(request: HttpRequest) -> HttpResponse:
    user, form = creator(request), ReserveForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            name, slug = form.cleaned_data["name"], form.cleaned_data["slug"] or None
            return _key_once(request, *delivery_keys.reserve(name, slug, actor(request), user))
    context = {
        "form": form,
        "title": _("Show an event from another computer"),
        "lead": _(
            "A laptop at the venue stays in charge, and this site shows the world what is public. "
            "The address is kept from now on, and you get a key for the laptop."
        ),
        "submit": _("Make the key"),
    }
    return render(request, "base/form.html", context)


@sensitive_post_parameters()
def fetch(request: HttpRequest) -> HttpResponse:
    """It reaches the network, and sets a destination."""
    user, form = signed_in(request), FetchForm(posted(request))
    if not may_reach_out(user):
        raise PermissionDenied
    title = _("Fetch an event from a server")
    if form.is_valid():
        pasted = KEYS.put(new_id(), [form.cleaned_data["pasted"].text.encode()])
        job = fetch_event(pasted=pasted).start(user, title, request.path, key=actor(request).key)
        if job.arguments["pasted"] != pasted:  # the form was sent twice
            KEYS.drop(pasted)
        return redirect(job)
    lead = _(
        "The whole event comes to this computer, which needs no internet to direct it. The server "
        "goes on showing it at the same address, and cannot change it until you hand it back."
    )
    context = {"form": form, "title": title, "lead": lead, "submit": _("Fetch the event")}
    return render(request, "base/form.html", context)


def _key_once(request: HttpRequest, event: Event, token: str) -> HttpResponse:
    site = origin(request)
    context = {
        "event": event,
        "key": Key(site + event.get_absolute_url(), token).text,
        "plain": not site.startswith("https:"),
    }
    return render(request, "tournament/handing/key.html", context)
