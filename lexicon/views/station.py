"""The judge's station, for an event or for one list, online or as a file."""

import re
from dataclasses import dataclass
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lexicon import practice, storage
from lexicon.models import WordList
from lexicon.services import accepts, rule, words_typed
from lexicon.tiles import RACK_SIZE, TileSet
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.throttle import Throttle, Throttled, client_address
from rackside.base.web import download

MOST_WORDS = RACK_SIZE + 1  # the main word, and a cross-word for each tile
MOST_TYPED = 400
VERDICT_SECONDS = 10
IDLE_SECONDS = 15
# A hall of 300 players behind one address could each challenge in the same minute.
PLAYS = Throttle("judge", tries=300, seconds=60)


@dataclass(frozen=True)
class Station:
    word_list: WordList
    tiles: TileSet
    serves: str = ""  # the divisions, where an event has more than one list
    log: Space | None = None


def show(request: HttpRequest, station: Station, back: str, trusted: bool = False) -> HttpResponse:
    """The station, or its verdict. A `trusted` device is not held to the hall's allowance."""
    page = {**_page(station), "back": back}
    if request.method != "POST":
        return render(request, "lexicon/station.html", page)
    typed = request.POST.get("words", "")
    try:
        if not trusted:
            PLAYS.spend(client_address(request))
        words = _play(typed, station.tiles)
        page |= {"words": words, "acceptable": _verdict(station, words)}
    except Refusal as refusal:
        page |= {"refusal": refusal, "typed": typed[:MOST_TYPED]}
        status = 429 if isinstance(refusal, Throttled) else 422
        return render(request, "lexicon/station.html", page, status=status)
    response = render(request, "lexicon/ruled.html", page)
    response["Refresh"] = f"{VERDICT_SECONDS}; url={request.path}"  # for want of JavaScript
    return response


def as_file(request: HttpRequest, station: Station) -> HttpResponse:
    """The station as one HTML file, with the whole list inside it."""
    word_list = station.word_list
    words = sorted(filter(station.tiles.spells, storage.words_of(word_list).iterkeys()))
    page = {
        **_page(station),
        "words_in_short": "".join(map(_after, ["", *words], words)),
        "style": _static("base/site.css") + _static("lexicon/station.css"),
        "script": _static("lexicon/station.js"),
        "licence": word_list.bundled and practice.licence_file(word_list.pk).read_text("utf-8"),
    }
    html = render_to_string("lexicon/offline.html", page, request)
    name = f"judge-{slugify(word_list.name) or word_list.edition}.html"
    return download(html.encode(), name, "text/html; charset=utf-8")


def _page(station: Station) -> dict[str, object]:
    return {
        "station": station,
        "word_list": station.word_list,
        "counts": range(1, MOST_WORDS + 1),
        "letters": "".join(station.tiles.letters),
        "idle_seconds": IDLE_SECONDS,
        "verdict_seconds": VERDICT_SECONDS,
    }


def _play(typed: str, tiles: TileSet) -> list[str]:
    if len(typed) > MOST_TYPED or len(words := words_typed(typed, tiles)) > MOST_WORDS:
        raise Refusal(_("That is more than one play. A play makes at most eight words."))
    # Read from what was typed: dropping a mark could join two words into a third.
    letters = re.sub(r"[\s,;]|L·(?=L)", "", tiles.capitals(typed))
    if not letters.isalpha():
        raise Refusal(_("Not judged: a word may have only letters. Correct it."))
    return words


def _verdict(station: Station, words: list[str]) -> bool:
    if station.log is None:
        return accepts(station.word_list, words, station.tiles)
    return rule(station.word_list, words, station.log, station.tiles)


def _after(previous: str, word: str) -> str:
    """`word` as the number of letters that it shares with the one before, then the rest."""
    shared = len(previous)
    while not word.startswith(previous[:shared]):
        shared -= 1
    return f"{shared}{word[shared:]}"


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")
