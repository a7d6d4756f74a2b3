from django.urls import path

from tournament.views import records
from tournament.views.access import DIVISION

RECORD = DIVISION + "records/<slug:game_id>/"

urlpatterns = [
    path(RECORD, records.record, name="record-pairing"),
    path(RECORD + "begin/", records.begin, name="record-begin"),
    path(RECORD + "decide/", records.decide, name="record-decide"),
]
