"""Writing for tsh: one division file, a folder's worth as a zip, or its archive."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from games.rules.profiles import Firsts
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import decode, tidy
from tournament.core.snapshot import Kind, Player, Snapshot, Tournament
from tournament.formats.cards import Side, sides_of
from tournament.formats.tsh.config import Key, Value, parse_setting, perl
from tournament.formats.tsh.players import DROPPED_TAGS, MEMBER, NO_VALUE, TAG, plain_name
from tournament.formats.tsh.prizes import prize_lines, prize_losses
from tournament.formats.tsh.ranking import (
    adjustment_losses,
    adjustment_tags,
    ranking_losses,
    ranking_settings,
)
from tournament.formats.written import Written, without_accents


def write_t(snapshot: Snapshot) -> Written:
    losses = [_("A .t file has no settings: no spread cap, number of rounds, rules or prizes.")]
    return Written(_encoded(player_lines(snapshot)), losses + _losses([snapshot]))


def write_tsh_zip(tournament: Tournament) -> Written:
    """`config.tsh` and a `.t` file for each division, to unpack into a folder of tsh."""
    divisions, content = _by_tsh_name(tournament), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr("config.tsh", _encoded(_config_lines(tournament, divisions)))
        for name, division in divisions.items():
            folder.writestr(_file(name), _encoded(player_lines(division)))
    return Written(content.getvalue(), _event_losses(tournament))


def write_tsh_archive(tournament: Tournament) -> Written:
    """The one file that tsh uploads, `all.tsh`."""
    divisions = _by_tsh_name(tournament)
    lines = ["# tsh archive file", *_config_lines(tournament, divisions)]
    for name, division in divisions.items():
        marker = f"_file name={_file(name)}"
        lines += [f"#begin{marker}", *player_lines(division), f"#end{marker}"]
    return Written(_encoded(lines), _event_losses(tournament))


def player_lines(snapshot: Snapshot) -> Iterator[str]:
    by_player = sides_of(snapshot)
    for player in snapshot.players:
        rounds = by_player[player.number]
        while rounds and rounds[-1] is None:
            rounds.pop()
        sides = [side or Side(0, 0) for side in rounds]  # to tsh, a gap is a round left unpaired
        tags = sorted(_tags(snapshot, player, sides).items())
        suffix = f":{player.member}" if MEMBER.fullmatch(player.member) else ""
        yield results_line(plain_name(player.name) + suffix, player.rating, sides) + "".join(
            f"; {tag} " + re.sub(r"([;\\])", r"\\\1", tidy(value)) for tag, value in tags if value
        )


def results_line(name: str, rating: int, sides: Sequence[Side]) -> str:
    """A line with no tags."""
    scores = [NO_VALUE if side.score is None else side.score for side in sides]
    while scores and scores[-1] == NO_VALUE:
        scores.pop()
    return f"{name:<22} {rating:>5} {_spaced(s.opponent for s in sides)}; {_spaced(scores)}"


def _tags(snapshot: Snapshot, player: Player, sides: list[Side]) -> dict[str, str]:
    kept = {t: v for t, v in player.tags if TAG.fullmatch(t) and t.lower() not in DROPPED_TAGS}
    kept |= adjustment_tags(snapshot, player)
    return kept | {
        "board": _spaced(side.table or 0 for side in sides) if any(s.table for s in sides) else "",
        "class": player.group,
        "fullname": "" if plain_name(player.name) == player.name else player.name,
        "lifeg": "" if player.career_games is None else str(player.career_games),
        "member": "" if MEMBER.fullmatch(player.member) else player.member,
        "off": str(snapshot.missed(player).score_a) if player.withdrawn else "",
        "p12": _spaced(side.went.value for side in sides),
        "team": player.team,
    }


def _by_tsh_name(tournament: Tournament) -> dict[str, Snapshot]:
    """In tsh a division's name is one word, and here it names a file too."""
    named: dict[str, Snapshot] = {}
    for division in tournament.divisions:
        name = re.sub(r"\W+", "_", without_accents(division.name), flags=re.ASCII)
        while name.upper() in map(str.upper, named):
            name += "_"
        named[name] = division
    return named


def _file(division: str) -> str:
    return f"{division.lower()}.t"


def _config_lines(tournament: Tournament, divisions: dict[str, Snapshot]) -> Iterator[str]:
    yield from (f"division {name} {_file(name)}" for name in divisions)
    # What an import kept is parsed again, since tsh would run any Perl that had got into it.
    kept = filter(None, (parse_setting(f"{key} = {value}") for key, value in tournament.tags))
    known = {"", *map(str.upper, divisions)}
    settings = {key: value for key, value in kept if key.division in known}
    settings |= _event_settings(tournament)
    for name, division in divisions.items():
        settings |= _division_settings(name.upper(), division, tournament.divisions[0])
    yield from (f"config {key} = {perl(value)}" for key, value in settings.items())
    for name, division in divisions.items():
        yield from prize_lines(name, division)


def _event_settings(tournament: Tournament) -> dict[Key, Value]:
    first, profile = tournament.divisions[0], tournament.profile
    days = dict.fromkeys(str(day) for day in (tournament.first_day, tournament.last_day) if day)
    settings: dict[str, Value] = {
        "event_name": tournament.name,
        "event_date": " to ".join(days),
        "max_rounds": max(division.length or 0 for division in tournament.divisions),
        "rating_system": _system(first),
        **ranking_settings(first),
        "bye_firsts": "alternate" if profile.forfeits_alternate else "ignore",
        "track_firsts": 1,
        "assign_firsts": int(profile.firsts in (Firsts.SITE_DRAW, Firsts.TOSS)),
        "exagony": int(first.plan.teams_apart),
        "board_stability": int(first.plan.stay_seated),
    }
    chosen = {Key(name): value for name, value in settings.items() if value}
    if "realm" in dict(tournament.tags):  # a realm turns on what the config leaves unset
        of_realms = ("assign_firsts", "spread_cap", "all_byes_tie", "sum_before_spread")
        chosen |= {Key(name): settings[name] for name in of_realms}
    return chosen | {Key("bye_spread"): profile.bye_spread}


def _division_settings(name: str, snapshot: Snapshot, first: Snapshot) -> dict[Key, Value]:
    system = _system(snapshot)
    settings: dict[Key, Value] = {
        Key("max_div_rounds", name): snapshot.length or 0,
        Key("division_rating_system", name): "" if system == _system(first) else system,
        Key("tables", name): [*snapshot.plan.tables],
        Key("prize_bands", name): [*range(1, (snapshot.plan.places or 0) + 1)],
    }
    for position, player in enumerate(snapshot.players, 1):
        settings[Key("reserved", name, position)] = player.table or 0
    return {key: value for key, value in settings.items() if value}


def _system(snapshot: Snapshot) -> str:
    """CoCo's is the one rating system that tsh lacks."""
    return "none" if snapshot.rating_system == "coco" else snapshot.rating_system


def _event_losses(tournament: Tournament) -> list[str]:
    losses = [_("The pairing schedule and wishes are left out: set them again in tsh.")]
    if len({division.caps for division in tournament.divisions}) > 1:
        losses.append(_("tsh has one spread cap for all divisions. It gets the first division's."))
    if any(_system(division) != division.rating_system for division in tournament.divisions):
        losses.append(_("tsh cannot estimate CoCo ratings, so it is set to estimate none."))
    losses += ranking_losses(tournament.divisions)
    return losses + prize_losses(tournament.divisions) + _losses(tournament.divisions)


def _losses(divisions: Sequence[Snapshot]) -> list[str]:
    games = [game for division in divisions for _round, game in division.games()]
    players = [player for division in divisions for player in division.players]
    losses = [*adjustment_losses(divisions)]
    if any(game.kind is Kind.FORFEIT and (game.score_a or 0) > 0 for game in games):
        losses.append(_("A win by forfeit is written as a bye."))
    if any(game.racks or game.record for game in games):
        losses.append(_("Final racks and recorded games are left out; their scores are kept."))
    if any(player.away or player.contact for player in players):
        losses.append(_("Contact details and planned rounds off are left out."))
    if any(plain_name(player.name) != player.name for player in players):
        losses.append(_("Names that tsh would misread are changed a little."))
    return losses


def _encoded(lines: Iterable[str]) -> bytes:
    """Latin-1, which tsh expects, unless that would lose a letter."""
    text = "".join(f"{line}\n" for line in lines)
    latin = text.encode("latin-1", "replace")
    return latin if decode(latin) == text else text.encode()


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
