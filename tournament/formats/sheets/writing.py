"""The rows of a roster and of a sheet of results, in the form that is read back whole."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.values import to_json
from tournament.core.pairs import name_key
from tournament.core.roster import figures
from tournament.core.snapshot import Kind, Player, Snapshot, Tournament
from tournament.core.starts import Starts
from tournament.formats.sheets.players.roster_lines import NOTE_BREAK
from tournament.formats.written import Written, csv_bytes, standings_losses

ResultCells = list[str | int | None]


def write_results(tournament: Tournament) -> Written:
    losses = [
        _("A sheet of results has no ratings, classes, teams, spread caps or other settings."),
        *standings_losses(tournament.divisions),
    ]
    return Written(csv_bytes(game_rows(tournament)), losses)


def write_roster(tournament: Tournament) -> Written:
    note = _("This file has any ages, grades and notes. Share it with directors only.")
    return Written(csv_bytes(roster_rows(tournament, private=True)), [note])


def roster_rows(tournament: Tournament, private: bool = False) -> Iterator[ResultCells]:
    """A header, then every player. A detail such as a deviation has a column if someone has it."""
    headers = {"age": _("Age"), "grade": _("Grade")} if private else {}
    headers |= {"deviation": _("Deviation"), "career_games": _("Games played")}
    headers |= {"last_played": _("Last played"), "spelling": _("Latin spelling")}
    headers |= {"note": _("Staff note")} if private else {}
    known = {name for d in tournament.divisions for p in d.players for name in _details(p)}
    more = [name for name in headers if name in known]
    usual = (_("Division"), _("Name"), _("Rating"), _("Class"), _("Team"), _("Member number"))
    yield [*usual, *map(headers.get, more)]
    for division in tournament.divisions:
        names = sheet_names(division)
        for p in division.players:
            rest = map(_details(p).get, more)
            yield [division.name, names[p.number], p.rating, p.group, p.team, p.member, *rest]


def _details(player: Player) -> dict[str, Any]:
    texts = {"spelling": player.spelling, "note": player.note.replace("\n", NOTE_BREAK)}
    given = figures(player) | {name: text for name, text in texts.items() if text}
    return {name: to_json(value) for name, value in given.items()}


def game_rows(tournament: Tournament) -> Iterator[ResultCells]:
    """A header, then every game with its starter first. A player with none has an empty row."""
    yield [
        *(_("Division"), _("Round"), _("Table"), _("Player"), _("Score")),
        *(_("Opponent"), _("Opponent score"), _("Started"), _("Kind")),
    ]
    for division in tournament.divisions:
        yield from _game_rows(division)


def _game_rows(snapshot: Snapshot) -> Iterator[ResultCells]:
    names, calls, kinds = sheet_names(snapshot), Starts(snapshot).calls, kind_names()
    for number, game in snapshot.games():
        call = calls.get(game.id)
        first, *other = call.order(game) if call else game.players
        own, against = (None, None) if game.open else game.scores(first)
        yield [
            *(snapshot.name, number, game.table, names[first], own),
            *((names[other[0]], against) if other else (None, None)),
            *(names[first] if call and call.known else None, kinds[game.kind]),
        ]
    seen = {player for round_ in snapshot.rounds for player in round_.by_player}
    for number in sorted(names.keys() - seen):
        yield [snapshot.name, None, None, names[number]]


def kind_names() -> dict[Kind, str]:
    return {
        Kind.GAME: _("Game"),
        Kind.BYE: _("Bye"),
        Kind.FORFEIT: _("Forfeit"),
        Kind.ABSENCE: _("Absence"),
        Kind.HALF_BYE: _("Half-point bye"),
    }


def sheet_names(snapshot: Snapshot) -> dict[int, str]:
    """By number. A sheet knows people only by name, so namesakes get theirs: `Ann Alder [#7]`."""
    uses = Counter(name_key(player.name) for player in snapshot.players)
    return {
        p.number: p.name if uses[name_key(p.name)] == 1 else f"{p.name} [#{p.number}]"
        for p in snapshot.players
    }
