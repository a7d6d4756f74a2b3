"""Names in the files that are sent for rating, which hold plain Latin letters and no digits."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import PLAIN_LETTERS, tidy
from tournament.core.namesakes import told_apart
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.formats.written import some

# Signs within a word. As spaces, they would part a surname: Catalan's `Gal·lego` has one.
_SIGNS = str.maketrans("ʼʻʽʹ′`´‐‑‒—−ŀĿ", "'''''''-----lL", "·")


class Unspelled(NamedTuple):
    """Someone whose name a file cannot hold."""

    player: Player
    label: str
    reason: str


class SpellingsNeeded(Refusal):
    def __init__(self, unspelled: Sequence[Unspelled]) -> None:
        lines = [f"{each.label}: {each.reason}" for each in unspelled]
        super().__init__("\n".join([_("These names need a spelling for this file."), *lines]))
        self.unspelled = unspelled


def spelled(player: Player) -> str:
    """With no accents, and no sign that a reader could take for more than a name."""
    kept = re.sub(r"[^\w'.,&()-]|_", " ", _bare(player.spelling or player.name))
    return " ".join(kept.split()).lstrip("'.,&()- ")


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", tidy(text).translate(_SIGNS))
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(PLAIN_LETTERS)


def letters_of(name: str) -> str:
    return "".join(filter(str.isalpha, name.upper()))


def unspelled(
    tournament: Tournament,
    written: Callable[[Player], str],
    member: Callable[[Player], str] = lambda player: "",
) -> list[Unspelled]:
    """The file's reader tells people apart by the letters that are `written`, and by `member`."""
    people = [
        (division, player) for division in tournament.divisions for player in division.players
    ]
    keys = [letters_of(written(player)) + member(player) for _division, player in people]
    # The very same name in two divisions may be one person, who has moved.
    uses = Counter((division.name, key) for (division, _p), key in zip(people, keys, strict=True))
    names = defaultdict(set)
    for (_division, player), key in zip(people, keys, strict=True):
        names[key].add(player.name)
    found, label = {}, labels(tournament)
    for (division, player), key in zip(people, keys, strict=True):
        alike = uses[division.name, key] > 1 or len(names[key]) > 1
        if reason := _fault(spelled(player), written(player) if alike else ""):
            found[player.person] = Unspelled(player, label[player.person], reason)
    return list(found.values())


def _fault(name: str, shared: str) -> str:
    if re.search(r"\d", name):
        return _("A name in this file cannot have a digit.")
    if not (name.isascii() and name):
        return _("A name in this file must be in the letters A to Z.")
    text = _("In this file it would be “%(name)s”, the same as another player’s.")
    return text % {"name": shared} if shared else ""


def labels(tournament: Tournament) -> dict[str, str]:
    """By person: their name, with what tells namesakes apart on the site."""
    people = {p.person: (p, d.name) for d in reversed(tournament.divisions) for p in d.players}
    players, places = [p for p, _at in people.values()], [at for _p, at in people.values()]
    return dict(zip(people, told_apart(players, places), strict=True))


def respelled(snapshot: Snapshot, spellings: Mapping[str, str]) -> Snapshot:
    """`spellings` is by person."""
    given = (player for player in snapshot.players if player.person in spellings)
    return snapshot.with_players(*(replace(p, spelling=spellings[p.person]) for p in given))


def ascii_title(text: str) -> str:
    """What is left of an event's or a division's name in ASCII, which may be nothing."""
    title = " ".join(_bare(text).encode("ascii", "ignore").decode().split()).lstrip("* ")
    return title if any(map(str.isalnum, title)) else ""


def division_titles(divisions: Sequence[Snapshot]) -> list[str]:
    """In ASCII, and all different. One that has no such name gets a letter."""
    own = [ascii_title(division.name) for division in divisions]
    uses = Counter(title.upper() for title in own)
    spare = (a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase if a + b not in uses)
    return [title if title and uses[title.upper()] == 1 else next(spare) for title in own]


def other_names(divisions: Sequence[Snapshot]) -> Iterator[str]:
    """A kept spelling outlives a change of name, so each file says which it has used."""
    players = {p.person: p for division in divisions for p in division.players}.values()
    if used := [f"{p.name} → {p.spelling}" for p in players if p.spelling not in ("", p.name)]:
        text = _("These players have their name for rating files: %(names)s.")
        yield text % {"names": "; ".join(used)}
    pairs = zip(divisions, division_titles(divisions), strict=True)
    if changed := [f"{d.name} → {title}" for d, title in pairs if title != _bare(d.name)]:
        yield _("These divisions have other names in the file: %(names)s.") % {
            "names": some(changed)
        }
