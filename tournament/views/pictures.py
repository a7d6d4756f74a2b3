"""An event's logo and its players' photos."""

from base64 import b64decode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from rackside.base.models import Level
from tournament.formats.pictures import media_type
from tournament.models import Event
from tournament.views.access import for_event

# A new picture has a new address. No shared cache keeps one, as its event may be made private.
KEPT = "private, max-age=31536000, immutable"


@require_safe
@for_event(Level.READER)
def picture(_request: HttpRequest, event: Event, picture_id: str) -> HttpResponse:
    content = b64decode(get_object_or_404(event.pictures, pk=picture_id).content)
    return HttpResponse(content, media_type(content), headers={"Cache-Control": KEPT})
