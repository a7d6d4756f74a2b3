"""A whole tsh event: division files with or without their config, or one archive."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.cards import rounds_of
from tournament.formats.reading import File, Notes, Place, check_count, numbered_lines
from tournament.formats.tsh.config import Config, Key, division_name, perl, read_config
from tournament.formats.tsh.players import read_cards
from tournament.formats.tsh.ranking import with_adjustments
from tournament.formats.tsh.settings import event_days, event_rules, with_own_settings

Lines = list[tuple[Place, str]]


def read_tsh(config_file: File | None, files: Sequence[File], notes: Notes) -> Tournament:
    config = _config(config_file, notes) if config_file else Config(Place(files[0].name))
    given = [(f.name, list(numbered_lines(f.name, decode(f.data, config.encoding)))) for f in files]
    if config_file is None and any(";" in line for _name, lines in given for _at, line in lines):
        text = _("There is no config.tsh, so no spread cap is applied and the length is open.")
        notes.warn(config.place, text)
    return event_of(config, _by_division(config, given, notes), notes)


def read_archive(file: File, notes: Notes) -> Tournament:
    """tsh's archive, which holds a config and its files, or NASPA's `#division` text."""
    settings: Lines = []
    given: list[tuple[str, Lines]] = []
    named: list[tuple[str, Lines]] = []
    current = settings
    for place, line in numbered_lines(file.name, decode(file.data)):
        if begin := re.match(r"#(?:begin_file\s+name=(.+)|division\s+(.+))", line, re.IGNORECASE):
            current = []
            (given if begin[1] else named).append((division_name(begin[1] or begin[2]), current))
        elif line.lower().startswith("#end_file"):
            current = settings
        else:
            current.append((place, line))
    if given and current is not settings:
        notes.problem(Place(file.name), _("The file is cut short: its last line is missing."))
    config = read_config(file.name, settings, notes)
    return event_of(config, _by_division(config, given, notes) + named, notes)


def named_files(config_file: File) -> list[str]:
    """The division files that a config asks for, without their folders."""
    return [PureWindowsPath(name).name for name in _config(config_file, Notes()).files.values()]


def _config(file: File, notes: Notes) -> Config:
    stated = re.search(rb"(?im)^[ \t]*encoding[ \t]+([\w-]+)", file.data)
    text = decode(file.data, stated[1].decode() if stated else "")
    return read_config(file.name, numbered_lines(file.name, text), notes)


def _by_division(
    config: Config, given: list[tuple[str, Lines]], notes: Notes
) -> list[tuple[str, Lines]]:
    """Match the files with the config's divisions. One that it lacks is named after its file."""
    if len(given) == 1 and len(config.files) <= 1:
        return [(next(iter(config.files), "A"), given[0][1])]
    divisions, left = [], list(given)
    for name, path in config.files.items():
        wanted = PureWindowsPath(path).name.casefold()
        if found := next((file for file in left if file[0].casefold() == wanted), None):
            left.remove(found)
            divisions.append((name, found[1]))
        else:
            text = _("The file %(file)s is missing, so division %(name)s is left out.")
            notes.warn(config.place, text % {"file": path, "name": name})
    for path, lines in left:
        divisions.append((division_name(PureWindowsPath(path).stem), lines))
        if config.files:
            notes.warn(Place(path), _("The config does not name this file. It is read as well."))
    return divisions


def event_of(config: Config, divisions: list[tuple[str, Lines]], notes: Notes) -> Tournament:
    if not divisions:
        raise config.place.refusal(_("A config holds no players. Give its .t files with it."))
    _check_size(divisions)
    shared = event_rules(config)
    read = tuple(
        with_own_settings(_division(replace(shared, name=name), lines, notes), config, notes)
        for name, lines in divisions
    )
    name = config.text("event_name")
    days = event_days(str(config.settings.get(Key("event_date"))))
    if days:
        config.take("event_date")
    known = {"", *(division.name.upper() for division in read)}
    tags = [(str(k), perl(value)) for k, value in config.settings.items() if k.division in known]
    first_day, last_day = days or (None, None)
    return Tournament(name, read, first_day, last_day, tuple(tags))


def _check_size(divisions: list[tuple[str, Lines]]) -> None:
    """Count first, so that a file past a limit is refused at once."""
    rows = (row for _name, lines in divisions for row in lines if not row[1].startswith("#"))
    games = 0.0
    for players, (place, line) in enumerate(rows, 1):
        opponents = list(filter(str.isdecimal, line.partition(";")[0].split()))[1:]
        games += (len(opponents) + opponents.count("0")) / 2
        check_count(place, players, games=games)


def _division(snapshot: Snapshot, lines: Lines, notes: Notes) -> Snapshot:
    cards = read_cards(lines, notes)
    rounds = rounds_of(cards, snapshot.profile.bye_spread, notes)
    players = tuple(with_adjustments(card, bool(snapshot.caps)) for card in cards)
    return replace(snapshot, players=players, rounds=rounds)
