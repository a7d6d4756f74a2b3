"""Writing the plain text that NASPA takes for rating. `tsh.event` reads it."""

import re
from collections.abc import Iterator

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.results import names
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.cards import Side, sides_of
from tournament.formats.names import surname_first
from tournament.formats.tsh.players import plain_name
from tournament.formats.tsh.writing import results_line
from tournament.formats.written import Written, some, standings_losses, without_accents

NASPA_ID = re.compile(r"(?!XT)[A-Z]{2}\d{6}")  # XT marks an id of cross-tables
BYE = 50


def write_naspa(tournament: Tournament) -> Written:
    """Refused while a game is out. Missing ids come first among the losses."""
    if out := [game for division in tournament.divisions for game in _games_out(division)]:
        raise Refusal(_("These games need a result first: %(games)s.") % {"games": some(out)})
    lines = [line for division in tournament.divisions for line in _lines(division)]
    return Written("".join(f"{line}\n" for line in lines).encode(), [*_doubts(tournament)])


def _games_out(snapshot: Snapshot) -> Iterator[str]:
    for number, game in snapshot.games():
        if game.open:
            a, b = names(snapshot, game)
            yield _("%(a)s against %(b)s in round %(round)d") % {"a": a, "b": b, "round": number}


def _lines(snapshot: Snapshot) -> Iterator[str]:
    yield f"#division {without_accents(tidy(snapshot.name))}"
    yield "#ratingcheck off"
    sides = sides_of(snapshot)
    for player in snapshot.players:
        name = plain_name(surname_first(without_accents(player.name)))
        member = f":{player.member.upper()}" if NASPA_ID.fullmatch(player.member.upper()) else ""
        line = results_line(name + member, player.rating, list(map(_side, sides[player.number])))
        yield " ".join(line.split())


def _side(side: Side | None) -> Side:
    if side and side.opponent:
        return side
    spread = (side.score or 0) if side else 0
    return Side(0, BYE if spread > 0 else -BYE if spread < 0 else 0)


def _doubts(tournament: Tournament) -> Iterator[str]:
    players = [player for division in tournament.divisions for player in division.players]
    if unknown := [p.name for p in players if not NASPA_ID.fullmatch(p.member.upper())]:
        yield _(
            "NASPA rates members only, and these players have no NASPA id, such as AA000123: "
            "%(names)s."
        ) % {"names": some(unknown)}
    for division in tournament.divisions:
        if len(division.rounds) < (division.length or 0):
            values = {"name": division.name, "count": len(division.rounds), "all": division.length}
            yield _("Division %(name)s has played %(count)d of its %(all)d rounds.") % values
    yield from standings_losses(tournament.divisions)
    sides = (s for d in tournament.divisions for card in sides_of(d).values() for s in card)
    if any(side and side.half for side in sides):
        yield _("NASPA has no half-point bye: one with a spread is a bye, and any other is void.")
    yield _("Starts, tables and accents are left out. A bye is written as 50, a forfeit as -50.")
