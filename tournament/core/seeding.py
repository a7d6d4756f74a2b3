"""Who is in a playoff, by the standings of its division."""

from collections.abc import Sequence
from dataclasses import replace

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.bracket import Bracket, playoff_name
from tournament.core.snapshot import Player, Snapshot
from tournament.core.standings import Standing, standings

_NOT_SHARED = (
    *("number", "checked_in", "withdrawn", "out_from", "away", "left_out", "half_byes"),
    *("adjustments", "playoff_from"),
)


class TieAtCut(Refusal):
    """More players are level than there are places left."""

    def __init__(self, tied: list[Player], places: int) -> None:
        self.tied, self.places = tied, places
        message = _("%(names)s are level, and the playoff has room for %(places)d of them.")
        super().__init__(message % {"names": "; ".join(p.name for p in tied), "places": places})


def people(playoff: Snapshot | None) -> tuple[str, ...]:
    """Its players by seed."""
    return tuple(player.person for player in playoff.players) if playoff else ()


def in_line(main: Snapshot, bracket: Bracket, preferred: Sequence[str] = ()) -> list[Standing]:
    """Those who could be seeded, best first. A tie goes to the seeds, then to the `preferred`."""
    seeds = people(main.playoff)
    order = list(dict.fromkeys((*seeds, *preferred)))
    rows = (
        row
        for row in standings(main.after(bracket.after))
        if row.player.person in seeds
        or not (row.player.withdrawn or row.player.person in bracket.declined)
    )
    rank = {person: index for index, person in enumerate(order)}
    return sorted(rows, key=lambda row: (row.rank, rank.get(row.player.person, len(order))))


def choose_seeds(main: Snapshot, bracket: Bracket, preferred: Sequence[str] = ()) -> list[Player]:
    """The top of the line. A tie at the cut is refused unless the `preferred` settle it."""
    line, size = in_line(main, bracket, preferred), bracket.size
    if len(line) < size:
        message = _("A playoff of %(size)d is larger than division %(name)s, which has %(count)d.")
        raise Refusal(message % {"size": size, "name": main.name, "count": len(line)})
    return _cut(line, size, people(main.playoff), preferred)


def next_in_line(main: Snapshot, bracket: Bracket, preferred: Sequence[str] = ()) -> Player:
    """Who comes in when a seed declines."""
    seeds = people(main.playoff)
    line = [row for row in in_line(main, bracket, preferred) if row.player.person not in seeds]
    if not line:
        raise Refusal(_("Nobody is left to take their place. Withdraw them instead."))
    return _cut(line, 1, (), preferred)[0]


def _cut(
    line: list[Standing], size: int, seeds: Sequence[str], preferred: Sequence[str]
) -> list[Player]:
    rank = line[size - 1].rank
    tied = [row.player for row in line if row.rank == rank and row.player.person not in seeds]
    places = sum(row.player in tied for row in line[:size])
    if 0 < places < len(tied) and sum(player.person in preferred for player in tied) != places:
        raise TieAtCut(tied, places)
    return [row.player for row in line[:size]]


def by_standings(main: Snapshot) -> tuple[str, ...]:
    """The people whom the standings would now seed in its playoff."""
    bracket = main.playoff and main.playoff.bracket
    line = in_line(main, bracket)[: bracket.size] if bracket else []
    return tuple(row.player.person for row in line)


def seeds_in_doubt(main: Snapshot) -> bool:
    """Whether the standings now give other seeds, and the director has yet to say which hold."""
    bracket = main.playoff and main.playoff.bracket
    return bool(bracket and by_standings(main) not in (people(main.playoff), bracket.kept))


def seeds_warning(main: Snapshot) -> str:
    """Empty unless the seeds are in doubt."""
    message = _(
        "The standings of %(name)s no longer give the seeds of its playoff. The seeds stand until "
        "the director answers on the desk."
    )
    return message % {"name": main.name} if seeds_in_doubt(main) else ""


def as_seed(player: Player, seed: Player) -> Player:
    """`seed` with the details that `player` has in the main division."""
    return replace(player, **{name: getattr(seed, name) for name in _NOT_SHARED})


def with_withdrawal(playoff: Snapshot, number: int, withdrawn: bool) -> Snapshot:
    """Withdrawals are dated in their order, so that a walkover stands if its winner leaves too."""
    if playoff.by_number[number].withdrawn == withdrawn:
        return playoff
    latest = max(len(playoff.rounds), *(player.out_from or 0 for player in playoff.players))
    seed = replace(playoff.by_number[number], withdrawn=withdrawn, out_from=latest + 1)
    return playoff.with_players(seed)


def following(old: Snapshot, main: Snapshot, playoff: Snapshot) -> Snapshot:
    """`playoff` once its division has gone from `old` to `main`: its name, tables and players."""
    was, now = ({player.person: player for player in side.players} for side in (old, main))
    for seed in playoff.players:
        player = now[seed.person]
        if vars(fresh := as_seed(player, seed)) != vars(seed):
            playoff = playoff.with_players(fresh)
        if was.get(seed.person, player).withdrawn != player.withdrawn:
            playoff = with_withdrawal(playoff, seed.number, player.withdrawn)
    return replace(
        playoff,
        name=playoff.name if old.name == main.name else playoff_name(main.name),
        rating_system=main.rating_system,
        plan=replace(playoff.plan, tables=main.plan.tables),
    )
