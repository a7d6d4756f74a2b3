from django.urls import path

from tournament.views import desk, home, results
from tournament.views.access import DIVISION, EVENT

GAME = DIVISION + "game/<slug:game_id>/"

urlpatterns = [
    path("", home.home, name="home"),
    path(EVENT + "desk/", desk.desk, name="desk"),
    path(EVENT + "results/", results.results, name="results"),
    path(GAME, results.result, {"racks": False}, name="result"),
    path(GAME + "racks/", results.result, {"racks": True}, name="result-racks"),
    path(GAME + "slip/", results.slip, name="result-slip"),
    path(GAME + "clear/", results.clear, name="result-clear"),
]
