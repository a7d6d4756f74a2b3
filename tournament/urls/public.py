from django.urls import path

from tournament.views import player, printing, public, report_desk, reporting, room
from tournament.views.access import DIVISION, EVENT

PLAYER = DIVISION + "p/<int:number>/"
REPORT = EVENT + "report/<slug:game_id>/<slug:key>/"

urlpatterns = [
    path(EVENT, player.my_game, name="event"),
    path(EVENT + "standings/", public.standings, name="standings"),
    path(EVENT + "pairings/", public.pairings, name="pairings"),
    path(EVENT + "who/", player.picker, name="picker"),
    path(EVENT + "here/", player.check_in, name="self-check-in"),
    path(PLAYER, player.player, name="player"),
    path(PLAYER + "me/", player.pick, name="pick"),
    # Self-reporting
    path(EVENT + "me/<slug:token>/", reporting.private_link, name="private-link"),
    path(EVENT + "report/", reporting.identify, name="report-code"),
    path(EVENT + "report/<slug:game_id>/", reporting.identify, name="report-code"),
    path(REPORT, reporting.report, {"racks": False}, name="report"),
    path(REPORT + "racks/", reporting.report, {"racks": True}, name="report-racks"),
    path(REPORT + "confirm/", reporting.confirm, name="report-confirm"),
    path(EVENT + "reports/", report_desk.queue, name="reports"),
    path(EVENT + "links/", report_desk.links, name="private-links"),
    path(PLAYER + "link/", report_desk.link, name="give-link"),
    # The room
    path(EVENT + "projector/", room.projector, name="projector"),
    path(EVENT + "clock/", room.clock, name="clock"),
    path(EVENT + "clock/left/", room.time_left, name="clock-left"),
    path(EVENT + "print/", printing.index, name="print"),
    path(EVENT + "print/<slug:name>/", printing.sheet, name="print-sheet"),
]
