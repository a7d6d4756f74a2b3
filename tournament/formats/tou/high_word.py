"""Reading the high word of a `.TOU` file, which names its player but not its round."""

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.results import names
from tournament.core.snapshot import Snapshot
from tournament.core.word_entry import read_words, with_words
from tournament.formats.likeness import plain_key
from tournament.formats.reading import Notes, Place


def with_high_word(snapshot: Snapshot, place: Place, line: str, notes: Notes) -> Snapshot:
    try:
        return _placed(snapshot, line)
    except Refusal as refusal:
        text = _("The high word is left out: %(line)s. %(reason)s")
        notes.warn(place, text % {"line": tidy(line)[:60], "reason": refusal})
        return snapshot


def _placed(snapshot: Snapshot, line: str) -> Snapshot:
    """In the only game in which its player scored that much."""
    parts = line.split()
    # A name that fills its 20 columns runs into the word.
    readings = {
        plain_key(line[:20]): line[20:],
        plain_key(" ".join(parts[:-2])): " ".join(parts[-2:]),
    }
    players = [player for player in snapshot.players if plain_key(player.name) in readings]
    if len(players) != 1:
        raise Refusal(_("It does not name one player of this division."))
    player, found = players[0], []
    for number, game in snapshot.games():
        if game.played and player.number in game.players:
            text = readings[plain_key(player.name)]
            words = read_words(text, snapshot.profile.tiles, player.number == game.b)
            if sum(word.score for word in words) <= game.scores(player.number)[0]:
                found.append((number, with_words(game, words, names(snapshot, game))))
    if len(found) != 1:
        raise Refusal(_("The file does not tell in which game it was played. Add it to that game."))
    return snapshot.with_game(*found[0])
