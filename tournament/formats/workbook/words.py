"""The sheet of notable words."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from tournament.core.best_words import played_words
from tournament.core.playoff import game_title
from tournament.core.snapshot import Snapshot
from tournament.core.words import Verdict
from tournament.formats.workbook.pages import Cells, Column, Sheet, texts


def word_sheets(divisions: Sequence[Snapshot]) -> list[Sheet]:
    """One, or none if there are no words."""
    blocks = [
        list(_rows(main.name, part)) for main in divisions for part in (main, main.playoff) if part
    ]
    columns = [texts(_("Division")), texts(_("Word")), Column(_("Score")), texts(_("Name"))]
    columns += [
        Column(_("Round"), text=any(main.playoff for main in divisions)),
        texts(_("Opponent")),
        texts(_("Note")),
    ]
    return [Sheet(_("Words"), columns, [*filter(None, blocks)])] if any(blocks) else []


def _rows(division: str, snapshot: Snapshot) -> Iterator[Cells]:
    for played in played_words(snapshot):
        word = played.word
        name, opponent = (snapshot.by_number[n].name for n in (played.player, played.opponent))
        unchecked = _("unchecked") if word.verdict is Verdict.UNCHECKED else None
        note = _("phony") if word.phony else unchecked
        stage = snapshot.bracket and str(game_title(snapshot, played.round, played.game))
        yield [division, str(word), word.score, name, stage or played.round, opponent, note]
