"""What the settings of `config.tsh` mean here."""

import re
from dataclasses import replace
from datetime import date

from games.rules.profiles import NASPA, PROFILES, Firsts, Profile
from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy
from tournament.core.classes import MOST_CLASSES, even_floors, with_classes
from tournament.core.plan import Stage
from tournament.core.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.snapshot import Snapshot
from tournament.formats.reading import Notes
from tournament.formats.tsh.config import Config, Key, Value
from tournament.pairing.autopair import joined, stage_from_autopair

_REALMS: dict[str, dict[str, Value]] = {
    "wespa": {"bye_spread": 100, "rating_system": "wespa"},
    "absp": {
        "bye_spread": 100,
        "assign_firsts": 1,
        "bye_firsts": "ignore",
        "rating_system": "absp",
    },
    "thai": {"bye_spread": 100, "spread_cap": 350},
}
_CHANGE_STANDINGS = ("zero_byes_tie", "all_byes_tie", "sum_before_spread")
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"
PRIZE_KINDS = {
    "rank": PrizeKind.PLACE,
    "teamrank": PrizeKind.TEAM,
    "highwin": PrizeKind.HIGH_GAME,
    "highloss": PrizeKind.HIGH_LOSS,
    "upset": PrizeKind.UPSET,
}


def event_rules(config: Config, notes: Notes) -> Snapshot:
    """A division with no players, holding the settings that all divisions share."""
    realm = str(config.settings.get(Key("realm"))).lower()
    for name, value in _REALMS.get(realm, {}).items():
        config.settings.setdefault(Key(name), value)
    for name in _CHANGE_STANDINGS:
        if config.settings.get(Key(name)):
            text = _("The setting “%(key)s” is kept, but standings here ignore it.")
            notes.warn(config.place, text % {"key": name})
    caps = config.numbers("spread_cap")
    if ranking_caps := config.numbers("standings_spread_cap"):
        notes.warn(config.place, _("Standings here show the capped spread, not the true one."))
    config.take("pairing_system")  # the schedule takes its place
    shared = Snapshot(
        "",
        length=config.number("max_rounds", most=limits.ROUNDS) or None,
        profile=_profile(config, PROFILES.get(realm, NASPA)),
        caps=tuple(cap or limits.SCORE for cap in caps or ranking_caps if any(caps + ranking_caps)),
    )
    plan = replace(
        shared.plan,
        teams_apart=bool(config.take("exagony")),
        stay_seated=bool(config.take("board_stability")),
    )
    system = config.text("rating_system")[: limits.NAME] or shared.rating_system
    return replace(shared, plan=plan, rating_system=system)


def _profile(config: Config, profile: Profile) -> Profile:
    bye = config.number("bye_spread")
    return replace(
        profile,
        bye_spread=profile.bye_spread if bye is None else bye,
        forfeit_spread=bye or profile.forfeit_spread,
        firsts=Firsts.TOSS if config.take("assign_firsts") else Firsts.PRIORITY,
        forfeits_alternate=config.text("bye_firsts") != "ignore",
    )


def with_own_settings(division: Snapshot, config: Config, notes: Notes) -> Snapshot:
    """With what the config says of this division alone."""
    name = division.name
    length = config.number("max_div_rounds", name, limits.ROUNDS) or division.length
    if length and length < len(division.rounds):
        text = _("Division %(name)s is set to %(length)d rounds, but has %(count)d. All are kept.")
        values = {"name": name, "length": length, "count": len(division.rounds)}
        notes.warn(config.place, text % values)
        length = len(division.rounds)
    tables = config.settings.get(Key("tables", name.upper()))
    numbered = isinstance(tables, list) and all(str(table).isdecimal() for table in tables)
    plan = replace(
        division.plan,
        schedule=_schedule(config, name, notes),
        places=max(config.numbers("prize_bands", name), default=None) or None,
        tables=tuple(dict.fromkeys(config.numbers("tables", name))) if numbered else (),
    )
    system = config.text("division_rating_system", name)[: limits.NAME]
    return replace(
        _with_players_settings(division, config),
        length=length,
        plan=plan,
        rating_system=system or division.rating_system,
        prize_list=PrizeList(_prizes(config, name)),
    )


def _with_players_settings(division: Snapshot, config: Config) -> Snapshot:
    for _place, words in config.lines("classes", division.name):
        count = int(words[1]) if words[1:] and re.fullmatch(r"\d\d?", words[1]) else 0
        if 0 < count <= MOST_CLASSES and not any(player.group for player in division.players):
            division = with_classes(division, even_floors(division, count))
    seated = []
    for player in division.players:
        table = config.settings.pop(Key("reserved", division.name.upper(), player.number), None)
        if isinstance(table, int) and 0 < table <= limits.TABLE:
            seated.append(replace(player, table=table))
    return division.with_players(*seated)


def _schedule(config: Config, division: str, notes: Notes) -> tuple[Stage, ...]:
    stages = []
    for place, words in config.lines("autopair", division):
        if stage := stage_from_autopair(words[1:]):
            stages.append(stage)
        else:
            notes.warn(place, _("This autopair line has no match here. Check the schedule."))
    return joined(stages)


def _prizes(config: Config, division: str) -> tuple[Prize, ...]:
    prizes = []
    for _place, words in config.lines("prize", division, position=2):
        if len(words) < 4:
            continue
        name, place, _division, value, *options = map(tidy, words)
        kind = PRIZE_KINDS.get(name.lower(), PrizeKind.OTHER)
        group = next((o.removeprefix("class=") for o in options if o.startswith("class=")), "")
        money = re.fullmatch(
            r"[$£€]?(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.(\d\d))?(?:\+(.*))?", value
        )
        cents = int(money[1].replace(",", "") + (money[2] or "00")) if money else 0
        text = (money[3] or "") if money else value
        prizes.append(
            Prize(
                PrizeKind.CLASS if group and kind is PrizeKind.PLACE else kind,
                int(place) if re.fullmatch(r"[1-9]\d{0,3}", place) else 1,
                group,
                cents,
                f"{name}: {text}".strip(": ") if kind is PrizeKind.OTHER else text,
            )
        )
    return tuple(prizes)


def event_days(text: str) -> tuple[date, date] | None:
    """The first and last day, from `2031-05-04`, `May 4-5, 2031` or `4 May 2031`."""
    if found := re.findall(r"(\d{4})-(\d\d)-(\d\d)", text):
        parts = [(int(year), int(month), int(day)) for year, month, day in found]
    else:
        words = re.findall(r"\b([a-z]{3})[a-z]*", text.lower())
        months = [i // 3 + 1 for word in words if (i := _MONTHS.find(word)) % 3 == 0]
        days, years = re.findall(r"\b(\d\d?)(?!\d)", text), re.findall(r"\b\d{4}\b", text)
        if not (months and days and years):
            return None
        parts = [(int(years[end]), months[end], int(days[end])) for end in (0, -1)]
    try:
        first, last = date(*parts[0]), date(*parts[-1])
    except ValueError:
        return None
    return first, max(first, last)
