"""The files that an event can be saved as, for the exports page and `export_event` alike."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Changes, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.playoff import has_rounds_left, is_over
from tournament.core.playoff_rounds import with_playoff_rounds
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.feed.writing import write_feed
from tournament.formats.naspa import unspelled_for_naspa, write_naspa
from tournament.formats.sheets.writing import write_results, write_roster
from tournament.formats.spellings import SpellingsNeeded, Unspelled, respelled
from tournament.formats.tou.writing import unspelled_in_tou, write_tou
from tournament.formats.tsh.writing import write_t, write_tsh_archive, write_tsh_zip
from tournament.formats.workbook import write_workbook
from tournament.formats.written import Written
from tournament.models import Event
from tournament.services.archive import dump_event
from tournament.services.events import find_divisions
from tournament.services.gcg_zip import write_gcg_zip
from tournament.services.publishing import public_address
from tournament.services.static_site import site_zip
from tournament.storage.load import load, load_event
from tournament.storage.public import load_public_event
from tournament.storage.save import save
from tournament.storage.timetable import timetable_of


@dataclass(frozen=True)
class Export:
    """What is to be written: an event, or one division of it."""

    event: Event
    division: str | None = None
    progress: Callable[[float], None] = lambda done: None
    spellings: Mapping[str, str] = field(default_factory=dict)  # by person, for this file only
    among: frozenset[str] = frozenset()  # the names of the divisions, if not all
    public: bool = False  # anyone may fetch it, so it is of the public view

    @cached_property
    def tournament(self) -> Tournament:
        """Without drafts."""
        names = self.among or {each.name for each in find_divisions(self.event, self.division)}
        whole = (load_public_event if self.public else load_event)(self.event)
        divisions = (d.public for d in whole.divisions if d.name in names)
        if self.spellings:
            divisions = (respelled(division, self.spellings) for division in divisions)
        return replace(whole, divisions=tuple(divisions))

    def laid_out(self, rating: bool) -> Tournament:
        """With playoffs as further rounds. With `rating`, its games will be rated."""
        divisions = (
            d.without_playoff if _why_left_out(d, rating) else with_playoff_rounds(d)
            for d in self.tournament.divisions
        )
        return replace(self.tournament, divisions=tuple(divisions))

    def in_rounds(self, write: Callable[[Tournament], Written], rating: bool = False) -> Written:
        """For a format that knows only rounds."""
        content, losses = write(self.laid_out(rating))
        for division in self.tournament.divisions:
            left_out = _why_left_out(division, rating)
            losses += [left_out] if left_out else _playoff_notes(division, rating)
        return Written(content, losses)

    def for_tsh(self, write: Callable[[Tournament], Written]) -> Written:
        """For a file with prizes, which tsh works out from all of its rounds."""
        content, losses = self.in_rounds(write)
        divisions = self.tournament.divisions
        exported = any(d.playoff and not _why_left_out(d, rating=False) for d in divisions)
        if exported and any(d.prize_list.prizes for d in divisions):
            text = _("In tsh, playoff games count for every prize, so the winners may differ.")
            losses.append(text)
        return Written(content, losses)


def _why_left_out(division: Snapshot, rating: bool) -> str:
    bracket, values = division.playoff and division.playoff.bracket, {"name": division.name}
    if bracket and not bracket.exported:
        return _("The playoff of division %(name)s is left out, as its settings ask.") % values
    if bracket and rating and not bracket.rated:
        return _("The playoff of division %(name)s is not rated, so it is left out.") % values
    return ""


def _playoff_notes(division: Snapshot, rating: bool) -> Iterator[str]:
    if (playoff := division.playoff) and playoff.bracket:
        values = {"name": division.name, "round": playoff.bracket.after}
        text = _(
            "The playoff of division %(name)s is here as ordinary rounds, after round %(round)d."
        )
        yield text % values
        if rating and (has_rounds_left(division) or not is_over(playoff)):
            yield _("Division %(name)s or its playoff is not over yet.") % values


def _one_division(tournament: Tournament) -> Written:
    if len(tournament.divisions) > 1:
        raise Refusal(
            _("A .t file holds one division. Choose one with --division: %(names)s.")
            % {"names": ", ".join(division.name for division in tournament.divisions)}
        )
    return write_t(tournament.divisions[0])


@dataclass(frozen=True)
class Format:
    suffix: str
    name: Phrase
    purpose: Phrase
    write: Callable[[Export], Written]
    by_division: bool = False  # a file holds only one
    spelling: Callable[[Tournament], list[Unspelled]] | None = None  # finds names it cannot hold
    filename: str = ""  # where its readers expect one name

    def unspelled(self, export: Export) -> list[Unspelled]:
        return self.spelling(export.laid_out(rating=True)) if self.spelling else []


def _whole_event(export: Export) -> Written:
    if export.division is not None:
        raise Refusal(_("A .json file holds the whole event, so it takes no --division."))
    notes = [
        _("This file has drafts, private links and contact details. Share it with directors only."),
        _("Accounts and the words of word lists are left out."),
    ]
    return Written(dump_event(export.event), notes)


def _website(export: Export) -> Written:
    if export.division is not None:
        raise Refusal(_("A website holds the whole event, so it takes no --division."))
    note = _("It shows the event as it stands now. Unpack it, and open index.html.")
    return Written(site_zip(export.event, public_address(export.event)), [note])


ROSTER = Format(
    ".roster.csv",
    phrase("Roster"),
    phrase("The players with their ages and grades, to change and upload again."),
    lambda export: write_roster(export.tournament),
)
FEED = Format(
    ".js",
    phrase("Broadcast feed"),
    phrase("Pairings and scores as tsh publishes them, for stream overlays and Woogles."),
    lambda export: export.in_rounds(partial(write_feed, rated=export.tournament)),
    filename="tourney.js",
)
FORMATS = (
    Format(
        ".xlsx",
        phrase("Workbook"),
        phrase("Standings, games, wall chart, scorecards, ratings and prizes, ready to print."),
        lambda export: write_workbook(
            export.tournament, export.progress, timetable_of(export.event)
        ),
    ),
    Format(
        ".csv",
        phrase("Sheet of results"),
        phrase("Every game on a row of its own, for any spreadsheet."),
        lambda export: export.in_rounds(write_results),
    ),
    ROSTER,
    Format(
        ".txt",
        phrase("NASPA submission"),
        phrase("The text to upload for rating, checked for missing results and ids."),
        lambda export: export.in_rounds(write_naspa, rating=True),
        spelling=unspelled_for_naspa,
    ),
    Format(
        ".tou",
        phrase("WESPA submission"),
        phrase("The AuPair file that WESPA rates from."),
        lambda export: export.in_rounds(write_tou, rating=True),
        spelling=unspelled_in_tou,
    ),
    Format(
        ".tsh.zip",
        phrase("tsh folder"),
        phrase("Unpack it to carry on in tsh: the settings, and a file for each division."),
        lambda export: export.for_tsh(write_tsh_zip),
    ),
    Format(
        ".t",
        phrase("tsh division"),
        phrase("One division’s players and games, with no settings."),
        lambda export: export.in_rounds(_one_division),
        by_division=True,
    ),
    Format(
        ".tsh",
        phrase("tsh archive"),
        phrase("The one file that tsh uploads, with every division in it."),
        lambda export: export.for_tsh(write_tsh_archive),
    ),
    FEED,
    Format(
        ".zip",
        phrase("Recorded games"),
        phrase("A GCG file for each game that was recorded move by move."),
        lambda export: export.in_rounds(partial(write_gcg_zip, progress=export.progress)),
    ),
    Format(
        ".site.zip",
        phrase("Website"),
        phrase("The public pages as plain files, for any web space or to read from a disk."),
        _website,
    ),
    Format(
        ".json",
        phrase("Whole event"),
        phrase("Everything, with its history, to keep or to import on another site."),
        _whole_event,
    ),
)


def format_of(filename: str, without: Format | None = None) -> Format:
    kinds = [kind for kind in FORMATS if kind is not without]
    found = [kind for kind in kinds if filename.lower().endswith(kind.suffix)]
    if not found:
        raise Refusal(
            _("The ending of “%(name)s” names no format. Use one of these: %(endings)s")
            % {"name": filename, "endings": " ".join(kind.suffix for kind in kinds)}
        )
    return max(found, key=lambda kind: len(kind.suffix))


def save_spellings(event: Event, actor: Actor, kind: Format, changes: Changes) -> None:
    """Saves nothing unless `kind` can then hold every name."""
    with change(event.space, actor, phrase("Spelled names for a rating file")) as log:
        spellings = changes(dict(event.people.values_list("identity", "spelling")))
        if wanted := kind.unspelled(Export(event, spellings=spellings)):
            raise SpellingsNeeded(wanted)
        for division in event.main_divisions:
            old = load(division)
            save(log, division, old, respelled(old, spellings))
