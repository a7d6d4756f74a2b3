"""The stored facts of an event. `storage/` turns them into snapshots and back."""

import json
import secrets
from datetime import date
from functools import lru_cache

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from games.models import Record
from games.rules.profiles import Profile
from lexicon.models import WordList
from rackside.base.models import RandomIdModel, Space, User
from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.values import ID_LENGTH, from_json, new_id
from tournament.core.automatic import AutomaticRounds
from tournament.core.bracket import division_title
from tournament.core.timetable import Timetable


def new_token() -> str:
    return secrets.token_urlsafe(16)


@lru_cache(maxsize=64)
def _timetable(times: str, first_day: date | None, last_day: date | None) -> Timetable:
    return from_json(Timetable, json.loads(times)).following(first_day, last_day)


class Event(RandomIdModel):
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
    judge_key = models.CharField(max_length=64, blank=True)  # any text: only stations may judge
    # Stations' tokens are made from it. It is written outside the log, so no undo brings one back.
    station_key = models.CharField(max_length=64, blank=True)
    round_minutes = models.PositiveSmallIntegerField(default=55)
    clock_started = models.DateTimeField(null=True)
    clock_minutes = models.PositiveSmallIntegerField(null=True)  # of the clock that was started
    team_rules = models.JSONField(default=dict)
    venue = models.CharField(max_length=200, blank=True)
    description = models.TextField(blank=True)
    times = models.JSONField(default=dict)
    automatic = models.JSONField(default=dict)
    uid = models.CharField(max_length=ID_LENGTH, default=new_id)  # the same on every computer
    initials = models.BooleanField(default=False)  # the public sees "Ada A.", and no photo

    whole_names = False  # set on one request's copy, by a page that only the staff can open

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])

    @property
    def short_names(self) -> bool:
        """Whether the public view hides surnames and photos."""
        return self.initials and not self.whole_names

    @property
    def profile(self) -> Profile:
        return from_json(Profile, self.rules)

    @property
    def timetable(self) -> Timetable:
        return _timetable(json.dumps(self.times), self.first_day, self.last_day)

    @property
    def takes_reports(self) -> bool:
        return self.players_report and not self.space.read_only

    @property
    def takes_check_in(self) -> bool:
        return self.players_check_in and not self.space.read_only

    @property
    def automatic_rounds(self) -> AutomaticRounds:
        return from_json(AutomaticRounds, self.automatic)

    @property
    def main_divisions(self) -> "models.QuerySet[Division]":
        """Without the playoffs."""
        return self.divisions.filter(source=None)

    @property
    def entries(self) -> "models.QuerySet[Entry]":
        """Those of the main divisions: a seed's entry in a playoff only follows theirs."""
        return Entry.objects.filter(division__event=self, division__source=None)


class Division(RandomIdModel):
    event = models.ForeignKey(Event, models.CASCADE, related_name="divisions")
    name = models.CharField(max_length=limits.NAME)
    position = models.PositiveSmallIntegerField()  # from 1; names the division in addresses
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="divisions")
    length = models.PositiveSmallIntegerField(null=True)
    caps = models.JSONField(default=list)
    rating_system = models.CharField(max_length=limits.NAME)
    plan = models.JSONField(default=dict)
    prize_list = models.JSONField(default=dict)
    ranking = models.JSONField(default=dict)
    playoff_size = models.PositiveSmallIntegerField(null=True)  # of one that is to follow
    # A playoff has both: the division that seeded it, and its shape.
    source = models.OneToOneField("self", models.RESTRICT, null=True, related_name="playoff")
    bracket = models.JSONField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["event", "name"], name="one_division_a_name"),
            models.UniqueConstraint(fields=["event", "position"], name="one_division_a_position"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> Phrase:
        return division_title(self.name, playoff=bool(self.source_id))


class Person(RandomIdModel):
    event = models.ForeignKey(Event, models.CASCADE, related_name="people")
    identity = models.CharField(max_length=ID_LENGTH)  # the same in each event of a season
    name = models.CharField(max_length=limits.NAME)
    member = models.CharField(max_length=limits.NAME, blank=True)
    contact = models.TextField(blank=True)
    note = models.TextField(blank=True)
    spelling = models.CharField(max_length=limits.NAME, blank=True)
    token = models.CharField(max_length=64, default=new_token)  # of the private link

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "identity"], name="one_person")]


class Entry(RandomIdModel):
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
    out_from = models.PositiveSmallIntegerField(null=True)
    away = models.JSONField(default=list)
    left_out = models.PositiveSmallIntegerField(null=True)
    missed_score = models.IntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    tags = models.JSONField(default=list)
    half_byes = models.JSONField(default=list)
    adjustments = models.JSONField(default=list)
    age = models.PositiveSmallIntegerField(null=True)
    grade = models.PositiveSmallIntegerField(null=True)
    deviation = models.FloatField(null=True)
    last_played = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["division", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["division", "person"], name="one_entry_a_person"),
        ]


class Round(RandomIdModel):
    division = models.ForeignKey(Division, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published = models.BooleanField(default=False)
    system = models.CharField(max_length=30, blank=True)
    notes = models.JSONField(default=list)
    basis = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["division", "number"], name="one_round_a_number")
        ]


class Pairing(RandomIdModel):
    """A game, a bye, a forfeit or an absence; `core.snapshot.PairingRow` explains the columns."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    score_a = models.IntegerField(null=True)
    score_b = models.IntegerField(null=True)
    kind = models.CharField(max_length=10)
    table = models.PositiveIntegerField(null=True)
    assigned = models.CharField(max_length=10)
    started = models.CharField(max_length=10)
    drawn = models.TextField(blank=True, default="")  # what the site drew for A and B: "C M"
    source = models.CharField(max_length=10)
    racks = models.JSONField(null=True)
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="+")
    reasons = models.JSONField(null=True)
    words = models.JSONField(null=True)
    # Its id on the site where it was paired, if that was another. Slip codes are made from it.
    first_id = models.CharField(max_length=ID_LENGTH, blank=True)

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


class Seat(RandomIdModel):
    """One for each player of a pairing, so that the database forbids a player twice in a round."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="once_a_round")]


class Report(RandomIdModel):
    """A player's own word on a result. It counts only while the game has the same version."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="reports")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    version = models.CharField(max_length=ID_LENGTH)
    result = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "entry"], name="one_report_each")]


class Countdown(RandomIdModel):
    """A draft that automatic rounds made, and will publish if it is still the same by then."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="countdown")
    seen = models.CharField(max_length=64)  # the version of the draft
    due = models.DateTimeField(null=True)  # none once it has been stopped


class Dismissal(RandomIdModel):
    """A finding of the check that a director has looked at. It comes back if its facts change."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="dismissals")
    finding = models.CharField(max_length=ID_LENGTH)  # its `key`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["division", "finding"], name="dismissed_once")
        ]


class Notice(RandomIdModel):
    event = models.ForeignKey(Event, models.CASCADE, related_name="notices")
    text = models.CharField(max_length=200)
    posted = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-posted"]


class Picture(RandomIdModel):
    """A person's photo or, with no person, the event's logo. A new picture is a new row."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="pictures")
    person = models.OneToOneField(Person, models.CASCADE, null=True, related_name="photo")
    content = models.TextField()  # in base64, so that archives, backups and undo hold it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event"], condition=Q(person=None), name="one_logo")
        ]


class Destination(RandomIdModel):
    """Where an event is published. It stays with this site, and its secret is in a file."""

    class State(models.TextChoices):
        UNTESTED = "untested"
        ON = "on"
        STOPPED = "stopped"
        CLOSING = "closing"  # the site is to be taken down
        DOWN = "down"

    space = models.OneToOneField(Space, models.CASCADE, related_name="destination")
    place = models.JSONField()
    public_address = models.CharField(max_length=300, blank=True)
    language = models.CharField(max_length=10)
    serial = models.PositiveBigIntegerField(default=0)  # of the last delivery that was begun
    sent = models.CharField(max_length=ID_LENGTH, blank=True)  # the version that arrived last
    sent_at = models.DateTimeField(null=True)
    trouble = models.JSONField(null=True)  # why the last try failed
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    state = models.CharField(max_length=10, choices=State, default=State.ON)
    next_at = models.DateTimeField(null=True)  # the end of a pause, after trouble or for a limit
    milestone = models.CharField(max_length=ID_LENGTH, blank=True)  # that arrived last
    builds = models.JSONField(default=list)  # when GitHub was given one, in the last hour
    own_workflow = models.BooleanField(default=False)  # which lifts GitHub's limit on builds


class DeliveryKey(RandomIdModel):
    """Lets another computer deliver one event to this site."""

    space = models.OneToOneField(Space, models.CASCADE, related_name="delivery_key")
    hashed = models.CharField(max_length=64, unique=True)
    serial = models.PositiveBigIntegerField(default=0)  # of the last delivery that was taken
    heard_at = models.DateTimeField(null=True)
    stage = models.CharField(max_length=10)  # a `publishing.mirror.Stage`
    taker = models.CharField(max_length=64, blank=True)  # who fetched an event that began here
    mark = models.CharField(max_length=40, blank=True)  # of the sender's last change
    played = models.DateTimeField(null=True)  # when the sender last wrote a round or a game


class StreamLink(RandomIdModel):
    """Whoever has its token sees the racks of the games in play."""

    space = models.OneToOneField(Space, models.CASCADE, related_name="stream_link")
    token = models.CharField(max_length=64, default=new_token)


class RatingList(RandomIdModel):
    """A director's own copy of a federation's list. A command's has no owner."""

    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="rating_lists")
    name = models.CharField(max_length=limits.NAME)
    count = models.PositiveIntegerField()
    loaded = models.DateTimeField(default=timezone.now)
    people = models.TextField()  # as `formats/rating_lists/listed.py` packs them

    def __str__(self) -> str:
        return self.name


class ColumnChoice(models.Model):
    """What a director took each column for, in the last sheet that had these headers."""

    user = models.ForeignKey(User, models.CASCADE, related_name="column_choices")
    signature = models.CharField(max_length=ID_LENGTH)
    columns = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "signature"], name="one_choice")]
