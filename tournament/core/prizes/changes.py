"""How a correction would change who wins what."""

from collections.abc import Iterator, Sequence

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.rounding import halves
from rackside.base.plain.text import name_list
from tournament.core.prizes.allocation import Award, event_awards
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Snapshot


def prize_changes(old: Sequence[Snapshot], new: Sequence[Snapshot]) -> Iterator[str]:
    """Between two states of an event's main divisions."""
    for division, *made in zip(new, event_awards(old), event_awards(new), strict=True):
        before, after = ({at: award for award in each for at in award.prizes} for each in made)
        for at, prize in enumerate(division.prize_list.prizes):
            name = title(prize)
            if len(new) > 1 and not prize.across:
                name = _("%(prize)s of division %(name)s") % {"prize": name, "name": division.name}
            tell = _other_wins if after[at].for_each_win else _other_winners
            yield from tell(name, before[at], after[at])


def _other_winners(prize: str, *states: Award) -> Iterator[str]:
    was, now = (name_list(sorted(s.winner.name for s in award.shares)) for award in states)
    if was != now:
        values = {"prize": prize, "was": was or _("nobody"), "now": now or _("nobody")}
        yield _("%(prize)s would go to %(now)s, not to %(was)s.") % values


def _other_wins(prize: str, *states: Award) -> Iterator[str]:
    was, now = ({(e.name, e.people): e.merit[0] for e, _cents in a.shares} for a in states)
    for key in was | now:
        if was.get(key) != now.get(key):
            counts = {"was": halves(was.get(key, 0)), "now": halves(now.get(key, 0))}
            text = _("%(prize)s: the wins paid to %(name)s would go from %(was)s to %(now)s.")
            yield text % {"prize": prize, "name": key[0], **counts}
