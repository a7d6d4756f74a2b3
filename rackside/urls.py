from django.urls import include, path

urlpatterns = [
    path("", include("rackside.base.urls")),
    path("", include("lexicon.urls")),
    path("", include("games.urls")),
    path("", include("tournament.urls")),
]
