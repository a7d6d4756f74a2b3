"""The lines that say why a place was won, and why it may yet change."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import phrase
from rackside.base.plain.rounding import halves, signed
from tournament.core.placings import Placing
from tournament.core.playoff import Series, awaits_playoff
from tournament.core.ranking_words import extra_columns, key_name, written
from tournament.core.snapshot import Snapshot
from tournament.core.standings import deciding_key

_STAGES = {
    16: phrase("the round-of-16 match"),
    8: phrase("the quarter-final"),
    4: phrase("the semi-final"),
    2: phrase("the final"),
}


def record(wins: float, losses: float, spread: int) -> str:
    values = {"wins": halves(wins), "losses": halves(losses), "spread": signed(spread)}
    return _("%(wins)s–%(losses)s, spread %(spread)s") % values


def placed(placing: Placing) -> str:
    series, seed, row = placing.series, placing.seed, placing.standing
    if not (series and seed):
        return record(row.wins, row.losses, row.spread)
    stage = _("the match for third place") if series.third_place else _STAGES[series.among]
    own, other = series.wins if seed == series.players[0] else reversed(series.wins)
    return _outcome(series, seed) % {"stage": stage, "score": f"{halves(own)}–{halves(other)}"}


def explained(snapshot: Snapshot, rivals: Sequence[Placing]) -> Iterator[tuple[Placing, str]]:
    """Each with why it is there, and any tie-break that parts it from its neighbours."""
    places = [list(level) for _place, level in groupby(rivals, lambda each: each.place)]
    for at, level in enumerate(places):
        beside = [others[0] for others in places[max(at - 1, 0) : at + 2]]
        for placing in level:
            yield placing, "; ".join([placed(placing), *_tie_breaks(snapshot, placing, beside)])


def _tie_breaks(snapshot: Snapshot, placing: Placing, rivals: Sequence[Placing]) -> Iterator[str]:
    """The figures beyond the record that part a player from `rivals`. A playoff needs none."""
    row, others = placing.standing, (rival.standing for rival in rivals if not rival.seed)
    deciding = {deciding_key(snapshot.ranking, row, other) for other in others}
    for key in () if placing.seed else extra_columns(snapshot):
        if key in deciding:
            yield f"{key_name(snapshot, key)}: {written(key, row.figure(key) or 0)}"


def _outcome(series: Series, seed: int) -> str:
    won = seed == series.winner
    if series.walkover:
        return _("won %(stage)s by a walkover") if won else _("withdrew from %(stage)s")
    if not series.winner:
        begun = bool(series.margins)
        return _("stands at %(score)s in %(stage)s") if begun else _("has yet to play %(stage)s")
    if len(set(series.wins)) > 1:
        return _("won %(stage)s %(score)s") if won else _("lost %(stage)s %(score)s")
    if won:
        return _("won %(stage)s on spread, after %(score)s")
    return _("lost %(stage)s on spread, after %(score)s")


def not_final(divisions: Sequence[Snapshot]) -> str:
    """A warning, unless all their games have been played."""
    if any(map(awaits_playoff, divisions)):
        return _(
            "The places are not final: the playoff is not over. This is how the prizes stand now."
        )
    for each in (division.public for division in divisions):
        if len(each.rounds) < (each.length or 1) or any(r.open_games for r in each.rounds):
            return _("Not final: there are games still to come. This is how the prizes stand now.")
    return ""
