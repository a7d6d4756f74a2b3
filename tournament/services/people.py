"""Finding a person of an event, whichever division they are in now."""

from tournament.models import Entry, Event


def entry_of(event: Event, person_id: str) -> Entry | None:
    """Someone who moved has an entry in each division; the one they left is withdrawn."""
    entries = Entry.objects.filter(person=person_id, division__event=event)
    entry = entries.select_related("division", "person").order_by("withdrawn").first()
    if entry:
        entry.division.event = event
    return entry
