"""Writing for tsh: one division file, a folder's worth as a zip, or its archive."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode
from tournament.core.snapshot import Snapshot, Tournament
from tournament.formats.tsh.config import Key, perl
from tournament.formats.tsh.config_writing import realm_of, settings_of
from tournament.formats.tsh.labels import by_tsh_name
from tournament.formats.tsh.losses import division_losses, event_losses
from tournament.formats.tsh.player_data import data_of
from tournament.formats.tsh.players import PlayerData, player_line
from tournament.formats.tsh.prize_writing import prize_lines
from tournament.formats.tsh.realms import WHOLE_NAMES
from tournament.formats.tsh.schedule import SYSTEM, autopair_lines
from tournament.formats.written import Written, some


class _Folder(NamedTuple):
    config: str
    files: dict[str, str]
    notes: list[str]

    @property
    def archive(self) -> bytes:
        files = (
            f"#begin_file name={n}\n{text}#end_file name={n}\n" for n, text in self.files.items()
        )
        return "".join(["# tsh archive file\n", self.config, *files]).encode()


def write_t(snapshot: Snapshot) -> Written:
    """In Latin-1, which tsh expects, unless that would lose a letter."""
    players = list(data_of(snapshot))
    text = _text(map(player_line, players))
    content = text.encode("latin-1", "replace")
    losses = [_("A .t file has no settings: no spread cap, number of rounds, rules or prizes.")]
    if snapshot.plan.tables:
        losses.append(_("It has boards, from 1. The tables at which they stand go in a config."))
    if decode(content) != text:
        content = text.encode()
        losses.append(_("This file is UTF-8. Its config needs: config tfile_encoding = 'utf8'"))
    return Written(content, [*losses, *division_losses(snapshot, content), *_no_surname(players)])


def write_tsh_zip(tournament: Tournament) -> Written:
    """`config.tsh` and a `.t` file for each division, to unpack into a folder of tsh."""
    folder, content = _folder(tournament), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in {"config.tsh": folder.config, **folder.files}.items():
            packed.writestr(name, text)
    return Written(content.getvalue(), event_losses(tournament, folder.archive) + folder.notes)


def write_tsh_archive(tournament: Tournament) -> Written:
    """The one file that tsh uploads, `all.tsh`."""
    folder = _folder(tournament)
    return Written(folder.archive, event_losses(tournament, folder.archive) + folder.notes)


def _folder(tournament: Tournament) -> _Folder:
    divisions = by_tsh_name(tournament)
    settings = settings_of(tournament, divisions) | {Key("tfile_encoding"): "utf8"}
    lines = [f"division {name} {_file(name)}" for name in divisions]
    lines += (f"config {key} = {perl(value)}" for key, value in settings.items())
    for name, division in divisions.items() if settings[Key(SYSTEM)] == "auto" else ():
        lines += autopair_lines(name, division)
    config = _text([*lines, *prize_lines(divisions)])
    turned = realm_of(settings) not in WHOLE_NAMES
    players = {_file(name): list(data_of(division, turned)) for name, division in divisions.items()}
    files = {name: _text(map(player_line, each)) for name, each in players.items()}
    if not all(text.isascii() for text in (config, *files.values())):
        config = "encoding UTF-8\n" + config
    everyone = (data for each in players.values() for data in each)
    return _Folder(config, files, [*_no_surname(everyone)] if turned else [])


def _no_surname(players: Iterable[PlayerData]) -> Iterator[str]:
    if names := [data.name for data in players if "," not in data.name]:
        text = _("tsh’s aupair command stops at a name with no surname and comma: %(names)s.")
        yield text % {"names": some(names)}


def _file(division: str) -> str:
    return f"{division.lower()}.t"


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
