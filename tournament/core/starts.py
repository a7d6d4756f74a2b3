"""Who goes first, by NASPA's priority rule, worked out in round order; in a playoff, by turns."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from games.rules.profiles import Firsts
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.draws import Draw, in_words, site_draw
from tournament.core.memo import completed_rounds, memoize_by_identity
from tournament.core.namesakes import names_in
from tournament.core.snapshot import Kind, PairingRow, Round, Snapshot, Start


class Count(NamedTuple):
    firsts: int = 0
    seconds: int = 0


def starter(a: Count, b: Count) -> Start:
    if a.firsts != b.firsts:
        return Start.A if a.firsts < b.firsts else Start.B
    if a.seconds != b.seconds:
        return Start.A if a.seconds > b.seconds else Start.B
    return Start.DRAW


class StartDecision(NamedTuple):
    """Who starts one game. `Start.RULE` means that it waits on an earlier round."""

    start: Start
    posted: Start  # what the players were told, which differs where `start` was recorded
    counts: tuple[Count, Count] | None  # of A and B before the game, if they are certain
    drawn: str = ""  # the tiles of A and B, where the site's draw gave `posted`
    names: tuple[str, ...] = ()  # of A and B, to tell that draw with
    published: bool = True
    turn: Start | None = None  # in a playoff: whose turn it is
    opens: bool = False  # it is the first game of its series to be played

    @property
    def known(self) -> bool:
        return self.start in (Start.A, Start.B)

    @property
    def site_drew(self) -> bool:
        """Whether the site's draw gave the start that stands."""
        return bool(self.drawn) and self.start is self.posted

    def order(self, game: PairingRow, posted: bool = False) -> tuple[int, ...]:
        """The players of `game`, with the starter, or the posted one, first where there is one."""
        return (
            game.players[::-1]
            if (self.posted if posted else self.start) is Start.B
            else game.players
        )

    def kept_in(self, game: PairingRow) -> PairingRow:
        """`game` with what was posted as a stored fact, which nothing works out again."""
        return replace(game, assigned=self.posted, drawn=self.drawn)

    @property
    def reason(self) -> Phrase:
        if not self.known:
            return _UNSETTLED[self.start]
        if self.start is not self.posted:
            return phrase("won the draw") if self.posted is Start.DRAW else phrase("as recorded")
        if self.site_drew:
            return in_words(Draw(self.posted, self.drawn), self.names)
        if self.turn is self.start:
            return phrase("the higher seed") if self.opens else phrase("taking turns")
        if self.turn:
            return phrase("as posted")
        if self.counts is None:
            return phrase("whatever the open draws give")
        if starter(*self.counts) is not self.start:
            return phrase("as posted") if self.published else phrase("as assigned")
        own, other = self.counts if self.start is Start.A else self.counts[::-1]
        if own.firsts != other.firsts:
            return phrase("fewer firsts, %(own)d to %(other)d", own=own.firsts, other=other.firsts)
        return phrase("more seconds, %(own)d to %(other)d", own=own.seconds, other=other.seconds)


_UNSETTLED = {
    Start.DRAW: phrase("draw tiles"),
    Start.RULE: phrase("start waits on an earlier round"),
    Start.UNKNOWN: phrase("start not recorded"),
}


@dataclass
class Starts:
    """The starts of a division: `calls` by game id, and firsts and seconds by player number."""

    snapshot: Snapshot
    calls: dict[str, StartDecision] = field(init=False, default_factory=dict)
    # `due` counts every start that is known, `taken` leaves out the games that are still out.
    due: dict[int, Count] = field(init=False)
    taken: dict[int, Count] = field(init=False)

    def __post_init__(self) -> None:
        self.due = dict.fromkeys(self.snapshot.by_number, Count())
        self.taken = self.due.copy()
        self._forfeits: Counter[int] = Counter()
        # What the games whose start is still open may add to a player's `due`.
        self._maybe: dict[int, set[Count]] = {}
        rounds, done = self.snapshot.rounds, completed_rounds(self.snapshot)
        if 0 < done < len(rounds):
            self._go_on_from(_settled_starts(self.snapshot.after(done)))
            rounds = rounds[done:]
        for round_ in rounds:
            self._go_through(round_)

    @cached_property
    def _names(self) -> dict[int, str]:
        return names_in(self.snapshot)

    def _go_on_from(self, past: "Starts") -> None:
        self.calls, self.due, self.taken = past.calls.copy(), past.due.copy(), past.taken.copy()
        self._forfeits, self._maybe = past._forfeits.copy(), past._maybe.copy()

    def _go_through(self, round_: Round) -> None:
        for game in round_.games:
            if game.b is not None:
                self._count_game(round_, game, game.b)
            elif game.kind is Kind.FORFEIT and (game.score_a or 0) < 0:
                self._count_forfeit(game.a)
        # A round that is being typed in by hand may yet gain games for those who have no row.
        if len(round_.by_player) < len(self.due) - 1 and round_.system == "manual":
            for player in self.due.keys() - round_.by_player.keys():
                self._leave_open(player, Count())

    def _count_game(self, round_: Round, game: PairingRow, b: int) -> None:
        number, posted, drawn = round_.number, game.assigned, game.drawn
        turn, opens = self._turn(number, game, b) if self.snapshot.bracket else (None, False)
        if posted is Start.RULE:
            posted, drawn = turn or self._by_rule(number, game.a, b), ""
            if posted is Start.DRAW and self.snapshot.profile.firsts is Firsts.SITE_DRAW:
                posted, drawn = site_draw(self.snapshot, number, game)
        names = tuple(self._names[p] for p in game.players) if drawn else ()
        start = posted if game.started is Start.UNKNOWN else game.started
        certain = game.a not in self._maybe and b not in self._maybe
        counts = (self.due[game.a], self.due[b]) if certain else None
        self.calls[game.id] = StartDecision(
            start, posted, counts, drawn, names, round_.published, turn, opens
        )
        if start is Start.A or start is Start.B:
            first, second = (game.a, b) if start is Start.A else (b, game.a)
            over = game.played
            self._add(first, _FIRST, over)
            self._add(second, _SECOND, over)
        elif start is Start.RULE or (start is Start.DRAW and game.open):
            self._leave_open(game.a)
            self._leave_open(b)

    def _turn(self, number: int, game: PairingRow, b: int) -> tuple[Start, bool]:
        """The higher seed opens a series, and then whoever went second last starts."""
        rows = (round_.by_player.get(b) for round_ in reversed(self.snapshot.rounds[: number - 1]))
        last = next((row for row in rows if row and game.a in row.players), None)
        due = self.calls[last.id].order(last)[1] if last else min(game.players)
        return Start.A if due == game.a else Start.B, last is None

    def _count_forfeit(self, player: int) -> None:
        if self.snapshot.profile.forfeits_alternate:
            self._add(player, _SECOND if self._forfeits[player] % 2 else _FIRST, over=True)
            self._forfeits[player] += 1

    def _by_rule(self, number: int, a: int, b: int) -> Start:
        rule = self.snapshot.profile.firsts
        if rule is Firsts.DRAW:
            return Start.DRAW
        if a in self._maybe or b in self._maybe:
            outcomes = {starter(*pair) for pair in product(self._possible(a), self._possible(b))}
            start = outcomes.pop() if len(outcomes) == 1 else Start.RULE
        else:
            start = starter(self.due[a], self.due[b])
        if start is Start.DRAW and rule is Firsts.TOSS:
            toss = random.Random(f"{self.snapshot.plan.seed} {number} {min(a, b)} {max(a, b)}")
            return Start.A if (toss.random() < 0.5) == (a < b) else Start.B
        return start

    def _possible(self, player: int) -> list[Count]:
        due = self.due[player]
        return [_plus(due, extra) for extra in self._maybe.get(player, ())] or [due]

    def _leave_open(self, player: int, *others: Count) -> None:
        steps = (_FIRST, _SECOND, *others)
        sums = {_plus(old, new) for old in self._maybe.get(player, [Count()]) for new in steps}
        # The rule orders counts, so the two extremes decide whether a start is certain.
        order = sorted(sums, key=lambda count: (count.firsts, -count.seconds))
        self._maybe[player] = {order[0], order[-1]}

    def _add(self, player: int, step: Count, over: bool) -> None:
        self.due[player] = _plus(self.due[player], step)
        if over:
            self.taken[player] = _plus(self.taken[player], step)


def starts_taken(snapshot: Snapshot) -> dict[int, Count]:
    """`Starts(snapshot).taken`. A result stores its start, so as a rule they need only counting."""
    done = completed_rounds(snapshot)
    past, rest = _settled_tally(snapshot.after(done)), _tally(snapshot.rounds[done:])
    if past is None or rest is None:
        return Starts(snapshot).taken
    firsts, seconds, forfeits = (old + new for old, new in zip(past, rest, strict=True))
    for player, count in forfeits.items() if snapshot.profile.forfeits_alternate else ():
        firsts[player] += (count + 1) // 2
        seconds[player] += count // 2
    return {player: Count(firsts[player], seconds[player]) for player in snapshot.by_number}


def _tally(rounds: tuple[Round, ...]) -> tuple[Counter[int], ...] | None:
    """By player: firsts, seconds and forfeits. None if a played game's start is not stored."""
    firsts, seconds, forfeits = list[int](), list[int](), list[int]()
    for game in (game for round_ in rounds for game in round_.games):
        if game.b and game.played:
            start = game.assigned if game.started is Start.UNKNOWN else game.started
            if start is Start.A or start is Start.B:
                firsts.append(game.a if start is Start.A else game.b)
                seconds.append(game.b if start is Start.A else game.a)
            elif start is Start.RULE:
                return None
        elif game.kind is Kind.FORFEIT and (game.score_a or 0) < 0:
            forfeits.append(game.a)
    return Counter(firsts), Counter(seconds), Counter(forfeits)


_settled_tally = memoize_by_identity(lambda snapshot: _tally(snapshot.rounds))
_settled_starts = memoize_by_identity(Starts)
_FIRST, _SECOND = Count(1, 0), Count(0, 1)


@lru_cache(maxsize=4096)  # a field has few different counts, and finding one beats making it
def _plus(a: Count, b: Count) -> Count:
    return Count(a.firsts + b.firsts, a.seconds + b.seconds)
