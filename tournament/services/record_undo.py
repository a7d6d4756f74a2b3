"""A record's turns are in its own log, so the event's log cannot tell what they depend on."""

from django.utils.translation import gettext as _

from games.models import Record
from games.rules.turns import LastRack, Turn, is_personal
from rackside.base.changes import columns
from rackside.base.models import Change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import from_json
from rackside.base.undo import RowChange, written


def check_later_turns(entry: Change) -> None:
    """Refuse to undo a change of a record's seats or rules, where turns since rest on it."""
    rows = [row for row in written(entry) if row.model == Record._meta.label_lower]
    for record in Record.objects.filter(space__parent=entry.space, pk__in=[row.pk for row in rows]):
        own = [row for row in rows if row.pk == record.pk]
        if _rests_on(record, RowChange(*own[0][:3], own[-1].after)):
            message = _(
                "Change %(number)d cannot be undone, because turns of %(game)s were entered or "
                "changed since. Put those back as they were first, on the game’s own page."
            )
            raise Refusal(message % {"number": entry.number, "game": record})


def _rests_on(record: Record, row: RowChange) -> bool:
    then = (row.after or {}).get("turns", [])
    if then == record.turns:
        return False
    if row.altered & {"turns", "word_list_id"}:
        # If the event has changed the record again, its own log names that change.
        return row._replace(before=columns(record)).altered == {"turns"}
    old, new = (from_json(tuple[Turn, ...], turns) for turns in (then, record.turns))
    since = [turn.move for turn in new if turn not in old]
    if "first_side" in row.altered:  # a penalty would pass to the other player
        return any(map(is_personal, since))
    return "profile" in row.altered and any(isinstance(move, LastRack) for move in since)
