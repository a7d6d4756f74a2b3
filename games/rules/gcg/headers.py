"""The lines of a GCG file that are about the whole game."""

import re
from contextlib import suppress

from games.rules.errors import NotationError
from games.rules.game import Game
from games.rules.turns import Headers, Tiles
from lexicon.tiles import ENGLISH, TILE_SETS, TileError, TileSet, spell
from lexicon.tiles.sets import name_of, tiles_of_list
from lexicon.tiles.typed import typed_set
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import lines, tidy

Pragmas = dict[str, str]
_USUAL_BOARD = re.compile(r"|standard15|crosswordgame", re.IGNORECASE)
_ONE_WORD = re.compile(r"[A-Z][A-Z\d]*")


def _stated_tiles(pragmas: Pragmas) -> str:
    """The name of the file's tile set, which its word list may tell."""
    named = tidy(pragmas.get("tile-distribution", "")).lower()
    return named or tiles_of_list(tidy(pragmas.get("lexicon", "")))


def tile_set(pragmas: Pragmas) -> TileSet | None:
    if table := pragmas.get("tiles"):
        try:
            return typed_set(pragmas.get("tile-distribution", "?"), table)
        except TileError as error:
            raise NotationError(str(error)) from error
    if (name := _stated_tiles(pragmas)) and name not in TILE_SETS:
        text = _("This game has the tile set “%(name)s”, which the site does not have.")
        raise NotationError(text % {"name": name[:40]})
    return TILE_SETS.get(name)


def tile_warnings(pragmas: Pragmas, used: TileSet) -> list[str]:
    """By the tiles themselves, since a director's own set may have any name."""
    try:
        stated = tile_set(pragmas)
    except NotationError:  # of a set that the site lacks, only the name is known
        name = _stated_tiles(pragmas)[:40]
        same = name == used.name.lower()
    else:
        name = name_of(stated or used)
        same = stated is None or (stated.counts, stated.values) == (used.counts, used.values)
    if same:
        return []
    if name == name_of(used):
        text = _("The file is for another tile set that is also called “%(name)s”.")
        return [text % {"name": name}]
    text = _("The file is for the tile set “%(stated)s”, but is read with “%(used)s”.")
    return [text % {"stated": name, "used": name_of(used)}]


def check_board(pragmas: Pragmas) -> None:
    if not _USUAL_BOARD.fullmatch(name := tidy(pragmas.get("board-layout", ""))):
        text = _("This game has the board “%(name)s”, and the site has only the usual one.")
        raise NotationError(text % {"name": name[:40]})


def read_headers(pragmas: Pragmas, game: Game) -> Headers:
    texts = (tidy(pragmas.get(name, "")) for name in ("description", "id", "lexicon", "game-type"))
    description, id_, lexicon, game_type = texts
    seats = range(1, len(game.players) + 1)
    racks = tuple(_rack(pragmas.get(f"rack{seat}", ""), game.profile.tiles) for seat in seats)
    racks, after = (racks, len(game.steps)) if any(racks) else ((), 0)
    return Headers(description, id_, lexicon, game_type, pragmas.get("note", ""), racks, after)


def _rack(text: str, tiles: TileSet) -> Tiles:
    with suppress(TileError):
        return tiles.rack(text.replace("_", ""))
    return ()


def gcg_name(word_list: str) -> str:
    """Other programs know NWL2023 as NWL23, and look for a file of that very name."""
    found = re.fullmatch(r"(CSW|NWL|TWL) ?(?:20)?(\d\d)", word_list.upper())
    return "".join(found.groups()) if found else word_list


def header_lines(game: Game, title: str, lexicon: str) -> tuple[list[str], list[str]]:
    """The pragmas, and the notes that stand for those at which other programs would stop."""
    headers, tiles = game.headers, game.profile.tiles
    lexicon = tidy(lexicon or headers.lexicon)
    implied = tiles_of_list(lexicon)
    known = bool(implied and _ONE_WORD.fullmatch(lexicon))
    usual = tiles.key == ENGLISH.key and implied in ("", ENGLISH.key)
    plain = {
        "title": title,
        "description": headers.description,
        "id": headers.id,
        "lexicon": lexicon if known else "",
        "game-type": headers.game_type,
        "tile-distribution": "" if usual else tiles.name,
    }
    table = "" if tiles.key in TILE_SETS else tiles.table
    noted = [
        ("lexicon", "" if known else lexicon),
        ("tiles", table),
        *(("note", n) for n in lines(headers.note)),
    ]
    return (
        [f"#{name} {tidy(value)}" for name, value in plain.items() if value],
        [f"#note #header {name} {tidy(value)}" for name, value in noted if value],
    )


def rack_lines(game: Game) -> list[str]:
    return [f"#rack{seat} {spell(rack)}" for seat, rack in enumerate(game.racks, 1) if rack]
