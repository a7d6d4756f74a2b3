from django.urls import path

from tournament.views import judge
from tournament.views.access import DIVISION, EVENT

urlpatterns = [
    path(EVENT + "judge/", judge.station, name="event-judge"),
    path(DIVISION + "judge/", judge.station, name="division-judge"),
    path(EVENT + "judge/device/<slug:token>/", judge.device, name="judge-device"),
    path(EVENT + "judge/desk/", judge.desk, name="judge-desk"),
    path(EVENT + "judge/desk/devices/", judge.devices, name="judge-devices"),
    path(DIVISION + "judge/offline/", judge.offline, name="judge-offline"),
]
