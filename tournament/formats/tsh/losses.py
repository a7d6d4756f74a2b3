"""What an export for tsh loses, found by reading it back and comparing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from games.rules.profiles import Firsts
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.i18n import ngettext
from tournament.core.snapshot import Kind, Player, Snapshot, Tournament
from tournament.core.standings import counted
from tournament.formats.members import written_id
from tournament.formats.reading import File, Notes
from tournament.formats.tsh.config_writing import rating_system
from tournament.formats.tsh.event import read_archive, read_tsh
from tournament.formats.tsh.player_data import tsh_sides
from tournament.formats.tsh.players import plain_name
from tournament.formats.tsh.prize_writing import prize_losses
from tournament.formats.tsh.ranking import adjustment_losses, ranking_losses
from tournament.formats.written import some
from tournament.mishaps.descriptions import facts
from tournament.pairing.autopair import autopair_runs
from tournament.pairing.constraints import groups_apart
from tournament.pairing.schedule import entry_of, spans
from tournament.pairing.systems import SYSTEMS

Pairs = Sequence[tuple[Snapshot, Snapshot]]  # each division, and what came back


def event_losses(tournament: Tournament, archive: bytes) -> list[str]:
    try:
        back = read_archive(File("all.tsh", archive), Notes())
    except Refusal as refusal:
        return [_unchecked(refusal)]
    pairs = list(zip(tournament.divisions, back.divisions, strict=True))
    losses = [*_of_rules(pairs), *ranking_losses(tournament.divisions), *prize_losses(pairs)]
    for here, there in pairs:
        own = [*_of_schedule(here, there), *_of_wishes(here, there)]
        losses += (f"{here.title}: {loss}" for loss in own)
    return [*losses, *_of_players(pairs), *_of_games(pairs)]


def division_losses(snapshot: Snapshot, content: bytes) -> list[str]:
    """Of a lone `.t` file, besides its settings."""
    try:
        (back,) = read_tsh(None, [File("a.t", content)], Notes()).divisions
    except Refusal as refusal:
        return [_unchecked(refusal)]
    return [*_of_players([(snapshot, back)]), *_of_games([(snapshot, back)])]


def _unchecked(refusal: Refusal) -> str:
    return _("This file could not be read back to see what it loses. %(why)s") % {"why": refusal}


def _of_rules(pairs: Pairs) -> Iterator[str]:
    here, there = pairs[0]
    if any(own.caps != other.caps for own, other in pairs):
        yield _("tsh has one spread cap for all divisions. It gets the first division's.")
    if any(rating_system(own) != own.rating_system for own, _other in pairs):
        yield _("tsh cannot estimate CoCo ratings, so it is set to estimate none.")
    if replace(here.profile, name=there.profile.name, firsts=there.profile.firsts) != there.profile:
        yield _("tsh keeps no rules of play, tile set or score for a forfeit: only the bye’s.")
    if here.profile.firsts is Firsts.DRAW:
        yield _("tsh balances starts, where here the players always draw for them.")
    if any(own.playoff_to_come for own, _other in pairs):
        yield _("tsh does not know that a playoff is to follow.")
    teams = any(player.team for own, _other in pairs for player in own.players)
    if teams and (here.team_rules != there.team_rules or not here.team_rules.by_matches):
        yield _("tsh ranks teams by rules of its own.")


def _to_come(snapshot: Snapshot) -> range:
    first = len(snapshot.rounds) + 1
    return range(first, (snapshot.length or max(first, spans(snapshot)[-1][0].first)) + 1)


def _of_schedule(here: Snapshot, there: Snapshot) -> Iterator[str]:
    to_come, runs = _to_come(here), [rounds for _entry, rounds in autopair_runs(here)]
    begun = {n for rounds in runs if rounds[0] < to_come.start for n in rounds}

    def systems(number: int) -> tuple[str, str]:
        """tsh pairs a round robin or an opening all at once, and cannot finish one."""
        other = "manual" if number in begun else entry_of(there, number).system
        return entry_of(here, number).system, other

    for (own, other), run in groupby(to_come, systems):
        if own != other:
            first, *rest = run
            rounds = f"{first}–{rest[-1]}" if rest else first
            values = {"own": SYSTEMS[own].label, "other": SYSTEMS[other].label, "rounds": rounds}
            text = ngettext(
                "“%(own)s” becomes “%(other)s” in tsh, for round %(rounds)s.",
                "“%(own)s” becomes “%(other)s” in tsh, for rounds %(rounds)s.",
                len(rest) + 1,
            )
            yield text % values
    if runs and not here.length:
        text = _("With no number of rounds, the schedule is written up to round %(round)d.")
        yield text % {"round": runs[-1][-1]}


def _of_wishes(here: Snapshot, there: Snapshot) -> Iterator[str]:
    to_come = _to_come(here)
    if any(wish.round >= to_come.start for wish in here.plan.fixed):
        yield _("Fixed games and byes are left out.")
    wished = here.plan.apart or here.plan.teams_apart != there.plan.teams_apart
    if wished and any(_apart(here, number) != _apart(there, number) for number in to_come):
        yield _("Not everyone who is kept apart here will be in tsh.")
    own, other = (
        facts(
            {
                "length": each.length,
                "stay_seated": each.plan.stay_seated,
                "gibson_spreads": each.plan.gibson_spreads,
            }
        )
        for each in (here, there)
    )
    if changed := [fact for fact in other if fact not in own]:
        yield _("These settings are different in tsh: %(facts)s.") % {"facts": "; ".join(changed)}


def _apart(snapshot: Snapshot, number: int) -> set[frozenset[int]]:
    """By the players' positions."""
    position = {player.number: at for at, player in enumerate(snapshot.players)}
    groups = (group.players for group in groups_apart(snapshot, number))
    return {frozenset(map(position.__getitem__, players)) for players in groups if players[1:]}


def _of_players(pairs: Pairs) -> Iterator[str]:
    lost: dict[str, None] = {}
    for here, there in pairs:
        for own, other in zip(here.players, there.players, strict=True):
            kept = _details(there, other)
            lost |= {
                fact.partition(":")[0]: None for fact in _details(here, own) if fact not in kept
            }
    if lost:
        yield _("These details of players are left out: %(facts)s.") % {"facts": "; ".join(lost)}
    players = (player for here, _there in pairs for player in here.players)
    if names := [
        p.name for p in players if plain_name(p.name).replace("_", " ") != p.name.replace("_", " ")
    ]:
        yield _("Names that tsh would misread are changed a little: %(names)s.") % {
            "names": some(names)
        }


def _details(snapshot: Snapshot, player: Player) -> list[str]:
    """Without what the rounds that are paired already show."""
    paired = len(snapshot.rounds)
    return facts(
        vars(player)
        | {
            "adjustments": (),
            "away": [number for number in player.away if number > paired],
            "half_byes": [number for number in player.half_byes if number > paired],
            "left_out": None,
            "member": written_id(player.member),
            "out_from": player.out_from if (player.out_from or 0) > paired + 1 else None,
            "missed_score": None if player.withdrawn else player.missed_score,
        }
    )


def _of_games(pairs: Pairs) -> Iterator[str]:
    yield from adjustment_losses([(here, list(tsh_sides(here))) for here, _there in pairs])
    games = [game for here, _there in pairs for _round, game in here.games()]
    if any(game.kind is Kind.FORFEIT and (game.score_a or 0) > 0 for game in games):
        yield _("A win by forfeit is written as a bye.")
    if any(game.racks or game.record for game in games):
        yield _("Final racks and recorded games are left out; their scores are kept.")
    if any(game.words for game in games):
        yield _("Notable words are left out.")
    if unscored := [name for here, there in pairs for name in _unscored(here, there)]:
        text = _(
            "These rounds with no opponent are paired ahead, so type their scores in tsh when "
            "they come: %(rounds)s."
        )
        yield text % {"rounds": some(unscored)}


def _unscored(here: Snapshot, there: Snapshot) -> Iterator[str]:
    """Those for which tsh would give another score."""
    ahead = len(counted(here).rounds)
    position = {player.number: at for at, player in enumerate(here.players, 1)}
    for number, row in here.games():
        other = there.round(number).by_player.get(position[row.a]) if row.b is None else None
        half = row.kind is Kind.HALF_BYE and number > ahead
        if other and (other.score_a != row.score_a or half):
            yield f"{here.by_number[row.a].name} ({number})"
