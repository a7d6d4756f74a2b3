"""What a table's page and its overlays show. Only `racks` and `whole` hold anything secret."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.pictures import Face, Picture, faces
from games.rules import Game
from games.rules.held import held
from games.services.public import public_game, publicly_named
from games.sheet import Line, sheet
from lexicon.tiles import spell
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.rounding import signed
from tournament.core.overview import Overview
from tournament.core.ranking import Key
from tournament.core.ranking_words import KEYS, written
from tournament.core.snapshot import Start
from tournament.core.stakes import Scores
from tournament.core.stakes_words import Told, told
from tournament.core.table_games import TableGame, featured, games_at, owners
from tournament.models import Division, Event, Pairing
from tournament.services.recorded_pairings import first_side, pairings_of
from tournament.services.stream import scores_so_far
from tournament.storage.overviews import overview_of
from tournament.storage.pictures import photo_urls
from tournament.tables import marks, wording
from tournament.tables.round_time import round_time

ROWS = 10  # of standings or pairings, on a page of an overlay


class Overlay(NamedTuple):
    title: Phrase
    width: int  # overlay.css has these too
    height: int
    secret: bool = False

    @property
    def strip(self) -> bool:
        return self.width > 2 * self.height


OVERLAYS = {
    "board": Overlay(phrase("The board"), 900, 900),
    "unseen": Overlay(phrase("Unseen tiles"), 560, 400),
    "standings": Overlay(phrase("Standings"), 800, 720),
    "pairings": Overlay(phrase("Next pairings"), 1000, 720),
    "scores": Overlay(phrase("Scores"), 1280, 140),
    "play": Overlay(phrase("Last play"), 1000, 140),
    "players": Overlay(phrase("Names and records"), 1280, 180),
    "stakes": Overlay(phrase("Stakes"), 1280, 360),
    "racks": Overlay(phrase("Racks"), 1280, 200, secret=True),
}


class Seat(NamedTuple):
    number: int  # in the game's own division, or playoff
    name: str
    score: int | None
    to_move: bool
    won: bool
    facts: list[tuple[str, str]]  # each with its label
    team: str
    photo: str


class Rack(NamedTuple):
    name: str
    to_move: bool
    tiles: list[Face]
    unknown: range
    last: str


class Rank(NamedTuple):
    place: int
    name: str
    record: str
    figure: str  # of the first key beyond wins and losses
    here: bool
    last_paid: bool


@dataclass(frozen=True)
class TableView:
    event: Event
    number: int
    divisions: list[Division]  # the main ones
    asked: Division | None = None
    board: int = 0  # from 1; 0 for whichever is recorded
    page: int = 1

    @cached_property
    def _overviews(self) -> dict[Overview, Division]:
        return {overview_of(division): division for division in self.divisions}

    @cached_property
    def sharing(self) -> list[Division]:
        """The divisions that each have a table of this number."""
        return [self._overviews[each] for each in owners(list(self._overviews), self.number)]

    @property
    def home(self) -> Division:
        return self.asked or (self.sharing or self.divisions)[0]

    @cached_property
    def _scores(self) -> Scores:
        return scores_so_far(self.event)

    @cached_property
    def _home(self) -> Overview:
        return next(view for view, division in self._overviews.items() if division == self.home)

    @cached_property
    def boards(self) -> list[TableGame]:
        return games_at(list(self._overviews), self._home, self.number, self._scores)

    @cached_property
    def now(self) -> TableGame | None:
        if self.board:
            return self.boards[self.board - 1] if self.board <= len(self.boards) else None
        return featured(self.boards) if self.boards else None

    @property
    def main(self) -> Overview:
        return self.now.main if self.now else self._home

    @property
    def division(self) -> Division:
        return self._overviews[self.main]

    @property
    def round_title(self) -> str:
        return self.now.view.title(self.now.round) if self.now else ""

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [self.round_title, *self.division_title]))

    @property
    def division_title(self) -> list[str]:
        return [str(self.division.title)] if len(self.divisions) > 1 else []

    @cached_property
    def pairing(self) -> Pairing | None:
        """Only if it is recorded."""
        if not (self.now and self.now.game.record):
            return None
        return pairings_of(self.event).filter(pk=self.now.game.id).exclude(record=None).first()

    @cached_property
    def game(self) -> Game | None:
        return public_game(self.pairing.record) if self.pairing and self.pairing.record else None

    @cached_property
    def whole(self) -> Game | None:
        """With its racks and, unless it is of children, its notes."""
        record = self.pairing.record if self.pairing else None
        return publicly_named(record, record.standing(record.replay())) if record else None

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.game or Game(("", ""), self.main.snapshot.profile))

    @property
    def turns(self) -> list[Line]:
        return self._lines(self.game)

    @property
    def whole_turns(self) -> list[tuple[Line, str]]:
        """Each with its rack."""
        return [(line, spell(line.step.turn.rack)) for line in self._lines(self.whole)]

    def _lines(self, game: Game | None) -> list[Line]:
        """The latest first, with the names that the rest of the page has."""
        names = tuple(seat.name for seat in self.seats)
        return sheet(replace(game, players=names))[::-1] if game else []

    @property
    def last_word(self) -> list[Face]:
        laid = self.game.steps[-1].laid if self.game and self.game.steps else None
        return faces(laid.play.word, self.picture.game.profile.tiles) if laid else []

    @cached_property
    def seats(self) -> list[Seat]:
        """The record's first seat, or else the starter, first."""
        if not (now := self.now):
            return []
        row, game = now.game, self.game
        if self.pairing:
            order = row.players[:: -1 if first_side(self.pairing) is Start.B else 1]
        else:
            call = next(c.call for c in now.view.cards[row.a] if c.game.id == row.id)
            order = call.order(row) if call else row.players
        seats = []
        for seat, player in enumerate(order):
            own, other = row.scores(player)
            score = own if row.played else game.position.agreed[seat] if game else None
            to_move = bool(game and row.open and not game.ended and game.position.to_move == seat)
            person = now.view.snapshot.by_number[player]
            # A private event's photos are not served to the secret link.
            photo = photo_urls(self.event).get(person.person, "") if self.event.space.public else ""
            name, facts = now.view.names[player], self._facts(now, player)
            seats.append(Seat(player, name, score, to_move, own > other, facts, person.team, photo))
        return seats

    def _facts(self, now: TableGame, player: int) -> list[tuple[str, str]]:
        number = now.view.listed_as(player)
        row = next(each for each in now.main.standings if each.player.number == number)
        facts = [(_("Record"), wording.record(row)), (_("Spread"), signed(row.spread))]
        if now.view is not now.main:
            facts.insert(0, (_("Seed"), str(player)))
        elif now.main.begun:
            facts.insert(0, (_("Rank"), str(row.rank)))
        return facts + [(_("Rating"), str(row.player.rating))] * bool(row.player.rating)

    @property
    def racks(self) -> list[Rack]:
        if not (game := self.whole):
            return []
        return [
            Rack(
                seat.name,
                seat.to_move,
                faces(rack.tiles, game.profile.tiles),
                range(rack.unknown),
                spell(rack.last),
            )
            for seat, rack in zip(self.seats, held(game), strict=False)
        ]

    @cached_property
    def stakes(self) -> Told | None:
        found = told(self.main, self.now.game, self._scores) if self.now else None
        if found and found.sides[0].player != self.seats[0].number:
            return found._replace(sides=found.sides[::-1])
        return found

    @property
    def _span(self) -> slice:
        return slice((self.page - 1) * ROWS, self.page * ROWS)

    @property
    def standings(self) -> dict[str, object]:
        main, now = self.main, self.now
        here = {now.view.listed_as(player) for player in now.game.players} if now else set()
        keys = (key for key in main.snapshot.ranking.keys if key not in (Key.WINS, Key.LOSSES))
        key, line = next(keys, Key.SPREAD), main.prize_line
        rows = [
            Rank(
                row.rank,
                main.names[row.player.number],
                wording.record(row),
                written(key, row.figure(key)),
                row.player.number in here,
                bool(line and line.above == count),
            )
            for count, row in list(enumerate(main.standings, 1))[self._span]
        ]
        return {
            "rows": rows,
            "title": " · ".join([str(main.extent()), *self.division_title]),
            "heading": _("Spread") if key is Key.SPREAD else KEYS[key].heading,
            "line": marks.line_title(line) if line and any(r.last_paid for r in rows) else "",
        }

    @property
    def pairings(self) -> dict[str, object] | None:
        """The round that the room goes to, or the one after, if it is under way and that is out."""
        main = self.main
        view = main.playoff if main.playoff and not main.games_out else main
        view = view if view.snapshot.rounds else main
        numbers, rounds = view.rounds_on_show, view.snapshot.rounds
        if not rounds:
            return None
        games = rounds[numbers[0] - 1].games
        under_way = any(game.played or game.id in self._scores for game in games)
        if under_way and not view.rounds_overlap and numbers[0] < len(rounds):
            numbers = [numbers[0] + 1]
        lines = [line for number in numbers for line in view.tables(number) if line.opponent]
        if view.rounds_overlap:  # or those that are over would fill it
            lines.sort(key=lambda line: not line.game.open)
        rows = [
            (line, view.names[line.player], view.names[line.game.opponent(line.player) or 0])
            for line in lines[self._span]
        ]
        time = "" if lines and lines[0].game.played else round_time(self.event, view, numbers[0])
        parts = [view.title(numbers[0])] * (len(numbers) == 1) + [time, *self.division_title]
        return {"rows": rows, "title": " · ".join(filter(None, parts))}
