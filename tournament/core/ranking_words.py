"""A ranking and its adjustments in words: the same on pages, on paper, in files and the history."""

from collections.abc import Iterator
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import halves, rounded, signed
from tournament.core.ranking import BY_RECORD, Adjustment, Cap, Key, Ranking
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import counted


class Words(NamedTuple):
    name: Phrase  # within a sentence
    heading: Phrase | None = None  # over a column, which must be narrow


KEYS = {
    Key.WINS: Words(phrase("wins")),
    Key.LOSSES: Words(phrase("losses")),
    Key.SPREAD: Words(phrase("spread"), phrase("Ranks on")),
    Key.HEAD_TO_HEAD: Words(phrase("head to head"), phrase("H2H")),
    Key.BUCHHOLZ: Words(phrase("Buchholz"), phrase("Buch.")),
    Key.BUCHHOLZ_CUT1: Words(phrase("Buchholz cut 1"), phrase("Cut 1")),
    Key.BUCHHOLZ_CUT2: Words(phrase("Buchholz cut 2"), phrase("Cut 2")),
    Key.MEDIAN: Words(phrase("median Buchholz"), phrase("Med.")),
    Key.SONNEBORN_BERGER: Words(phrase("Sonneborn-Berger"), phrase("S-B")),
    Key.PROGRESSIVE: Words(phrase("progressive score"), phrase("Prog.")),
    Key.POINTS: Words(phrase("total points"), phrase("Pts")),
    Key.AVERAGE: Words(phrase("average score"), phrase("Avg")),
}
CAPS = {
    Cap.THEN_ADJUST: phrase("The capped spread, with any adjustment, is shown and ranks"),
    Cap.GAMES_ONLY: phrase("The capped spread ranks; an adjustment is shown but does not rank"),
    Cap.RANK_ONLY: phrase("The capped spread ranks; the true spread is shown"),
}
RULES = {
    "byes_tie": phrase("A bye is half a win"),
    "absences_tie": phrase("A missed round that is no forfeit is half a win"),
    "bye_points": phrase("Total points include byes and forfeits"),
    "points_share_rank": phrase("Players who differ only in total points share a rank"),
}


def extra_columns(snapshot: Snapshot) -> list[Key]:
    """The keys whose figures are not the wins, losses and spread that every table shows."""
    ranking = snapshot.ranking
    two_spreads = snapshot.caps and (
        ranking.cap is Cap.RANK_ONLY
        or (ranking.cap is Cap.GAMES_ONLY and any(map(_parts_spreads, snapshot.adjusted)))
    )
    return [k for k in ranking.keys if k not in BY_RECORD or (k is Key.SPREAD and two_spreads)]


def _parts_spreads(player: Player) -> bool:
    return any(a.spread if a.round else a.capped is not None for a in player.adjustments)


def key_name(snapshot: Snapshot, key: Key) -> str:
    """Beside its figure, which for spread may not be the one that tables show."""
    if key is Key.SPREAD and key in extra_columns(snapshot):
        return _("capped spread")
    return str(KEYS[key].name)


def written(key: Key, figure: float | None) -> str:
    """A player's figure under a key, as standings, their page and prizes all give it."""
    if figure is None:
        return ""
    if key is Key.SPREAD:
        return signed(int(figure))
    if key in (Key.AVERAGE, Key.SONNEBORN_BERGER) or figure % 0.5:
        units, hundredths = f"{rounded(figure, 2):.2f}".replace("-", "−").split(".")
        return _("%(units)s.%(hundredths)s") % {"units": units, "hundredths": hundredths}
    return halves(figure)


def order(keys: tuple[Key, ...], headed: list[Key] | None = None) -> str:
    """Such as "wins, Buchholz cut 1, spread". Those that are `headed` name their columns too."""

    def named(key: Key) -> str:
        name = _("fewer losses") if key is Key.LOSSES else str(KEYS[key].name)
        return f"{name} ({KEYS[key].heading})" if key in (headed or ()) else name

    return ", ".join(map(named, keys))


def ranking_facts(ranking: Ranking, headed: list[Key] | None = None) -> Iterator[str]:
    yield _("Ranked by %(order)s") % {"order": order(ranking.keys, headed)}
    yield from (str(words) for rule, words in RULES.items() if getattr(ranking, rule))


def legend(snapshot: Snapshot, *, columns: bool = True) -> str:
    """What stands under a table of standings. With `columns`, it explains their headings."""
    parts = [*ranking_facts(snapshot.ranking, extra_columns(snapshot) if columns else None)]
    if snapshot.caps and Key.SPREAD in extra_columns(snapshot):
        parts.append(str(CAPS[snapshot.ranking.cap]))
    elif snapshot.caps:
        parts.append(_("Spread is capped"))
    return ". ".join(parts) + "."


def is_usual(snapshot: Snapshot) -> bool:
    """Whether wins, losses and spread tell all, so that a crowded page can leave the legend out."""
    ranking = snapshot.ranking
    return ranking == Ranking(cap=ranking.cap) and not extra_columns(snapshot)


def adjustment_fact(adjustment: Adjustment) -> str:
    """Such as "Round 3: spread −50 (late for the game)"."""
    figures = [(KEYS[key].name, getattr(adjustment, key)) for key in (*BY_RECORD, Key.POINTS)]
    amounts = [f"{name} {signed(figure)}" for name, figure in figures if figure]
    if adjustment.capped is not None:
        amounts.append(_("capped spread %(spread)s") % {"spread": signed(adjustment.capped)})
    number = adjustment.round
    when = _("Round %(round)d") % {"round": number} if number else _("Carried in")
    reason = f" ({adjustment.reason})" if adjustment.reason else ""
    return f"{when}: {', '.join(amounts)}{reason}"


def adjustment_facts(snapshot: Snapshot) -> dict[int, list[str]]:
    """By player number, those that the standings count."""
    return {n: list(map(adjustment_fact, due)) for n, due in in_force(snapshot).items()}


def in_force(snapshot: Snapshot) -> dict[int, list[Adjustment]]:
    last = len(counted(snapshot).rounds) if snapshot.adjusted else 0
    due = {p.number: [a for a in p.adjustments if a.round <= last] for p in snapshot.adjusted}
    return {number: adjustments for number, adjustments in due.items() if adjustments}
