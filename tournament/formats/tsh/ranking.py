"""tsh's settings and tags that change the standings, both ways."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.ranking import BY_RECORD, Adjustment, Cap, Key, Ranking
from tournament.core.ranking_presets import POINTS_FIRST
from tournament.core.ranking_words import order
from tournament.core.snapshot import PairingRow, Player, Snapshot
from tournament.core.standings import credit
from tournament.formats.cards import Card, Side
from tournament.formats.reading import quoted
from tournament.formats.tsh.config import Config, Value

_FIGURE = re.compile(r"[-+]?\d{1,9}(?:\.\d{0,9})?")


def with_ranking(snapshot: Snapshot, config: Config) -> Snapshot:
    full, for_rank = config.numbers("spread_cap"), config.numbers("standings_spread_cap")
    caps = full if any(full) else for_rank if any(for_rank) else ()
    by_points = config.on("sum_before_spread")
    ranking = Ranking(
        POINTS_FIRST if by_points else BY_RECORD,
        byes_tie=config.on("all_byes_tie"),
        absences_tie=config.on("zero_byes_tie"),
        bye_points=by_points,
        cap=Cap.GAMES_ONLY if any(full) else Cap.RANK_ONLY if caps else Cap.THEN_ADJUST,
        points_share_rank=by_points,
    )
    return replace(snapshot, ranking=ranking, caps=tuple(cap or limits.SCORE for cap in caps))


def with_adjustments(card: Card, capped: bool) -> Player:
    """The card's player, whose `initrec` and `penalty` tags become adjustments."""
    tags = dict(card.player.tags)
    try:
        initrec, penalties = (_figures(tags.pop(name, "")) for name in ("initrec", "penalty"))
        wins, losses, spread, ranked, points = [*initrec, 0, 0, 0, 0, 0][:5]
        differs = int(ranked) if capped and ranked != spread else None
        carried = Adjustment(0, wins, losses, int(spread), points=int(points), capped=differs)
        given = [carried, *(Adjustment(n, spread=int(p)) for n, p in enumerate(penalties, 1))]
    except Refusal as refusal:
        raise card.place.refusal(str(refusal)) from refusal
    adjustments = tuple(each for each in given if each != Adjustment(each.round))
    return replace(card.player, adjustments=adjustments, tags=tuple(tags.items()))


def _figures(text: str) -> list[float]:
    words = text.replace("−", "-").split()
    limits.check_count(rounds=len(words))
    for word in words:
        if not _FIGURE.fullmatch(word):
            raise Refusal(_("“%(text)s” is not a number.") % {"text": quoted(word)})
    return list(map(float, words))


def ranking_settings(snapshot: Snapshot) -> dict[str, Value]:
    """A 0 for each that is off."""
    ranking, caps = snapshot.ranking, list[int | str](snapshot.caps) or 0
    return {
        "spread_cap": 0 if ranking.cap is Cap.RANK_ONLY else caps,
        "standings_spread_cap": caps if ranking.cap is Cap.RANK_ONLY else 0,
        "all_byes_tie": int(ranking.byes_tie),
        "zero_byes_tie": int(ranking.absences_tie),
        "sum_before_spread": int(ranking.keys == POINTS_FIRST),
    }


def adjustment_tags(snapshot: Snapshot, player: Player, sides: Sequence[Side]) -> dict[str, str]:
    """What tsh has no tag for goes into `initrec`, so that its totals are the same as here."""
    given, tags = player.adjustments, {}
    penalties = [0] * max((each.round for each in given if each.spread), default=0)
    for each in (each for each in given if each.round and each.spread):
        penalties[each.round - 1] += each.spread
    carried = [each for each in given if not each.round]
    ranked = sum(each.spread if each.capped is None else each.capped for each in carried)
    if snapshot.caps and snapshot.ranking.cap is Cap.THEN_ADJUST:
        ranked = sum(each.spread for each in given)  # tsh's cap keeps a penalty out of the ranking
    owed = list(_owed(snapshot, player, sides))
    initrec = (
        sum(each.wins for each in (*given, *owed)),
        sum(each.losses for each in (*given, *owed)),
        sum(each.spread for each in carried),
        ranked,
        sum(each.points for each in given),
    )
    for tag, figures in ("initrec", initrec), ("penalty", penalties):
        if any(figures):
            tags[tag] = " ".join(f"{figure:.10g}" for figure in figures)
    return tags


def _owed(snapshot: Snapshot, player: Player, sides: Sequence[Side]) -> Iterator[Adjustment]:
    """What tsh would miscount, since it knows a round with no opponent only by its score."""
    alone = [(n, s.score) for n, s in enumerate(sides, 1) if not s.opponent and s.score is not None]
    as_read = replace(snapshot, club=False, players=(replace(player, playoff_from=None),))
    for number, score in alone:
        row = snapshot.round(number).by_player.get(player.number)
        here = credit(snapshot, number, row, row.a) if row else (0, 0, 0)
        there = credit(as_read, number, PairingRow.alone(player.number, score), player.number)
        if here != there:
            yield Adjustment(number, here[0] - there[0], here[1] - there[1])


def ranking_losses(divisions: Sequence[Snapshot]) -> Iterator[str]:
    """Of a config, which has one ranking for the whole event."""
    first = divisions[0].ranking
    if any(division.ranking != first for division in divisions):
        yield _("tsh has one ranking for all divisions. It gets the first division's.")
    if first.keys not in (BY_RECORD, POINTS_FIRST):
        text = _("tsh cannot rank by %(order)s. It ranks by wins, fewer losses and spread.")
        yield text % {"order": order(first.keys)}
    elif Key.POINTS in first.keys and not (first.bye_points and first.points_share_rank):
        yield _("In tsh, total points include byes, and order players without parting their ranks.")


def adjustment_losses(divisions: Sequence[tuple[Snapshot, list[list[Side]]]]) -> Iterator[str]:
    """Each division comes with its players' rounds, as they are written."""
    given = [
        each for d, _sides in divisions for player in d.adjusted for each in player.adjustments
    ]
    if any(each.reason for each in given):
        yield _("The reasons for adjustments are left out.")
    cards = ((d, *card) for d, sides in divisions for card in zip(d.players, sides, strict=True))
    owed = [each for card in cards for each in _owed(*card)]
    if any(each.round and (each.wins or each.losses) for each in given + owed):
        yield _(
            "Wins and losses that tsh would not count alike, such as a half-point bye or an "
            "adjustment, are added to the record carried in (initrec), so they count from round 1."
        )
