"""The route that a monitor asks."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from rackside.base.cache import redis_is_up
from rackside.base.models import Space


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """The site works without Redis, so only the database decides the status."""
    try:
        Space.objects.exists()
        parts = {"database": True}
    except DatabaseError:
        parts = {"database": False}
    if settings.REDIS_URL:
        parts["redis"] = redis_is_up()
    return JsonResponse(parts, status=200 if parts["database"] else 503)
