"""Adding, replacing and removing an event's logo and its players' photos."""

from base64 import b64encode
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Log, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import tidy
from tournament.formats.people import people_in
from tournament.formats.photo_names import owners
from tournament.formats.pictures import read_photo
from tournament.models import Event, Picture
from tournament.storage.load import load_event

# Given the id of the stored picture or "", under the lock: the `content` to store, "" to remove
# it, or None to leave it. `PictureForm.change` is one.
PictureChange = Callable[[str], str | None]


class PhotosTaken(NamedTuple):
    added: int
    replaced: int
    unused: list[str]  # why not, for each other file


def encoded(picture: bytes) -> str:
    """As `Picture.content`."""
    return b64encode(picture).decode()


def picture_id(event: Event, person: str | None) -> str:
    """Of the photo of whoever has that identity, or with None of the logo. Else ""."""
    return event.pictures.filter(person__identity=person).values_list("pk", flat=True).first() or ""


def change_picture(
    log: Log, event: Event, person: str | None, wanted: PictureChange | None
) -> None:
    """Inside a change. `person` is an identity, or None for the logo."""
    if wanted is None or (content := wanted(stored := picture_id(event, person))) is None:
        return
    log.delete(*event.pictures.filter(pk=stored))
    if content:
        owner = event.people.get(identity=person) if person else None
        log.create(Picture(event=event, person=owner, content=content))


def add_photos(
    event: Event,
    actor: Actor,
    filenames: Sequence[str],
    read: Callable[[int], bytes],
    shown: Collection[str],
) -> PhotosTaken:
    """Give each file to the player that it names, as one change. `read` takes its position.

    A photo is replaced only if its id is among those that were `shown`.
    """
    players, unused = owners(filenames, list(people_in(load_event(event).divisions).values()))
    contents = {}
    for at in players:  # before the lock is taken, since this is slow
        try:
            contents[at] = encoded(read_photo(read(at), tidy(filenames[at])))
        except Refusal as refusal:
            unused[at] = str(refusal)
    with change(event.space, actor, phrase("Added photos")) as log:
        people = dict(event.people.values_list("identity", "pk"))
        photos = {photo.person_id: photo for photo in event.pictures.exclude(person=None)}
        new = []
        for at, content in contents.items():
            values = {"file": tidy(filenames[at]), "name": players[at].name}
            person = people.get(players[at].person)
            had = photos.get(person)
            if person is None:
                unused[at] = _("%(file)s: %(name)s is no longer on the list.") % values
            elif had and had.content == content:
                unused[at] = _("%(file)s is the photo that %(name)s has already.") % values
            elif had and had.pk not in shown:
                text = _("%(file)s: %(name)s was just given another. Send it again to replace it.")
                unused[at] = text % values
            else:
                new.append(Picture(event=event, person_id=person, content=content))
        old = [photos[each.person_id] for each in new if each.person_id in photos]
        log.delete(*old)
        log.create(*new)
    return PhotosTaken(len(new) - len(old), len(old), [unused[at] for at in sorted(unused)])


def copy_pictures(log: Log, source: Event, copy: Event) -> None:
    """The logo, and the photos of those who are in both."""
    people: dict[str | None, str | None] = {None: None}
    people |= copy.people.values_list("identity", "pk")
    rows = source.pictures.values_list("person__identity", "content")
    log.create(
        *(Picture(event=copy, person_id=people[p], content=c) for p, c in rows if p in people)
    )
