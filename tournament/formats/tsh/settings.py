"""What the settings of `config.tsh` mean here."""

import re
from dataclasses import replace
from datetime import date

from games.rules.profiles import NASPA, PROFILES, Firsts, Profile
from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from tournament.core.plan import ScheduleEntry
from tournament.core.prizes.classes import MOST_CLASSES, even_floors, with_classes
from tournament.core.snapshot import Snapshot
from tournament.formats.reading import Notes
from tournament.formats.tsh.config import Config, Key, Value
from tournament.formats.tsh.prizes import read_prizes
from tournament.formats.tsh.ranking import with_ranking
from tournament.pairing.autopair import entry_from_autopair, joined

_REALMS: dict[str, dict[str, Value]] = {
    "wespa": {"bye_spread": 100},
    "absp": {
        "bye_spread": 100,
        "assign_firsts": 1,
        "bye_firsts": "ignore",
    },
    "pol": {"bye_spread": 300, "assign_firsts": 1, "all_byes_tie": 1, "sum_before_spread": 1},
    "thai": {"bye_spread": 100, "spread_cap": 350},
}
_OWN_SYSTEM = ("absp", "deu", "ken", "naspa-csw", "naspa2024", "nor", "pak", "thai", "wespa")
_REALM_SYSTEMS = {
    **{realm: realm for realm in (*_OWN_SYSTEM, "snic", "sudoku", "take5")},
    **dict.fromkeys(("go", "nga", "sgp"), "nsa"),
    **dict.fromkeys(("naspa2024-lct", "naspa2024-csw-lct"), "naspa2024 lct"),
    "naspa2024-csw": "naspa2024",
    "naspa-lct": "nsa2008 lct",
    "naspa-csw-lct": "naspa-csw lct",
}
_MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec"


def event_rules(config: Config) -> Snapshot:
    """A division with no players, holding the settings that all divisions share."""
    realm = str(config.settings.get(Key("realm"))).lower()
    for name, value in _REALMS.get(realm, {}).items():
        config.settings.setdefault(Key(name), value)
    config.take("pairing_system")  # the schedule takes its place
    shared = Snapshot(
        "",
        length=config.number("max_rounds", most=limits.ROUNDS) or None,
        profile=_profile(config, PROFILES.get(realm, NASPA)),
    )
    shared = with_ranking(shared, config)
    plan = replace(
        shared.plan,
        teams_apart=bool(config.take("exagony")),
        stay_seated=bool(config.take("board_stability")),
    )
    usual = _REALM_SYSTEMS.get(realm, shared.rating_system)
    system = config.text("rating_system")[: limits.NAME] or usual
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


def with_own_settings(snapshot: Snapshot, config: Config, notes: Notes) -> Snapshot:
    """With what the config says of this division alone."""
    name = snapshot.name
    length = config.number("max_div_rounds", name, limits.ROUNDS) or snapshot.length
    if length and length < len(snapshot.rounds):
        text = _("Division %(name)s is set to %(length)d rounds, but has %(count)d. All are kept.")
        values = {"name": name, "length": length, "count": len(snapshot.rounds)}
        notes.warn(config.place, text % values)
        length = len(snapshot.rounds)
    tables = config.settings.get(Key("tables", name.upper()))
    numbered = isinstance(tables, list) and all(str(table).isdecimal() for table in tables)
    plan = replace(
        snapshot.plan,
        schedule=_schedule(config, name, notes),
        places=max(config.numbers("prize_bands", name), default=None) or None,
        tables=tuple(dict.fromkeys(config.numbers("tables", name))) if numbered else (),
    )
    system = config.text("division_rating_system", name)[: limits.NAME]
    return replace(
        _with_players_settings(snapshot, config),
        length=length,
        plan=plan,
        rating_system=system or snapshot.rating_system,
        prize_list=read_prizes(config, replace(snapshot, length=length), notes),
    )


def _with_players_settings(snapshot: Snapshot, config: Config) -> Snapshot:
    for _place, words in config.lines("classes", snapshot.name):
        count = int(words[1]) if words[1:] and re.fullmatch(r"\d\d?", words[1]) else 0
        if 0 < count <= MOST_CLASSES and not any(player.group for player in snapshot.players):
            snapshot = with_classes(snapshot, even_floors(snapshot, count))
    seated = []
    for player in snapshot.players:
        table = config.settings.pop(Key("reserved", snapshot.name.upper(), player.number), None)
        if isinstance(table, int) and 0 < table <= limits.TABLE:
            seated.append(replace(player, table=table))
    return snapshot.with_players(*seated)


def _schedule(config: Config, division: str, notes: Notes) -> tuple[ScheduleEntry, ...]:
    stages = []
    for place, words in config.lines("autopair", division):
        if stage := entry_from_autopair(words[1:]):
            stages.append(stage)
        else:
            notes.warn(place, _("This autopair line has no match here. Check the schedule."))
    return joined(stages)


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
