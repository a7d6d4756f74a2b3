"""The files that an event can be saved as, for the exports page and `export_event` alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.naspa import write_naspa
from tournament.formats.sheets.writing import write_results
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_t, write_tsh_archive, write_tsh_zip
from tournament.formats.workbook import write_workbook
from tournament.formats.written import Written
from tournament.loading import load_event
from tournament.models import Event
from tournament.services.archive import dump_event
from tournament.services.events import find_divisions
from tournament.services.gcg_zip import write_gcg_zip


@dataclass(frozen=True)
class Export:
    """What is to be written: an event, or one division of it."""

    event: Event
    division: str | None = None
    progress: Callable[[float], None] = lambda done: None

    @cached_property
    def tournament(self) -> Tournament:
        """Without drafts."""
        names = {division.name for division in find_divisions(self.event, self.division)}
        whole = load_event(self.event)
        return replace(whole, divisions=tuple(d.public for d in whole.divisions if d.name in names))

    def only_division(self) -> Snapshot:
        first, *others = self.tournament.divisions
        if others:
            raise Refusal(
                _("A .t file holds one division. Choose one with --division: %(names)s.")
                % {"names": ", ".join(division.name for division in (first, *others))}
            )
        return first


@dataclass(frozen=True)
class Format:
    suffix: str
    name: Phrase
    purpose: Phrase
    write: Callable[[Export], Written]
    by_division: bool = False  # a file holds only one


def _whole_event(export: Export) -> Written:
    if export.division is not None:
        raise Refusal(_("A .json file holds the whole event, so it takes no --division."))
    notes = [
        _("This file has drafts, private links and contact details. Share it with directors only."),
        _("Accounts and the words of word lists are left out."),
    ]
    return Written(dump_event(export.event), notes)


FORMATS = (
    Format(
        ".xlsx",
        phrase("Workbook"),
        phrase("Standings, games, wall chart, scorecards, ratings and prizes, ready to print."),
        lambda export: write_workbook(export.tournament, export.progress),
    ),
    Format(
        ".csv",
        phrase("Sheet of results"),
        phrase("Every game on a row of its own, for any spreadsheet."),
        lambda export: write_results(export.tournament),
    ),
    Format(
        ".txt",
        phrase("NASPA submission"),
        phrase("The text to upload for rating, checked for missing results and ids."),
        lambda export: write_naspa(export.tournament),
    ),
    Format(
        ".tou",
        phrase("WESPA submission"),
        phrase("The AuPair file that WESPA rates from."),
        lambda export: write_tou(export.tournament),
    ),
    Format(
        ".tsh.zip",
        phrase("tsh folder"),
        phrase("Unpack it to carry on in tsh: the settings, and a file for each division."),
        lambda export: write_tsh_zip(export.tournament),
    ),
    Format(
        ".t",
        phrase("tsh division"),
        phrase("One division’s players and games, with no settings."),
        lambda export: write_t(export.only_division()),
        by_division=True,
    ),
    Format(
        ".tsh",
        phrase("tsh archive"),
        phrase("The one file that tsh uploads, with every division in it."),
        lambda export: write_tsh_archive(export.tournament),
    ),
    Format(
        ".zip",
        phrase("Recorded games"),
        phrase("A GCG file for each game that was recorded move by move."),
        lambda export: write_gcg_zip(export.tournament, export.progress),
    ),
    Format(
        ".json",
        phrase("Whole event"),
        phrase("Everything, with its history, to keep or to import on another site."),
        _whole_event,
    ),
)


def format_of(filename: str) -> Format:
    found = [kind for kind in FORMATS if filename.lower().endswith(kind.suffix)]
    if not found:
        raise Refusal(
            _("The ending of “%(name)s” names no format. Use one of these: %(endings)s")
            % {"name": filename, "endings": " ".join(kind.suffix for kind in FORMATS)}
        )
    return max(found, key=lambda kind: len(kind.suffix))
