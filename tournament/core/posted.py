"""Starts that the players have been told: keeping them, and settling the draws nobody recorded."""

import secrets
from dataclasses import replace

from games.rules.profiles import Firsts
from tournament.core.draws import site_draw
from tournament.core.snapshot import PairingRow, Snapshot, Start
from tournament.core.starts import Starts


def new_seed() -> int:
    return secrets.randbelow(10**9)


def keeping_posted(old: Snapshot, new: Snapshot) -> Snapshot:
    """`new`, storing each start that `old` has published and that would come out otherwise."""
    told = Starts(old.public).calls
    for round_ in new.rounds[: len(old.public.rounds)]:
        before = old.round(round_.number).by_player
        derived = [
            game
            for game in round_.games
            if game.assigned is Start.RULE and game.id in told
            if game.a in before and before[game.a].players == game.players
            if told[game.id].posted is not Start.RULE
        ]
        calls = Starts(new.after(round_.number)).calls if derived else {}
        if moved := [g for g in derived if calls[g.id].kept_in(g) != told[g.id].kept_in(g)]:
            new = new.with_round(round_.swapping(moved, (told[g.id].kept_in(g) for g in moved)))
    return new


def with_played(snapshot: Snapshot, number: int, game: PairingRow) -> Snapshot:
    """With `game` as it was played. Whoever started it, the starts that are published stay."""
    new = snapshot.with_game(number, game)
    same_starter = snapshot.round(number).by_player[game.a].started is game.started
    return new if same_starter else keeping_posted(snapshot, new)


def after_rule_change(old: Snapshot, new: Snapshot) -> Snapshot:
    """A new rule or seed holds for the rounds that are yet to be published."""
    return new if _basis(old) == _basis(new) else keeping_posted(old, new)


def with_draws_stored(snapshot: Snapshot, player: int) -> Snapshot:
    """For a player who is about to get another number, which would draw other tiles."""
    calls = Starts(snapshot.public).calls
    for number, game in snapshot.public.games():
        if player in game.players and game.b and calls[game.id].drawn:
            snapshot = snapshot.with_game(number, calls[game.id].kept_in(game))
    return snapshot


def with_site_draws(snapshot: Snapshot, seed: int) -> Snapshot:
    profile = replace(snapshot.profile, firsts=Firsts.SITE_DRAW)
    new = replace(snapshot, profile=profile, plan=replace(snapshot.plan, seed=seed))
    return keeping_posted(snapshot, new)


def _basis(snapshot: Snapshot) -> tuple[object, ...]:
    """All that starts depend on, apart from the rounds."""
    rules = snapshot.profile
    return rules.firsts, rules.forfeits_alternate, rules.tiles, snapshot.plan.seed, snapshot.name


def unrecorded_draws(snapshot: Snapshot) -> list[tuple[int, PairingRow]]:
    """Finished games whose players drew and did not say who won, each with its round."""
    if snapshot.profile.firsts is Firsts.DRAW:  # nobody is owed a start
        return []
    calls = Starts(snapshot.public).calls
    games = snapshot.public.games()
    return [(n, game) for n, game in games if game.played and calls[game.id].start is Start.DRAW]


def draw_for_unrecorded(snapshot: Snapshot) -> Snapshot:
    new = snapshot
    for number, game in unrecorded_draws(snapshot):
        start, tiles = site_draw(snapshot, number, game)
        new = new.with_game(number, replace(game, assigned=start, drawn=tiles))
    return keeping_posted(snapshot, new)
