"""What a benchmark does straight to a site's database, before and after what it measures."""

import time
from typing import Any

from django.conf import settings
from django.test import Client

from rackside.base.changes import COMMAND_LINE
from rackside.base.database import prepare
from rackside.base.models import User
from tournament.core.snapshot import Snapshot, Tournament
from tournament.models import Division, Event
from tournament.services.backups import back_up
from tournament.services.events import create_event
from tournament.services.pictures import add_photos
from tournament.storage.load import load


def add_event(snapshot: Snapshot, columns: dict[str, Any]) -> str:
    """Make the event and its director, and return the director's session."""
    prepare()
    director, client = User.objects.create_superuser("director"), Client()
    create_event(Tournament("Trial", (snapshot,)), COMMAND_LINE, director, **columns)
    client.force_login(director)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def stored() -> tuple[Snapshot, int]:
    """The division, and how many entries of the log wrote a result."""
    division = Division.objects.get()
    summaries = division.event.space.changes.values_list("summary", flat=True)
    return load(division), sum("x" in summary["values"] for summary in summaries)


def give_photos(file: bytes) -> None:
    """The same to every player, as one upload."""
    event = Event.objects.get()
    add_photos(event, COMMAND_LINE, [p.name for p in event.people.all()], lambda _at: file, ())


def backup_cost() -> str:
    began = time.process_time()
    size = back_up(Event.objects.get(), "manual").path.stat().st_size
    return f"{size / 1e6:.1f} MB, {time.process_time() - began:.2f} s of CPU"


def last_changed() -> float:
    """The time of the log's last entry."""
    return Division.objects.get().event.space.changes.latest("number").at.timestamp()
