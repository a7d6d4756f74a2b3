"""The tile sets that the site knows."""

import re

from lexicon.tiles.tileset import TileSet
from rackside.base.plain.i18n import phrase

# A letter with a count of 0 has no tile, and only a blank can stand for it.
_TABLES = {
    "english": (
        "?:2:0 A:9:1 B:2:3 C:2:3 D:4:2 E:12:1 F:2:4 G:3:2 H:2:4 I:9:1 J:1:8 K:1:5 L:4:1 M:2:3 "
        "N:6:1 O:8:1 P:2:3 Q:1:10 R:6:1 S:4:1 T:6:1 U:4:1 V:2:4 W:2:4 X:1:8 Y:2:4 Z:1:10"
    ),
    "spanish": (
        "?:2:0 A:12:1 B:2:3 C:4:3 CH:1:5 D:5:2 E:12:1 F:1:4 G:2:2 H:2:4 I:6:1 J:1:8 L:4:1 "
        "LL:1:8 M:2:3 N:5:1 Ñ:1:8 O:9:1 P:2:3 Q:1:5 R:5:1 RR:1:8 S:6:1 T:4:1 U:5:1 V:1:4 X:1:8 "
        "Y:1:4 Z:1:10"
    ),
    "spanish-na": (
        "?:2:0 A:11:1 B:3:3 C:4:2 D:4:2 E:11:1 F:2:4 G:2:2 H:2:4 I:6:1 J:2:6 K:1:8 L:4:1 LL:1:8 "
        "M:3:3 N:5:1 Ñ:1:8 O:8:1 P:2:3 Q:1:8 R:4:1 RR:1:8 S:7:1 T:4:1 U:6:1 V:2:4 W:1:8 X:1:8 "
        "Y:1:4 Z:1:10"
    ),
    "french": (
        "?:2:0 A:9:1 B:2:3 C:2:3 D:3:2 E:15:1 F:2:4 G:2:2 H:2:4 I:8:1 J:1:8 K:1:10 L:5:1 M:3:2 "
        "N:6:1 O:6:1 P:2:3 Q:1:8 R:6:1 S:6:1 T:6:1 U:6:1 V:2:4 W:1:10 X:1:10 Y:1:10 Z:1:10"
    ),
    "german": (
        "?:2:0 A:5:1 Ä:1:6 B:2:3 C:2:4 D:4:1 E:15:1 F:2:4 G:3:2 H:4:2 I:6:1 J:1:6 K:2:4 L:3:2 "
        "M:4:3 N:9:1 O:3:2 Ö:1:8 P:1:4 Q:1:10 R:6:1 S:7:1 T:6:1 U:6:1 Ü:1:6 V:1:6 W:1:3 X:1:8 "
        "Y:1:10 Z:1:3"
    ),
    "catalan": (
        "?:2:0 A:12:1 B:2:3 C:3:2 Ç:1:10 D:3:2 E:13:1 F:1:4 G:2:3 H:1:8 I:8:1 J:1:8 L:4:1 "
        "L·L:1:10 M:3:2 N:6:1 NY:1:10 O:5:1 P:2:3 QU:1:8 R:8:1 S:8:1 T:5:1 U:4:1 V:1:4 X:1:10 "
        "Z:1:8"
    ),
    "polish": (
        "?:2:0 A:9:1 Ą:1:5 B:2:3 C:3:2 Ć:1:6 D:3:2 E:7:1 Ę:1:5 F:1:5 G:2:3 H:2:3 I:8:1 J:2:3 "
        "K:3:2 L:3:2 Ł:2:3 M:3:2 N:5:1 Ń:1:7 O:6:1 Ó:1:5 P:3:2 R:4:1 S:4:1 Ś:1:5 T:3:2 U:2:3 "
        "W:4:1 Y:4:2 Z:5:1 Ź:1:9 Ż:1:5"
    ),
    "dutch": (
        "?:2:0 A:6:1 B:2:3 C:2:5 D:5:2 E:18:1 F:2:4 G:3:3 H:2:4 I:4:1 J:2:4 K:3:3 L:3:3 M:3:3 "
        "N:10:1 O:6:1 P:2:3 Q:1:10 R:5:2 S:5:2 T:5:2 U:3:4 V:2:4 W:2:5 X:1:8 Y:1:8 Z:2:4"
    ),
    "norwegian": (
        "?:2:0 A:7:1 B:3:4 C:1:10 D:5:1 E:9:1 F:4:2 G:4:2 H:3:3 I:5:1 J:2:4 K:4:2 L:5:1 M:3:2 "
        "N:6:1 O:4:2 P:2:4 Q:0:0 R:6:1 S:6:1 T:6:1 U:3:4 V:3:4 W:1:8 X:0:0 Y:1:6 Ü:0:0 Z:0:0 "
        "Æ:1:6 Ä:0:0 Ø:2:5 Ö:0:0 Å:2:4"
    ),
    "swedish": (
        "?:2:0 A:8:1 B:2:4 C:1:8 D:5:1 E:7:1 F:2:3 G:3:2 H:2:2 I:5:1 J:1:7 K:3:2 L:5:1 M:3:2 "
        "N:6:1 O:5:2 P:2:4 Q:0:0 R:8:1 S:8:1 T:8:1 U:3:4 V:2:3 W:0:0 X:1:8 Y:1:7 Ü:0:0 Z:1:10 "
        "Å:2:4 Ä:2:3 Æ:0:0 Ö:2:4"
    ),
    "slovene": (
        "?:2:0 A:10:1 B:2:4 C:1:8 Č:1:5 D:4:2 E:11:1 F:1:10 G:2:4 H:1:5 I:9:1 J:4:1 K:3:3 L:4:1 "
        "M:2:3 N:7:1 O:8:1 P:2:3 Q:0:0 R:6:1 S:6:1 Š:1:6 T:4:1 U:2:3 V:4:2 W:0:0 X:0:0 Y:0:0 "
        "Z:2:4 Ž:1:10"
    ),
}

TILE_SETS = {key: TileSet(key, table) for key, table in _TABLES.items()}
ENGLISH = TILE_SETS["english"]

NAMES = {
    "english": phrase("English"),
    "spanish": phrase("Spanish"),
    "spanish-na": phrase("Spanish, North American"),
    "french": phrase("French"),
    "german": phrase("German"),
    "catalan": phrase("Catalan"),
    "polish": phrase("Polish"),
    "dutch": phrase("Dutch"),
    "norwegian": phrase("Norwegian"),
    "swedish": phrase("Swedish"),
    "slovene": phrase("Slovene"),
}


def name_of(tiles: TileSet) -> str:
    return str(NAMES.get(tiles.key, tiles.name))


_LISTS = {
    "english": "CSW|NWL|NSWL|TWL|OSPD|OSW|CEL|ECWL",
    "spanish": "FILE|FISE",
    "french": "FRA|ODS",
    "german": "RD",
    "catalan": "DISC",
    "polish": "OSPS",
    "norwegian": "NSF",
    "dutch": "DSW",
    "slovene": "SLV",
}


def tiles_of_list(name: str) -> str:
    """The key of the tile set that a word list's name tells, as CSW21 does; else nothing."""
    letters = re.split("[^A-Z]", name.upper())[0]
    return next((key for key, names in _LISTS.items() if letters in names.split("|")), "")
