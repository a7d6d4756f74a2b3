"""Players who come late, miss rounds, leave, return or move. Paired rounds are mended to suit."""

from collections.abc import Iterable
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.roster import add_player, remove_player
from tournament.core.snapshot import Game, Kind, Player, Snapshot
from tournament.day import seating
from tournament.day.seating import has_free_win, round_in_play


def forfeit(division: Snapshot, number: int, player: int, *, re_pair: bool = False) -> Snapshot:
    """A forfeit loss. The opponent wins by forfeit, or with `re_pair` gets a game or a bye."""
    spread = division.profile.forfeit_spread
    old = seating.unplayed_row(division, number, player)
    loss = Game.alone(player, -spread, Kind.FORFEIT)
    if old and (opponent := old.opponent(player)) and not re_pair:
        return seating.with_rows(division, number, loss, Game.alone(opponent, spread, Kind.FORFEIT))
    return seating.stand_down(division, number, loss)


def withdraw(division: Snapshot, player: Player, first: int, *, forfeits: bool = False) -> Snapshot:
    """Out from round `first`. With `forfeits`, a game posted for the round in play is forfeited."""
    division = division.with_players(replace(player, withdrawn=True))
    return _miss(division, player, range(first, len(division.rounds) + 1), forfeits)


def take_off(
    division: Snapshot, player: Player, rounds: Iterable[int], *, forfeits: bool = False
) -> Snapshot:
    rounds = sorted(rounds)
    division = division.with_players(replace(player, away=tuple(sorted({*player.away, *rounds}))))
    return _miss(division, player, rounds, forfeits)


def no_show(division: Snapshot, number: int, player: Player, *, re_pair: bool) -> Snapshot:
    """A forfeit, and no more games until they turn up."""
    division = forfeit(division, number, player.number, re_pair=re_pair)
    return withdraw(division, player, number + 1)


def _miss(division: Snapshot, player: Player, rounds: Iterable[int], forfeits: bool) -> Snapshot:
    now = round_in_play(division) if forfeits else 0
    for number in rounds:
        if number > len(division.rounds):
            break
        row = division.round(number).by_player.get(player.number)
        if row and row.open and number <= now and division.round(number).published:
            division = forfeit(division, number, player.number)
        elif row is None or row.open or has_free_win(row):
            division = seating.stand_down(division, number, division.missed(player))
    return division


def unticked(division: Snapshot) -> list[Player]:
    """Those due in the next round who are not here. With no tick at all, check-in has not begun."""
    number = len(division.public.rounds) + 1
    if number > (division.length or number) or not any(p.checked_in for p in division.players):
        return []
    return [p for p in division.players if not p.checked_in and p.plays_in(number)]


def leave_out_unticked(division: Snapshot) -> Snapshot:
    """They miss the next round to be published."""
    number, missing = len(division.public.rounds) + 1, unticked(division)
    off = (replace(player, away=tuple(sorted((*player.away, number)))) for player in missing)
    division = division.with_players(*off)
    for player in missing:
        division = _miss(division, player, [number], forfeits=False)
    return division


def tick(division: Snapshot, player: Player, here: bool) -> Snapshot:
    """Checked in or not. Someone who is here after all plays in the next round to be published."""
    number = len(division.public.rounds) + 1
    if here and not player.checked_in and number in player.away:
        player = replace(player, away=tuple(other for other in player.away if other != number))
        division = _join(division.with_players(player), player, number)
    return division.with_players(replace(player, checked_in=here))


def come_back(division: Snapshot, player: Player, first: int) -> Snapshot:
    """Playing in every round from `first` on."""
    away = {number for number in player.away if number < first}
    if player.withdrawn:
        away |= set(range(len(division.rounds) + 1, first))
    player = replace(player, withdrawn=False, away=tuple(sorted(away)))
    return _join(division.with_players(player), player, first)


def arrive(division: Snapshot, player: Player, opponent: int | None = None) -> Snapshot:
    """A late player, new or listed, plays `opponent` now, or else begins with the next round."""
    if player.number not in division.by_number:
        division = add_player(division, player)
        player = division.players[-1]
    now = round_in_play(division)
    posted = now <= len(division.public.rounds)
    first = now + 1 if posted else now
    begins = now if opponent else first
    away = tuple(number for number in player.away if number != begins)
    player = replace(player, withdrawn=False, away=away)
    division = division.with_players(player)
    if opponent:
        if opponent not in (row.a for row in seating.idle(division, now)):
            message = _("%(name)s no longer has the bye in round %(round)d.")
            raise seating.refusal(message, division, now, opponent)
        row = seating.unplayed_row(division, now, player.number)
        if row and row.open:
            message = _("%(name)s has a game in round %(round)d already.")
            raise seating.refusal(message, division, now, player.number)
        division = seating.pair_two(division, now, opponent, player.number)
    return _join(division, player, first)


def _join(division: Snapshot, player: Player, first: int) -> Snapshot:
    """Give the player a game or a bye in each paired round from `first` that they were to miss."""
    for round_ in division.rounds[first - 1 :]:
        row = round_.by_player.get(player.number)
        # A bye may be what they got for missing the round.
        missed = row is None or row.kind is Kind.BYE or not (row.b or has_free_win(row))
        if missed and player.plays_in(round_.number):
            division = seating.find_game_for(division, round_.number, player.number)
    return division


def move(source: Snapshot, target: Snapshot, player: Player) -> tuple[Snapshot, Snapshot]:
    """Both divisions after a move. Games that were played stay where they were."""
    there = next((other for other in target.players if other.person == player.person), None)
    if there and player.withdrawn and not there.withdrawn:
        raise Refusal(
            _("%(name)s is in division %(division)s already.")
            % {"name": player.name, "division": target.name}
        )
    now = round_in_play(source)
    source = withdraw(source, source.by_number[player.number], now)
    if not any(game.b and player.number in game.players for _round, game in source.games()):
        source = remove_player(source, player.number)
    resting = seating.idle(target, round_in_play(target))
    moved = there or replace(player, number=0)
    opponent = next((row.a for row in resting if row.a != moved.number), None)
    return source, arrive(target, moved, opponent)
