"""Recorded games, as the results of their pairings."""

from dataclasses import dataclass, replace

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Record
from games.rules import Game as Played
from games.services.records import columns_of, create_record, update_record
from rackside.base.changes import Actor, change
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from rackside.base.plain.text import fold
from rackside.base.plain.values import digest
from tournament.core.results import Result, find_game, names
from tournament.core.snapshot import Source, Start
from tournament.loading import load
from tournament.models import Division, Event, Pairing
from tournament.services.results import record_result
from tournament.store import save


def pairings_of(event: Event) -> QuerySet[Pairing]:
    """The published games, each with its players and its record."""
    games = Pairing.objects.filter(round__division__event=event, round__published=True)
    related = ("round__division", "a__person", "b__person", "record__space__parent")
    return games.exclude(b=None).select_related(*related)


def begin_record(
    division: Division, actor: Actor, game_id: str, started: Start, upload: Played | None = None
) -> None:
    """Record a pairing from its first turn, in place of any record that it has."""
    with change(division.event.space, actor, phrase("Began a record")) as log:
        old = load(division)
        number, game = find_game(old, game_id)
        a, b = names(old, game)
        played = Played((b, a) if started is Start.B else (a, b), old.profile)
        played = _seated(upload, played.players) if upload else played
        log.summary = phrase("Round %(round)d: recording %(a)s and %(b)s", round=number, a=a, b=b)
        if record := Record.objects.filter(pk=game.record).first():
            columns = {**columns_of(played), "recounted": False, "set_aside": None}
            update_record(record, actor, phrase("Began the record again"), **columns)
        else:
            values = {"event": division.event.name, "round": number}
            title = _("%(event)s, round %(round)d") % values
            space = Space(parent=division.event.space)
            record = create_record(space, actor, played, title, division.word_list)
        game = replace(game, record=record.pk, started=started)
        save(log, division, old, old.with_game(number, game))
        Link(pairings_of(division.event).get(pk=game_id), played).settle(actor)


def _seated(upload: Played, players: tuple[str, ...]) -> Played:
    """The uploaded turns, with whoever moved first as the first of `players`."""
    if len(upload.players) != len(players):
        raise Refusal(_("That file has more than two players."))
    turns = (replace(turn, player=int(turn.player != upload.starter)) for turn in upload.turns)
    return Played(players, upload.profile).replay(turns)


def starter_by_name(upload: Played, a: str, b: str) -> Start:
    """Who moved first in a file, if its names tell."""
    return _starter(upload.players[upload.starter], upload.players[upload.starter - 1], a, b)


def _starter(first: str, second: str, a: str, b: str) -> Start:
    def shared(one: str, other: str) -> int:
        words = (
            set(fold(name).replace(",", " ").replace("_", " ").split()) for name in (one, other)
        )
        return len(set.intersection(*words))

    lead = shared(first, a) + shared(second, b) - shared(first, b) - shared(second, a)
    return Start.A if lead > 0 else Start.B if lead < 0 else Start.UNKNOWN


@dataclass(frozen=True)
class Link:
    """A pairing beside its record. `played` has the scores that stand."""

    pairing: Pairing
    played: Played

    @property
    def names(self) -> tuple[str, str]:
        assert self.pairing.b
        return self.pairing.a.person.name, self.pairing.b.person.name

    @property
    def started(self) -> Start:
        """The record's names come first: the start on the pairing may have been changed since."""
        first, second = self.played.players
        by_name = _starter(first, second, *self.names)
        return Start(self.pairing.started) if by_name is Start.UNKNOWN else by_name

    @property
    def scores(self) -> list[int] | None:
        """The record's result, A then B, once it is finished and every turn fits."""
        if not self.played.finished or any(step.problem for step in self.played.steps):
            return None
        return list(self.played.position.agreed[:: -1 if self.started is Start.B else 1])

    @property
    def entered(self) -> list[int] | None:
        a, b = self.pairing.score_a, self.pairing.score_b
        return None if a is None or b is None else [a, b]

    @property
    def in_question(self) -> bool:
        """The record has a result that the pairing lacks, and the director has not declined it."""
        assert self.pairing.record
        declined = self.entered and self.pairing.record.set_aside
        return self.scores not in (None, self.entered, declined)

    @property
    def version(self) -> str:
        return find_game(load(self.pairing.round.division), self.pairing.pk)[1].version

    def settle(self, actor: Actor) -> None:
        """Make a finished record the result, unless there is one: then the director decides."""
        if self.scores:
            with change(self.pairing.round.division.event.space, actor, phrase("Entered a result")):
                self.pairing.refresh_from_db(fields=["score_a", "score_b"])
                if not self.entered:
                    self.use(actor, self.version)

    def use(self, actor: Actor, version: str) -> None:
        if not self.scores:
            raise Refusal(_("The record has no result until it is finished, with no conflict."))
        result = Result(self.scores[0], self.scores[1], self.started, Source.RECORD)
        record_result(self.pairing.round.division, actor, self.pairing.pk, version, result)
        self.pairing.score_a, self.pairing.score_b = self.scores

    def decline(self, actor: Actor) -> None:
        assert self.pairing.record
        summary = phrase("Kept the result that was entered")
        update_record(self.pairing.record, actor, summary, set_aside=self.scores)


def link_of(pairing: Pairing) -> Link:
    if pairing.record is None:
        raise Refusal(_("That game has no record."))
    return Link(pairing, pairing.record.standing(pairing.record.replay()))


def questions(event: Event) -> list[Link]:
    """The finished records whose results wait for the director."""
    recorded = pairings_of(event).exclude(record=None).order_by("round__number", "table")
    return [link_of(pairing) for pairing in recorded if _in_question(pairing)]


def _in_question(pairing: Pairing) -> bool:
    # The desk asks every few seconds, which is too often to replay every game of an event.
    assert pairing.record
    facts = digest(pairing.record.space.revision, pairing.score_a, pairing.score_b, pairing.started)
    return bool(cache.get_or_set(f"question:{facts}", lambda: link_of(pairing).in_question))
