"""What views share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from rackside.base.changes import Actor, DuplicateRequest
from rackside.base.plain.errors import Refusal
from rackside.base.plain.text import tidy
from rackside.base.plain.values import digest


def actor(request: HttpRequest, name: str = "") -> Actor:
    """The writer of `request`. Its key is the same only for the same form with the same values."""
    values = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [
        (file.name, file.size) for file in request.FILES.values() if not isinstance(file, list)
    ]
    key = digest(request.path, values, files) if request.POST.get("key") else ""
    return Actor(name or request.user.get_username(), key, request.POST.get("seen", ""))


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: none on a first visit."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_to(form: BaseForm) -> Iterator[None]:
    """Show a refusal on `form`, which keeps what was typed."""
    try:
        yield
    except DuplicateRequest:
        raise
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def previous_page(request: HttpRequest) -> str:
    referer = request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, request.get_host()) else "/"


def download(content: bytes, filename: str, kind: str = "application/octet-stream") -> HttpResponse:
    disposition = content_disposition_header(True, tidy(filename)) or ""
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


def offer_way_on(request: HttpRequest, url: str, label: str) -> None:
    """Where an error page leads, once it is known that the visitor may go there."""
    request.META["way_on"] = {"url": url, "label": label}
