"""The Publishing page, and its buttons."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from rackside.base.access import may_reach_out, signed_in
from rackside.base.models import Level
from rackside.base.web import actor, posted, previous_page, refusals_to
from tournament.forms.publishing import FORMS, form_of
from tournament.models import Event
from tournament.services import publishing
from tournament.tasks.publishing import try_destination
from tournament.views.access import for_event


@sensitive_post_parameters("secret")
@for_event(Level.DIRECTOR)
def page(request: HttpRequest, event: Event, key: str = "") -> HttpResponse:
    if key and key not in FORMS:
        raise Http404
    if request.method == "POST":
        _require_reach(request)
    stored, may_set = publishing.destination_of(event), may_reach_out(signed_in(request))
    own = form_of(stored) if stored else None
    kind = FORMS.get(key, own) if may_set else None
    form = kind(posted(request), event, stored) if kind else None
    if form and form.is_valid():
        with refusals_to(form):
            publishing.set_destination(
                event,
                form.place(),
                form.cleaned_data.get("secret", ""),
                form.public(),
                form.cleaned_data["language"],
                actor=actor(request),
                own_workflow=form.cleaned_data.get("own_workflow", False),
                tested=False,
            )
            return _test(request, event)
    context = {
        "event": event,
        "stored": stored,
        "own_kind": own and own.key,
        "version": publishing.settings_version(stored),
        "may_set": may_set,
        "kinds": [
            {"key": key, "title": each.title, "use": each.use} for key, each in FORMS.items()
        ],
        "form": form,
    }
    return render(request, "tournament/publishing/page.html", context)


@require_POST
@for_event(Level.DIRECTOR)
def accept_host(request: HttpRequest, event: Event) -> HttpResponse:
    _require_reach(request)
    publishing.accept_host_key(event, actor(request), request.POST.get("fingerprint", ""))
    return _go_on(request, event)


@require_POST
@for_event(Level.DIRECTOR)
def take_over(request: HttpRequest, event: Event) -> HttpResponse:
    _require_reach(request)
    publishing.take_over(event, actor(request), request.POST.get("turn", ""))
    return _go_on(request, event)


@require_POST
@for_event(Level.DIRECTOR)
def remove(request: HttpRequest, event: Event) -> HttpResponse:
    _require_reach(request)
    publishing.remove_destination(event, actor(request))
    messages.success(request, _("The destination is forgotten, with its password."))
    return redirect("publishing", event.slug)


@require_POST
@for_event(Level.DIRECTOR)
def now(request: HttpRequest, event: Event) -> HttpResponse:
    publishing.publish_now(event, actor(request))
    return redirect(previous_page(request))


@require_POST
@for_event(Level.DIRECTOR)
def stop(request: HttpRequest, event: Event) -> HttpResponse:
    publishing.stop(event, actor(request))
    return redirect("publishing", event.slug)


@require_POST
@for_event(Level.DIRECTOR)
def take_down(request: HttpRequest, event: Event) -> HttpResponse:
    publishing.take_down(event, actor(request))
    return redirect("publishing", event.slug)


def _require_reach(request: HttpRequest) -> None:
    if not may_reach_out(signed_in(request)):
        raise PermissionDenied


def _go_on(request: HttpRequest, event: Event) -> HttpResponse:
    """With whatever asked the question: a send has its job again already, and a test needs one."""
    row = publishing.destination_of(event)
    if row and row.state in (row.State.ON, row.State.CLOSING):
        return redirect("publishing", event.slug)
    return _test(request, event)


def _test(request: HttpRequest, event: Event) -> HttpResponse:
    title, back = _("Testing the destination"), reverse("publishing", args=[event.slug])
    return redirect(try_destination(event=event.pk).start(signed_in(request), title, back))
