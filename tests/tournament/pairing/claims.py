"""Check what a round's page says of its games, from the bare results.

The product is asked only for the words. Standings, meetings and the race are worked out afresh,
but for the figures of tie-breaks such as Buchholz, which have tests of their own.
"""

import re
from collections import Counter
from functools import cache
from itertools import combinations, product, takewhile

from django.utils import translation

from tournament.core.round_sheet import sheet, with_distinct_names
from tournament.core.standings import standings
from tournament.pairing.explain import explain
from tournament.pairing.wishes import unmet

# How a game came about. These say nothing of its players.
ORIGINS = {
    "swapped by the director",
    "paired by the director",
    "paired because neither had an opponent",
    "paired by rating",
    "paired by share of wins",
    "drawn at random",
    "round robin",
    "team round robin",
    "paired among the leaders of a prize flight",
}
CHECKS = {}
RECORD = ("wins", "losses", "spread")


def false_claims(snapshot, round_number):
    """Each reason on the round's page that is untrue, or unknown here."""
    snapshot = with_distinct_names(snapshot)
    lines, found = sheet(snapshot, round_number), []
    with translation.override("en"):
        for line, reasons in zip(lines, explain(snapshot, lines), strict=True):
            said, players = list(map(str, reasons)), [p.number for p in line.players]
            game = Game(snapshot, round_number, players, said)
            found += [
                f"round {round_number}, {players}: {s}" for s in said if not game.bears_out(s)
            ]
        for note in map(str, unmet(snapshot, round_number)):
            if met := re.fullmatch(r"(.+) has clinched, but meets (.+), who can still win.*", note):
                game = Game(snapshot, round_number, [], [])
                gibson, other = map(game.called, met.groups())
                if not (game.clinched(gibson) and game.can_finish(other, game.paid)):
                    found.append(note)
    return found


def claim(pattern):
    return lambda check: CHECKS.setdefault(pattern, check)


class Game:
    """One row of a round, with its players in the order shown."""

    def __init__(self, snapshot, number, players, said):
        self.snapshot, self.number, self.players = snapshot, number, players
        self.round, self.earlier = snapshot.rounds[number - 1], snapshot.rounds[: number - 1]
        self.by_number = {player.number: player for player in snapshot.players}
        self.here = [p for g in self.round.games if g.kind in ("game", "bye") for p in g.players]
        lagged = re.search(r"by the standings after round (\d+)", " ".join(said))
        self.source = int(lagged[1]) if lagged else number - 1
        if "by the order before round 1" in said:
            self.source = 0
        self.said, self.ranking = said, snapshot.ranking
        self.foreseen = list(takewhile(RECORD.__contains__, self.ranking.keys))
        self.seeded = {p.number for p in snapshot.players if (p.playoff_from or 999) <= number}

    def bears_out(self, text):
        if text in ORIGINS:
            return True
        matches = ((re.fullmatch(pattern, text), check) for pattern, check in CHECKS.items())
        return any(check(self, *match.groups()) for match, check in matches if match)

    def called(self, name):
        return next(p.number for p in self.snapshot.players if p.name == name)

    def gain(self, number, game, player):
        """Wins, losses and spread."""
        margin = margin_of(game, player)
        tied = game.kind == "half-bye" or (game.score_b is not None and not margin)
        if game.b is None and margin >= 0:
            tied |= self.ranking.byes_tie if margin else self.ranking.absences_tie
        if tied:
            return 0.5, 0.5, self.held(margin, number)
        return int(margin > 0), int(margin < 0), self.held(margin, number)

    def adjustments(self, player, last, rows):
        """Those up to round `last`. `rows` are the player's own that count, by round."""
        own = self.by_number[player].adjustments
        kind = self.ranking.cap if self.snapshot.caps else "then-adjust"
        for number in {each.round for each in own if each.round <= last}:
            due = [each for each in own if each.round == number]
            wins, losses, spread = total((each.wins, each.losses, each.spread) for each in due)
            if number and kind == "games-only":
                spread = 0
            elif number and kind == "rank-only":
                margin = margin_of(rows[number], player) if number in rows else 0
                spread = self.held(margin + spread, number) - self.held(margin, number)
            yield wins, losses, spread

    def record(self, player, last, rows):
        gains = (self.gain(number, game, player) for number, game in rows.items())
        return total([*gains, *self.adjustments(player, last, rows)])

    def cap(self, number):
        return ([10**6, *self.snapshot.caps[:number]])[-1]

    def held(self, margin, number):
        return sorted([-self.cap(number), margin, self.cap(number)])[1]

    def so_far(self, player):
        """Byes in rounds that are only paired ahead do not count yet."""
        rounds = [r for r in self.earlier[: self.source] if r.published]
        begun = [r.number for r in rounds if any(g.score_b is not None for g in r.games)]
        waiting = [r.number for r in rounds if any(g.score_a is None for g in r.games)]
        rounds = rounds[: max([*begun, waiting[0]])] if waiting else rounds
        rows = {r.number: g for r in rounds for g in r.games if player in g.players}
        return self.record(player, len(rounds), rows)

    def standing(self, player):
        """Less is better."""
        wins, losses, spread = self.so_far(player)
        own = {"wins": -wins, "losses": losses, "spread": -spread}
        rows = standings(self.snapshot.after(self.source))
        row = next(row for row in rows if row.player.number == player)
        return [own.get(key, mark) for key, mark in zip(self.ranking.keys, row.key, strict=True)]

    def merit(self, player, wins, losses, spread):
        """As far as it can be foreseen; more is better."""
        figures = {"wins": wins, "losses": -losses, "spread": spread}
        return (1,) if player in self.seeded else (0, *map(figures.get, self.foreseen))

    def seeds(self):
        return sorted(self.here, key=lambda p: (-self.by_number[p].rating, p))

    def byes(self, player):
        rows = (game for round_ in self.earlier for game in round_.games if game.a == player)
        return sum(game.kind in ("bye", "half-bye", "forfeit") for game in rows)

    def meetings(self):
        rows = (game for round_ in self.earlier for game in round_.games)
        return 1 + sum(set(game.players) == set(self.players) for game in rows)

    def last_paid(self, group):
        prizes = self.snapshot.prize_list.prizes
        overall = (p for p in prizes if p.kind in ("place", "class") and not p.rounds)
        return max((prize.place for prize in overall if prize.group == group), default=0)

    @property
    def paid(self):
        quarter = min(4, len(self.by_number) // 4) or 1
        return self.snapshot.plan.places or self.last_paid("") or quarter

    def race(self):
        """What each player is sure of, and each round's games out and players still to pair."""
        rows = [(r.number, g) for r in self.snapshot.rounds for g in r.games]
        last_game = {p: number for number, game in rows if game.b for p in game.players}
        first_game = {p: number for number, game in reversed(rows) if game.b for p in game.players}
        gone = {p for p, player in self.by_number.items() if player.withdrawn}
        gone -= {p for p, number in last_game.items() if number > self.number}
        sure = {
            p: {}
            for p in self.by_number
            if p not in gone or p in self.seeded or first_game.get(p, 10**6) <= self.number
        }
        ahead = []
        for number in range(1, self.snapshot.length + 1):
            games = [game for n, game in rows if n == number <= self.number]
            out = [g for g in games if g.b and (number == self.number or g.score_a is None)]
            for game in (game for game in games if game not in out):
                for player in sure.keys() & set(game.players):
                    sure[player][number] = game
            free = []
            if number >= self.number or out:
                for p in sure.keys() - {p for game in games for p in game.players}:
                    if p in gone | self.seeded or number in self.by_number[p].away:
                        sure[p][number] = self.snapshot.missed(self.by_number[p], number)
                    else:
                        free.append(p)
            ahead.append((number, [game.players for game in out], free))
        return {p: self.record(p, self.snapshot.length, rows) for p, rows in sure.items()}, ahead

    def swing(self, player, ahead):
        """The games that `player` has left, and the most spread that they may win or lose."""
        own = [n for n, games, free in ahead if player in free or any(player in g for g in games)]
        steps = [0, *self.snapshot.plan.gibson_spreads]
        while len(steps) <= len(own):
            steps.append(2 * steps[-1] - steps[-2])
        room = sum(self.cap(number) + self.in_the_cap(player, number) for number in own)
        return len(own), min(steps[len(own)] / 2, room)

    def in_the_cap(self, player, number):
        """The size of the adjustments that are capped together with the margin of that round."""
        own = (each for each in self.by_number[player].adjustments if each.round == number)
        return sum(abs(each.spread) for each in own) if self.ranking.cap == "rank-only" else 0

    def endings(self):
        """Every final merit that each player can have, at the widest margins."""
        sure, ahead = self.race()
        found = {}
        for player, (wins, losses, spread) in sure.items():
            games, swing = self.swing(player, ahead)
            found[player] = [
                self.merit(player, wins + n / 2, losses + games - n / 2, spread + by)
                for n, by in product(range(2 * games + 1), (-swing, swing))
            ]
        return found

    def sure_to_beat(self, player):
        ends = self.endings()
        return [p for p in ends if all(a > b for a, b in product(ends[p], ends[player]))]

    def clinched(self, player):
        """The paid place that `player` takes in every finish, or None."""
        ends, above = self.endings(), self.sure_to_beat(player)
        rest = (ends[p] for p in ends if p != player and p not in above)
        safe = all(a > b for theirs in rest for a, b in product(ends[player], theirs))
        foreseen = self.ranking.keys[0] in ("wins", "losses")
        return len(above) + 1 if foreseen and safe and len(above) < self.paid else None

    def can_finish(self, player, place, rivals=None):
        """Try every winner of every game to come, with every margin in the player's favour."""
        sure, ahead = self.race()
        rivals = [p for p in sure if p != player and (rivals is None or p in rivals)]
        left = {p: self.swing(p, ahead) for p in sure}
        own = sure[player]
        goal = self.merit(player, own[0] + left[player][0], own[1], own[2] + left[player][1])

        def final(rival, half_wins):
            (wins, losses, spread), (games, swing), won = sure[rival], left[rival], half_wins / 2
            spread += won - swing * (won < games) - sum(self.in_the_cap(rival, r[0]) for r in ahead)
            return self.merit(rival, wins + won, losses + games - won, spread)

        @cache
        def search(at, winners):
            """`winners` has a player once for each half of a win."""
            won = Counter(winners)
            if sum(final(p, won[p]) >= goal for p in rivals) >= place:
                return False
            if at == len(ahead):
                return True

            def weakest_first(players):
                return sorted(players, key=lambda p: (p != player, p in rivals, final(p, won[p])))

            _number, games, free = ahead[at]
            halves = combinations(weakest_first(free), (len(free) + 1) // 2)
            tied_bye = len(free) % 2 and self.ranking.byes_tie
            return any(
                search(at + 1, tuple(sorted((*winners, *of_games * 2, *half, *set(half) - {bye}))))
                for half in halves
                if player in half or player not in free
                for bye in (half if tied_bye else [None])
                for of_games in product(
                    *([player] if player in g else weakest_first(g) for g in games)
                )
            )

        return search(0, ())


def total(gains):
    return tuple(map(sum, zip((0, 0, 0), *gains, strict=True)))


def margin_of(game, player):
    return ((game.score_a or 0) - (game.score_b or 0)) * (1 if player == game.a else -1)


def halves(text):
    return float(text.replace("½", ".5").replace("−", "-"))


@claim("fixed by the director")
def _fixed(game):
    wishes = (wish for wish in game.snapshot.plan.fixed if wish.round == game.number)
    return any({wish.a, wish.b} - {None} == set(game.players) for wish in wishes)


@claim(r"seeds (\d+) and (\d+)")
def _seeds(game, *seeds):
    return [game.seeds()[int(seed) - 1] for seed in seeds] == game.players


@claim(r"rating quarters (\d) and (\d)")
def _quarters(game, *quarters):
    shares = (game.seeds().index(player) / len(game.here) for player in game.players)
    return all(int(q) - 1 <= 4 * share < int(q) for q, share in zip(quarters, shares, strict=True))


@claim(r"ranks (\d+) and (\d+)")
def _ranks(game, *ranks):
    everyone = list(map(game.standing, game.by_number))
    above = [sum(other < game.standing(player) for other in everyone) for player in game.players]
    return [int(rank) - 1 for rank in ranks] == above


@claim(r"level on wins, (−?[\d½]+) each")
def _level(game, wins):
    return [game.so_far(player)[0] for player in game.players] == [halves(wins)] * 2


@claim(r"from different win groups, (−?[\d½]+) and (−?[\d½]+)")
def _unlevel(game, a, b):
    return a != b and [game.so_far(p)[0] for p in game.players] == [halves(a), halves(b)]


@claim(r"by the standings after round \d+|by the order before round 1")
def _lagged(game):
    return game.source == game.number - 2


@claim(r"(second|third) meeting")
def _again(game, word):
    return game.meetings() == {"second": 2, "third": 3}[word]


@claim(r"meeting number (\d+)")
def _often(game, count):
    return game.meetings() == int(count)


@claim(r"earlier byes and forfeits: (\d+)")
def _byes_had(game, count):
    return [game.byes(player) for player in game.players] == [int(count)]


@claim("left without an opponent")
def _alone(game):
    return len(game.players) == 1


@claim("among those with the fewest byes")
def _fewest_byes(game):
    return _alone(game) and game.byes(*game.players) == min(map(game.byes, game.here))


@claim("lowest (rated )?of those with the fewest byes")
def _lowest(game, rated):
    def depth(player):
        return -game.by_number[player].rating if rated else game.standing(player)

    peers = [player for player in game.here if game.byes(player) == game.byes(*game.players)]
    return _fewest_byes(game) and depth(*game.players) == max(map(depth, peers))


@claim(r"both have clinched their places \(Gibson\)")
def _both_clinched(game):
    return len(game.players) == 2 and all(map(game.clinched, game.players)) and _says_how(game)


def _says_how(game):
    """A clinch says so where it cannot go by the whole of the ranking, nor by spread."""
    blind = "spread" not in game.foreseen and len(game.foreseen) < len(game.ranking.keys)
    return blind == any(text.startswith("clinched on") for text in game.said)


@claim(r"clinched on wins( and losses)? alone")
def _on_wins_alone(game, losses):
    counted = {"wins", "losses"} if losses else {"wins"}
    return counted >= set(game.foreseen) and any(map(game.clinched, game.players))


@claim(r"(.+) has clinched place (\d+) \(Gibson\)(, and meets someone out of the places)?")
def _clinched(game, name, place, harmless):
    gibson = game.called(name)
    others = [len(game.sure_to_beat(p)) for p in game.players if p != gibson]
    out = not harmless or (others and others[0] >= game.paid)
    return (
        gibson in game.players and game.clinched(gibson) == int(place) and out and _says_how(game)
    )


@claim(r"both can still (?:win first|reach place (\d+))")
def _both_can_reach(game, place):
    return all(game.can_finish(player, int(place or 1)) for player in game.players)


@claim("both can still win a prize in class (.+)")
def _both_in_class(game, group):
    members = [p.number for p in game.snapshot.players if p.group.lower() == group.lower()]
    paid = game.last_paid(group)
    return all(p in members and game.can_finish(p, paid, members) for p in game.players)
