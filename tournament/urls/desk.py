from django.urls import path

from tournament.views import desk, home, results, rounds, settings
from tournament.views.access import DIVISION, EVENT

ROUND = DIVISION + "round/<int:number>/"
GAME = DIVISION + "game/<slug:game_id>/"

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", settings.new_event, name="new-event"),
    path(EVENT + "desk/", desk.desk, name="desk"),
    path(EVENT + "desk/tables/", desk.number_tables, name="number-tables"),
    path(EVENT + "settings/", settings.event_settings, name="settings"),
    path(EVENT + "settings/rules/", settings.rules, name="rules"),
    path(EVENT + "settings/new-division/", settings.new_division, name="new-division"),
    path(EVENT + "settings/delete/", settings.delete_event, name="delete-event"),
    path(DIVISION + "settings/", settings.division_settings, name="division-settings"),
    path(DIVISION + "remove/", settings.remove_division, name="remove-division"),
    path(ROUND, rounds.round_page, name="round"),
    path(ROUND + "pair/", rounds.pair, name="pair"),
    path(ROUND + "swap/", rounds.swap, name="swap"),
    path(ROUND + "publish/", rounds.publish, name="publish"),
    path(ROUND + "discard/", rounds.discard, name="discard"),
    path(EVENT + "results/", results.results, name="results"),
    path(GAME, results.result, {"racks": False}, name="result"),
    path(GAME + "racks/", results.result, {"racks": True}, name="result-racks"),
    path(GAME + "slip/", results.slip, name="result-slip"),
    path(GAME + "clear/", results.clear, name="result-clear"),
]
