"""Describe a change as before and after lines, in a director's words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rackside.base.plain import limits
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import name_list
from rackside.base.plain.values import from_json
from tournament.core.best_words import listed
from tournament.core.handicaps import handicap_in
from tournament.core.plan import Plan, ScheduleEntry
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.prizes.titles import title
from tournament.core.ranking import Adjustment, Ranking
from tournament.core.ranking_words import CAPS, adjustment_fact, ranking_facts
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot, Start, Tags
from tournament.core.words import Origin
from tournament.pairing.schedule import spans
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


def row_fact(game: PairingRow, names: Mapping[int, str]) -> str:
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
    for word in game.words:
        claimed = word.origin is Origin.CLAIMED
        text = _("%(name)s claims %(word)s") if claimed else _("%(name)s played %(word)s")
        parts.append(text % {"name": b if word.by_b else a, "word": listed([word])})
        if word.allowed:
            parts.append(_("%(word)s is allowed") % {"word": word.word})
    return " · ".join(parts)


def _row_wording(game: PairingRow) -> str:
    if game.kind is Kind.GAME:
        return _("%(a)s %(x)d, %(b)s %(y)d") if game.played else _("%(a)s against %(b)s")
    if game.kind is Kind.BYE:
        return _("%(a)s has a bye (%(spread)s)")
    if game.kind is Kind.HALF_BYE:
        return _("%(a)s has a half-point bye")
    if game.kind is Kind.ABSENCE:
        return _("%(a)s does not play")
    if (game.score_a or 0) > 0:
        return _("%(a)s wins by forfeit (%(spread)s)")
    return _("%(a)s loses by forfeit (%(spread)s)")


def missed_facts(snapshot: Snapshot, player: Player) -> Iterator[str]:
    """What a player will get for the rounds that they miss, of those not paired yet."""
    to_come = range(len(snapshot.rounds) + 1, (snapshot.length or limits.ROUNDS) + 1)
    for number in to_come:
        row = row_fact(snapshot.missed(player, number), {player.number: player.name})
        values = {"round": number, "row": row}
        if player.gone_by(number):
            yield _("In each round from round %(round)d on: %(row)s") % values
            break
        if number in player.away:
            yield _("In round %(round)d: %(row)s") % values


def round_fact(published: bool) -> str:
    return _("Published") if published else _("A draft")


def schedule_facts(snapshot: Snapshot, first: int | None = None) -> list[str]:
    """The stages that pair round `first`, by default the next, and those after it."""
    first = first or len(snapshot.rounds) + 1
    stages = ((replace(e, first=max(e.first, first)), last) for e, last in spans(snapshot))
    end = snapshot.length or limits.ROUNDS
    return [_stage_fact(e) for e, last in stages if e.first <= min(last or end, end)]


def _stage_fact(entry: ScheduleEntry) -> str:
    system = SYSTEMS[entry.system].label if entry.system in SYSTEMS else entry.system
    begins = _("From round %(round)d: %(system)s") % {"round": entry.first, "system": system}
    options = {"lag": entry.lag or None, "repeats": entry.repeats, "size": entry.size}
    return " · ".join([begins, *facts(options)])


def plan_facts(plan: Plan, names: Mapping[int, str]) -> Iterator[str]:
    yield from map(_stage_fact, plan.schedule)
    yield from (f"{_stage_fact(entry)} · {_('proposed')}" for entry in plan.proposal)
    for wish in plan.fixed:
        players = " – ".join(names[number] for number in wish.players)
        yield _("Fixed in round %(round)d: %(players)s") % {"round": wish.round, "players": players}
    for group in plan.apart:
        players = name_list(names[number] for number in group.players)
        rounds = f"{group.first}–{group.last or ''}"
        yield _("Apart in rounds %(rounds)s: %(players)s") % {"rounds": rounds, "players": players}
    yield from facts(vars(plan))


def prize_facts(prize_list: PrizeList, names: Mapping[int, str]) -> Iterator[str]:
    for prize in prize_list.prizes:
        money = f"{prize_list.currency}{prize.cents / 100:.2f}" if prize.cents else ""
        winners = (names[number] for number in prize.winners)
        parts = [title(prize), money, prize.gift, *winners, prize.note]
        if prize.members:
            listed = name_list(names[number] for number in prize.members)
            parts.append(_("Members: %(names)s") % {"names": listed})
        if prize.on_top:
            parts.append(_("May be won on top of another prize"))
        if prize.sets:
            parts.append(f"{_('Exclusive sets')}: {', '.join(prize.sets)}")
        yield " · ".join(filter(None, parts))
    yield from facts(vars(prize_list))


def turn_facts(prize_list: PrizeList) -> Iterator[str]:
    titles = [title(prize) for prize in prize_list.prizes]
    for turn, name in enumerate(titles, 1):
        yield _("Allotted in turn %(turn)d: %(prize)s") % {"turn": turn, "prize": name}
    for turn, at in enumerate(prize_list.ceremony, 1):
        yield _("Announced in turn %(turn)d: %(prize)s") % {"turn": turn, "prize": titles[at]}


def facts(values: Mapping[str, object]) -> list[str]:
    """Of a player or of settings. What has no words here, such as a secret, is left out."""
    found: list[str] = []
    for name, value in values.items():
        if name == "away" and isinstance(value, list | tuple):
            value = [number for number in value if number != values.get("left_out")]
        if name == "adjustments":
            found += map(adjustment_fact, from_json(tuple[Adjustment, ...], value))
        elif name == "tags":
            found += facts({"handicap": handicap_in(from_json(Tags, value))})
        elif name == "ranking":
            ranking = from_json(Ranking, value)
            found += [*ranking_facts(ranking), str(CAPS[ranking.cap])]
        elif name in _SWITCHES:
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
    "note": phrase("Note"),
    "spelling": phrase("Name in rating files"),
    "age": phrase("Age"),
    "grade": phrase("Grade"),
    "career_games": phrase("Career games"),
    "handicap": phrase("Handicap"),
    "deviation": phrase("Deviation"),
    "last_played": phrase("Last played"),
    "table": phrase("Fixed table"),
    "out_from": phrase("First round without them"),
    "away": phrase("Rounds off"),
    "half_byes": phrase("Half-point byes"),
    "left_out": phrase("Round off only until checked in"),
    "missed_score": phrase("Spread for a missed round"),
    "length": phrase("Rounds"),
    "playoff_size": phrase("Players in the playoff to follow"),
    "caps": phrase("Spread caps"),
    "rating_system": phrase("Rating system"),
    "tables": phrase("Tables"),
    "places": phrase("Places paid"),
    "bands": phrase("Prize bands"),
    "gibson_spreads": phrase("Spread that can be made up"),
    "seed": phrase("Seed"),
    "lag": phrase("Rounds of lag"),
    "repeats": phrase("Repeats allowed"),
    "size": phrase("Size"),
    "slug": phrase("Address"),
    "first_day": phrase("First day"),
    "last_day": phrase("Last day"),
    "venue": phrase("Venue"),
    "description": phrase("Description"),
    "currency": phrase("Currency sign"),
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
    "initials": (
        phrase("The public sees whole names and photos"),
        phrase("The public sees a first name and an initial"),
    ),
    "show_chances": (phrase("Chances are hidden"), phrase("Chances are published")),
    "judge_key": (phrase("The judge is open"), phrase("The judge is kept to chosen devices")),
    "automatic": (phrase("Each next game takes one press"), phrase("Next games pair themselves")),
    "rated": (phrase("Its games are not rated"), phrase("Its games are rated")),
    "exported": (phrase("Its games are not exported"), phrase("Its games are exported")),
    "clock_started": (phrase("The clock is stopped"), phrase("The clock is started")),
}
