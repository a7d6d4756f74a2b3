"""Word lists, directors' own tile sets, and the log of the judge's rulings."""

from django.db import models
from django.utils import timezone
from django.utils.translation import ngettext

from lexicon.practice import FOR_TILES, index
from lexicon.tiles import TILE_SETS, TileSet
from lexicon.tiles.sets import name_of
from lexicon.tiles.typed import LONGEST_NAME, typed_set
from rackside.base.models import RandomIdModel, Space, User


class WordList(RandomIdModel):
    """Never changed once loaded: a new edition is a new list."""

    space = models.OneToOneField(Space, models.CASCADE)
    name = models.CharField(max_length=100)
    tiles = models.CharField(max_length=40)  # the key of its tile set
    own_tiles = models.TextField(blank=True)  # the set's table, if it is not one of the site's
    count = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=64)  # names its file in the data folder
    practice = models.BooleanField(default=False)  # not for rated play
    loaded = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def tile_set(self) -> TileSet:
        return TileSet(self.tiles, self.own_tiles) if self.own_tiles else TILE_SETS[self.tiles]

    def tile_set_for(self, played_with: TileSet) -> TileSet:
        """A practice list may serve several sets: practice-es has KILO for the set with a K."""
        return played_with if FOR_TILES.get(played_with.key) == self.pk else self.tile_set

    @property
    def language(self) -> str:
        return name_of(self.tile_set)

    @property
    def bundled(self) -> bool:
        return self.pk in index()

    @property
    def edition(self) -> str:
        """Enough of the fingerprint for people to compare."""
        return self.fingerprint[:12]

    @property
    def summary(self) -> str:
        return ngettext(
            "%(name)s: %(count)d word, fingerprint %(edition)s",
            "%(name)s: %(count)d words, fingerprint %(edition)s",
            self.count,
        ) % {"name": self.name, "count": self.count, "edition": self.edition}


class OwnTileSet(RandomIdModel):
    """Only for the menus: an event, a game or a list keeps its own copy."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tile_sets")
    name = models.CharField(max_length=LONGEST_NAME)
    table = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_set_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def tile_set(self) -> TileSet:
        return typed_set(self.name, self.table)

    @property
    def rows(self) -> str:
        """As they are typed."""
        return self.table.replace(" ", ", ").replace(":", "\N{NO-BREAK SPACE}")

    @property
    def points(self) -> int:
        return self.tile_set.value(self.tile_set.bag)


class Ruling(RandomIdModel):
    space = models.ForeignKey(Space, models.CASCADE, related_name="rulings")  # whose log it is in
    at = models.DateTimeField(default=timezone.now)
    word_list = models.CharField(max_length=100)
    words = models.JSONField()
    acceptable = models.BooleanField()
