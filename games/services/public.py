"""What anyone who can see a record may have of it: no racks until the game is over."""

from dataclasses import dataclass, replace

from games.models import Record
from games.rules import Game, write_gcg
from games.rules.board import NAMES
from games.rules.gcg.headers import gcg_name
from games.rules.notation import write_move
from games.rules.turns import Challenge, Turn
from lexicon.tiles import spell


@dataclass(frozen=True)
class PublicTurn:
    player: int  # whose score it changes, from 0
    kind: str
    move: str
    rack: str
    points: int
    total: int


@dataclass(frozen=True)
class PublicState:
    players: tuple[str, ...]
    scores: tuple[int, ...]
    finished: bool
    board: dict[str, str]  # tiles by square; a small letter is a blank
    turns: tuple[PublicTurn, ...]


def public_game(record: Record) -> Game:
    return publicly_named(record, _seen(record))


def publicly_named(record: Record, game: Game) -> Game:
    short = record.shown.short_names
    return game.anonymous(short) if short else game


def as_seen(game: Game) -> Game:
    """No rack until it is over, and never the word that a challenge took off."""
    game = game if game.finished else game.without_racks()
    told = [*map(_without_failed_words, game.turns)]
    return game if told == [*game.turns] else replace(game, steps=()).replay(told)


def _without_failed_words(turn: Turn) -> Turn:
    if isinstance(turn.move, Challenge) and not turn.move.stands:
        return replace(turn, move=replace(turn.move, words=()))
    return turn


def _seen(record: Record) -> Game:
    return as_seen(record.standing(record.replay()))


def gcg_text(record: Record, with_racks: bool = False, whole_names: bool = False) -> str:
    """`with_racks` is for those who may annotate the game, and has whole names too."""
    if with_racks:
        game = record.standing(record.replay())
    else:
        game = _seen(record) if whole_names else public_game(record)
    lexicon = game.headers.lexicon or gcg_name(record.word_list.name if record.word_list else "")
    return write_gcg(game, record.shown.title, lexicon)


def public_state(record: Record) -> PublicState:
    game = public_game(record)
    turns = []
    for step in game.steps:
        move, total = step.turn.move, step.position.agreed[step.scorer]
        text = write_move(Challenge(move.stands) if isinstance(move, Challenge) else move)
        rack = spell(step.turn.rack)
        turns.append(PublicTurn(step.scorer, move.kind, text, rack, step.agreed, total))
    board = {NAMES[square]: tile for square, tile in sorted(game.position.board.items())}
    return PublicState(game.players, game.position.agreed, game.finished, board, tuple(turns))
