"""A child's name as the public may see it: `Ada A.`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from rackside.base.plain import limits
from rackside.base.plain.text import PLAIN_LETTERS, fold
from tournament.core.namesakes import told_apart
from tournament.core.pairs import JOINT, given_first
from tournament.core.snapshot import Player
from tournament.formats.names import PARTICLES, surname_first

MASK = "○"  # for a surname of which one character may be the whole
LONGEST_DETAIL = 40

# Chinese, Japanese and Korean, where the surname comes first and often with no space after it.
_EASTERN = re.compile(
    r"[\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_LATIN = "[a-z\u00df-\u024f]"  # other scripts may have no space round a name
_JOINTS = re.compile(r" (?:&|and|/|\+) ")
_ASIDE = re.compile(r" \(.*|\(.*?\)|\[.*?\]")
_BREAKS = re.compile(r"(?<=\.)|[_/()\[\]·・•]")


@lru_cache(maxsize=8192)
def short_name(name: str) -> str:
    """One given name and an initial: a second given name cannot be told from a first surname.

    Whatever is in brackets goes. What comes out is left as it is by a second call.
    """
    bare = _ASIDE.sub(" ", name).strip() or name
    return JOINT.join(filter(None, map(_of_one, _JOINTS.split(bare)))) or MASK


def short_names(players: Sequence[Player], places: Sequence[str]) -> list[str]:
    """In order, and all different, by nothing that is not public already. See `told_apart`."""
    short = [
        replace(
            each, name=short_name(each.name), team=each.team * (len(each.team) <= LONGEST_DETAIL)
        )
        for each in players
    ]
    return [name[: limits.NAME] for name in told_apart(short, places)]


def with_short_names(text: str, names: Iterable[str]) -> str:
    """For a notice, or a message that was written for the desk. Only whole names are known."""
    people = {one for name in names for one in _JOINTS.split(name) if short_name(one) != one}
    forms = {form: short_name(one) for one in sorted(people) for form in (one, given_first(one))}
    for form in sorted(filter(None, forms), key=len, reverse=True):
        if (name := _plain(form)) in _plain(text):
            stop = r"\.?" * forms[form].endswith(".")  # an initial may end a sentence
            whole = f"(?<!{_LATIN}){re.escape(name)}(?!{_LATIN}){stop}"
            for found in reversed([*re.finditer(whole, _plain(text))]):
                text = text[: found.start()] + forms[form] + text[found.end() :]
    return text


@lru_cache(maxsize=16)
def _plain(text: str) -> str:
    """With no case, accents or curly signs, and each letter where it was."""
    letters = ((letter, fold(letter.translate(PLAIN_LETTERS))) for letter in text)
    return "".join(plain if len(plain) == 1 else letter for letter, plain in letters)


def _of_one(name: str) -> str:
    words = _BREAKS.sub(" ", name).split()
    named = [word for word in words if any(char.isalpha() for char in word)]
    if MASK in name and len(words) <= 2:
        return " ".join(words)
    if named and _EASTERN.match(named[0]) and not re.search("[·・•]", name):
        return _masked([word.strip(",") for word in named if _EASTERN.match(word)])
    if len(named) == 2 and _is_surname_in_capitals(*named):
        named = [f"{named[0]},", named[1]]
    surname, given, *_suffix = [*surname_first(" ".join(named).strip(", ")).split(","), ""]
    if not (given.split() and surname.split()):  # one word, perhaps with a number: `Player 12`
        return " ".join(words).replace(",", "").strip()
    proper = [word for word in surname.split() if word.lower() not in PARTICLES]
    return f"{given.split()[0]} {_initial((proper or surname.split())[0])}"


def _masked(words: list[str]) -> str:
    """With no space to go by, the later half is taken for the given name."""
    whole = words[0]
    return MASK + (words[-1] if words[1:] else whole[len(whole) - len(whole) // 2 :])


def _is_surname_in_capitals(first: str, second: str) -> bool:
    """`ALDER Ada`, but not `AJ Alder` or `ADA ALDER`."""
    capitals = first.isupper() and first[-1].isalpha() and re.search("[AEIOUY]", first)
    return bool(capitals) and len(first) > 2 and not second.isupper()


def _initial(surname: str) -> str:
    letters = surname[next((at for at, char in enumerate(surname) if char.isalpha()), 0) :]
    if _EASTERN.match(letters):
        return MASK
    marks = takewhile(lambda char: unicodedata.category(char)[0] == "M", letters[1:])
    return f"{letters[0].upper()[0]}{''.join(marks)}."
