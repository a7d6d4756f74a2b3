from django.urls import path

from games.views import public, records

GAME = "games/<slug:pk>/"

urlpatterns = [
    path("games/", records.games, name="games"),
    path("games/new/", records.new, name="game-new"),
    path("games/upload/", records.upload, name="game-upload"),
    path(GAME, public.game, name="game"),
    path(GAME + "game.gcg", public.gcg, name="game-gcg"),
    path(GAME + "racks.gcg", public.gcg_with_racks, name="game-gcg-racks"),
    path(GAME + "record/", records.record, name="game-record"),
    path(GAME + "recount/", records.recount, name="game-recount"),
    path(GAME + "settings/", records.settings, name="game-settings"),
    path(GAME + "delete/", records.delete, name="game-delete"),
]
