"""The stored facts of an event. `store.py` turns them into snapshots and back."""

import secrets

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from games.models import Record
from games.rules.profiles import Profile
from lexicon.models import WordList
from rackside.base.models import Row, Space
from rackside.base.plain import limits
from rackside.base.plain.values import ID_LENGTH, from_json, new_id


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Event(Row):
    space = models.OneToOneField(Space, models.CASCADE)
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=200)
    first_day = models.DateField(null=True, blank=True)
    last_day = models.DateField(null=True, blank=True)
    rules = models.JSONField()
    tags = models.JSONField(default=list)
    club = models.BooleanField(default=False)
    season = models.CharField(max_length=ID_LENGTH, default=new_id, db_index=True)
    players_report = models.BooleanField(default=False)
    players_check_in = models.BooleanField(default=False)
    show_chances = models.BooleanField(default=False)
    judge_key = models.CharField(max_length=64, blank=True)  # set: only devices that hold it
    round_minutes = models.PositiveSmallIntegerField(default=55)
    clock_started = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])

    @property
    def profile(self) -> Profile:
        return from_json(Profile, self.rules)


class Division(Row):
    event = models.ForeignKey(Event, models.CASCADE, related_name="divisions")
    name = models.CharField(max_length=limits.NAME)
    position = models.PositiveSmallIntegerField()  # from 1; names the division in addresses
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="divisions")
    length = models.PositiveSmallIntegerField(null=True)
    caps = models.JSONField(default=list)
    rating_system = models.CharField(max_length=limits.NAME)
    plan = models.JSONField(default=dict)
    prize_list = models.JSONField(default=dict)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["event", "name"], name="one_division_a_name"),
            models.UniqueConstraint(fields=["event", "position"], name="one_division_a_position"),
        ]

    def __str__(self) -> str:
        return self.name


class Person(Row):
    event = models.ForeignKey(Event, models.CASCADE, related_name="people")
    identity = models.CharField(max_length=ID_LENGTH)  # the same in each event of a season
    name = models.CharField(max_length=limits.NAME)
    member = models.CharField(max_length=limits.NAME, blank=True)
    contact = models.TextField(blank=True)
    token = models.CharField(max_length=64, default=new_token)  # of the private link

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "identity"], name="one_person")]


class Entry(Row):
    """A person in a division. Someone who moves has an entry in each."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="entries")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="entries")
    number = models.PositiveIntegerField()
    rating = models.IntegerField(default=0)
    group = models.CharField(max_length=limits.NAME, blank=True)
    team = models.CharField(max_length=limits.NAME, blank=True)
    career_games = models.PositiveIntegerField(null=True)
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    away = models.JSONField(default=list)
    missed_score = models.IntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    tags = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["division", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["division", "person"], name="one_entry_a_person"),
        ]


class Round(Row):
    division = models.ForeignKey(Division, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published = models.BooleanField(default=False)
    system = models.CharField(max_length=30, blank=True)
    notes = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["division", "number"], name="one_round_a_number")
        ]


class Pairing(Row):
    """A game, a bye, a forfeit or an absence; `core.snapshot.Game` explains the columns."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    score_a = models.IntegerField(null=True)
    score_b = models.IntegerField(null=True)
    kind = models.CharField(max_length=10)
    table = models.PositiveIntegerField(null=True)
    assigned = models.CharField(max_length=10)
    started = models.CharField(max_length=10)
    source = models.CharField(max_length=10)
    racks = models.JSONField(null=True)
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="+")
    reasons = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(a=F("b")), name="two_different_players"),
            models.CheckConstraint(
                condition=Q(kind="game", b__isnull=False, score_a=None, score_b=None)
                | Q(kind="game", b__isnull=False, score_a__isnull=False, score_b__isnull=False)
                | Q(~Q(kind="game"), b=None, score_a__isnull=False, score_b=None),
                name="a_whole_result_or_none",
            ),
        ]


class Seat(Row):
    """One for each player of a pairing, so that the database forbids a player twice in a round."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="once_a_round")]


class Report(Row):
    """A player's own word on a result. It counts only while the game has the same version."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="reports")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    version = models.CharField(max_length=ID_LENGTH)
    result = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "entry"], name="one_report_each")]
