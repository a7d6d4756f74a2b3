"""Whether a word list looks like the language of its tile set."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from math import log

from lexicon.tiles import TILE_SETS, TileSet
from lexicon.tiles.sets import name_of
from rackside.base.plain.i18n import gettext as _

WHOLE_LIST = 5000  # words; a shorter list is taken for a selection, which may lack any word
_SPANISH = "sol pan luz agua casa leche calle perro mucho noche tiempo ciudad hombre ventana"
_EVERYDAY = {
    "english": "the dog sun with bird have water house night friend people window kitchen morning",
    "spanish": _SPANISH,
    "spanish-na": _SPANISH,
    "french": "eau feu oui nuit jour avec chien rouge homme maison soleil oiseau cheval voiture",
    "german": "und ich auf haus hund buch nacht sonne vogel wasser freund schule fenster mädchen",
    "catalan": "gos nit amb llum home aigua ocell cotxe ciutat menjar formatge finestra vermell",
    "polish": "dom noc kot woda pies ptak chleb mleko dzień słońce miasto szkoła książka",
    "dutch": "het zon een huis hond boek brood vogel nacht vriend straat meisje keuken ochtend",
    "norwegian": "jeg hus øye vann fugl ikke jente skole brød vindu kvinne vinter kjøkken",
    "swedish": "och jag öga hund bröd inte fågel skola vatten flicka kvinna fönster kärlek",
    "slovene": "pes noč oko voda hiša kruh mleko sonce mesto knjiga ptica človek prijatelj",
}


def language_doubts(words: Sequence[str], tiles: TileSet) -> Iterator[str]:
    yield from _everyday_doubts(words, tiles) if tiles.key in _EVERYDAY else ()
    # As when a program has dropped the accents, or written Ä as AE.
    if len(words) >= WHOLE_LIST and (unused := _unused(words, tiles)):
        yield _("No word has any of these tiles: %(tiles)s.") % {"tiles": " ".join(unused)}


def _unused(words: Sequence[str], tiles: TileSet) -> list[str]:
    text = " ".join(words)
    return [tile for tile in tiles.letters if tiles.counts[tile] and tile not in text]


def _everyday_doubts(words: Sequence[str], tiles: TileSet) -> Iterator[str]:
    lengths = set(map(len, words))  # a list may be of seven-letter words alone
    wanted = {
        key: [word for word in tiles.capitals(text).split() if len(word) in lengths]
        for key, text in _EVERYDAY.items()
    }
    found = {word for everyday in wanted.values() for word in everyday}.intersection(words)
    shares = {key: _share(everyday, found) for key, everyday in wanted.items() if len(everyday) > 2}
    if (own := shares.get(tiles.key)) is None:
        return
    other = max(shares, key=shares.__getitem__)
    if outdone := shares[other] > max(own + 0.2, 0.6):
        values = {"language": name_of(tiles), "other": name_of(TILE_SETS[other])}
        yield _("Its words fit the set “%(other)s” better than “%(language)s”.") % values
    if outdone or (own < 0.8 and len(words) >= WHOLE_LIST):
        lacking = ", ".join([word for word in wanted[tiles.key] if word not in found][:5])
        yield _("It lacks everyday words, such as %(words)s.") % {"words": lacking}


def _share(wanted: Sequence[str], found: Container[str]) -> float:
    return sum(word in found for word in wanted) / len(wanted)


def likelihood(numbers: Counter[int], alphabet: Sequence[str], counts: Mapping[str, int]) -> float:
    """The logarithm of the chance of drawing these tiles, numbered from 1, from such a set.

    A set has more of the letters that its language uses more, so it is a model of the language.
    """
    if max(numbers) > len(alphabet):
        return float("-inf")
    weights = [counts.get(tile, 0) + 0.1 for tile in alphabet]
    return sum(times * log(weights[number - 1] / sum(weights)) for number, times in numbers.items())
