"""What a game of the last round, or of a playoff, is for. `stakes_words.py` tells it.

Only what is proved is stated. Each other game that is out may be won by either player by any
margin, or tied, and a tie-break that cannot be foreseen may go either way. A player's marks never
get worse as their margin grows, so every threshold is found by bisection.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rackside.base.plain import limits
from tournament.core.clinching import Marks, is_decided, marks_after, prize_places
from tournament.core.placings import placings
from tournament.core.playoff import Series, has_rounds_left
from tournament.core.ranking import Cap
from tournament.core.records import records
from tournament.core.snapshot import PairingRow, Snapshot

WIDEST = 2 * limits.SCORE  # of any margin
REACH = 999  # a way to a place that needs a wider win is not worth telling
PODIUM = 3  # the places that are told where there is no prize list
MOST_LOSERS, MOST_TRIED = 2, 6  # of the rivals whose losses are a condition
BEST, WORST = 1, -1

Scores = Mapping[str, tuple[int, int]]  # A's and B's so far, by the id of a game that is out
Span = tuple[int, int]  # the best place and the worst


@dataclass(frozen=True)
class Contest:
    """Some places, and those who play for them."""

    members: frozenset[int]
    places: range  # those that are told
    taken: int = 0  # by a playoff's seeds
    group: str = ""  # the class that it is kept to
    cut: bool = False  # its place is the last that goes to a playoff


class Route(NamedTuple):
    """`place` is certain, and not shared, with at least `margin`, if the `losers` lose."""

    contest: Contest
    place: int
    margin: int  # -WIDEST for any result
    or_better: bool
    losers: tuple[int, ...] = ()


class Hope(NamedTuple):
    """`place` is not ruled out. It hangs on the games of `rivals`, or on being level."""

    contest: Contest
    place: int
    rivals: tuple[int, ...]


class Stake(NamedTuple):
    player: int
    won: Span
    lost: Span
    so_far: Span | None  # with every score that is known as final
    claims: tuple[Route | Hope, ...]


class SeriesStake(NamedTuple):
    player: int
    to_win: int | None  # the least margin that takes the series
    to_stay: int | None  # the least that does not lose it; None where it cannot be lost yet
    so_far: Series | None


def in_last_round(snapshot: Snapshot) -> bool:
    return bool(snapshot.rounds) and not (snapshot.club or has_rounds_left(snapshot))


def stakes(snapshot: Snapshot, game: PairingRow, scores: Scores) -> list[Stake]:
    """A's and B's, or none unless `game` is out in the last round. `snapshot` has no drafts."""
    if not in_last_round(snapshot):
        return []
    if all(game.id != each.id for each in snapshot.rounds[-1].open_games):
        return []
    table, whole = _Table(snapshot), _whole(snapshot)
    if not whole.members.issuperset(game.players):
        return []
    ended = _Table(_with_scores(snapshot, scores)) if game.id in scores else None
    found = []
    for player in game.players:
        race = _Race(table, whole, player)
        contests = _contests(snapshot, whole, player)
        claims = [claim for each in contests for claim in _Race(table, each, player).claims()]
        so_far = _Race(ended, whole, player).final() if ended else None
        won, lost = race.span(1, WIDEST), race.span(-WIDEST, -1)
        found.append(Stake(player, won, lost, so_far, tuple(claims)))
    return found


def series_stakes(series: Series, game: PairingRow, scores: Scores) -> list[SeriesStake]:
    """A's and B's, for a game of `series` that is out."""

    def after(player: int, margin: int) -> Series:
        high = margin if player == series.players[0] else -margin
        games = (g._replace(margin=high) if g.rows[0].id == game.id else g for g in series.games)
        return replace(series, games=tuple(games))

    def stake(player: int) -> SeriesStake:
        to_win = _least(lambda margin: after(player, margin).winner == player)
        to_stay = _least(lambda margin: after(player, margin).loser != player)
        own, other = scores.get(game.id, (0, 0))[:: 1 if player == game.a else -1]
        so_far = after(player, own - other) if game.id in scores else None
        return SeriesStake(player, to_win, None if to_stay == -WIDEST else to_stay, so_far)

    return [stake(player) for player in game.players]


def _least(holds: Callable[[int], bool], low: int = -WIDEST, high: int = WIDEST) -> int | None:
    """The least margin that it holds for, given that it then holds for all above."""
    if not holds(high):
        return None
    return low if holds(low) else low + bisect_left(range(low, high), True, key=holds)


def _with_scores(snapshot: Snapshot, scores: Scores) -> Snapshot:
    for round_ in snapshot.rounds:
        if old := [game for game in round_.open_games if game.id in scores]:
            new = [replace(g, score_a=scores[g.id][0], score_b=scores[g.id][1]) for g in old]
            snapshot = snapshot.with_round(round_.swapping(old, new))
    return snapshot


def _whole(snapshot: Snapshot) -> Contest:
    """While a playoff runs beside the round, its seeds have the first places."""
    last = len(snapshot.rounds)
    rest = frozenset(p.number for p in snapshot.players if not p.in_playoff_by(last))
    paid = snapshot.plan.places or prize_places(snapshot) or PODIUM
    return Contest(rest, range(1, paid + 1), len(snapshot.players) - len(rest))


def _contests(snapshot: Snapshot, whole: Contest, player: int) -> Iterator[Contest]:
    """Before a playoff, no place or prize is won yet: only its cut is told."""
    bracket = snapshot.playoff.bracket if snapshot.playoff else None
    if not whole.taken and (size := bracket.size if bracket else snapshot.playoff_to_come):
        declined = bracket.declined if bracket else ()
        able = (p for p in snapshot.players if not (p.withdrawn or p.person in declined))
        if player in (members := frozenset(each.number for each in able)):
            yield Contest(members, range(size, size + 1), cut=True)
        return
    yield whole
    if group := snapshot.by_number[player].group:
        prizes = (p for p in snapshot.prize_list.prizes if p.for_final_place and p.group == group)
        paid = max((prize.place for prize in prizes if not prize.from_bottom), default=0)
        members = frozenset(each.number for each in snapshot.players if each.group == group)
        taken = len(members - whole.members)
        yield Contest(members & whole.members, range(1, paid + 1), taken, group)


class _Table:
    """The marks that each player ends with, under the keys that can be foreseen."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.rows, last = snapshot, records(snapshot), snapshot.rounds[-1]
        self.keys, self.blind = snapshot.ranking.foreseen, snapshot.ranking.blind
        self.opponent = {p: g.opponent(p) or 0 for g in last.open_games for p in g.players}
        # The rounds of a player's other games to come: missing slips, or one not paired yet.
        self.loose: dict[int, list[int]] = {number: [] for number in self.rows}
        for round_ in snapshot.rounds[:-1]:
            for player in (p for game in round_.open_games for p in game.players):
                self.loose[player].append(round_.number)
        for each in snapshot.players:
            if each.number not in last.by_player and each.plays_in(last.number):
                self.loose[each.number].append(last.number)

    def marks(self, player: int, margin: int, luck: int) -> Marks:
        """With `margin` in the last round's game, if it is out, and any others at an extreme."""
        row, games = self.rows[player], [(n, luck * WIDEST) for n in self.loose[player]]
        if player in self.opponent:
            games.append((len(self.snapshot.rounds), margin))
        wins = sum(1 if by > 0 else 0 if by else 0.5 for _number, by in games)
        spread = sum(self._spread(player, *game) for game in games)
        return marks_after(row, self.keys, wins, len(games) - wins, spread)

    def _spread(self, player: int, number: int, margin: int) -> int:
        if (cap := self.snapshot.cap(number)) is None:
            return margin
        adjusted = 0
        if self.snapshot.ranking.cap is Cap.RANK_ONLY:  # adjustments are capped with their game
            adjustments = self.snapshot.by_number[player].adjustments
            adjusted = sum(each.spread for each in adjustments if each.round == number)
        return max(-cap, min(cap, margin + adjusted)) - max(-cap, min(cap, adjusted))

    @cached_property
    def extremes(self) -> dict[int, tuple[Marks, Marks]]:
        return {p: (self.marks(p, WIDEST, BEST), self.marks(p, -WIDEST, WORST)) for p in self.rows}


class _Race:
    """One player's places in one contest."""

    def __init__(self, table: _Table, contest: Contest, player: int) -> None:
        self.table, self.contest, self.player = table, contest, player
        self.opponent, ends = table.opponent.get(player), table.extremes
        best, worst = ends[player]
        others = sorted(contest.members - {player}, key=lambda other: (ends[other], other))
        self.above = contest.taken + sum(ends[other][1] < best for other in others)
        self.near = [p for p in others if ends[p][1] >= best and ends[p][0] <= worst]

    def span(self, low: int, high: int) -> Span:
        return self.place(high, BEST), self.place(low, WORST, level=self.table.blind)

    def final(self) -> Span:
        """For a player whose game is in. With every game in, tie-breaks are known too."""
        snapshot = self.table.snapshot
        if not is_decided(snapshot) or (snapshot.playoff and not self.contest.taken):
            return self.span(0, 0)
        place = next(p.place for p in placings(snapshot) if p.standing.player.number == self.player)
        return place, place

    def place(
        self, margin: int, luck: int, level: bool = False, losers: tuple[int, ...] = ()
    ) -> int:
        """The best or the worst with that margin. With `level`, those level count as ahead."""
        table, near = self.table, set(self.near)
        own = table.marks(self.player, margin, luck)

        def ahead(rival: int, by: int) -> bool:
            if rival not in near:
                return False
            marks = table.marks(rival, by, -luck)
            return marks < own or (level and marks == own)

        def of_game(one: int, other: int) -> int:
            """How many of the two are ahead. It can rise only where `one` passes the player."""
            low, high = 1 if other in losers else -WIDEST, -1 if one in losers else WIDEST
            passes = _least(lambda by: ahead(one, by), low, high)
            tried = {low, high} if passes is None else {low, high, passes, max(low, passes - 1)}
            counts = [ahead(one, by) + ahead(other, -by) for by in tried]
            return min(counts) if luck == BEST else max(counts)

        idle = sum(ahead(rival, 0) for rival in near if rival not in table.opponent)
        playing = (p for p in near if p in table.opponent and p != self.opponent)
        games = {(min(p, table.opponent[p]), max(p, table.opponent[p])) for p in playing}
        across = ahead(self.opponent or 0, -margin)
        return 1 + self.above + idle + across + sum(of_game(*game) for game in games)

    def claims(self) -> list[Route | Hope]:
        """From the best place down: what needs help, then what is in the player's own hands."""
        places = self.contest.places
        if not places or not self.table.keys or (best := self.place(REACH, BEST)) > places[-1]:
            return []
        best = max(best, places[0])
        sure = max(self.place(REACH, WORST, level=True), best)
        routes: list[Route] = []
        for place in range(sure, places.stop):
            route = self._route(place)
            if route and not (routes and routes[-1].margin == route.margin):
                routes.append(route)
            if routes[-1].margin == -WIDEST:
                break
        wanted = range(best, min(sure, places.stop))
        helped = next(filter(None, map(self._helped, wanted[: 2 * PODIUM])), None)
        claims: list[Route | Hope] = [helped] if helped else []
        if wanted and not (helped and helped.place == best):
            claims.insert(0, Hope(self.contest, best, self._rivals))
        claims += routes[:1] + routes[1:][-2:]
        return claims[-1:] if self.contest.group else claims

    def _route(self, place: int, losers: tuple[int, ...] = ()) -> Route | None:
        margin = _least(lambda by: self.place(by, WORST, True, losers) <= place, high=REACH)
        if margin is None:
            return None
        return Route(self.contest, place, margin, self.place(WIDEST, BEST) < place, losers)

    def _helped(self, place: int) -> Route | None:
        """The easiest way that needs the fewest rivals to lose."""
        opponent = self.table.opponent
        rivals = [
            p for p in self._rivals if p in opponent and p not in (self.player, self.opponent)
        ]
        for count in range(1, MOST_LOSERS + 1):
            sets = combinations(rivals[:MOST_TRIED], count)
            possible = (each for each in sets if all(opponent[p] not in each for p in each))
            if routes := [route for each in possible if (route := self._route(place, each))]:
                return min(routes, key=lambda route: route.margin)
        return None

    @cached_property
    def _rivals(self) -> tuple[int, ...]:
        """Those whose other games can put them on either side of the player, who wins."""
        table, own = self.table, (self.player, self.opponent)
        low, high = table.marks(self.player, 1, WORST), table.marks(self.player, REACH, BEST)
        ends = table.extremes
        open_ = (p for p in self.near if p not in own and ends[p][0] != ends[p][1])
        rivals = [p for p in open_ if ends[p][0] <= low and ends[p][1] >= high]
        return (*rivals, *(p for p in own if p and table.loose[p]))
