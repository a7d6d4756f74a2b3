"""Making events and divisions, and finding them by name."""

from dataclasses import replace
from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lexicon.models import WordList
from lexicon.services import check_word_list
from rackside.base.changes import Actor, DuplicateRequest, change
from rackside.base.models import Change, Space, User
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import fold
from rackside.base.plain.values import to_json
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.tsh.labels import names_by_tsh_name
from tournament.models import Division, Event
from tournament.storage.save import save, settings_of

SLUG_LENGTH = 60


@transaction.atomic
def create_event(
    tournament: Tournament,
    actor: Actor,
    owner: User | None = None,
    *,
    slug: str | None = None,
    public: bool = True,
    word_list: WordList | None = None,
    **settings: object,
) -> Event:
    """Store a whole event. `settings` are further columns of `Event`."""
    if actor.key and Change.objects.filter(space__owner=owner, number=1, key=actor.key).exists():
        raise DuplicateRequest(_("That event has been made already. It is on the home page."))
    space = Space.objects.create(owner=owner, public=public)
    event = Event(
        space=space,
        slug=free_slug(tournament.name) if slug is None else checked_slug(slug),
        name=tournament.name[:200],
        first_day=tournament.first_day,
        last_day=tournament.last_day,
        rules=to_json(tournament.profile),
        tags=to_json(tournament.tags),
        team_rules=to_json(tournament.divisions[0].team_rules),
        **settings,
    )
    with change(space, actor, phrase("Created the event")) as log:
        log.keep_rows = False
        log.create(event)
        for division in tournament.divisions:
            main = add_division(event, actor, replace(division, playoff=None), word_list)
            if division.playoff:
                add_division(event, actor, division.playoff, word_list, source=main)
    return event


def add_division(
    event: Event,
    actor: Actor,
    snapshot: Snapshot,
    word_list: WordList | None = None,
    source: Division | None = None,
) -> Division:
    with change(event.space, actor, phrase("Added division %(name)s", name=snapshot.name)) as log:
        others = list(event.divisions.all())
        limits.check_count(divisions=len(others) + 1)
        check_division_name(snapshot.name, others)
        check_word_list(word_list, snapshot.profile.tiles)
        position = others[-1].position + 1 if others else 1
        division = Division(
            event=event,
            position=position,
            word_list=word_list,
            source=source,
            **settings_of(snapshot),
        )
        log.create(division)
        save(log, division, replace(snapshot, players=(), rounds=()), snapshot)
    return division


def check_division_name(name: str, others: list[Division]) -> None:
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(
            _("A division needs a name of 1 to %(limit)d letters.") % {"limit": limits.NAME}
        )
    if fold(name) in (fold(other.name) for other in others):
        raise Refusal(_("There is a division %(name)s already.") % {"name": name})


def free_slug(name: str) -> str:
    base = slugify(name)[: SLUG_LENGTH - 6].strip("-") or "event"
    taken = set(Event.objects.filter(slug__startswith=base).values_list("slug", flat=True))
    slugs = (f"{base}-{number}" if number > 1 else base for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def checked_slug(slug: str) -> str:
    if not (
        slug.isascii()
        and slug.replace("-", "a").replace("_", "a").isalnum()
        and len(slug) <= SLUG_LENGTH
    ):
        raise Refusal(
            _("“%(slug)s” cannot be an address: use up to %(limit)d letters, digits and hyphens.")
            % {"slug": slug, "limit": SLUG_LENGTH}
        )
    if Event.objects.filter(slug=slug).exists():
        raise Refusal(_("There is an event “%(slug)s” already.") % {"slug": slug})
    return slug


def find_event(slug: str) -> Event:
    event = Event.objects.select_related("space").filter(slug=slug).first()
    if event is None:
        raise Refusal(_("There is no event “%(slug)s”.") % {"slug": slug})
    return event


def find_divisions(event: Event, name: str | None) -> list[Division]:
    """The main division that is called `name`, or whose playoff is; or all of them."""
    divisions = list(event.main_divisions)
    every = list(event.divisions.all())
    named = [d for d in every if name is None or fold(d.name) == fold(name)]
    if name and not named:  # an import names a division by its label in tsh
        named = [d for d in every if d.name == names_by_tsh_name(event.tags).get(name.upper())]
    wanted = {division.source_id or division.pk for division in named}
    found = [division for division in divisions if division.pk in wanted]
    if not found:
        raise Refusal(
            _("There is no division “%(name)s”. The divisions are: %(names)s.")
            % {"name": name, "names": ", ".join(map(str, divisions))}
        )
    return found
