"""Making one person of two entries, in one division or in several."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.playoff import with_playoff
from tournament.core.posted import with_draws_stored
from tournament.core.references import absorbed
from tournament.core.roster import completed
from tournament.core.seeding import people
from tournament.core.snapshot import PairingRow, Player, Round, Snapshot
from tournament.core.starts import Starts
from tournament.mishaps.adjustments import taking_over
from tournament.mishaps.attendance import leave, with_rounds_off
from tournament.pairing import by_hand


def merge(
    divisions: Sequence[Snapshot],
    double: Player,
    kept: Player,
    reported: Collection[str] = (),
    *,
    club: bool = False,
) -> list[Snapshot]:
    """An event's divisions, with the person of `double` as that of `kept`.

    They play on in one division, and leave any other as in a move. `reported` has the ids of the
    open games that a player has reported on, which shows that they are being played.
    """
    if double.person == kept.person:
        raise Refusal(_("Choose two different players."))
    _check_not_two_people(divisions, double, kept, reported, club)
    found = (
        (d, p) for d in divisions for p in d.players if p.person in (kept.person, double.person)
    )
    entries = sorted(found, key=lambda entry: (entry[1].person != kept.person, entry[1].withdrawn))
    details = reduce(completed, (player for _snapshot, player in entries))
    home = next((d for d, player in entries if not player.withdrawn), entries[0][0])

    def merged(snapshot: Snapshot) -> Snapshot:
        own, at_home = [player for d, player in entries if d is snapshot], snapshot is home
        if not own:
            return snapshot
        if len(own) == 2:
            snapshot = _in_turn(snapshot, own[0], own[1]) if club else snapshot
            snapshot = _as_one(snapshot, own[0], own[1], reported)
        player = replace(
            completed(snapshot.by_number[own[0].number], details),
            person=kept.person,
            name=kept.name,
            member=details.member,
            contact=details.contact,
            note=details.note,
            spelling=details.spelling,
            checked_in=any(player.checked_in for _snapshot, player in entries),
        )
        snapshot = _seeded_as_one(snapshot.with_players(player), double, kept)
        return snapshot if at_home else leave(snapshot, player.number)

    after = list(map(merged, divisions))
    # An entry that had no games is gone, and its adjustments go to the one that plays on.
    at = next(at for at, snapshot in enumerate(divisions) if snapshot is home)
    for old, new in zip(divisions, after, strict=True):
        if not any(player.person == kept.person for player in new.players):
            gone = (player for snapshot, player in entries if snapshot is old)
            stays = next(player for player in after[at].players if player.person == kept.person)
            after[at] = after[at].with_players(reduce(taking_over, gone, stays))
    return after


def _seeded_as_one(snapshot: Snapshot, double: Player, kept: Player) -> Snapshot:
    """With `kept` in the place that `double` has in the playoff."""
    playoff = snapshot.playoff
    if not (playoff and playoff.bracket):
        return snapshot
    if {double.person, kept.person} <= {*people(playoff)}:
        message = _("%(a)s and %(b)s are both in the playoff. Replace one of them there first.")
        raise Refusal(message % {"a": double.name, "b": kept.name})

    def merged(persons: Iterable[str]) -> tuple[str, ...]:
        return tuple(kept.person if person == double.person else person for person in persons)

    bracket = playoff.bracket
    bracket = replace(bracket, declined=merged(bracket.declined), kept=merged(bracket.kept))
    seeds = (replace(p, person=kept.person) for p in playoff.players if p.person == double.person)
    return with_playoff(snapshot, replace(playoff.with_players(*seeds), bracket=bracket))


def _really_played(row: PairingRow, reported: Collection[str]) -> bool:
    return row.played or row.record is not None or row.id in reported


def _check_not_two_people(
    divisions: Sequence[Snapshot], a: Player, b: Player, reported: Collection[str], club: bool
) -> None:
    """At a club, two games of one round may have been played one after the other."""

    def games_of(person: str) -> dict[int, str]:
        return {
            number: row.id
            for d in divisions
            for number, row in d.games()
            if _really_played(row, reported)
            and person in (d.by_number[player].person for player in row.players)
        }

    own, other = games_of(a.person), games_of(b.person)
    both = (n for n in own.keys() & other.keys() if own[n] == other[n] or not club)
    if number := min(both, default=0):
        if own[number] == other[number]:
            message = _(
                "%(a)s and %(b)s played each other in round %(round)d, so they are two people. "
                "If that game is wrong, correct it first."
            )
        else:
            message = _(
                "%(a)s and %(b)s each played a game in round %(round)d, so they are two people. "
                "If one of those games is wrong, correct it first."
            )
        raise Refusal(message % {"a": a.name, "b": b.name, "round": number})


def _in_turn(night: Snapshot, kept: Player, double: Player) -> Snapshot:
    """Where each has a game in a round, the double's goes to a later one. Both cannot be out."""
    for number in range(1, len(night.rounds) + 1):
        own, game = (night.round(number).by_player.get(p.number) for p in (kept, double))
        if own and game and own.b and game.b and own is not game and (own.played or game.played):
            night = _put_off(night, number, game, {kept.number, *game.players})
    return night


def _put_off(night: Snapshot, number: int, game: PairingRow, players: set[int]) -> Snapshot:
    """With `game` in the next round that has none for `players`. One in play keeps its table."""

    def has_room(round_: Round) -> bool:
        at_its_table = game.open and any(g.b and g.table == game.table for g in round_.games)
        return not at_its_table and not any(g.b and players & {*g.players} for g in round_.games)

    absent = tuple(PairingRow.alone(player.number, 0) for player in night.players)
    later = next(filter(has_room, night.public.rounds[number:]), None)
    later = later or Round(len(night.rounds) + 1, absent)
    moved = Starts(night).calls[game.id].kept_in(game)
    if any(other.table == game.table for other in later.games):
        moved = replace(moved, table=None)
    night = by_hand.with_rows(night, number, *(PairingRow.alone(p, 0) for p in game.players))
    return by_hand.with_rows(night.with_round(later), later.number, moved)


def _as_one(
    snapshot: Snapshot, kept: Player, double: Player, reported: Collection[str]
) -> Snapshot:
    """In each round one row of the two stands. The opponent in the other is provided for."""

    def claim(player: Player, number: int) -> tuple[bool, ...]:
        row = snapshot.round(number).by_player.get(player.number)
        if row is None:
            return ()
        not_missed = row != snapshot.missed(player, number)
        return _really_played(row, reported), row.open, not_missed, by_hand.has_free_win(row)

    snapshot = with_draws_stored(snapshot, double.number)
    for number in range(1, len(snapshot.rounds) + 1):
        loser = double if claim(kept, number) >= claim(double, number) else kept
        stand_in = PairingRow.alone(loser.number, 0)
        snapshot = by_hand.stand_down(snapshot, number, stand_in)
        snapshot = snapshot.with_round(snapshot.round(number).swapping([stand_in], []))
    snapshot = absorbed(snapshot, double.number, kept.number)

    # A round off stands unless they have a game in it, or it was only for want of one tick.
    playing = [player for player in (kept, double) if not player.withdrawn] or [kept]
    left_out = playing[0].left_out if len({p.left_out for p in playing}) == 1 else None
    asked = {number for p in playing for number in p.away if number != p.left_out}
    games = {number for number, row in snapshot.games() if row.b and kept.number in row.players}
    away = (asked | {left_out} if left_out else asked) - games
    out_from = max(kept.out_from or 0, double.out_from or 0) or None
    player = replace(kept, withdrawn=playing[0].withdrawn, out_from=out_from, left_out=left_out)
    player = replace(taking_over(player, double), half_byes=kept.half_byes + double.half_byes)
    return snapshot.with_players(with_rounds_off(player, away))
