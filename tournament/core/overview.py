"""What the public may know of a division, with each part worked out at most once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from rackside.base.plain.text import fold
from tournament.core.scorecards import Line, scorecards
from tournament.core.snapshot import Kind, Player, Snapshot
from tournament.core.standings import Standing, counted, standings, standings_by_round


class Overview:
    def __init__(self, division: Snapshot) -> None:
        self.division = division.public

    @cached_property
    def names(self) -> dict[int, str]:
        return distinct_names(self.division.players)

    @cached_property
    def keys(self) -> dict[int, str]:
        """The names as they are sorted and searched."""
        return {number: fold(name) for number, name in self.names.items()}

    @cached_property
    def by_name(self) -> list[Player]:
        return sorted(self.division.players, key=lambda player: self.keys[player.number])

    @cached_property
    def cards(self) -> dict[int, list[Line]]:
        return scorecards(self.division)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.division)

    @cached_property
    def counted(self) -> int:
        """The last round that the standings count."""
        return len(counted(self.division).rounds)

    @property
    def begun(self) -> bool:
        """Whether a game has been played, so that ranks mean something."""
        return any(game.played for _round, game in self.division.games())

    @cached_property
    def ranks(self) -> dict[int, list[int]]:
        """Each player's rank after round 1, 2 and so on."""
        rounds = list(standings_by_round(self.division))
        return {n: [rows[n].rank for rows in rounds] for n in self.division.by_number}

    @cached_property
    def on_show(self) -> int:
        """The round that most players go to next, else the last, else 0.

        So neither one slow table nor a round that is paired far ahead takes over the room.
        """
        next_rounds: dict[int, int] = {}
        for round_ in reversed(self.division.rounds):
            next_rounds |= {p: round_.number for game in round_.open_games for p in game.players}
        votes = Counter(sorted(next_rounds.values()))
        return max(votes, key=votes.__getitem__, default=len(self.division.rounds))

    def still_out(self, after: int) -> int:
        """How many games the standings after that round are waiting for."""
        return sum(len(round_.open_games) for round_ in self.division.rounds[:after])

    def rounds_on_show(self, club: bool) -> list[int]:
        """On a club night, games of several rounds are played side by side."""
        in_play = [round_.number for round_ in self.division.rounds if round_.open_games]
        return in_play if club and in_play else [self.on_show]

    def due(self, player: int) -> list[Line]:
        """The player's next round, or else their last; then any earlier game that is still out."""
        card = self.cards[player]
        out = [line for line in card if line.game.open]
        coming = [
            line
            for line in card
            if line.round >= self.on_show
            and not line.game.played
            and line.game.kind is not Kind.ABSENCE
        ]
        main = coming[:1] or out[-1:] or card[-1:]
        return main + [line for line in out if line.round < main[0].round]

    def lines(self, number: int) -> list[Line]:
        """Round `number` as each of its players sees it, by name."""
        cards = (self.cards[player.number] for player in self.by_name)
        return [line for card in cards for line in card if line.round == number]

    def tables(self, number: int) -> list[Line]:
        """Round `number` in table order, each game as its starter sees it."""
        lines = {line.player: line for line in self.lines(number)}
        sides = ([lines[p] for p in game.players] for game in self.division.round(number).games)
        return [both[-1] if both[-1].first else both[0] for both in sides]


def distinct_names(players: Iterable[Player]) -> dict[int, str]:
    """Names by number. Namesakes get their team, their rating or else their number as well."""
    groups = defaultdict(list)
    for player in players:
        groups[fold(player.name)].append(player)
    names = {}
    for group in groups.values():
        if len(group) == 1:
            names[group[0].number] = group[0].name
        else:
            names |= {p.number: f"{p.name} ({detail})" for p, detail in _told_apart(group)}
    return names


def _told_apart(group: list[Player]) -> Iterable[tuple[Player, object]]:
    for details in ([p.team for p in group], [p.rating for p in group]):
        if all(details) and len(set(details)) == len(group):
            return zip(group, details, strict=True)
    return ((player, f"#{player.number}") for player in group)
