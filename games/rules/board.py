"""The board's squares, their names and their premiums."""

from collections.abc import Mapping

# A square is a number. Each row has a spare one at its end, so no word wraps into the next row.
Square = int
Board = Mapping[Square, str]
ACROSS, DOWN = 1, 16

COLUMNS = "ABCDEFGHIJKLMNO"
_TOP_HALF = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
)
PREMIUMS = {
    row * DOWN + column: premium
    for row, line in enumerate(_TOP_HALF + _TOP_HALF[-2::-1])
    for column, premium in enumerate(line)
}
LETTER_TIMES = {square: {"d": 2, "t": 3}.get(kind, 1) for square, kind in PREMIUMS.items()}
WORD_TIMES = {square: {"D": 2, "T": 3}.get(kind, 1) for square, kind in PREMIUMS.items()}

NAMES = {square: f"{COLUMNS[square % DOWN]}{square // DOWN + 1}" for square in PREMIUMS}
SQUARES = {name: square for square, name in NAMES.items()}
CENTRE = SQUARES["H8"]


def coordinate(square: Square, step: int) -> str:
    """Where a word starts and which way it runs: 8D is across, and D8 is down."""
    name = NAMES[square]
    return name if step == DOWN else name[1:] + name[0]


STARTS = {coordinate(square, step): (square, step) for square in NAMES for step in (ACROSS, DOWN)}


def run_through(board: Board, square: Square, step: int) -> range:
    """The unbroken run of tiles that `square` is part of."""
    start = end = square
    while start - step in board:
        start -= step
    while end in board:
        end += step
    return range(start, end, step)
