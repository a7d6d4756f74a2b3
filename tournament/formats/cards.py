"""Between games and the lines of tsh and AuPair, which give each player's side of a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from tournament.core.records import credit
from tournament.core.snapshot import (
    Kind,
    PairingRow,
    Player,
    Round,
    Snapshot,
    Start,
    in_table_order,
)
from tournament.core.starts import Starts
from tournament.formats.reading import Notes, Place


class Went(IntEnum):
    """Numbered as in tsh's `p12`."""

    UNSAID = 0
    FIRST = 1
    SECOND = 2
    DRAW = 3
    UNKNOWN = 4


class Side(NamedTuple):
    opponent: int  # a position among the cards, from 1; 0 for nobody
    score: int | None
    went: Went = Went.UNSAID
    table: int | None = None
    half: bool = False  # with no opponent, it earns half a win


@dataclass(frozen=True)
class Card:
    place: Place
    player: Player  # whose number is the card's position
    sides: Sequence[Side | None]  # by round

    def side(self, number: int) -> Side | None:
        return self.sides[number - 1] if number <= len(self.sides) else None


def rounds_of(cards: Sequence[Card], bye_spread: int, notes: Notes) -> tuple[Round, ...]:
    """The games on which the cards agree. The others are noted as problems."""
    rounds = []
    for number in range(1, max((len(card.sides) for card in cards), default=0) + 1):
        games = (_game(cards, card, number, bye_spread, notes) for card in cards)
        rounds.append(Round(number, in_table_order(filter(None, games))))
    while rounds and not rounds[-1].games:
        rounds.pop()
    return tuple(rounds)


def _game(
    cards: Sequence[Card], card: Card, number: int, bye_spread: int, notes: Notes
) -> PairingRow | None:
    """The card's row in a round, unless the opponent's card comes first and has given it."""
    own = card.side(number)
    if own is None:
        return None
    place, me = card.place.in_round(number), card.player.number
    if abs(own.score or 0) > limits.SCORE:
        raise place.refusal(_("A score cannot be beyond %(limit)d.") % {"limit": limits.SCORE})
    if own.half:
        return PairingRow.alone(me, 0, Kind.HALF_BYE)
    if own.opponent == 0:
        return PairingRow.alone(me, bye_spread if own.score is None else own.score)
    values = {"name": card.player.name, "number": own.opponent}
    if own.opponent == me or not 0 < own.opponent <= len(cards):
        notes.problem(place, _("%(name)s cannot have played number %(number)d.") % values)
        return None
    opponent = cards[own.opponent - 1]
    other = opponent.side(number)
    values |= {"opponent": opponent.player.name, "line": opponent.place.line or 0}
    if other is None or other.opponent != me:
        text = _("%(name)s has a game with %(opponent)s, but line %(line)d does not have it.")
        notes.problem(place, text % values)
        return None
    if own.opponent < me:
        return None
    game = PairingRow(me, own.opponent, own.score, other.score, table=own.table or other.table)
    if (own.score is None) != (other.score is None):
        text = _("Only one of %(name)s and %(opponent)s (line %(line)d) has a score.")
        notes.problem(place, text % values)
        game = replace(game, score_a=None, score_b=None)
    start = _start(own.went, other.went, game.played)
    if start is None:
        text = _("%(name)s and %(opponent)s disagree on who started, so it is left unknown.")
        notes.warn(place, text % values)
    return starter_first(game, start or Start.UNKNOWN)


def _start(a: Went, b: Went, played: bool) -> Start | None:
    """None where the two contradict each other."""
    said = {_STARTS[a], _REVERSED.get(_STARTS[b], _STARTS[b])} - {Start.RULE}
    if not said:
        return Start.UNKNOWN if played else Start.RULE
    return said.pop() if len(said) == 1 else None


_STARTS = dict(zip(Went, (Start.RULE, Start.A, Start.B, Start.DRAW, Start.UNKNOWN), strict=True))
_WENT = {start: went for went, start in _STARTS.items()}
_REVERSED = {Start.A: Start.B, Start.B: Start.A}


def starter_first(game: PairingRow, start: Start) -> PairingRow:
    if start is Start.B and game.b is not None:
        a, b, start = game.b, game.a, Start.A
        return PairingRow(a, b, game.score_b, game.score_a, table=game.table, assigned=start)
    return replace(game, assigned=start)


def sides_of(snapshot: Snapshot) -> dict[int, list[Side | None]]:
    """Each player's rounds by their number. Opponents are positions, so gaps in numbers close."""
    position = {player.number: place for place, player in enumerate(snapshot.players, 1)}
    sides: dict[int, list[Side | None]] = {n: [None] * len(snapshot.rounds) for n in position}
    calls = Starts(snapshot).calls
    for number, game in snapshot.games():
        if game.b is None:
            half = credit(snapshot, number, game, game.a)[0] == 0.5
            sides[game.a][number - 1] = Side(0, game.score_a, half=half)
            continue
        start = calls[game.id].start
        went_a, went_b = _WENT[start], _WENT[_REVERSED.get(start, start)]
        sides[game.a][number - 1] = Side(position[game.b], game.score_a, went_a, game.table)
        sides[game.b][number - 1] = Side(position[game.a], game.score_b, went_b, game.table)
    return sides
