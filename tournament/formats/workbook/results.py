"""The sheets of what happened: standings, games, wall chart, scorecards and roster."""

from collections.abc import Container, Iterable, Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import rounded
from rackside.base.plain.text import sort_key
from tournament.core.extent import extent
from tournament.core.placings import seed_notes
from tournament.core.ranking import Key
from tournament.core.ranking_words import KEYS, adjustment_facts, extra_columns, is_usual, legend
from tournament.core.scorecards import Line, scorecards
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import standings
from tournament.core.statistics import class_standings
from tournament.formats.sheets.writing import kind_names
from tournament.formats.workbook.pages import Block, Cells, Column, Lead, Sheet, Value, texts


def standings_sheet(divisions: Sequence[Snapshot]) -> Sheet:
    """Any further keys of the rankings come last, so that no other column moves."""
    extra = list(dict.fromkeys(key for division in divisions for key in extra_columns(division)))
    columns = [
        *(texts(_("Division")), Column(_("Rank")), texts(_("Name")), Column(_("Wins"))),
        *map(Column, (_("Losses"), _("Spread"), _("Firsts"), _("Seconds"), _("Class rank"))),
        *map(texts, (_("Class"), _("Team"), _("Note"), _("Games counted"))),
        *(Column(str(KEYS[key].heading)) for key in extra),
    ]
    named = not all(map(is_usual, divisions))
    columns += [texts(_("Ranking"))] if named else []
    blocks = [list(_standings(division, extra, named)) for division in divisions]
    return Sheet(_("Standings"), columns, blocks)


def _standings(snapshot: Snapshot, extra: list[Key], named: bool) -> Iterator[Cells]:
    table, counts = standings(snapshot), str(extent(snapshot))
    in_class = {r.player.number: r.rank for rows in class_standings(table).values() for r in rows}
    adjusted, order = adjustment_facts(snapshot), [legend(snapshot)] if named else []
    seeds = seed_notes(snapshot)
    for row in table:
        player, figures = row.player, map(row.figure, extra)
        notes = [_("withdrawn")] * player.withdrawn + adjusted.get(player.number, [])
        notes += [seeds[player.person]] if player.person in seeds else []
        yield [
            *(snapshot.name, row.rank, player.name, row.wins, row.losses, row.spread),
            *(row.firsts, row.seconds, in_class.get(player.number), player.group, player.team),
            *("; ".join(notes) or None, counts),
            *(figure and rounded(figure, 2) for figure in figures),
            *(order if row is table[0] else ()),
        ]


def table_sheet(title: str, rows: Iterable[Cells], figures: Container[int]) -> Sheet:
    """Of a header and rows, of which the columns at `figures` hold numbers."""
    header, *body = rows
    columns = [Column(str(name), text=at not in figures) for at, name in enumerate(header)]
    return Sheet(title, columns, [body])


def card_sheets(divisions: Sequence[Snapshot]) -> tuple[Sheet, Sheet]:
    """The wall chart and the scorecards."""
    rounds = max(len(division.rounds) for division in divisions)
    chart: list[Block] = []
    cards: list[Block] = []
    for division in divisions:
        lines, adjusted = scorecards(division), adjustment_facts(division)
        chart += (_strip(division, player, lines[player.number]) for player in division.players)
        for player in sorted(division.players, key=lambda player: sort_key(player.name)):
            head = Lead([division.name, player.name, *[None] * 9])
            notes: Block = [[None, fact] for fact in adjusted.get(player.number, ())]
            cards.append([head, *map(_card_row, lines[player.number]), *notes])
    chart_columns = [texts(_("Division")), Column(_("No."), 5), texts(_("Name")), texts(_("Round"))]
    chart_columns += (Column(str(number), 6) for number in range(1, rounds + 1))
    card_columns = [texts(_("Division")), texts(_("Player and opponents"))]
    card_columns += map(Column, (_("Round"), _("Table"), _("Start"), _("For"), _("Against")))
    card_columns += map(Column, (_("Margin"), _("Wins"), _("Losses"), _("Spread")))
    key = _("An opponent is given by number. With no opponent, the score is the spread.")
    return (
        Sheet(_("Wall chart"), chart_columns, chart, fixed=4, note=key),
        Sheet(_("Scorecards"), card_columns, cards),
    )


def _strip(snapshot: Snapshot, player: Player, card: list[Line]) -> Block:
    """Four rows, with a column for each round."""
    rounds: list[tuple[Value, ...]] = [(None,) * 4] * len(snapshot.rounds)
    for line in card:
        opponent = line.opponent.number if line.opponent else None
        figures = (line.scores[0], line.wins, line.spread) if line.counts else (None,) * 3
        rounds[line.round - 1] = (opponent, *figures)
    labels = (_("Opponent"), _("Score"), _("Wins"), _("Spread"))
    opponents, *others = zip(labels, *rounds, strict=True)
    return [
        Lead([snapshot.name, player.number, player.name, *opponents]),
        *([None, None, None, *row] for row in others),
    ]


def _card_row(line: Line) -> Cells:
    start = None if line.first is None else 1 if line.first else 2
    scores = line.scores if line.game.played else (None, None)
    record = (line.margin, line.wins, line.losses, line.spread) if line.counts else ()
    opponent = line.opponent.name if line.opponent else kind_names()[line.game.kind]
    if line.in_playoff:
        opponent = _("In the playoff")
    return [None, opponent, line.round, line.game.table, start, *scores, *record]
