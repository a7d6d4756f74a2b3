"""What a benchmark does straight to a site's database, before and after what it measures."""

from django.conf import settings
from django.test import Client

from rackside.base.changes import COMMAND_LINE
from rackside.base.database import prepare
from rackside.base.models import User
from tournament.core.snapshot import Snapshot, Tournament
from tournament.models import Division
from tournament.services.events import create_event
from tournament.storage.load import load


def add_event(snapshot: Snapshot) -> str:
    """Make the event and its director, and return the director's session."""
    prepare()
    director, client = User.objects.create_superuser("director"), Client()
    create_event(Tournament("Trial", (snapshot,)), COMMAND_LINE, director)
    client.force_login(director)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def stored() -> tuple[Snapshot, int]:
    """The division, and how many entries of the log wrote a result."""
    division = Division.objects.get()
    summaries = division.event.space.changes.values_list("summary", flat=True)
    return load(division), sum("x" in summary["values"] for summary in summaries)
