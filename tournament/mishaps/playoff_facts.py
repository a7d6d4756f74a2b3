"""A playoff in a director's words, for previews, the history and the command."""

from collections.abc import Iterator

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.bracket import Bracket
from tournament.core.namesakes import names_in
from tournament.core.playoff import Series, all_series, game_title
from tournament.core.snapshot import Snapshot
from tournament.mishaps.descriptions import Difference, difference, facts, row_fact


def differences(old: Snapshot, new: Snapshot) -> list[Difference]:
    """A playoff that is not there, before it begins or once it is called off, is a blank one."""
    return [
        *difference(_("Settings"), *(bracket_facts(side.bracket) for side in (old, new))),
        *difference(_("Players"), _withdrawals(old), _withdrawals(new)),
        *difference(_("Games"), _games(old), _games(new)),
        *difference(_("Bracket"), *(series_facts(side) for side in (old, new))),
    ]


def results_lost(old: Snapshot, new: Snapshot) -> Iterator[str]:
    """A long list of differences is folded, and this must not be missed."""
    kept = {row.id for _number, row in new.games()}
    count = sum(row.played and row.id not in kept for _number, row in old.games())
    if old.bracket and count:
        yield ngettext(
            "%(count)d playoff game that was played is taken away, with its result.",
            "%(count)d playoff games that were played are taken away, with their results.",
            count,
        ) % {"count": count}


def bracket_facts(bracket: Bracket | None) -> Iterator[str]:
    if bracket is None:
        return
    yield _("The top %(size)s after round %(round)s") % {
        "size": bracket.size,
        "round": bracket.after,
    }
    yield from (f"{series.title}, {series.length_in_words}" for series in stages(bracket))
    if bracket.kept:
        yield _("The director’s seeds hold, though the standings give others")
    yield from facts({name: getattr(bracket, name) for name in ("automatic", "rated", "exported")})


def stages(bracket: Bracket) -> list[Series]:
    """A blank series for each stage."""
    found = [Series(bracket.size >> at, length) for at, length in enumerate(bracket.games)]
    return [*found, Series(2, bracket.third_place, True)] if bracket.third_place else found


def series_facts(playoff: Snapshot) -> Iterator[str]:
    """Who is in each series, and who has won it."""
    called = names_in(playoff)
    for series in all_series(playoff):
        seeds = [f"({seed}) {called[seed]}" for seed in series.players]
        if seeds:
            line = f"{series.title}: {seeds[0]} – {seeds[1] if seeds[1:] else '?'}"
            won = series.winner and _("won by %(name)s") % {"name": called[series.winner]}
            yield f"{line} · {won}" if won else line


def _withdrawals(playoff: Snapshot) -> Iterator[str]:
    called = names_in(playoff)
    return (f"{called[p.number]}: {_('Withdrawn')}" for p in playoff.players if p.withdrawn)


def _games(playoff: Snapshot) -> Iterator[str]:
    called = names_in(playoff)
    return (f"{game_title(playoff, n, row)}: {row_fact(row, called)}" for n, row in playoff.games())
