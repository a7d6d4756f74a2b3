from django.urls import path

from tournament.views import imports, roster
from tournament.views.access import EVENT

urlpatterns = [
    path("import/", imports.upload, name="import"),
    path("import/<slug:token>/", imports.preview, name="import-preview"),
    path(EVENT + "roster/", roster.roster, name="roster"),
    path(EVENT + "roster/<slug:token>/", roster.preview, name="roster-preview"),
]
