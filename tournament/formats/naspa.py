"""Writing the plain text that NASPA takes for rating. `tsh.event` reads it."""

import re
from collections.abc import Iterator

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.results import names
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.formats import spellings
from tournament.formats.cards import Side, sides_of
from tournament.formats.members import written_id
from tournament.formats.names import surname_first
from tournament.formats.written import Written, some, standings_losses, unfinished

NASPA_ID = re.compile(r"(?!XT)[A-Z]{2}\d{6}", re.ASCII)  # XT marks an id of cross-tables
BYE = 50


def write_naspa(tournament: Tournament) -> Written:
    """Refused while a game is out or a name cannot be written. Missing ids lead the losses."""
    if out := [game for division in tournament.divisions for game in _games_out(division)]:
        raise Refusal(_("These games need a result first: %(games)s.") % {"games": some(out)})
    if wanted := unspelled_for_naspa(tournament):
        raise spellings.SpellingsNeeded(wanted)
    lines, divisions = [], tournament.divisions
    for title, division in zip(spellings.division_titles(divisions), divisions, strict=True):
        lines += [f"#division {title}", "#ratingcheck off", *_lines(division)]
    return Written("".join(f"{line}\n" for line in lines).encode("ascii"), [*_doubts(tournament)])


def unspelled_for_naspa(tournament: Tournament) -> list[spellings.Unspelled]:
    """An id tells namesakes apart."""
    return spellings.unspelled(tournament, _name, _id)


def _name(player: Player) -> str:
    return surname_first(spellings.spelled(player))


def _id(player: Player) -> str:
    return f":{member}" if NASPA_ID.fullmatch(member := written_id(player.member)) else ""


def _games_out(snapshot: Snapshot) -> Iterator[str]:
    for number, game in snapshot.games():
        if game.open:
            a, b = names(snapshot, game)
            yield _("%(a)s against %(b)s in round %(round)d") % {"a": a, "b": b, "round": number}


def _lines(snapshot: Snapshot) -> Iterator[str]:
    by_player = sides_of(snapshot)
    for player in snapshot.players:
        sides = list(map(_side, by_player[player.number]))
        opponents = "".join(f" {side.opponent}" for side in sides)
        scores = "".join(f" {side.score}" for side in sides)
        yield f"{_name(player)}{_id(player)} {player.rating}{opponents};{scores}"


def _side(side: Side | None) -> Side:
    if side and side.opponent:
        return side
    spread = (side.score or 0) if side else 0
    return Side(0, BYE if spread > 0 else -BYE if spread < 0 else 0)


def missing_ids(tournament: Tournament) -> str:
    """A sentence that names the players who have none, if any do."""
    unknown = [p.name for division in tournament.divisions for p in division.players if not _id(p)]
    text = _(
        "NASPA rates members only, and these players have no NASPA id, such as AA000123: %(names)s."
    )
    return text % {"names": some(unknown)} if unknown else ""


def _doubts(tournament: Tournament) -> Iterator[str]:
    if missing := missing_ids(tournament):
        yield missing
    yield from unfinished(tournament.divisions)
    yield from standings_losses(tournament.divisions)
    yield from spellings.other_names(tournament.divisions)
    sides = (s for d in tournament.divisions for card in sides_of(d).values() for s in card)
    if any(side and side.half for side in sides):
        yield _("NASPA has no half-point bye: one with a spread is a bye, and any other is void.")
    yield _("Starts, tables and accents are left out. A bye is written as 50, a forfeit as -50.")
