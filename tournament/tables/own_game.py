"""The top of a player's page: where they go now, or why they go nowhere.

A room of phones asks for it every few seconds, so it makes no query of its own, needs the standings
only once the player has finished, and is rendered again only when a fact that it shows has changed.
"""

from dataclasses import dataclass
from functools import cached_property

from django.core.cache import cache
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from rackside.base.pagecache import PAGE_TTL
from rackside.base.plain.build import fingerprint
from rackside.base.plain.values import digest
from tournament.core.overview import Overview
from tournament.core.placings import Placing
from tournament.core.prizes.reasons import placed
from tournament.core.scorecards import Line
from tournament.core.snapshot import Kind, Player, Start
from tournament.core.timetable import Slot, Timetable
from tournament.models import Division
from tournament.storage.overviews import overview_of, reported_games
from tournament.storage.pictures import photo_urls
from tournament.tables.public import Rows

AWAITED_PACE, USUAL_PACE = 2, 5  # seconds between polls, before live.js adds its jitter


@dataclass(frozen=True)
class Due:
    """One round of the player's, in the main division or in its playoff."""

    line: Line
    rows: Rows
    own: "OwnGame"

    @property
    def in_playoff(self) -> bool:
        return self.rows.overview is not self.own.overview

    @property
    def title(self) -> str:
        return self.rows.overview.title(self.line.round)

    @cached_property
    def slot(self) -> Slot | None:
        return self.rows.overview.slot(self.own.timetable, self.line.round)

    @property
    def opponent(self) -> str:
        """As a link."""
        return self.rows.name(self.line.opponent.number) if self.line.opponent else ""

    @property
    def opponent_so_far(self) -> Line | None:
        """The line of their card that has the record which they bring to this game."""
        if self.in_playoff or not self.line.opponent:
            return None
        card = reversed(self.rows.overview.cards[self.line.opponent.number])
        return next((each for each in card if each.counts and each.round < self.line.round), None)

    @property
    def turn(self) -> str:
        """Who starts, in a word or three. Nothing while that waits on an earlier round."""
        first, call = self.line.first, self.line.call
        if first is None:
            return str(call.reason) if call and call.start is Start.DRAW else ""
        if self.own.mine:
            return _("you start") if first else _("you go second")
        return pgettext("a player", "starts") if first else _("goes second")

    @property
    def starter(self) -> str:
        line = self.line
        return self.rows.names[line.call.order(line.game)[0]] if line.call else ""

    @property
    def reported(self) -> bool:
        game = self.line.game
        return (game.id, game.version) in reported_games(self.own.division.event)

    @property
    def news(self) -> str:
        """What a phone buzzes for when it changes. A game that was left behind is no news."""
        line, card = self.line, self.rows.overview.cards[self.line.player]
        onward = any(each.game.played for each in card if each.round >= line.round)
        if onward or line.game.kind is Kind.ABSENCE:
            return ""
        return f"{line.game.kind}:{line.game.table}:{line.opponent and line.opponent.number}"

    @property
    def nearly_over(self) -> bool:
        """Half of its round's results are in, so the next round may follow this one at once."""
        round_ = self.rows.overview.snapshot.round(self.line.round)
        return len(round_.open_games) <= max(len(round_.games) / 2, 1)

    @property
    def facts(self) -> tuple[object, ...]:
        """All that `public/game.html` shows."""
        line, so_far = self.line, self.opponent_so_far
        photo = line.opponent and photo_urls(self.own.division.event).get(line.opponent.person)
        record = so_far and (so_far.wins, so_far.losses, so_far.spread)
        opponent = self.opponent, photo, record
        return line, self.title, self.slot, opponent, self.starter, self.reported, self.news


class OwnGame:
    """`number` is the player's in `division`, which is a main one."""

    def __init__(self, division: Division, overview: Overview, number: int, mine: bool) -> None:
        self.division, self.overview, self.mine = division, overview, mine
        self.player: Player = overview.snapshot.by_number[number]
        self.seed = overview.playoff.seeds.get(number) if overview.playoff else None
        self.cut = overview.snapshot.playoff_to_come
        self.gone = self.player.gone_by(len(overview.snapshot.rounds) + 1)
        self.timetable: Timetable = division.event.timetable

    @classmethod
    def of_person(cls, division: Division, identity: str) -> "OwnGame | None":
        """As their own phone shows it. `division` may be a playoff."""
        main = division.source or division
        main.event = division.event
        overview = overview_of(main)
        numbers = (each.number for each in overview.snapshot.players if each.person == identity)
        return next((cls(main, overview, number, mine=True) for number in numbers), None)

    @cached_property
    def tag(self) -> str:
        return digest(fingerprint(), get_language(), self.facts)

    @property
    def html(self) -> SafeString:
        return mark_safe(str(cache.get_or_set(f"own-game:{self.tag}", self.render, PAGE_TTL)))

    def render(self) -> str:
        context = {"event": self.division.event, "own": self}
        return render_to_string("tournament/public/own_game.html", context)

    @property
    def facts(self) -> tuple[object, ...]:
        """All that the template shows. Most results change none of it."""
        event = self.division.event
        return (
            (self.address, event.takes_reports, event.club, self.cut),
            (self.timetable.several_days, self.next_slot),
            (self.pace, self.more, self.gone, self.seed, self.place, self.fate, self.results),
            [each.facts for each in self.due],
        )

    @cached_property
    def results(self) -> str:
        """Changes with any score of theirs. By it, a phone knows that the card below is behind."""
        card, playoff = self.overview.cards[self.player.number], self.overview.playoff
        if playoff and self.seed:
            card = card + playoff.cards[self.seed]
        games = (line.game for line in card if not line.game.open)
        return digest([(game.id, game.score_a, game.score_b) for game in games])

    @property
    def address(self) -> str:
        place = self.division.event.slug, self.division.position, self.player.number
        return reverse("own-game", args=place) + "?mine=1" * self.mine

    @cached_property
    def due(self) -> list[Due]:
        """A seed's playoff game comes first, and then only main games that are still out."""
        rows, playoff = Rows(self.division, self.overview), self.overview.playoff
        due = [Due(line, rows, self) for line in self.overview.due(self.player.number)]
        out = [each for each in due if each.line.game.open]
        if playoff and self.seed:
            rows = Rows(self.division, playoff)
            return [*(Due(line, rows, self) for line in playoff.due(self.seed)), *out]
        return out if self.gone else due

    @property
    def playing(self) -> bool:
        return bool(self.due) and self.due[0].line.game.open

    @cached_property
    def more(self) -> bool:
        """Whether a game may follow those that are due."""
        playoff = self.overview.playoff
        if playoff and self.seed:
            return not (self.fate or playoff.snapshot.by_number[self.seed].withdrawn)
        later = self.due and self.overview.cards[self.player.number][-1] != self.due[0].line
        return not self.gone and (self.overview.rounds_to_come or bool(later))

    @property
    def next_slot(self) -> Slot | None:
        """Of the round after the one that is shown."""
        shown = self.due[0].line.round if self.due else len(self.overview.snapshot.rounds)
        return None if self.seed else self.timetable.of_round(shown + 1)

    @property
    def pace(self) -> int:
        awaited = self.more and (not self.playing or self.due[0].nearly_over)
        return AWAITED_PACE if awaited else USUAL_PACE

    @cached_property
    def _placing(self) -> Placing:
        return next(p for p in self.overview.placings if p.standing.player == self.player)

    @cached_property
    def fate(self) -> str:
        """How a seed's playoff ended."""
        series = self.seed and self._placing.series
        return str(placed(self._placing)) if series and series.winner else ""

    @cached_property
    def place(self) -> int | None:
        """Once it is final."""
        overview = self.overview
        if overview.playoff:
            final = self._placing in overview.final_places
        else:
            final = not (self.more or self.gone) and overview.decided
        return self._placing.place if final else None
