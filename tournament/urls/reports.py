from django.urls import path

from tournament.api.reference import reference
from tournament.api.routes import api_urls
from tournament.views import exports, prizes, reports
from tournament.views.access import DIVISION, EVENT

urlpatterns = [
    path("api/", reference, name="api"),
    path("api/v1/", api_urls()),
    path(EVENT + "export/", exports.exports, name="exports"),
    path(EVENT + "standings.csv", exports.standings_csv, name="standings-csv"),
    path(DIVISION + "statistics/", reports.statistics, name="statistics"),
    path(DIVISION + "ratings/", reports.ratings, name="ratings"),
    path(DIVISION + "prizes/", reports.prizes, name="prizes"),
    path(DIVISION + "prizes/list/", prizes.prize_list, name="prize-list"),
    path(DIVISION + "prizes/list/<int:number>/", prizes.prize, name="prize"),
    path(DIVISION + "prizes/list/<int:number>/remove/", prizes.remove_prize, name="remove-prize"),
    path(DIVISION + "prizes/ceremony/", prizes.ceremony, name="ceremony"),
]
