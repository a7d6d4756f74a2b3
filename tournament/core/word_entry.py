"""Reading typed words, and putting words into their game."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from lexicon.tiles import BLANK, TileSet
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.snapshot import PairingRow
from tournament.core.words import NotableWord, Origin

WORD_LENGTHS = range(2, 16)  # in tiles
_ENTRY = re.compile(r"[\s,;]*([^\s\d,;:=+*-]+) ?(\*?)[\s,:=+]*(-?\d{1,9})(?![.\d])[\s,;]*")


def read_words(text: str, tiles: TileSet, by_b: bool) -> tuple[NotableWord, ...]:
    """From `QUIxOTIC 131, ZAX 62`."""
    words, rest = [], text.strip()
    while rest:
        if not (entry := _ENTRY.match(rest)):
            message = _(
                "Type each word and then its score, as in QUIXOTIC 131. Look at “%(text)s”."
            )
            raise Refusal(message % {"text": rest[:30]})
        word, score = _spelled(entry[1], tiles), int(entry[3])
        if not 0 < score <= limits.PLAY:
            message = _("%(word)s cannot score %(score)d: a notable word scores 1 to %(limit)d.")
            raise Refusal(message % {"word": word, "score": score, "limit": limits.PLAY})
        words.append(NotableWord(by_b, word, score, starred=bool(entry[2])))
        rest = rest[entry.end() :]
    return tuple(words)


def _spelled(typed: str, tiles: TileSet) -> str:
    """Small letters are blanks only among more capitals, since a phone types “Zax”."""
    typed = re.sub(r"[][()]", "", typed)
    word = tiles.word(typed)
    values: dict[str, object] = {"word": "".join(word), "count": len(word)}
    if len(word) not in WORD_LENGTHS:
        raise Refusal(_("A word has 2 to 15 tiles, and %(word)s has %(count)d.") % values)
    if sum(map(str.isupper, typed)) > sum(map(str.islower, typed)):
        with suppress(Refusal):  # for a letter that only its capital spells out, such as ß
            marked = tiles.split(typed)
            word = marked if len(marked) == len(word) else word
    short = (word.count(tile) - tiles.counts[tile] for tile in set(word) if tile.isupper())
    blanks = sum(map(str.islower, word)) + sum(max(count, 0) for count in short)
    if blanks > tiles.counts[BLANK]:
        message = _("%(word)s would take %(count)d blanks, and the set has %(held)d.")
        raise Refusal(message % (values | {"count": blanks, "held": tiles.counts[BLANK]}))
    return "".join(word)


def with_words(game: PairingRow, words: Iterable[NotableWord], names: Sequence[str]) -> PairingRow:
    """With `words` beside those that it has. A word that it has already changes nothing."""
    for word in words:
        game = _with_word(game, word, names[word.by_b])
    return game


def with_claims(game: PairingRow, words: Iterable[NotableWord]) -> PairingRow:
    """With those of `words` that fit, as claims. They come with a result that must not wait."""
    for word in words:
        with suppress(Refusal):
            game = _with_word(game, replace(word, origin=Origin.CLAIMED), "")
    return game


def _with_word(game: PairingRow, word: NotableWord, name: str) -> PairingRow:
    if not game.played:
        raise Refusal(_("This game has no result yet. Its words go in with its scores."))
    values: dict[str, object] = {"name": name, "word": word.word, "score": word.score}
    claimed = word.origin is Origin.CLAIMED
    # An accepted word settles every claim of it, whatever score they gave.
    kept = [w for w in game.words if claimed or w.key != word.key or w.origin is not Origin.CLAIMED]
    own = [w for w in kept if w.by_b == word.by_b]
    if any((w.key, w.score) == (word.key, word.score) for w in own):
        return replace(game, words=tuple(kept))
    standing = {w.key: w.score for w in own if w.origin is not Origin.CLAIMED}
    if word.key in standing:
        message = _("%(name)s has %(word)s in this game already, for %(score)d.")
        raise Refusal(message % (values | {"score": standing[word.key]}))
    if sum((w.origin is Origin.CLAIMED) == claimed for w in own) >= limits.NOTABLE_WORDS:
        message = _("A player has at most %(limit)d notable words in a game.")
        raise Refusal(message % {"limit": limits.NOTABLE_WORDS})
    final = game.scores(game.a)[word.by_b]
    scored = max(final, game.racks.before[word.by_b]) if game.racks else final
    if (total := word.score + sum(standing.values())) > scored:
        message = _("%(name)s scored %(final)d, but with %(word)s their words come to %(total)d.")
        raise Refusal(message % (values | {"final": final, "total": total}))
    return replace(game, words=(*kept, word))


def with_recorded(game: PairingRow, words: Iterable[NotableWord]) -> PairingRow:
    """With `words` in place of those that a record gave it before."""
    typed = (word for word in game.words if word.origin is not Origin.RECORDED)
    new = replace(game, words=(*typed, *words) if game.played or game.record else ())
    return with_allowed(new, [word for word in game.words if word.allowed])


def with_allowed(game: PairingRow, words: Iterable[NotableWord]) -> PairingRow:
    """A word is good or not whoever played it, so each copy of it in the game is allowed."""
    good = {word.word.upper() for word in words}
    marked = (replace(w, allowed=True) if w.word.upper() in good else w for w in game.words)
    return replace(game, words=tuple(marked))


def without_words(game: PairingRow, words: Sequence[NotableWord]) -> PairingRow:
    return replace(game, words=tuple(word for word in game.words if word not in words))
