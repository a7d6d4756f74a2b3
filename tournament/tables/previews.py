"""What a shared link says of its page, in a line or two."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rackside.base.plain.rounding import signed
from rackside.base.plain.text import name_list
from tournament.core.overview import Overview
from tournament.core.standings import Standing
from tournament.models import Division, Event
from tournament.storage.overviews import has_several_divisions, overview_of
from tournament.storage.phases import Phase, dates_of
from tournament.tables.days import day_span
from tournament.tables.front import FrontView
from tournament.tables.wording import record

LETTERS = 200
DIVISIONS = 3  # no more would fit


class Preview(NamedTuple):
    title: str
    text: str


def of_event(event: Event) -> Preview:
    return _preview(event, "", _when_and_where(event), _blurb(event))


def of_front(front: FrontView) -> Preview:
    event = front.event
    tops = [
        _top(view.division, view.overview, ended=view.shows == "podium")
        for view in front.divisions[:DIVISIONS]
        if view.shows != "entrants"
    ]
    if front.phase is Phase.LIVE:
        return _preview(event, "", _("Live: %(now)s") % {"now": front.now}, *tops)
    if tops:
        return _preview(event, "", *tops, _when_and_where(event))
    return _preview(event, "", _when_and_where(event), ", ".join(front.size), _blurb(event))


def of_standings(event: Event, divisions: Sequence[Division], number: int) -> Preview:
    """After round `number`, or with 0 the latest."""
    views = [(row, overview_of(row)) for row in divisions[:DIVISIONS]]
    begun = [(row, view.after(number) if number else view) for row, view in views if view.begun]
    if not begun:
        return _preview(event, _("Standings"), _("Before round 1"), _when_and_where(event))
    extent = max((view.extent() for _row, view in begun), key=lambda each: each.round)
    tops = (_top(row, view, ended=view.decided) for row, view in begun)
    return _preview(event, _("Standings"), extent.title, *tops)


def of_pairings(event: Event, divisions: Sequence[Division], number: int) -> Preview:
    """Of round `number`, or with 0 of the one on show, and its top tables."""
    parts: list[str] = []
    for main in map(overview_of, divisions[:DIVISIONS]):
        view = main if number or main.games_out else main.playoff or main
        if not 0 < (shown := number or view.on_show) <= len(view.snapshot.rounds):
            continue
        parts.append(view.title(shown))
        for game in [game for game in view.snapshot.round(shown).games if game.b][:1]:
            a, b = (view.names[player] for player in game.players)
            parts.append(_("%(a)s against %(b)s") % {"a": a, "b": b})
    told = dict.fromkeys(parts) or [_("The pairings are not out yet"), _when_and_where(event)]
    return _preview(event, _("Pairings"), *told)


def of_player(division: Division, number: int) -> Preview:
    event, view = division.event, overview_of(division)
    if not view.begun:
        return _preview(event, view.names[number], _when_and_where(event), _blurb(event))
    row = next(row for row in view.standings if row.player.number == number)
    values = {"rank": row.rank, "field": len(view.standings), "record": _record(row)}
    text = _("Rank %(rank)d of %(field)d, on %(record)s")
    if view.decided:
        values["rank"] = next(p.place for p in view.placings if p.standing.player == row.player)
        text = _("Final place %(rank)d of %(field)d, on %(record)s")
    extent = "" if view.decided else view.extent().title
    return _preview(event, view.names[number], _in(division, text % values), extent)


def _top(division: Division, view: Overview, ended: bool) -> str:
    """Who has won, or leads."""
    if ended:
        rows = [each.standing for each in view.placings if each.place == 1]
        one, several = _("%(names)s won, on %(record)s"), _("%(names)s won jointly, on %(record)s")
        if view.playoff:
            one = _("%(names)s won the playoff")
    else:
        rows = [row for row in view.standings if row.rank == 1]
        one, several = _("%(names)s leads, on %(record)s"), _("%(names)s lead, on %(record)s")
        if view.snapshot.length is None:  # it may be long over
            one = several = _("%(names)s first, on %(record)s")
    names = name_list(view.names[row.player.number] for row in rows)
    text = several if len(rows) > 1 else one
    return _in(division, text % {"names": names, "record": _record(rows[0])})


def _in(division: Division, text: str) -> str:
    if not has_several_divisions(division.event):
        return text
    return f"{_('Division %(name)s') % {'name': division.name}}: {text}"


def _record(row: Standing) -> str:
    return f"{record(row)}, {signed(row.spread)}"


def _when_and_where(event: Event) -> str:
    return _joined(", ", (day_span(*dates_of(event)), event.venue))


def _blurb(event: Event) -> str:
    return " ".join(event.description.partition("\n\n")[0].split())


def _preview(event: Event, subject: str, *parts: str) -> Preview:
    text = _joined(" · ", parts) or _("Pairings, standings and results.")
    return Preview(_joined(" · ", (subject, event.name)), Truncator(text).chars(LETTERS))


def _joined(between: str, parts: Iterable[str]) -> str:
    return between.join(filter(None, parts))
