"""The feed's one JavaScript object as plain values. It is turned into JSON, and never run."""

import json
import re
from typing import Any

from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode
from tournament.formats.reading import File, Place, check_count

OPENING = re.compile(r"\A\s*+(?:(?:var|let|const)\s++)?newt\s*+=\s*+(?=\{)")
# tsh keeps about a dozen lists for a player, each with a value for every round.
MOST_VALUES = 2 * limits.PAIRINGS * 16
MOST_NAMED = limits.PLAYERS * 100  # lists, objects and their keys
_TOKEN = re.compile(
    r"""
    "(?:[^"\\]++|\\.)*+"?
    | (?P<word>[A-Za-z_]\w*+|(?<![\w.])0\d++)(?P<colon>\s*+:)?
    | (?P<last_comma>,)(?=\s*+[]}])
    """,
    re.VERBOSE | re.DOTALL,
)


def parse_feed(file: File) -> Any:
    """A number that is not whole stays text."""
    place, text = Place(file.name), decode(file.data)
    check_count(place, players=text.count('"pairings":'))
    if text.count(",") > MOST_VALUES or sum(map(text.count, "[{:")) > MOST_NAMED:
        raise place.refusal(_("This feed holds more than the largest event can."))
    body = OPENING.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    tokens = iter(range(MOST_VALUES))

    def as_json(token: re.Match[str]) -> str:
        next(tokens)  # text with no commas in it was not counted above
        return _as_json(token)

    try:
        body = _TOKEN.sub(as_json, body.rstrip("; \t\r\n\x1a"))
        return json.loads(body, strict=False, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError, StopIteration) as error:
        place = Place(file.name, getattr(error, "lineno", None))
        message = _("This feed is cut short, or holds more than plain values. Download it again.")
        raise place.refusal(message) from error


def _as_json(token: re.Match[str]) -> str:
    """A bare key and a last comma come from editors that tidy JavaScript."""
    word = token["word"]
    if word and (token["colon"] or word[0] == "0"):
        return f'"{word}"{token["colon"] or ""}'
    return "null" if word == "undefined" else "" if token["last_comma"] else token[0]
