"""What the public may know of a division, with each part worked out at most once."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property, lru_cache

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import sort_key
from tournament.core.bracket import SIZES
from tournament.core.clinching import Clinch, PrizeLine, clinches, is_decided, prize_line
from tournament.core.extent import Extent, extent
from tournament.core.form import Form, forms
from tournament.core.namesakes import distinct_names
from tournament.core.placings import Placing, placings
from tournament.core.playoff import (
    all_series,
    awaits_playoff,
    has_rounds_left,
    is_over,
    main_numbers,
)
from tournament.core.ranking_words import adjustment_facts
from tournament.core.ratings import Rated, Ratings
from tournament.core.scorecards import Line, scorecards
from tournament.core.snapshot import (
    Kind,
    PairingRow,
    Player,
    Round,
    Snapshot,
    in_table_order,
)
from tournament.core.standings import Standing, counted, standings, standings_by_round
from tournament.core.timetable import Slot, Timetable

_sort_key = lru_cache(maxsize=8192)(sort_key)  # each result brings a new overview of the same names


class Overview:
    rounds_overlap = False  # games of several rounds are played side by side

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot.public

    @cached_property
    def names(self) -> dict[int, str]:
        return distinct_names(self.snapshot.players)

    @cached_property
    def keys(self) -> dict[int, str]:
        """The names as they are sorted and searched."""
        return {number: _sort_key(name) for number, name in self.names.items()}

    @cached_property
    def by_name(self) -> list[Player]:
        return sorted(self.snapshot.players, key=lambda player: self.keys[player.number])

    @cached_property
    def cards(self) -> dict[int, list[Line]]:
        return scorecards(self.snapshot)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.snapshot)

    @cached_property
    def form(self) -> dict[int, Form]:
        """Each player's movement, recent results, last result and next game."""
        return forms(self.snapshot, self.standings, self.cards)

    @cached_property
    def prize_line(self) -> PrizeLine | None:
        return prize_line(self.snapshot, self.standings) if self.begun else None

    @cached_property
    def clinched(self) -> dict[int, Clinch]:
        """Those who are certain of first place, or of a prize place."""
        return clinches(self.snapshot, self.standings)

    @cached_property
    def decided(self) -> bool:
        """Nothing is left to play, in a playoff either."""
        return is_decided(self.snapshot) and not awaits_playoff(self.snapshot)

    def after(self, number: int) -> "Overview":
        """As it stood after that round."""
        if number >= self.counted:
            return self
        then = type(self)(self.snapshot.after(number))
        if self.playoff:  # which would give away what was not known then
            then.clinched, then.decided = {}, False
        return then

    @property
    def adjustments(self) -> dict[int, list[str]]:
        """In the reader's language, and so never kept."""
        return adjustment_facts(self.snapshot)

    @cached_property
    def placings(self) -> list[Placing]:
        return placings(self.snapshot)

    @cached_property
    def final_places(self) -> list[Placing]:
        """The seeds' once a playoff is over, and the others' once they have finished too."""
        if not (self.playoff and self.playoff.over):
            return []
        playing = self.rounds_to_come or self.games_out
        return [each for each in self.placings if each.seed or not playing]

    @property
    def games_out(self) -> bool:
        return any(round_.open_games for round_ in self.snapshot.rounds)

    @property
    def rounds_to_come(self) -> bool:
        return has_rounds_left(self.snapshot)

    @cached_property
    def ratings(self) -> Ratings:
        return Ratings(self.snapshot)

    @cached_property
    def estimates(self) -> dict[int, Rated]:
        """Of those who have played. With nobody rated, a figure alone would mislead."""
        ratings = self.ratings
        table = ratings.table(curve=False) if ratings.system and ratings.anyone_rated else ()
        return {row.player.number: row for row in table if row.games and row.estimate is not None}

    @cached_property
    def playoff(self) -> "PlayoffOverview | None":
        playoff = self.snapshot.playoff
        return PlayoffOverview(playoff, self) if playoff else None

    def title(self, number: int) -> str:
        return _("Round %(number)s") % {"number": number}

    def slot(self, timetable: Timetable, number: int) -> Slot | None:
        return timetable.of_round(number)

    def listed_as(self, player: int) -> int:
        """The number that names the player in addresses."""
        return player

    @cached_property
    def counted(self) -> int:
        """The last round that the standings count."""
        return len(counted(self.snapshot).rounds)

    @property
    def begun(self) -> bool:
        """Whether a game has been played, so that ranks mean something."""
        return any(game.played for _round, game in self.snapshot.games())

    @cached_property
    def ranks(self) -> dict[int, list[int]]:
        """Each player's rank after round 1, 2 and so on."""
        rounds = list(standings_by_round(self.snapshot))
        return {n: [rows[n].rank for rows in rounds] for n in self.snapshot.by_number}

    @cached_property
    def on_show(self) -> int:
        """The round that most players go to next, else the last, else 0.

        So neither one slow table nor a round that is paired far ahead takes over the room.
        """
        next_rounds: dict[int, int] = {}
        for round_ in reversed(self.snapshot.rounds):
            next_rounds |= {p: round_.number for game in round_.open_games for p in game.players}
        votes = Counter(sorted(next_rounds.values()))
        return max(votes, key=votes.__getitem__, default=len(self.snapshot.rounds))

    def extent(self, after: int | None = None) -> Extent:
        """What the standings count: the latest, or those after that round."""
        return extent(self.snapshot if after is None else self.snapshot.after(after))

    @property
    def rounds_on_show(self) -> list[int]:
        in_play = [round_.number for round_ in self.snapshot.rounds if round_.open_games]
        return in_play if self.rounds_overlap and in_play else [self.on_show]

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

    def tables(self, number: int, posted: bool = False) -> list[Line]:
        """Round `number` in table order, each game as its starter, or posted starter, sees it."""
        lines = {line.player: line for line in self.lines(number)}
        games = (lines[game.a] for game in self.snapshot.round(number).games)
        return [lines[a.call.order(a.game, posted)[0]] if a.call else a for a in games]


class PlayoffOverview(Overview):
    """A playoff as its players know it: each round here is a stage's first, second or later game.

    A stored round may hold a semi-final's third game beside a quarter-final's fifth.
    """

    rounds_overlap = True

    def __init__(self, playoff: Snapshot, main: Overview) -> None:
        self._titles = {}
        rows: dict[tuple[int, bool, int], list[PairingRow]] = defaultdict(list)
        for series in all_series(playoff):
            for number, game in enumerate(series.games, 1):
                key = -series.among, not series.third_place, number
                self._titles[key] = series.game_title(number)
                rows[key] += game.rows
        self._keys = sorted(rows)
        rounds = (Round(n, in_table_order(rows[key])) for n, key in enumerate(self._keys, 1))
        super().__init__(replace(playoff, rounds=tuple(rounds)))
        self._numbers = main_numbers(playoff, main.snapshot)
        self.seeds = {number: seed for seed, number in self._numbers.items()}
        self.names = {seed: main.names[number] for seed, number in self._numbers.items()}
        self.over = is_over(playoff)

    def title(self, number: int) -> str:
        return str(self._titles[self._keys[number - 1]])

    def slot(self, timetable: Timetable, number: int) -> Slot | None:
        """Each stage has a slot for its first game. With more slots than stages, each game has."""
        bracket, (minus_among, _main, game) = self.snapshot.bracket, self._keys[number - 1]
        assert bracket
        slots = timetable.of_playoff(bracket.after)
        stage = SIZES.index(bracket.size) - SIZES.index(-minus_among)
        timed = bracket.games if len(slots) > len(bracket.games) else [1] * len(bracket.games)
        own = slots[sum(timed[:stage]) :][: timed[stage]]
        return own[game - 1] if game <= len(own) else None

    def listed_as(self, player: int) -> int:
        return self._numbers[player]

    def line(self, player: int, number: int) -> Line:
        return next(line for line in self.cards[player] if line.round == number)

    def due(self, player: int) -> list[Line]:
        card = self.cards[player]
        return [line for line in card if line.game.open][:1] or card[-1:]
