"""What a game's director decides: its settings, which scores stand, and deleting it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Record
from games.rules.changed_rules import turns_under
from games.rules.profiles import Profile
from lexicon.services import check_word_list
from rackside.base.changes import Actor, Changes, change, lock
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import from_json, to_json


def settings_of(record: Record) -> dict[str, Any]:
    details = {"title": record.title, "word_list": record.word_list, "public": record.space.public}
    return {**vars(from_json(Profile, record.profile)), **details, **names_of(record)}


def names_of(record: Record) -> dict[str, str]:
    """A setting for each seat."""
    return {f"player_{seat}": name for seat, name in enumerate(record.players, 1)}


def update_settings(record: Record, actor: Actor, changes: Changes) -> None:
    with change(record.space, actor, phrase("Changed the game’s settings")) as log:
        current = _current(record)
        stored = settings_of(current)
        values = stored | changes(stored)
        public, title, word_list = map(values.pop, ("public", "title", "word_list"))
        players = [values.pop(seat) for seat in names_of(current)]
        profile = Profile(**values)
        check_word_list(word_list, profile.tiles)
        log.update(record.space, public=public)
        rules, turns = to_json((profile, turns_under(current.replay(), profile)))
        log.update(
            record, title=title, players=players, word_list=word_list, profile=rules, turns=turns
        )


def choose_scores(record: Record, actor: Actor, recounted: bool) -> None:
    """Let the board's scores stand, or else the agreed ones."""
    summary = phrase("Upheld the recount") if recounted else phrase("Upheld the agreed scores")
    with change(record.space, actor, summary) as log:
        message = _("Not saved: this game has just changed. Look at its recount again.")
        actor.expect(_current(record).version, message)
        log.update(record, recounted=recounted)


@transaction.atomic
def delete_record(record: Record, actor: Actor) -> None:
    lock(record.space)
    message = _("Not deleted: this game has changed since you opened its settings.")
    actor.expect(_current(record).version, message)
    record.space.delete()


def _current(record: Record) -> Record:
    return Record.objects.select_related("space", "word_list").get(pk=record.pk)
