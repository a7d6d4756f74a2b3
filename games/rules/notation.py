"""A turn as one typed line: `[@player] [rack] move [agreed score] [# note]`.

`docs/games.md` lists the moves.
"""

import re
from collections.abc import Callable, Sequence

from games.rules.board import NAMES, Board
from games.rules.effects import challenged
from games.rules.errors import BadChallenge, NotationError, OffBoard
from games.rules.finishing import closing_turns
from games.rules.plays import play_of, start_of
from games.rules.position import Position
from games.rules.profiles import Profile
from games.rules.turns import (
    THROUGH,
    Award,
    Challenge,
    Exchange,
    LastRack,
    Move,
    Overtime,
    Pass,
    Play,
    Recycle,
    Tiles,
    Turn,
)
from lexicon.tiles import BLANK, TileSet, spell
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy

Judge = Callable[[Sequence[Tiles]], bool]  # are all of these words acceptable?

COORDINATE = r"\d\d?[A-Za-z]|[A-Za-z]\d\d?"
_LINE = re.compile(
    r"(?:(?P<rack>(?:[^\W\d]|[?\[\]·])+) (?=\S))?"
    r"(?P<move>- \d|\(\w+\) \S+|.*?)"
    r"(?: (?P<agreed>[+-]?\d{1,4}))?"
)
PLAY = re.compile(rf"(?P<at>{COORDINATE})(?P<arrow>[→↓]?) ?(?P<word>\S*)")
CHALLENGE = re.compile(r"(!|--|\+(?!\())(.*)")
_PLAYER = re.compile(r"@(\d)")
_WORDS_FOR_SIGNS = re.compile(r"^(?:pass|paso|exchange|exch|cambio)\b", re.IGNORECASE)


def read(line: str, position: Position, profile: Profile, judge: Judge | None) -> tuple[Turn, ...]:
    """The turn that `line` means in `position`. Finishing a game can take several."""
    text, _hash, note = line.partition("#")
    named = _PLAYER.search(text)
    text = _WORDS_FOR_SIGNS.sub("-", tidy(_PLAYER.sub(" ", text, 1)).replace("−", "-"))
    if text.startswith("="):
        return closing_turns(list(map(profile.tiles.rack, text[1:].split())), position, profile)
    parts = _LINE.fullmatch(text)
    assert parts, "every part is optional"
    player = int(named[1]) - 1 if named else _whose(parts["move"], position)
    if found := CHALLENGE.fullmatch(parts["move"]):
        chosen = tuple(map(profile.tiles.word, found[2].replace(",", " ").split()))
        words = challenged(player, chosen, position, profile)[1]
        move: Move = Challenge(_ruling(found[1], words, judge), chosen)
    else:
        move = _move(parts["move"], position.board, profile.tiles)
    if isinstance(move, Overtime) and not named:
        raise NotationError(_("Say whose overtime it is, as in “@2 1:05” for the second player."))
    agreed = int(parts["agreed"]) if parts["agreed"] else None
    return (Turn(player, move, profile.tiles.rack(parts["rack"] or ""), agreed, note.strip()),)


def _whose(move: str, position: Position) -> int:
    # The player to move may be the one who just played, if the next has a turn to lose.
    if position.last_play and CHALLENGE.fullmatch(move):
        return (position.last_play.player + 1) % len(position.held)
    return position.to_move


def _ruling(sign: str, words: Sequence[Tiles], judge: Judge | None) -> bool:
    if sign != "!":
        return sign == "+"
    if judge is None or not words:
        raise BadChallenge(_("No word list can rule on this play. Enter a judge’s ruling instead."))
    return judge(words)


def _move(text: str, board: Board, tiles: TileSet) -> Move:
    if found := PLAY.fullmatch(text):
        play = Play(found["at"].upper(), _typed_word(found["word"], tiles))
        return _hopping(play, board) if found["arrow"] else play
    if found := re.fullmatch(r"([+-])\((\S*)\)", text):
        return LastRack(found[1] == "+", tiles.rack(found[2]))
    if text.startswith("-"):
        return exchange_or_pass(text[1:].strip(), tiles)
    if found := re.fullmatch(rf"\?({COORDINATE})", text):
        return Recycle(NAMES[start_of(found[1].upper())[0]])
    if found := re.fullmatch(r"(\d\d?):([0-5]\d)", text):
        return Overtime(int(found[1]) * 60 + int(found[2]))
    if found := re.fullmatch(r"\((challenge|time)\) ([+-]?\d{1,4})", text):
        return Award("time" if found[1] == "time" else "challenge", int(found[2]))
    raise NotationError(_("Type a square and a word, as in “8D WINTER”, or “-” for a pass."))


def exchange_or_pass(text: str, tiles: TileSet) -> Exchange | Pass:
    """What follows a minus sign: tiles, their number, or nothing."""
    if re.fullmatch(r"\d\d?", text):
        return Exchange(int(text)) if int(text) else Pass()
    thrown = tiles.rack(text)
    return Exchange(len(thrown), thrown) if thrown else Pass()


def word_of(text: str, tiles: TileSet, extra: str = THROUGH) -> Tiles:
    """Round brackets only mark the tiles played through, which the board knows."""
    return tiles.split(text.replace("(", "").replace(")", ""), extra)


def _typed_word(text: str, tiles: TileSet) -> Tiles:
    """Small letters are blanks, unless it is plain that the typist is not using capitals."""
    word = word_of(text, tiles, THROUGH + BLANK)
    small, capital = sum(map(str.islower, word)), sum(map(str.isupper, word))
    if not capital or small > max(capital, tiles.counts[BLANK]):
        word = tuple(map(str.swapcase, word))
    marked = zip(("", *word), word, strict=False)
    return tuple(tile.lower() if mark == BLANK else tile for mark, tile in marked if tile != BLANK)


def _hopping(play: Play, board: Board) -> Play:
    """After a click on a square, the tiles in the way may be typed or left out."""
    (square, step), placed = start_of(play.at), {}
    for tile in play.word:
        while square in board and tile.upper() not in (board[square].upper(), THROUGH):
            square += step
        if square not in NAMES:
            raise OffBoard(_("That word runs off the edge of the board."))
        placed[NAMES[square]] = tile
        square += step
    return play_of(placed)


def kept_apart(text: str, tiles: TileSet) -> str:
    """For text in which every long tile has brackets: a bare RR is two tiles, so `[R]R`."""
    for long in tiles.long_tiles:
        if set(long) <= set(tiles.letters):
            text = re.sub(rf"(?<!\[){long[0]}(?={long[1:]})", f"[{long[0]}]", text)
    return text


def write(turn: Turn, position: Position, tiles: TileSet) -> str:
    """The line that `read` turns back into `turn`."""
    rack, move = (kept_apart(text, tiles) for text in (spell(turn.rack), write_move(turn.move)))
    usual = turn.player == _whose(move, position) and not isinstance(turn.move, Overtime)
    player = "" if usual else f"@{turn.player + 1}"
    agreed = "" if turn.agreed is None else f"{turn.agreed:+d}"
    note = turn.note and f"# {tidy(turn.note)}"
    return " ".join(filter(None, (player, rack, move, agreed, note)))


def write_move(move: Move) -> str:
    match move:
        case Play():
            return f"{move.at} {_word_line(move.word)}"
        case Pass():
            return "-"
        case Exchange():
            return f"-{spell(move.tiles) or move.count}"
        case Challenge():
            return " ".join(["+" if move.stands else "--", *map(spell, move.words)])
        case Recycle():
            return f"?{move.square}"
        case LastRack():
            return f"{'+' if move.gained else '-'}({spell(move.tiles)})"
        case Overtime():
            return "{}:{:02d}".format(*divmod(move.seconds, 60))
        case Award():
            return f"({move.reason}) {move.points:+d}"
        case _:
            return move.text


def _word_line(word: Tiles) -> str:
    """With a mark before each blank, where case alone would mislead."""
    if sum(map(str.islower, word)) <= 2 and any(map(str.isupper, word)):
        return spell(word)
    return "".join(BLANK * tile.islower() + spell([tile.upper()]) for tile in word)
