"""The rows of a roster and of a sheet of results, in the form that is read back whole."""

from collections import Counter
from collections.abc import Iterator

from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import Kind, Snapshot, Tournament
from tournament.core.starts import Starts
from tournament.formats.written import Written, csv_bytes

Row = list[str | int | None]


def write_results(tournament: Tournament) -> Written:
    losses = [
        _("A sheet of results has no ratings, classes, teams, spread caps or other settings.")
    ]
    return Written(csv_bytes(game_rows(tournament)), losses)


def roster_rows(tournament: Tournament) -> Iterator[Row]:
    """A header, then every player."""
    yield [_("Division"), _("Name"), _("Rating"), _("Class"), _("Team"), _("Member number")]
    for division in tournament.divisions:
        names = sheet_names(division)
        for p in division.players:
            yield [division.name, names[p.number], p.rating, p.group, p.team, p.member]


def game_rows(tournament: Tournament) -> Iterator[Row]:
    """A header, then every game with its starter first. A player with none has an empty row."""
    yield [
        *(_("Division"), _("Round"), _("Table"), _("Player"), _("Score")),
        *(_("Opponent"), _("Opponent score"), _("Started"), _("Kind")),
    ]
    for division in tournament.divisions:
        yield from _game_rows(division)


def _game_rows(division: Snapshot) -> Iterator[Row]:
    names, calls, kinds = sheet_names(division), Starts(division).calls, kind_names()
    for number, game in division.games():
        call = calls.get(game.id)
        first, *other = call.order(game) if call else game.players
        own, against = (None, None) if game.open else game.scores(first)
        yield [
            *(division.name, number, game.table, names[first], own),
            *((names[other[0]], against) if other else (None, None)),
            *(names[first] if call and call.known else None, kinds[game.kind]),
        ]
    seen = {player for round_ in division.rounds for player in round_.by_player}
    for number in sorted(names.keys() - seen):
        yield [division.name, None, None, names[number]]


def kind_names() -> dict[Kind, str]:
    return {
        Kind.GAME: _("Game"),
        Kind.BYE: _("Bye"),
        Kind.FORFEIT: _("Forfeit"),
        Kind.ABSENCE: _("Absence"),
    }


def sheet_names(division: Snapshot) -> dict[int, str]:
    """By number. A sheet knows people only by name, so namesakes get theirs: `Ann Alder [#7]`."""
    uses = Counter(player.name.casefold() for player in division.players)
    return {
        p.number: p.name if uses[p.name.casefold()] == 1 else f"{p.name} [#{p.number}]"
        for p in division.players
    }
