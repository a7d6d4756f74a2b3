"""Reading the high word of a `.TOU` file, which names its player but not its round."""

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.results import names
from tournament.core.snapshot import PairingRow, Snapshot
from tournament.core.word_entry import read_words, with_words
from tournament.formats.likeness import plain_key
from tournament.formats.questions import Option
from tournament.formats.reading import Notes, Place

NONE = "none"


def with_high_word(snapshot: Snapshot, place: Place, line: str, notes: Notes) -> Snapshot:
    try:
        return _placed(snapshot, place, line, notes)
    except Refusal as refusal:
        text = _("The high word is left out: %(line)s. %(reason)s")
        notes.warn(place, text % {"line": tidy(line)[:60], "reason": refusal})
        return snapshot


def _placed(snapshot: Snapshot, place: Place, line: str, notes: Notes) -> Snapshot:
    """In the only game in which its player scored that much, or else the one that is chosen."""
    parts = line.split()
    # A name that fills its 20 columns runs into the word.
    readings = {
        plain_key(line[:20]): line[20:],
        plain_key(" ".join(parts[:-2])): " ".join(parts[-2:]),
    }
    players = [player for player in snapshot.players if plain_key(player.name) in readings]
    if len(players) != 1:
        raise Refusal(_("It does not name one player of this division."))
    player, found = players[0], {}
    for number, game in snapshot.games():
        if game.played and player.number in game.players:
            text = readings[plain_key(player.name)]
            words = read_words(text, snapshot.profile.tiles, player.number == game.b)
            if sum(word.score for word in words) <= game.scores(player.number)[0]:
                found[number] = with_words(game, words, names(snapshot, game))
    if not found:
        raise Refusal(_("Its player has no game with that many points."))
    if len(found) == 1:
        return snapshot.with_game(*found.popitem())
    options = [
        Option(str(number), _label(snapshot, number, game)) for number, game in found.items()
    ]
    text = _("In which game was the high word played? %(line)s") % {"line": tidy(line)[:60]}
    answer = notes.ask(place, "word", text, Option(NONE, _("Leave it out")), *options, usual=NONE)
    if answer is None or answer == NONE:
        return snapshot
    return snapshot.with_game(int(answer), found[int(answer)])


def _label(snapshot: Snapshot, number: int, game: PairingRow) -> str:
    a, b = names(snapshot, game)
    return _("%(a)s against %(b)s in round %(round)d") % {"a": a, "b": b, "round": number}
