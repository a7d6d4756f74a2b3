"""Making records, and changing them."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Record
from games.rules import Game
from games.rules.amending import Action, Edit
from games.rules.notation import Judge
from lexicon.models import WordList
from lexicon.services import rule
from rackside.base.changes import Actor, change
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import to_json


@transaction.atomic
def create_record(
    space: Space, actor: Actor, game: Game, title: str = "", word_list: WordList | None = None
) -> Record:
    """Store `game` in `space`, which is new."""
    space.save()
    record = Record(space=space, title=title[:300], word_list=word_list, **columns_of(game))
    with change(space, actor, phrase("Began the record")) as log:
        log.create(record)
    return record


def columns_of(game: Game) -> dict[str, object]:
    return {name: to_json(getattr(game, name)) for name in ("players", "profile", "turns")}


def update_record(record: Record, actor: Actor, summary: Phrase, **columns: object) -> None:
    with change(record.space, actor, summary) as log:
        log.update(record, **columns)


def update_settings(record: Record, actor: Actor, public: bool, **columns: object) -> None:
    with change(record.space, actor, phrase("Changed the game’s settings")) as log:
        log.update(record.space, public=public)
        log.update(record, **columns)


def edit_turns(
    record: Record, actor: Actor, revision: str, edit: Edit, word_list: WordList | None
) -> tuple[Game, Game]:
    """Change a game that the writer saw at `revision`. Returns it before and after."""
    with change(record.space, actor, _summary(edit)) as log:
        record.space.refresh_from_db(fields=["revision"])
        record.refresh_from_db(fields=["players", "profile", "turns", "recounted"])
        if revision != record.space.revision:
            raise Refusal(
                _("Not saved: somebody else has just changed this game. Look, then enter it again.")
            )
        old = record.replay()
        new = edit.apply(old, _judge(word_list, record.space))
        log.update(record, turns=to_json(new.turns))
    return old, new


def _judge(word_list: WordList | None, space: Space) -> Judge | None:
    return None if word_list is None else lambda words: rule(word_list, words, space)


def _summary(edit: Edit) -> Phrase:
    if edit.action is Action.REORDER:
        return phrase("Put the turns in playing order")
    if edit.chosen is not None:
        return phrase("Amended turn %(number)d", number=edit.chosen + 1)
    return phrase("Undid a turn") if edit.action is Action.REMOVE else phrase("Entered a turn")
