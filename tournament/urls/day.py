from django.urls import path

from tournament.views import by_hand, club, history, mishaps, players
from tournament.views.access import DIVISION, EVENT

PLAYER = EVENT + "players/<slug:entry_id>/"

urlpatterns = [
    path(EVENT + "mishaps/", mishaps.mishaps, name="mishaps"),
    path(DIVISION + "mishaps/<slug:key>/", mishaps.mishap, name="mishap"),
    path(DIVISION + "round/<int:number>/by-hand/", by_hand.by_hand, name="by-hand"),
    path(EVENT + "check/", mishaps.check, name="check"),
    path(EVENT + "history/", history.history, name="history"),
    path(EVENT + "history/<int:number>/undo/", history.undo, name="undo"),
    path(EVENT + "players/", players.players, name="players"),
    path(EVENT + "players/tick/", players.tick, name="tick"),
    path(EVENT + "players/leave-out/", players.leave_out, name="leave-out"),
    path(EVENT + "players/clear/", players.clear_ticks, name="clear-ticks"),
    path(DIVISION + "new-player/", players.add, name="add-player"),
    path(PLAYER + "edit/", players.edit, name="edit-player"),
    path(PLAYER + "remove/", players.remove, name="remove-player"),
    path(EVENT + "club/", club.club, name="club"),
    path(EVENT + "club/next/", club.next_night, name="next-night"),
    path(EVENT + "season/", club.season, name="season"),
]
