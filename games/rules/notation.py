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
    Adjustment,
    Award,
    Challenge,
    Exchange,
    LastRack,
    Loss,
    Move,
    Overtime,
    Pass,
    Play,
    Recycle,
    Tiles,
    Turn,
    Unreadable,
    is_penalty,
)
from lexicon.tiles import BLANK, TileSet, spell
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy

Judge = Callable[[Sequence[Tiles]], bool]  # are all of these words acceptable?

COORDINATE = r"\d\d?[A-Za-z]|[A-Za-z]\d\d?"
_RACK = r"(?:[^\W\d]|[?\[\]·])+"
_LINE = re.compile(
    rf"(?:(?P<rack>{_RACK}) (?=\S))?"
    r"(?P<move>- \d|\(\w+\) \S+|.*?)"
    r"(?: (?P<agreed>[+-]?\d{1,4}))?"
)
PLAY = re.compile(rf"(?P<at>{COORDINATE})(?P<arrow>[→↓]?) ?(?P<word>\S*)")
CHALLENGE = re.compile(r"(!|--|\+(?!\())(.*)")
_PENALTY = re.compile(
    r"(?P<resigns>resign(?:s|ed)?|abandon[aoó])"
    r"|(?P<time>(?:los(?:t|es) on )?time|(?:pierde por )?tiempo)"
    r"|(?:penalty|sanci[oó]n) -?(?P<points>[1-9]\d{0,2})",
    re.IGNORECASE,
)
_PLAYER = re.compile(r"@(\d)")
# PASS and CAMBIO are racks too, so each is a word for the minus sign only where no move follows.
_WORDS_FOR_MINUS = re.compile(
    rf"^({_RACK} )??(?:(?:pass|paso)(?=(?: \+?0)?$)"
    rf"|(?:exchange|exch|cambio) (?=(?:\d|{_RACK}(?:,? {_RACK})*)(?: \+?0)?$))",
    re.IGNORECASE,
)


def read(line: str, position: Position, profile: Profile, judge: Judge | None) -> tuple[Turn, ...]:
    """The turn that `line` means in `position`. Finishing a game can take several."""
    text, _hash, note = line.partition("#")
    named = _PLAYER.search(text)
    text = _WORDS_FOR_MINUS.sub(r"\1-", tidy(_PLAYER.sub(" ", text, 1)).replace("−", "-"))
    if text.startswith("="):
        # Slashes between the racks leave spaces free to keep tiles apart.
        racks = map(profile.tiles.rack, text[1:].split("/" if "/" in text else None))
        return closing_turns(list(filter(None, racks)), position, profile)
    if penalty := _penalty(text):
        if not named:
            raise NotationError(
                _("Say which player, as in “@2 %(move)s” for the second.") % {"move": text}
            )
        return (Turn(int(named[1]) - 1, penalty, note=note.strip()),)
    parts = _LINE.fullmatch(text)
    assert parts, "every part is optional"
    player = int(named[1]) - 1 if named else _whose(parts["move"], position)
    if found := CHALLENGE.fullmatch(parts["move"]):
        chosen = tuple(map(profile.tiles.word, found[2].replace(",", " ").split()))
        words = challenged(player, chosen, position, profile)[1]
        move: Move = Challenge(_ruling(found[1], words, judge), chosen, by_list=found[1] == "!")
    else:
        move = _move(parts["move"], position.board, profile.tiles)
    if isinstance(move, Overtime) and not named:
        raise NotationError(_("Say whose overtime it is, as in “@2 1:05” for the second player."))
    agreed = int(parts["agreed"]) if parts["agreed"] else None
    return (Turn(player, move, profile.tiles.rack(parts["rack"] or ""), agreed, note.strip()),)


def _penalty(text: str) -> Award | Loss | None:
    if found := _PENALTY.fullmatch(text):
        points = found["points"]
        return Award("penalty", -int(points)) if points else Loss(on_time=bool(found["time"]))
    return None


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
        if word and word[0].isupper():  # more likely a habit of the hand than a blank
            raise _unclear(text)
        word = tuple(map(str.swapcase, word))
    marked = zip(("", *word), word, strict=False)
    return tuple(tile.lower() if mark == BLANK else tile for mark, tile in marked if tile != BLANK)


def refuse_capitalised(line: str) -> None:
    """For a line that a person typed: “Cat” is a habit of the hand far more often than C??."""
    found = re.search(rf"\b(?:{PLAY.pattern})", line.partition("#")[0])
    if found and _capitalised(found["word"]):
        raise _unclear(found["word"])


def _capitalised(word: str) -> bool:
    return word[:1].isupper() and word[1:].islower() and BLANK not in word


def _unclear(word: str) -> NotationError:
    message = _(
        "It is not clear which tiles of %(word)s are blanks. Type it in capitals, "
        "with a question mark before each blank: in Q?I, the I is a blank."
    )
    return NotationError(message % {"word": word})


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
    move = write_move(turn.move)
    if isinstance(turn.move, Play) and _capitalised(spell(turn.move.word)):
        move = f"{turn.move.at} {_marked(turn.move.word)}"
    rack, move = (kept_apart(text, tiles) for text in (spell(turn.rack), move))
    usual = turn.player == _whose(move, position) and not is_penalty(turn.move)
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
        case Unreadable():
            return move.text
    return _adjustment_line(move)


def _adjustment_line(move: Adjustment) -> str:
    match move:
        case Overtime():
            return "{}:{:02d}".format(*divmod(move.seconds, 60))
        case Loss():
            return "lost on time" if move.on_time else "resigned"
        case Award(reason="penalty"):
            return f"penalty {-move.points}"
    return f"({move.reason}) {move.points:+d}"


def _word_line(word: Tiles) -> str:
    """With a mark before each blank, where case alone would mislead."""
    if sum(map(str.islower, word)) <= 2 and any(map(str.isupper, word)):
        return spell(word)
    return _marked(word)


def _marked(word: Tiles) -> str:
    return "".join(BLANK * tile.islower() + spell([tile.upper()]) for tile in word)
