"""Players who come late, miss rounds, leave, return or move. Paired rounds are mended to suit."""

from collections.abc import Iterable, Set
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.roster import add_player, figures, remove_player
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot
from tournament.mishaps.adjustments import taking_over
from tournament.pairing import by_hand
from tournament.pairing.by_hand import has_free_win, round_in_play


def forfeit(snapshot: Snapshot, number: int, player: int, *, re_pair: bool = False) -> Snapshot:
    """A forfeit loss. The opponent wins by forfeit, or with `re_pair` gets a game or a bye."""
    spread = snapshot.profile.forfeit_spread
    old = by_hand.unplayed_row(snapshot, number, player)
    loss = PairingRow.alone(player, -spread, Kind.FORFEIT)
    if old and (opponent := old.opponent(player)) and not re_pair:
        return by_hand.with_rows(
            snapshot, number, loss, PairingRow.alone(opponent, spread, Kind.FORFEIT)
        )
    return by_hand.stand_down(snapshot, number, loss)


def withdraw(snapshot: Snapshot, player: Player, first: int, *, forfeits: bool = False) -> Snapshot:
    """Out from round `first`. With `forfeits`, a game posted for the round in play is forfeited."""
    played = (n for n, game in snapshot.games() if game.played and player.number in game.players)
    out_from = max(min(first, player.out_from or first), max(played, default=0) + 1)
    snapshot = snapshot.with_players(replace(player, withdrawn=True, out_from=out_from))
    return _miss(snapshot, player, range(first, len(snapshot.rounds) + 1), forfeits)


def take_off(
    snapshot: Snapshot, player: Player, rounds: Iterable[int], *, forfeits: bool = False
) -> Snapshot:
    """Those of `rounds` that are among the player's `half_byes` earn half a win."""
    rounds = sorted(rounds)
    if player.left_out in rounds:  # it is asked for, so a tick must not cancel it
        player = replace(player, left_out=None)
    player = with_rounds_off(player, {*player.away, *rounds})
    return _miss(snapshot.with_players(player), player, rounds, forfeits)


def with_rounds_off(player: Player, rounds: Set[int]) -> Player:
    left_out = player.left_out if player.left_out in rounds else None
    half_byes = tuple(sorted(set(player.half_byes) & rounds))
    return replace(player, away=tuple(sorted(rounds)), left_out=left_out, half_byes=half_byes)


def no_show(snapshot: Snapshot, number: int, player: Player, *, re_pair: bool) -> Snapshot:
    """A forfeit, and no more games until they turn up."""
    snapshot = forfeit(snapshot, number, player.number, re_pair=re_pair)
    return withdraw(snapshot, player, number)


def _miss(snapshot: Snapshot, player: Player, rounds: Iterable[int], forfeits: bool) -> Snapshot:
    now = round_in_play(snapshot) if forfeits else 0
    for number in rounds:
        if number > len(snapshot.rounds):
            break
        row = snapshot.round(number).by_player.get(player.number)
        missed = snapshot.missed(snapshot.by_number[player.number], number)
        if row and row.open and number <= now and snapshot.round(number).published:
            snapshot = forfeit(snapshot, number, player.number)
        elif row is None or row.open or has_free_win(row) or _half_changes(row, missed):
            snapshot = by_hand.stand_down(snapshot, number, missed)
    return snapshot


def _half_changes(row: PairingRow, missed: PairingRow) -> bool:
    """Whether a round with no game gains its half win, or loses it."""
    return row.b is None and (row.kind is Kind.HALF_BYE) != (missed.kind is Kind.HALF_BYE)


def unticked(snapshot: Snapshot) -> list[Player]:
    """Those due in the next round who are not here. With no tick at all, check-in has not begun."""
    number = len(snapshot.public.rounds) + 1
    if number > (snapshot.length or number) or not any(p.checked_in for p in snapshot.players):
        return []
    return [p for p in snapshot.players if not p.checked_in and p.plays_in(number)]


def leave_out_unticked(snapshot: Snapshot) -> Snapshot:
    """They miss the next round to be published."""
    number, missing = len(snapshot.public.rounds) + 1, unticked(snapshot)
    off = (with_rounds_off(replace(p, left_out=number), {*p.away, number}) for p in missing)
    snapshot = snapshot.with_players(*off)
    for player in missing:
        snapshot = _miss(snapshot, player, [number], forfeits=False)
    return snapshot


def tick(snapshot: Snapshot, player: Player, here: bool) -> Snapshot:
    """Checked in or not. A tick gives back only a round that was missed for want of one."""
    player, number = replace(player, checked_in=here), player.left_out
    if here and number and number in player.away and number > len(snapshot.public.rounds):
        player = with_rounds_off(player, set(player.away) - {number})
        return _join(snapshot.with_players(player), player, number)
    return snapshot.with_players(player)


def come_back(snapshot: Snapshot, player: Player, first: int) -> Snapshot:
    """Playing in every round from `first` on."""
    away = {number for number in player.away if number < first}
    away |= set(filter(player.gone_by, range(round_in_play(snapshot), first)))
    player = with_rounds_off(replace(player, withdrawn=False), away)
    return _join(snapshot.with_players(player), player, first)


def arrive(snapshot: Snapshot, player: Player, opponent: int | None = None) -> Snapshot:
    """A late player, new or listed, plays `opponent` now, or else begins with the next round.

    Any other round off that they asked for stands.
    """
    if player.number not in snapshot.by_number:
        snapshot = add_player(snapshot, player)
        player = snapshot.players[-1]
    now, first = round_in_play(snapshot), first_round_to_join(snapshot)
    away = set(player.away) - {now} if opponent else set(player.away)
    if player.checked_in and player.left_out and player.left_out >= first:
        away.discard(player.left_out)
    player = with_rounds_off(replace(player, withdrawn=False), away)
    snapshot = snapshot.with_players(player)
    if opponent:
        if opponent not in (row.a for row in by_hand.idle(snapshot, now)):
            message = _("%(name)s no longer has the bye in round %(round)d.")
            raise by_hand.refusal(message, snapshot, now, opponent)
        row = by_hand.unplayed_row(snapshot, now, player.number)
        if row and row.open:
            message = _("%(name)s has a game in round %(round)d already.")
            raise by_hand.refusal(message, snapshot, now, player.number)
        snapshot = by_hand.pair_two(snapshot, now, opponent, player.number)
    return _join(snapshot, player, first)


def first_round_to_join(snapshot: Snapshot) -> int:
    """The round in play, unless it is posted already."""
    now = round_in_play(snapshot)
    return now + 1 if now <= len(snapshot.public.rounds) else now


def _join(snapshot: Snapshot, player: Player, first: int) -> Snapshot:
    """Give the player a game or a bye in each paired round from `first` that they were to miss."""
    for round_ in snapshot.rounds[first - 1 :]:
        row = round_.by_player.get(player.number)
        # A bye may be what they got for missing the round.
        missed = row is None or row.kind is Kind.BYE or not (row.b or has_free_win(row))
        if missed and player.plays_in(round_.number):
            snapshot = by_hand.find_game_for(snapshot, round_.number, player.number)
    return snapshot


def move(source: Snapshot, target: Snapshot, player: Player) -> tuple[Snapshot, Snapshot]:
    """Both divisions after a move. Games that were played stay, and adjustments with them."""
    there = next((other for other in target.players if other.person == player.person), None)
    if there and player.withdrawn and not there.withdrawn:
        raise Refusal(
            _("%(name)s is in division %(division)s already.")
            % {"name": player.name, "division": target.name}
        )
    now = round_in_play(target)
    moved = (
        replace(
            there,
            **figures(player),
            away=player.away,
            left_out=player.left_out,
            half_byes=player.half_byes,
        )
        if there
        else replace(player, number=0, adjustments=())
    )
    source = leave(source, player.number)
    if player.number not in source.by_number:
        moved = taking_over(moved, player)
    resting = [] if now in moved.away else by_hand.idle(target, now)
    opponent = next((row.a for row in resting if row.a != moved.number), None)
    return source, arrive(target, moved, opponent)


def leave(snapshot: Snapshot, number: int) -> Snapshot:
    """Out of a division for another: withdrawn if they have games in it, and else removed."""
    snapshot = withdraw(snapshot, snapshot.by_number[number], round_in_play(snapshot))
    if any(game.b and number in game.players for _round, game in snapshot.games()):
        return snapshot
    return remove_player(snapshot, number)
