"""The way in for every event file. Its kind is told from its content."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import PureWindowsPath

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, lines, tidy
from tournament.core.invariants import validate
from tournament.core.snapshot import Tournament
from tournament.formats.reading import File, Notes, Place, Reading, check_count
from tournament.formats.tou.reading import HEADING, read_tou
from tournament.formats.tsh.event import read_archive, read_tsh
from tournament.formats.tsh.players import split_head

SAMPLE = 100_000  # bytes that the kind is told from


class Format(Enum):
    CONFIG = auto()
    DIVISION = auto()
    ARCHIVE = auto()
    TOU = auto()
    TABLE = auto()


def read_event(files: Sequence[tuple[str, bytes]]) -> Reading:
    """The event that `files`, each a name and its bytes, hold between them."""
    notes = Notes()
    given = [File(tidy(name), data) for name, data in files]
    limits.check_size(
        ", ".join(f.name for f in given), sum(len(f.data) for f in given), limits.EVENT_FILE
    )
    tournament = _read(given, notes)
    _check(tournament, Place(given[0].name))
    name = tournament.name or PureWindowsPath(given[0].name).stem
    return Reading(replace(tournament, name=name), notes.warnings, notes.problems)


def format_of(file: File) -> Format:
    sample = [line.strip() for line in lines(decode(file.data[:SAMPLE]))]
    text = "\n".join(sample)
    if re.search(rf"(?im)^({HEADING.pattern}|\*+ ?END OF FILE)", text):
        return Format.TOU
    if re.search(r"(?im)^#(begin_file\s+name=|division[ \t]+\S)", text):
        return Format.ARCHIVE
    if re.search(r"(?im)^(division[ \t]+\S+[ \t]+\S.*\.t$|config[ \t]+\w+[^=\n]{0,60}=)", text):
        return Format.CONFIG
    rows = [line for line in sample if line and not line.startswith("#")][:50]
    by_name = file.name.lower().endswith(".t")
    if sum(_is_player_line(row, by_name) for row in rows) > (0 if by_name else len(rows) * 0.6):
        return Format.DIVISION
    return Format.TABLE


def _is_player_line(line: str, likely: bool) -> bool:
    head, semicolon, rest = line.partition(";")
    name, numbers = split_head(head)
    if semicolon:
        scores = re.fullmatch(r"[-\d\s]*", rest.partition(";")[0])
        return bool(
            numbers
            and scores
            and (likely or len(numbers) > 1 or not rest.strip("; ")[:1].isdigit())
        )
    return likely and bool(numbers) and not name.endswith(",")


def _read(files: list[File], notes: Notes) -> Tournament:
    by_format: dict[Format, list[File]] = {}
    for file in files:
        by_format.setdefault(format_of(file), []).append(file)
    configs = by_format.get(Format.CONFIG, [])
    if by_format.keys() <= {Format.CONFIG, Format.DIVISION} and len(configs) <= 1:
        return read_tsh(next(iter(configs), None), by_format.get(Format.DIVISION, []), notes)
    if len(files) == 1 and Format.ARCHIVE in by_format:
        return read_archive(files[0], notes)
    if len(files) == 1 and Format.TOU in by_format:
        return read_tou(files[0], notes)
    raise Refusal(_("These files do not make one event."))


def _check(tournament: Tournament, place: Place) -> None:
    players = {player.person for division in tournament.divisions for player in division.players}
    if not players:
        raise place.refusal(_("There are no players in this file."))
    games = sum(len(round_.games) for d in tournament.divisions for round_ in d.rounds)
    check_count(place, players=len(players), games=games)
    for division in tournament.divisions:
        validate(division)
