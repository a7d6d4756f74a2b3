from django.urls import include, path

from rackside.views import errors, health

urlpatterns = [
    path("health/", health.health, name="health"),
    path("", include("rackside.base.urls")),
    path("", include("lexicon.urls")),
    path("", include("games.urls")),
    path("", include("tournament.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
