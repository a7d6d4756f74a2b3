"""What is stored, in a director's words. A change is told as the facts that it takes and gives."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import Plan
from tournament.core.prize_list import PrizeList
from tournament.core.snapshot import Game, Kind, Start
from tournament.pairing.systems import SYSTEMS


class Difference(NamedTuple):
    subject: str
    was: list[str]
    now: list[str]


def difference(subject: str, before: Iterable[str], after: Iterable[str]) -> list[Difference]:
    """One, or none if the facts are the same."""
    old, new = dict.fromkeys(before), dict.fromkeys(after)
    was, now = [fact for fact in old if fact not in new], [fact for fact in new if fact not in old]
    return [Difference(subject, was, now)] if was or now else []


def row_fact(game: Game, names: Mapping[int, str]) -> str:
    a, b = names[game.a], names.get(game.b or 0)
    x, y = game.scores(game.a)
    values = {"a": a, "b": b, "x": x, "y": y, "spread": f"{x:+d}".replace("-", "−")}
    parts = [_row_wording(game) % values]
    if game.table:
        parts.append(_("table %(table)d") % {"table": game.table})
    if game.started in (Start.A, Start.B):
        parts.append(_("%(name)s started") % {"name": a if game.started is Start.A else b})
    if game.record:
        parts.append(_("recorded move by move"))
    return " · ".join(parts)


def _row_wording(game: Game) -> str:
    if game.kind is Kind.GAME:
        return _("%(a)s %(x)d, %(b)s %(y)d") if game.played else _("%(a)s against %(b)s")
    if game.kind is Kind.BYE:
        return _("%(a)s has a bye (%(spread)s)")
    if game.kind is Kind.ABSENCE:
        return _("%(a)s does not play")
    if (game.score_a or 0) > 0:
        return _("%(a)s wins by forfeit (%(spread)s)")
    return _("%(a)s loses by forfeit (%(spread)s)")


def round_fact(published: bool) -> str:
    return _("Published") if published else _("A draft")


def plan_facts(plan: Plan, names: Mapping[int, str]) -> Iterator[str]:
    for stage in plan.schedule:
        system = SYSTEMS[stage.system].label if stage.system in SYSTEMS else stage.system
        begins = _("From round %(round)d: %(system)s") % {"round": stage.first, "system": system}
        options = {"lag": stage.lag or None, "repeats": stage.repeats, "size": stage.size}
        yield " · ".join([begins, *facts(options)])
    for wish in plan.fixed:
        players = " – ".join(names[number] for number in wish.players)
        yield _("Fixed in round %(round)d: %(players)s") % {"round": wish.round, "players": players}
    for group in plan.apart:
        players = ", ".join(names[number] for number in group.players)
        rounds = f"{group.first}–{group.last or ''}"
        yield _("Apart in rounds %(rounds)s: %(players)s") % {"rounds": rounds, "players": players}
    yield from facts(vars(plan))


def prize_facts(prize_list: PrizeList, names: Mapping[int, str]) -> Iterator[str]:
    for prize in prize_list.prizes:
        money = f"{prize_list.currency}{prize.cents / 100:.2f}" if prize.cents else ""
        winners = (names[number] for number in prize.winners)
        yield " · ".join(filter(None, [prize.title, money, prize.gift, *winners, prize.note]))
    yield from facts(vars(prize_list))


def facts(values: Mapping[str, object]) -> list[str]:
    """Of a player or of settings. What has no words here, such as a secret, is left out."""
    found = []
    for name, value in values.items():
        if name in _SWITCHES:
            found.append(str(_SWITCHES[name][bool(value)]))
        elif name in _LABELS:
            text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            if text not in (None, "") and (name, text) != ("rating", 0):
                found.append(f"{_LABELS[name]}: {text}")
    return found


_LABELS = {
    "name": phrase("Name"),
    "rating": phrase("Rating"),
    "group": phrase("Class"),
    "team": phrase("Team"),
    "member": phrase("Member number"),
    "contact": phrase("Contact"),
    "career_games": phrase("Career games"),
    "table": phrase("Fixed table"),
    "away": phrase("Rounds off"),
    "missed_score": phrase("Spread for a missed round"),
    "length": phrase("Rounds"),
    "caps": phrase("Spread caps"),
    "rating_system": phrase("Rating system"),
    "tables": phrase("Tables"),
    "places": phrase("Places paid"),
    "gibson_spreads": phrase("Spread that can be made up"),
    "seed": phrase("Seed"),
    "lag": phrase("Rounds of lag"),
    "repeats": phrase("Repeats allowed"),
    "size": phrase("Size"),
    "slug": phrase("Address"),
    "first_day": phrase("First day"),
    "last_day": phrase("Last day"),
    "round_minutes": phrase("Minutes in a round"),
}
_SWITCHES: dict[str, tuple[Phrase, Phrase]] = {
    "checked_in": (phrase("Not checked in"), phrase("Checked in")),
    "withdrawn": (phrase("Playing"), phrase("Withdrawn")),
    "teams_apart": (phrase("Team-mates may meet"), phrase("Team-mates are kept apart")),
    "stay_seated": (phrase("Tables go by rank"), phrase("One player of each game stays seated")),
    "one_each": (phrase("A player may win several prizes"), phrase("One prize a player")),
    "public": (phrase("Private"), phrase("Public")),
    "players_report": (phrase("The desk enters results"), phrase("Players may report results")),
    "players_check_in": (phrase("The desk checks players in"), phrase("Players may check in")),
    "show_chances": (phrase("Chances are hidden"), phrase("Chances are published")),
    "judge_key": (phrase("The judge is open"), phrase("The judge is kept to chosen devices")),
    "clock_started": (phrase("The clock is stopped"), phrase("The clock is started")),
}
