"""What a prize is called."""

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.prizes.kinds import KINDS
from tournament.core.prizes.prize_list import Prize, PrizeKind


def title(prize: Prize, last: int = 0) -> str:
    """`last` is the lowest place that a tie has pooled with it."""
    text = _named(prize, max(last, prize.place))
    if prize.group:
        text = _("%(prize)s in class %(name)s") % {"prize": text, "name": prize.group}
    if prize.members is not None:
        among = prize.among or _("the listed players")
        text = _("%(prize)s among %(members)s") % {"prize": text, "members": among}
    if prize.rounds and len(set(prize.rounds)) == 1:
        text = _("%(prize)s, round %(round)d") % {"prize": text, "round": prize.rounds[0]}
    elif prize.rounds:
        values = {"prize": text, "first": prize.rounds[0], "last": prize.rounds[1]}
        text = _("%(prize)s, rounds %(first)d to %(last)d") % values
    if prize.playoff:
        text = _("%(prize)s, playoff included") % {"prize": text}
    return _("%(prize)s, all divisions") % {"prize": text} if prize.across else text


def _named(prize: Prize, last: int) -> str:
    kind = KINDS[prize.kind]
    name, place = str(kind.name), f"{prize.place}–{last}" if last > prize.place else prize.place
    if "games" in kind.uses:
        text = ngettext("%(prize)s in %(count)d game", "%(prize)s in %(count)d games", prize.games)
        name = text % {"prize": name, "count": prize.games}
    if "byes" in kind.uses and prize.byes:
        name = _("%(prize)s or bye") % {"prize": name}
    if "place" in kind.uses and (last > 1 or kind.first_numbered):
        return str(kind.numbered) % {"prize": name, "place": place}
    return prize.text if prize.kind is PrizeKind.OTHER and prize.text else name
