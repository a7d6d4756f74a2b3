"""A recorded game is its list of turns; the board and the scores are replayed."""

from django.db import models
from django.utils import timezone

from lexicon.models import WordList
from rackside.base.models import Row, Space


class Record(Row):
    space = models.OneToOneField(Space, models.CASCADE)
    title = models.CharField(max_length=300, blank=True)
    players = models.JSONField()  # names, in the order of play
    profile = models.JSONField()
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="records")
    turns = models.JSONField(default=list)
    begun = models.DateTimeField(default=timezone.now)
