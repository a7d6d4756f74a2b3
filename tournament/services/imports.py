"""Making a new event from files of any kind: first reading them, then saving."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.rules.profiles import Firsts
from rackside.base.changes import Actor, DuplicateRequest
from rackside.base.models import Change, User
from rackside.base.plain import limits
from rackside.base.plain.text import tidy
from tournament.core.posted import new_seed, with_site_draws
from tournament.formats.files import Files, read_event
from tournament.formats.kinds import Format, format_of, unzipped
from tournament.formats.reading import File, Notes, Reading
from tournament.formats.summary import DivisionOutline, summaries
from tournament.models import Event
from tournament.services.archive import import_archive, read_archive
from tournament.services.events import create_event

NEW_EVENT = "import"  # the subject of an upload that is to become an event


@dataclass(frozen=True)
class Import:
    """What some files would become."""

    reading: Reading
    public: bool = True
    from_archive: bool = False  # then the archive is what is saved: it holds more than `reading`
    has_rules: bool = False  # whether the files say how starts are settled


@dataclass(frozen=True)
class EventOutline:
    """As much of an `Import` as its preview shows."""

    name: str
    public: bool
    from_archive: bool
    divisions: list[DivisionOutline]


def size_limit(name: str, opening: bytes) -> int:
    """For a file that begins with `opening`, so that one past its limit need not be read."""
    return limits.ARCHIVE_FILE if _is_archive([(name, opening)]) else limits.EVENT_FILE


def read_import(files: Files, notes: Notes, owner: User | None = None) -> Import:
    if not _is_archive(files):
        reading = read_event(files, notes)
        formats = {format_of(part) for file in files for part in unzipped(File(*file))}
        return Import(reading, has_rules=bool(formats & {Format.CONFIG, Format.FEED}))
    tournament, public, warnings = read_archive(files[0][1], owner, tidy(files[0][0]))
    notes.warnings += warnings
    return Import(Reading(**vars(notes), tournament=tournament), public, from_archive=True)


def outline_of(found: Import) -> EventOutline:
    tournament = found.reading.tournament
    return EventOutline(
        tournament.name,
        found.public,
        found.from_archive,
        [summary.outline for summary in summaries(tournament)],
    )


@transaction.atomic
def save_import(
    found: Import,
    archive: bytes,
    actor: Actor,
    owner: User | None = None,
    *,
    slug: str | None = None,
    public: bool = True,
    name: str = "",
) -> Event:
    """All of it or none."""
    if owner and actor.key:
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if Change.objects.filter(space__owner=owner, key=actor.key).exists():
            raise DuplicateRequest(_("That event has been made already. It is on the home page."))
    if found.from_archive:
        return import_archive(archive, actor, owner, slug=slug, public=public).event
    tournament = found.reading.tournament
    # In the browser the site draws for level starts, unless a tsh config leaves it to the players.
    if owner and (not found.has_rules or tournament.profile.firsts is Firsts.TOSS):
        seed = new_seed()
        divisions = tuple(with_site_draws(division, seed) for division in tournament.divisions)
        tournament = replace(tournament, divisions=divisions)
    named = replace(tournament, name=tidy(name) or tournament.name)
    return create_event(named, actor, owner, slug=slug, public=public)


def _is_archive(files: Files) -> bool:
    return len(files) == 1 and format_of(File(*files[0])) is Format.JSON
