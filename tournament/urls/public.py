from django.urls import path

from tournament.views import player, public
from tournament.views.access import DIVISION, EVENT

PLAYER = DIVISION + "p/<int:number>/"

urlpatterns = [
    path(EVENT, player.my_game, name="event"),
    path(EVENT + "standings/", public.standings, name="standings"),
    path(EVENT + "pairings/", public.pairings, name="pairings"),
    path(EVENT + "who/", player.picker, name="picker"),
    path(PLAYER, player.player, name="player"),
    path(PLAYER + "me/", player.pick, name="pick"),
]
