"""Telling a heading or a remark in a typed list from a player who has no rating."""

import re
from collections import Counter

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.formats.names import is_bye
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes, quoted
from tournament.formats.sheets.typed_lines import Typed

# How much it says when a line differs from most others in each way.
_WEIGHTS = {"bare": 1, "one word": 1, "after a gap": 1, "lower case": 2, "capitals": 2}
_WEIGHTS |= {"figures": 2}
_WORTH_ASKING = 2
_PLAINLY = re.compile(
    r"[^:]+:|([-=*#_\[]).+[-=*#_\]]|wait(ing)?[- ]?list(ed)?|reserves?|lista de espera|suplentes"
)


def without_headings(listed: list[Typed], notes: Notes, headed: bool = False) -> list[Typed]:
    """A division's heading, which has no words, stays. Under a header, most lines are players."""
    numbers = [typed.line.place.line or 0 for typed in listed]
    gaps = [i and number - numbers[i - 1] > 1 for i, number in enumerate(numbers)]
    gaps[:1] = gaps[1:2] or gaps[:1]  # a title has its gap below it
    looks = [_looks(typed, bool(gap)) for typed, gap in zip(listed, gaps, strict=True)]
    uses = Counter(look for own in looks for look in own)
    others = sum(bool(typed.words) for typed in listed) - 1
    rare = {look for look, count in uses.items() if others and (count - 1) * 4 <= others}
    kept, skipping = [], False
    for index, (typed, own) in enumerate(zip(listed, looks, strict=True)):
        title = index == 0 and "after a gap" in own and _is_title(typed, listed[1:])
        oddness = sum(_WEIGHTS[look] for look in own & rare)
        if headed:
            title, oddness = False, min(oddness, _WORTH_ASKING)
        if index == 0 and not headed and _ends_with_year(typed, listed[1:], "after a gap" in own):
            own, oddness = own | {"bare"}, _WORTH_ASKING
        if ("bare" in own or title) and not is_bye(typed.name):
            answer = _asked(typed, oddness, title, notes)
        else:
            answer = "player"
        if answer != "player" or not typed.words:
            skipping = answer == "leave-out"
        if answer == "player" and not skipping:
            kept.append(typed)
    return kept


def _looks(typed: Typed, gap: bool) -> set[str]:
    name = " ".join(typed.words)
    found = {
        "bare": not typed.cells,
        "one word": " " not in name,
        "after a gap": gap,
        "lower case": " " in name and name.split()[-1].islower(),
        "capitals": len(name) > 3 and name.isupper(),
        "figures": bool(re.search(r"\d\D|\d{3}", name)),
    }
    return {look for look, has in found.items() if has and name}


def _is_title(first: Typed, rest: list[Typed]) -> bool:
    """One cell, even `Maple Open 2031`, above rows that have several."""
    alone = [typed.line.text in typed.line.cells for typed in (first, *rest[:9])]
    return len(alone) > 2 and alone[0] and sum(alone[1:]) * 3 < len(alone[1:])


def _ends_with_year(first: Typed, rest: list[Typed], gap: bool) -> bool:
    """`Maple Open 2031`, set apart or above names with no rating."""
    year = re.search(r" 20[2-4]\d$", first.line.text) and first.line.text in first.line.cells
    return bool(year and rest) and (gap or not any(typed.cells for typed in rest))


def _asked(typed: Typed, oddness: int, title: bool, notes: Notes) -> str | None:
    place, values = typed.line.place, {"text": quoted(typed.line.text)}
    plainly = title or _PLAINLY.fullmatch(fold(typed.line.text[:100]))
    if not plainly and oddness < _WORTH_ASKING:
        return "player"
    text = _("Is “%(text)s” a player?") % values
    if len(notes.questions) > MOST_NOTES:
        notes.problem(place, text)
        return None
    options = (
        Option("player", _("Yes")),
        Option("heading", _("No, but those under it are")),
        Option("leave-out", _("No, and leave out those under it")),
    )
    usual = "heading" if plainly else "player" if oddness == _WORTH_ASKING else None
    return notes.ask(place, "heading", text, *options, usual=usual)
