"""A result that is given by its players' whole names, as a command gives it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tournament.core.namesakes import distinct_names
from tournament.core.playoff import game_title, series_of
from tournament.core.read_back import ReadBack, read_back
from tournament.core.results import Result, find_game, names
from tournament.core.snapshot import PairingRow, Snapshot, Start
from tournament.formats.likeness import Names
from tournament.models import Division, Event
from tournament.services.results import record_result, seeding_note
from tournament.storage.load import load

Divisions = dict[Division, Snapshot]


class Side(NamedTuple):
    name: str
    score: int


class Entered(NamedTuple):
    read_back: ReadBack
    warning: str


class _Match(NamedTuple):
    round: int
    division: Division
    game: PairingRow
    people: tuple[str, ...]  # in the order in which they were named


def enter_result(
    event: Event, actor: Actor, one: Side, other: Side, starter: str | None
) -> Entered:
    """Score the earliest open game between the two."""
    with change(event.space, actor, phrase("Entered a result")):
        divisions = {division: load(division).public for division in event.divisions.all()}
        number, division, game, people = _earliest_open(divisions, one.name, other.name)
        a, b = (divisions[division].by_number[number].person for number in game.players)
        scores, started = dict(zip(people, (one.score, other.score), strict=True)), Start.UNKNOWN
        if starter is not None:
            named = _people(divisions.values(), starter) & {a, b}
            if len(named) != 1:
                raise Refusal(_("%(name)s is not one of the two players.") % {"name": starter})
            started = Start.A if a in named else Start.B
        result = Result(scores[a], scores[b], started)
        scored = record_result(division, actor, game.id, game.version, result)
    game = find_game(scored, game.id)[1]
    warning = seeding_note(scored, game.id) or _typed_twice(scored, number, game)
    return Entered(read_back(scored, game), warning)


def _typed_twice(playoff: Snapshot, number: int, game: PairingRow) -> str:
    """Where next games pair themselves, a result that is given twice finds the next one."""
    series = playoff.bracket and playoff.bracket.automatic and series_of(playoff, number, game.a)
    for count, earlier in enumerate(series.games if series else (), 1):
        row = earlier.rows[0]
        if earlier.round < number and row.played and row.scores(game.a) == game.scores(game.a):
            message = _("Saved as the result of game %(now)d. Game %(was)d has the same scores.")
            return message % {"now": count + number - earlier.round, "was": count}
    return ""


def _earliest_open(divisions: Divisions, one: str, other: str) -> _Match:
    ones, others = (_people(divisions.values(), name) for name in (one, other))
    matches = [
        _Match(number, division, game, people)
        for division, snapshot in divisions.items()
        for number, game in snapshot.games()
        if game.b is not None
        for sides in [tuple(snapshot.by_number[player].person for player in game.players)]
        for people in (sides, sides[::-1])
        if people[0] in ones and people[1] in others
    ]
    open_games = [match for match in matches if match.game.open]
    if len({match.people for match in open_games}) > 1:
        choices = (" – ".join(names(divisions[m.division], m.game)) for m in open_games)
        message = _("Those names fit more than one game. Tell the namesakes apart: %(games)s.")
        raise Refusal(message % {"games": "; ".join(dict.fromkeys(choices))})
    if open_games:
        return min(open_games, key=lambda match: match.round)
    message = _("%(a)s and %(b)s have no published game without a result.") % {"a": one, "b": other}
    if matches:
        last = matches[-1]
        snapshot = divisions[last.division]
        title = game_title(snapshot, last.round, last.game)
        message += f" {title}: {read_back(snapshot, last.game).result}."
    raise Refusal(message)


def person_named(snapshot: Snapshot, name: str) -> str:
    person, *namesakes = _people([snapshot], name)
    if namesakes:
        called = distinct_names(snapshot.players)
        choices = (called[p.number] for p in snapshot.players if p.person in (person, *namesakes))
        message = _("More than one player is called “%(name)s”. Tell them apart: %(names)s.")
        raise Refusal(message % {"name": name, "names": "; ".join(choices)})
    return person


def _people(divisions: Iterable[Snapshot], name: str) -> set[str]:
    """Those of that name: exactly, or else apart from case, accents, signs and `Surname, Given`."""
    known = Names(
        (called, (snapshot.by_number[number].person, called))
        for snapshot in divisions
        for number, shown in distinct_names(snapshot.players).items()
        for called in (snapshot.by_number[number].name, shown)
    )
    if found := known.typed(name):
        return {person for person, _called in found}
    message = _("There is no player called “%(name)s”.") % {"name": name}
    if near := dict.fromkeys(called for _person, called in known.like(name)):
        message += " " + _("Did you mean %(names)s?") % {"names": "; ".join(near)}
    raise Refusal(message)
