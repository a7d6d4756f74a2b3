"""Seeding a playoff, and changing its seeds. Its division's later rounds are mended to suit."""

from collections.abc import Sequence
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core import seeding
from tournament.core.bracket import Bracket, playoff_name
from tournament.core.memo import completed_rounds
from tournament.core.playoff import playoff_of, series_of, with_playoff
from tournament.core.snapshot import Kind, PairingRow, Player, Snapshot
from tournament.pairing import by_hand
from tournament.pairing.playoff import game_of, played_and_lost, without_strays
from tournament.pairing.tables import reseat


def seeding_round(main: Snapshot) -> int:
    """The round whose standings would seed a playoff now: the last that is finished."""
    if main.playoff:
        raise Refusal(_("Division %(name)s has a playoff already.") % {"name": main.name})
    after = completed_rounds(main.public)
    if any(number > after and (game.played or game.record) for number, game in main.games()):
        message = _("Round %(round)d of %(name)s is under way. Enter its results first.")
        raise Refusal(message % {"round": after + 1, "name": main.name})
    if not after:
        message = _("Division %(name)s has no finished round, and so no standings to seed from.")
        raise Refusal(message % {"name": main.name})
    return after


def begin(main: Snapshot, bracket: Bracket, preferred: Sequence[str] = ()) -> Snapshot:
    main = replace(main, playoff_size=main.playoff_size and bracket.size)
    blank = Snapshot(playoff_name(main.name), profile=main.profile, bracket=bracket)
    return _with_seeds(main, blank, seeding.choose_seeds(main, bracket, preferred))


def seed_again(main: Snapshot, preferred: Sequence[str] = ()) -> Snapshot:
    playoff, bracket = playoff_of(main)
    bracket = replace(bracket, kept=())
    seeds = seeding.choose_seeds(main, bracket, preferred)
    return _with_seeds(main, replace(playoff, bracket=bracket), seeds)


def decline(main: Snapshot, seed: int, move_up: bool, preferred: Sequence[str] = ()) -> Snapshot:
    """The next in line comes in: as the last seed, or else in the place of the one who declines."""
    playoff, bracket = playoff_of(main)
    leaving = playoff.by_number[seed]
    if any(seed in row.players and (row.played or row.record) for _n, row in playoff.games()):
        message = _("%(name)s has played in the playoff, and so can withdraw but not be replaced.")
        raise Refusal(message % {"name": leaving.name})
    seeds = [player for player in playoff.players if player is not leaving]
    seeds.insert(
        len(seeds) if move_up else seed - 1, seeding.next_in_line(main, bracket, preferred)
    )
    bracket = replace(bracket, declined=(*bracket.declined, leaving.person))
    new = _with_seeds(main, replace(playoff, bracket=bracket), seeds)
    playoff_now = playoff_of(new)[0]
    played = tuple(r.swapping((g for g in r.games if not g.b), []) for r in playoff.rounds)
    if lost := played_and_lost(replace(playoff, rounds=played), playoff_now):
        message = _(
            "That leaves no place for a game that was played (%(game)s). Let the newcomer take "
            "their seed, or withdraw them instead."
        )
        raise Refusal(message % {"game": lost})
    if seeding.seeds_in_doubt(main) or not seeding.seeds_in_doubt(new):
        return new
    bracket = replace(bracket, kept=seeding.by_standings(new))
    return with_playoff(new, replace(playoff_now, bracket=bracket))


def call_off(main: Snapshot) -> Snapshot:
    back = (replace(player, playoff_from=None) for player in main.players)
    return _mended(main, main.with_players(*back).without_playoff)


def with_game_back(playoff: Snapshot, number: int, seed: int) -> Snapshot:
    """With a game to play in place of a forfeit, if that is what the seed has in the round."""
    series, round_ = series_of(playoff, number, seed), playoff.round(number)
    if series is None or round_.by_player[seed].b:
        return playoff
    forfeits = [round_.by_player[player] for player in series.players]
    without = playoff.with_round(round_.swapping(forfeits, []))
    return reseat(without, number, [game_of(series)])


def _with_seeds(main: Snapshot, playoff: Snapshot, seeds: Sequence[Player]) -> Snapshot:
    """`main`, with `playoff` for these players. Two who still meet keep their games."""
    had = {player.person: player for player in playoff.players}
    players = tuple(
        seeding.as_seed(player, replace(had.get(player.person, Player(0, "")), number=seed))
        for seed, player in enumerate(seeds, 1)
    )
    numbers = {had[p.person].number: p.number for p in players if p.person in had}
    rounds = tuple(
        round_.swapping(
            round_.games,
            (
                replace(row, a=numbers[row.a], b=row.b and numbers[row.b])
                for row in round_.games
                if numbers.keys() >= set(row.players)
            ),
        )
        for round_ in playoff.rounds
    )
    playoff = without_strays(replace(playoff, players=players, rounds=rounds))
    return _mended(main, with_playoff(main, seeding.following(main, main, playoff)))


def _mended(old: Snapshot, new: Snapshot) -> Snapshot:
    """`new`, in whose rounds to come those who are seeded stand down and those who were come back.

    Drafts go, since they were paired from another field.
    """
    moved = [p for p in new.players if p.playoff_from != old.by_number[p.number].playoff_from]
    if not moved:
        return new
    new, first = new.public, by_hand.round_in_play(new)
    for round_ in new.rounds[first - 1 :]:
        number = round_.number
        rows = {p.number: round_.by_player.get(p.number) for p in moved}
        leaving = [player for player, row in rows.items() if row and _unplayed(row)]
        byes = [row.a for row in by_hand.idle(new, number) if row.kind is Kind.BYE]
        if round_.open_games and leaving:
            freed = by_hand.unseat(new, number, [*leaving, *byes])
            new = by_hand.pair_the_rest(freed, number)
    emptied = (r.number for r in new.rounds[first - 1 :] if not any(row.b for row in r.games))
    return new.after(next((n - 1 for n in emptied if old.round(n).open_games), len(new.rounds)))


def _unplayed(row: PairingRow) -> bool:
    return not (row.played or row.record or row.kind is Kind.FORFEIT)
