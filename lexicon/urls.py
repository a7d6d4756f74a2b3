from django.urls import path

from lexicon.views import lists, tile_sets

urlpatterns = [
    path("word-lists/", lists.word_lists, name="word-lists"),
    path("word-lists/wordnik/", lists.fetch_wordnik, name="word-list-wordnik"),
    path("word-lists/new/<slug:token>/", lists.preview, name="word-list-preview"),
    path("word-lists/tile-sets/", tile_sets.tile_sets, name="tile-sets"),
    path("word-lists/<slug:pk>/judge/", lists.judge, name="word-list-judge"),
    path("word-lists/<slug:pk>/offline/", lists.offline_judge, name="word-list-offline"),
    path("word-lists/<slug:pk>/delete/", lists.delete, name="word-list-delete"),
]
