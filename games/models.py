"""A recorded game is its list of turns; the board and the scores are replayed."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.rules import Game
from games.rules.profiles import Profile
from games.rules.turns import Turn
from lexicon.models import WordList
from rackside.base.models import Row, Space
from rackside.base.plain.values import from_json


class Record(Row):
    space = models.OneToOneField(Space, models.CASCADE)
    title = models.CharField(max_length=300, blank=True)
    players = models.JSONField()  # names, in the order of play
    profile = models.JSONField()
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="records")
    turns = models.JSONField(default=list)
    recounted = models.BooleanField(default=False)  # the board's scores stand, not the agreed ones
    set_aside = models.JSONField(null=True)  # final scores that the director chose not to use
    begun = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return " – ".join(self.players)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    def replay(self) -> Game:
        game = Game(tuple(self.players), from_json(Profile, self.profile))
        return game.replay(from_json(tuple[Turn, ...], self.turns))

    def standing(self, game: Game) -> Game:
        """`game`, with whichever scores stand as its agreed ones."""
        return game.recounted() if self.recounted else game
