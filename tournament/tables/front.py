"""What an event's front page shows: before, during and after play."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.core.clinching import Clinch
from tournament.core.form import Form
from tournament.core.overview import Overview
from tournament.core.playoff import awaits_playoff
from tournament.core.prizes.allocation import Award, event_awards
from tournament.core.prizes.reasons import explained
from tournament.core.snapshot import Player, Round
from tournament.core.standings import Standing
from tournament.core.teams import Team
from tournament.core.timetable import Slot
from tournament.models import Division, Event
from tournament.storage.overviews import has_teams, overview_of
from tournament.storage.phases import Phase, dates_of
from tournament.storage.public import load_public
from tournament.storage.timetable import timetable_of
from tournament.tables.bracket import SeriesCard, series_cards
from tournament.tables.days import day_span
from tournament.tables.public import Rows
from tournament.tables.round_time import slot_time
from tournament.tables.teams import TeamsView

PODIUM = 3  # places
ON_A_STEP = 4  # players who share a place; any more are counted
PRIZES = 6  # of a division; its page has the rest
MANY_DIVISIONS = 4  # from here, each shows less


class Named(NamedTuple):
    link: str
    player: Player
    why: str = ""  # they have their place


class Leader(NamedTuple):
    link: str
    standing: Standing
    form: Form
    clinch: Clinch | None


class Step(NamedTuple):
    place: int
    players: list[Named]
    more: int


class Time(NamedTuple):
    title: str
    when: str


def round_title(number: int, length: int | None) -> str:
    if length:
        return _("Round %(number)d of %(length)d") % {"number": number, "length": length}
    return _("Round %(number)s") % {"number": number}


@dataclass
class DivisionView:
    division: Division
    overview: Overview
    phase: Phase
    brief: bool

    def __post_init__(self) -> None:
        self._rows = Rows(self.division, self.overview)

    @cached_property
    def shows(self) -> str:
        """Its entrants, leaders or podium. With no set length, it ends with its event."""
        view = self.overview
        if self.phase is Phase.COMING or not (view.begun or view.playoff):
            return "entrants"
        open_ended = view.snapshot.length is None and not awaits_playoff(view.snapshot)
        all_in = view.snapshot.club or not view.games_out  # at a club, some are never entered
        ended = view.decided or (open_ended and all_in and self.phase is Phase.FINISHED)
        return "podium" if ended else "leaders"

    @cached_property
    def players(self) -> list[Player]:
        """Those who are entered, or have played, the best rated first."""
        view = self.overview
        listed = [p for p in view.by_name if self._has_played(p)] if view.begun else []
        if not (listed and view.snapshot.club):
            listed = [p for p in view.by_name if not p.withdrawn or self._has_played(p)]
        return sorted(listed, key=lambda player: -player.rating)

    def entrants(self) -> tuple[list[Named], list[Named]]:
        """Those that are shown at first, and the rest."""
        named = [Named(self._rows.name(player.number), player) for player in self.players]
        shown = 6 if self.brief else 24
        return (named, []) if len(named) <= shown * 4 // 3 else (named[:shown], named[shown:])

    def leaders(self) -> list[Leader]:
        """Down to the first who has no result: whoever is ranked below them leads nothing."""
        view = self.overview
        rows = takewhile(
            lambda row: row.wins or row.losses, view.standings[: 3 if self.brief else 5]
        )
        return [
            Leader(self._rows.name(n), row, view.form[n], view.clinched.get(n))
            for row in rows
            for n in [row.player.number]
        ]

    def series(self) -> list[SeriesCard]:
        """Those of a playoff that are being played, or are next."""
        playoff = self.overview.playoff
        cards = series_cards(self.division, playoff) if playoff else []
        return [card for card in cards if len(card.series.players) == 2 and not card.series.winner]

    def podium(self) -> list[Step]:
        view = self.overview
        placed = [each for each in view.placings if self._has_played(each.standing.player)]
        top = sum(each.place <= PODIUM for each in placed)
        reasons = list(explained(view.snapshot, placed[: top + 1]))[:top]
        steps = []
        for place, level in groupby(reasons, lambda reason: reason[0].place):
            named = [
                Named(self._rows.name(each.standing.player.number), each.standing.player, why)
                for each, why in level
            ]
            steps.append(Step(place, named[:ON_A_STEP], len(named[ON_A_STEP:])))
        return steps

    @property
    def round(self) -> Round | None:
        """The one that the room is playing, unless all that is left is a playoff."""
        view = self.overview
        if not view.on_show or view.decided or (view.playoff and not view.games_out):
            return None
        return view.snapshot.round(view.on_show)

    def _has_played(self, player: Player) -> bool:
        return any(line.opponent for line in self.overview.cards[player.number])


@dataclass
class FrontView:
    event: Event
    phase: Phase

    @cached_property
    def divisions(self) -> list[DivisionView]:
        """Those with players."""
        rows = list(self.event.main_divisions)
        brief = len(rows) >= MANY_DIVISIONS
        views = (DivisionView(row, overview_of(row), self.phase, brief) for row in rows)
        return [view for view in views if view.players]

    @property
    def heading(self) -> str:
        if all(view.shows == "entrants" for view in self.divisions):
            return _("Entrants")
        return _("Leaders") if self.phase is Phase.LIVE else _("Results")

    @property
    def days(self) -> str:
        return day_span(*dates_of(self.event))

    @property
    def size(self) -> list[str]:
        """27 players, 2 divisions, 8 rounds."""
        players = len({player.person for view in self.divisions for player in view.players})
        snapshots = [view.overview.snapshot for view in self.divisions]
        over = self.phase is Phase.FINISHED
        lengths = {len(each.rounds) if over else each.length or 0 for each in snapshots}
        rounds, divisions = max(lengths) if len(lengths) == 1 else 0, len(snapshots)
        counts = (
            (players, ngettext("%(count)d player", "%(count)d players", players)),
            (
                divisions * (divisions > 1),
                ngettext("%(count)d division", "%(count)d divisions", divisions),
            ),
            (rounds, ngettext("%(count)d round", "%(count)d rounds", rounds)),
        )
        return [text % {"count": count} for count, text in counts if count]

    @cached_property
    def _playing(self) -> list[tuple[Round, int | None]]:
        """The round that most players are in, with the length, for each division that is in it."""
        rounds = [(r, v.overview.snapshot.length) for v in self.divisions if (r := v.round)]
        busy = [each for each in rounds if each[0].open_games]
        rounds = busy if busy or self._series else rounds
        games = dict.fromkeys(sorted(round_.number for round_, _length in rounds), 0)
        for round_, _length in rounds:
            games[round_.number] += len(round_.games)
        number = max(games, key=games.__getitem__, default=0)
        return [each for each in rounds if each[0].number == number]

    @cached_property
    def _series(self) -> list[SeriesCard]:
        return [card for view in self.divisions for card in view.series()]

    @property
    def now(self) -> str:
        """What is being played."""
        if self._playing:
            lengths = {length for _round, length in self._playing}
            return round_title(
                self._playing[0][0].number, lengths.pop() if len(lengths) == 1 else 0
            )
        stages = {str(card.series.title) for card in self._series if not card.series.third_place}
        if self._series:
            return stages.pop() if len(stages) == 1 else _("Playoff")
        return _("Between rounds")

    @cached_property
    def results(self) -> tuple[int, int]:
        """How many games of that round have a result, and how many it has."""
        games = [game for round_, _length in self._playing for game in round_.games if game.b]
        return sum(game.played for game in games), len(games)

    def times(self) -> list[Time]:
        """What comes next by the timetable: a round, with any break before it."""
        timetable = timetable_of(self.event)
        slots = timetable.slots
        if self.phase is Phase.COMING:
            return _times(_up_to_a_round(slots), None)
        here = self._playing and timetable.of_round(self._playing[0][0].number)
        if self.phase is Phase.FINISHED or not here:
            return []
        later = _up_to_a_round(slots[slots.index(here) + 1 :])
        return _times([here, *later][bool(self.results[0]) :], here)

    @cached_property
    def teams(self) -> TeamsView | None:
        if self.phase is Phase.COMING or not (self.divisions and has_teams(self.event)):
            return None
        view = TeamsView([view.division for view in self.divisions])
        return view if view.begun and len(view.teams) > 1 else None

    def leading_teams(self) -> list[Team]:
        return self.teams.teams[:5] if self.teams else []

    def with_prizes(self) -> list[tuple[DivisionView, list[Award]]]:
        """Each division, with the prizes that have been won if it is over, from the top."""
        over = [view for view in self.divisions if view.shows == "podium"]
        if not any(view.overview.snapshot.prize_list.prizes for view in over):
            return [(view, []) for view in self.divisions]
        rows = list(self.event.main_divisions)
        made = dict(zip(rows, event_awards([load_public(row) for row in rows]), strict=True))
        settled = len(over) == len(self.divisions)
        won = {
            row: [a for a in reversed(awards) if a.shares and (settled or not a.prize.across)]
            for row, awards in made.items()
        }
        return [
            (view, won[view.division][:PRIZES] if view.shows == "podium" else [])
            for view in self.divisions
        ]


def _up_to_a_round(slots: tuple[Slot, ...]) -> list[Slot]:
    breaks = len(list(takewhile(lambda slot: slot.round is None, slots)))
    return list(slots[: breaks + 1][-2:])


def _times(slots: Iterable[Slot], today: Slot | None) -> list[Time]:
    """With the day where it changes. What day it is now cannot be known to a cached page."""
    found, day = [], today and today.day
    for slot in slots:
        found.append(Time(str(slot.label), slot_time(slot, slot.day != day)))
        day = slot.day
    return found[:2]
