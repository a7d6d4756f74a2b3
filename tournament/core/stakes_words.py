"""A game's stakes in the reader's language."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import halves, signed
from tournament.core.overview import Overview
from tournament.core.playoff import Series, all_series
from tournament.core.snapshot import PairingRow
from tournament.core.stakes import (
    WIDEST,
    Contest,
    Hope,
    Route,
    Scores,
    SeriesStake,
    Span,
    Stake,
    series_stakes,
    stakes,
)

MOST_NAMED = 3
Names = Mapping[int, str]
_PLACES = (
    phrase("first"),
    phrase("second"),
    phrase("third"),
    phrase("fourth"),
    phrase("fifth"),
    phrase("sixth"),
    phrase("seventh"),
    phrase("eighth"),
)


class Side(NamedTuple):
    player: int
    name: str
    figures: list[tuple[str, str]]  # each with its label
    so_far: str  # empty until a turn has been recorded
    claims: list[str]


class Told(NamedTuple):
    title: str
    sides: list[Side]
    label: str  # of each side's `so_far`
    note: str = ""


def told(main: Overview, game: PairingRow, scores: Scores) -> Told | None:
    """For a game of the division of `main`, or of its playoff. None where nothing is at stake."""
    if not game.open:
        return None
    if main.playoff and main.snapshot.playoff:
        for series in all_series(main.snapshot.playoff.public):
            if any(each.rows[0].id == game.id for each in series.games) and not series.winner:
                return _of_series(series, series_stakes(series, game, scores), main.playoff.names)
    if not (found := stakes(main.snapshot, game, scores)):
        return None
    blind = main.snapshot.ranking.blind
    sides = [_side(stake, main.names, blind) for stake in found]
    spans = (span for stake in found for span in (stake.won, stake.lost, stake.so_far) if span)
    note = _("A range of places depends on the margin and on any other games that are out.")
    if blind:
        note = _("A range of places depends on the margin, other games and tie-breaks.")
    ranged = any(best != worst for best, worst in spans)
    notes = [note] * ranged
    if main.snapshot.playoff_to_come:
        notes.insert(0, _("Places are those before the playoff."))
    return Told(_("At stake in the last round"), sides, _("Place on this score"), " ".join(notes))


def _side(stake: Stake, names: Names, blind: bool) -> Side:
    name = names[stake.player]
    claims = [
        _route(name, claim, names) if isinstance(claim, Route) else _hope(name, claim, names, blind)
        for claim in stake.claims
    ]
    figures = [(_("Place with a win"), _span(stake.won)), (_("With a loss"), _span(stake.lost))]
    return Side(stake.player, name, figures, _span(stake.so_far) if stake.so_far else "", claims)


def _span(span: Span) -> str:
    """Not with a dash, which would read as wins and losses."""
    best, worst = span
    return (
        str(best) if best == worst else _("%(best)d to %(worst)d") % {"best": best, "worst": worst}
    )


def _goal(contest: Contest, place: int, or_better: bool = False) -> Phrase:
    if contest.cut:
        return phrase("a playoff place (top %(count)d)", count=place)
    goal = _PLACES[place - 1] if place <= len(_PLACES) else phrase("place %(number)d", number=place)
    if or_better:
        goal = phrase("%(place)s or better", place=goal)
    if contest.group:
        return phrase("%(place)s in class %(group)s", place=goal, group=contest.group)
    return goal


def _route(name: str, route: Route, names: Names) -> str:
    goal = _goal(route.contest, route.place, route.or_better)
    claim = _given(_("%(name)s takes %(goal)s") % {"name": name, "goal": goal}, route.margin)
    values = {"claim": claim, "names": _listed(route.losers, names)}
    if len(route.losers) > 1:
        return _("%(claim)s, if %(names)s both lose.") % values
    return _("%(claim)s, if %(names)s loses.") % values if route.losers else f"{claim}."


def _given(claim: str, margin: int) -> str:
    """`claim`, with the least that it takes."""
    values = {"claim": claim, "points": abs(margin)}
    if margin > 1:
        return _("%(claim)s with a win by %(points)d or more") % values
    if margin == 1:
        return _("%(claim)s with a win") % values
    if margin == 0:
        return _("%(claim)s with a win or a tie") % values
    if margin > -WIDEST:
        return _("%(claim)s even with a loss by up to %(points)d") % values
    return _("%(claim)s, win or lose") % values


def _hope(name: str, hope: Hope, names: Names, blind: bool) -> str:
    values = {"name": name, "goal": _goal(hope.contest, hope.place)}
    if not hope.rivals:
        if blind:
            return _("%(name)s may still take %(goal)s, on tie-breaks.") % values
        return _("%(name)s may still tie for %(goal)s.") % values
    on = _("the results of %(count)d players") % {"count": len(hope.rivals)}
    if len(hope.rivals) <= MOST_NAMED:
        on = _("results to come for %(names)s") % {"names": _listed(hope.rivals, names)}
    if blind:
        on = _("%(results)s, and on tie-breaks") % {"results": on}
    return _("%(name)s may still take %(goal)s, depending on %(what)s.") % (values | {"what": on})


def _listed(players: tuple[int, ...], names: Names) -> str:
    *first, last = [names[player] for player in players] or [""]
    return _("%(a)s and %(b)s") % {"a": ", ".join(first), "b": last} if first else last


def _of_series(series: Series, found: list[SeriesStake], names: Names) -> Told:
    sides = []
    for stake in found:
        player, name = stake.player, names[stake.player]
        spread = series.spread if player == series.players[0] else -series.spread
        figures = [(_("The series"), _tally(series, player)), (_("Spread"), signed(spread))]
        so_far = _tally(stake.so_far, player) if stake.so_far else ""
        sides.append(Side(player, name, figures, so_far, [*_series_claims(series, stake, name)]))
    note = "" if any(side.claims for side in sides) else _("This game cannot end the series.")
    return Told(
        f"{series.title} · {series.length_in_words}", sides, _("Series on this score"), note
    )


def _tally(series: Series, player: int) -> str:
    return "–".join(map(halves, series.wins[:: 1 if player == series.players[0] else -1]))


def _series_claims(series: Series, stake: SeriesStake, name: str) -> Iterator[str]:
    if stake.to_win is not None:
        claim = _("%(name)s goes through") % {"name": name}
        if series.among == 2:
            goal = _PLACES[2 if series.third_place else 0]
            claim = _("%(name)s takes %(goal)s") % {"name": name, "goal": goal}
        yield _given(claim, stake.to_win) + "."
    elif stake.to_stay is not None:
        yield _given(_("%(name)s stays in the series") % {"name": name}, stake.to_stay) + "."
