"""Writing a `.TOU` file. WESPA splits a line at its spaces, and knows people only by name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from rackside.base.plain.i18n import gettext as _
from tournament.core.best_words import best_words, played_words
from tournament.core.pairs import given_first
from tournament.core.results import names
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.formats import spellings
from tournament.formats.cards import Side, Went, sides_of
from tournament.formats.names import shortened
from tournament.formats.spellings import ascii_title, letters_of, spelled
from tournament.formats.tou.reading import BYE, END, HALF_BYE, TIE, WIN, WIN_ABOVE
from tournament.formats.written import Written, some, standings_losses, unfinished

NAME_WIDTH = 20


def write_tou(tournament: Tournament) -> Written:
    """Refused until every name can be written."""
    sent = _as_sent(tournament)
    if wanted := spellings.unspelled(sent, _name):
        raise spellings.SpellingsNeeded(wanted)
    day = tournament.first_day or tournament.last_day or date.today()
    lines = [f"*M{day.day:02}.{day.month:02}.{day.year:04} {_title(tournament)}"]
    for title, division in zip(
        spellings.division_titles(sent.divisions), sent.divisions, strict=True
    ):
        lines += [f"*{title}", _high_word(division), *_rows(division)]
    content = "".join(f"{line}\r\n" for line in [*lines, END]).encode("ascii")
    return Written(
        content, [*unfinished(tournament.divisions), *_doubts(sent), *_losses(tournament, sent)]
    )


def unspelled_in_tou(tournament: Tournament) -> list[spellings.Unspelled]:
    return spellings.unspelled(_as_sent(tournament), _name)


def _as_sent(tournament: Tournament) -> Tournament:
    divisions = tuple(map(_who_played, tournament.divisions))
    return replace(tournament, divisions=tuple(d for d in divisions if d.rounds) or divisions)


def _who_played(snapshot: Snapshot) -> Snapshot:
    """Up to the last result, and without those to whom WESPA would give a record for no game."""
    last = max((number for number, game in snapshot.games() if game.played), default=0)
    snapshot = snapshot.after(last)
    kept = {player for _round, game in snapshot.games() if game.played for player in game.players}
    byes = Counter(g.a for _round, g in snapshot.games() if not g.b and (g.score_a or 0) > 0)
    kept |= {number for number in snapshot.by_number if byes[number] == last}  # yet to play
    rounds = (
        replace(round_, games=tuple(g for g in round_.games if kept.issuperset(g.players)))
        for round_ in snapshot.rounds
    )
    players = tuple(player for player in snapshot.players if player.number in kept)
    return replace(snapshot, players=players, rounds=tuple(rounds))


def _title(tournament: Tournament) -> str:
    return ascii_title(tournament.name) or "Tournament"


def _name(player: Player) -> str:
    return shortened(spelled(player), NAME_WIDTH).rstrip()


def _rows(snapshot: Snapshot) -> Iterator[str]:
    rows = list(sides_of(snapshot).values())
    for position, (player, sides) in enumerate(zip(snapshot.players, rows, strict=True), 1):
        cells = (_cell(position, index, side, rows) for index, side in enumerate(sides))
        yield f"{_name(player):<{NAME_WIDTH}}" + "".join(cells)


def _high_word(snapshot: Snapshot) -> str:
    """Of equal scores, the earliest: the line has room for one."""
    for best in best_words(snapshot)[:1]:
        if word := letters_of(ascii_title(best.word.word)):
            name = _name(snapshot.by_number[best.player])
            return f"{name:<{NAME_WIDTH - 1}} {word:<15} {best.score:>3}"
    return f"{0:>39}"


def _cell(position: int, index: int, side: Side | None, rows: list[list[Side | None]]) -> str:
    code, opponent = str(TIE), str(position)  # a round that counts for nothing
    if side and side.half:
        code = str(HALF_BYE)
    elif side and side.score and not side.opponent:
        code = str(BYE) if side.score > 0 else "0000"
    elif side and side.opponent and side.score is not None:
        other = rows[side.opponent - 1][index]
        margin = side.score - (other.score or 0) if other else 0
        code = str(side.score + (WIN if margin > 0 else TIE if margin == 0 else 0))
        if margin > 0 and side.score + WIN <= WIN_ABOVE:  # the sum would be read as a tie
            code = f"2{side.score}"
        opponent = f"{'+' if side.went is Went.FIRST else ''}{side.opponent}"
    return f" {code:>4} {opponent:>3}"


def _odd_games(snapshot: Snapshot) -> Iterator[str]:
    """One of WESPA's readers keeps the last three digits of a code, so -12 becomes 988."""
    for number, game in snapshot.games():
        if game.played and not all(0 <= score < TIE for score in game.scores(game.a)):
            (a, b), (own, other) = names(snapshot, game), game.scores(game.a)
            yield _(
                "Round %(round)d: %(a)s %(own)d, %(b)s %(other)d. WESPA may misread negative "
                "scores and those over 999. Tell its ratings officer the result."
            ) % {"round": number, "a": a, "b": b, "own": own, "other": other}


def _with_idle_rounds(snapshot: Snapshot) -> Iterator[str]:
    for number, sides in sides_of(snapshot).items():
        if any(not s or s.score is None or not (s.opponent or s.score or s.half) for s in sides):
            yield snapshot.by_number[number].name


def _doubts(sent: Tournament) -> Iterator[str]:
    """What WESPA may take otherwise than it is meant."""
    for division in sent.divisions:
        yield from _odd_games(division)
    people = {p.person: p for division in sent.divisions for p in division.players}.values()
    doubts = (
        (
            _("WESPA matches people by name, and these are written differently: %(names)s."),
            [_name(p) for p in people if _name(p) != given_first(p.spelling or p.name)],
        ),
        (
            _(
                "WESPA takes the same name in two divisions for one person. If these are two, "
                "give one of them a name for rating files under Players: %(names)s."
            ),
            [name for name, count in Counter(map(_name, people)).items() if count > 1],
        ),
        (
            _("WESPA takes a name with BYE in it for a dummy player: %(names)s."),
            [_name(player) for player in people if "BYE" in letters_of(_name(player))],
        ),
        (
            _(
                "WESPA shows a round with no result as half a win, though it does not rate it. "
                "These players have one: %(names)s."
            ),
            [name for division in sent.divisions for name in _with_idle_rounds(division)],
        ),
    )
    yield from (text % {"names": some(found)} for text, found in doubts if found)


def _losses(whole: Tournament, sent: Tournament) -> Iterator[str]:
    kept = {player.person for division in sent.divisions for player in division.players}
    if out := [p.name for d in whole.divisions for p in d.players if p.person not in kept]:
        yield _("Players with no game are left out: %(names)s.") % {"names": some(out)}
    yield _("Ratings, member numbers, tables, spread caps and the spread of byes are left out.")
    yield from standings_losses(whole.divisions)
    if not (whole.first_day or whole.last_day):
        yield _("The event has no date, so the file has today's.")
    if _title(whole) != whole.name:
        yield _("In the file, the event is called “%(name)s”.") % {"name": _title(whole)}
    yield from spellings.other_names(sent.divisions)
    if any(game.open for division in whole.divisions for _round, game in division.games()):
        yield _("Games with no result yet are left out.")
    for division in whole.divisions:
        if len(played_words(division)) > len(best_words(division)[:1]):
            text = _("Of the words of division %(name)s, only the best that is no phony is kept.")
            yield text % {"name": division.name}
