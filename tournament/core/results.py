"""A result, and putting it into its game."""

from dataclasses import dataclass, replace
from typing import Self

from games.rules.endings import FinalRacks, final_scores
from games.rules.profiles import Profile
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _
from tournament.core.namesakes import names_in
from tournament.core.posted import with_played
from tournament.core.snapshot import PairingRow, Snapshot, Source, Start
from tournament.core.starts import Starts
from tournament.core.word_entry import with_claims, with_words
from tournament.core.words import NotableWord, Origin

USUAL_SCORES = range(100, 800)  # 99.8% of real scores are from 217 to 661


@dataclass(frozen=True)
class Result:
    """In the order of the game's players, A then B."""

    score_a: int
    score_b: int
    started: Start = Start.UNKNOWN  # UNKNOWN leaves what the game has
    source: Source = Source.TYPED
    racks: FinalRacks | None = None
    words: tuple[NotableWord, ...] = ()  # to add to those that the game has

    @classmethod
    def from_racks(
        cls, racks: FinalRacks, profile: Profile, started: Start = Start.UNKNOWN
    ) -> Self:
        a, b = final_scores(racks, profile)
        return cls(a.total, b.total, started, Source.RACKS, racks)

    @property
    def odd(self) -> bool:
        """Worth a question, though never a refusal."""
        return self.score_a not in USUAL_SCORES or self.score_b not in USUAL_SCORES


def find_game(snapshot: Snapshot, game_id: str) -> tuple[int, PairingRow]:
    """A published game between two players, with the number of its round."""
    for round_ in reversed(snapshot.public.rounds):
        for game in round_.games:
            if game.id == game_id and game.b is not None:
                return round_.number, game
    raise Refusal(_("That game is no longer in the pairings."))


def with_result(snapshot: Snapshot, game_id: str, result: Result | None) -> Snapshot:
    """Score the game, or take its result away.

    The start that was posted is kept with the result, so a correction to an earlier round does
    not change who started a game that is over. The scores that a game has, typed again, say
    nothing new, so its final racks or its record remain their source. Typed words go with a
    result that is taken away, as its slip may be another game's, but not with a record's. So does
    the winner of a real draw, whom the desk then asks for again.
    """
    number, game = find_game(snapshot, game_id)
    if result is None:
        blank = replace(game, score_a=None, score_b=None, source=Source.TYPED, racks=None)
        if not (game.record and game.source is Source.RECORD):
            blank = replace(
                blank, words=tuple(w for w in game.words if w.origin is Origin.RECORDED)
            )
        if game.started is not Start.UNKNOWN and not game.record:
            undrawn = replace(blank, started=Start.UNKNOWN)
            calls = Starts(snapshot.with_game(number, undrawn).after(number)).calls
            blank = undrawn if calls[game.id].start is Start.DRAW else blank
        return with_played(snapshot, number, blank)
    if game.assigned is Start.RULE:
        game = Starts(snapshot.after(number)).calls[game.id].kept_in(game)
    if (game.score_a, game.score_b) == (result.score_a, result.score_b):
        source = game.source if result.source is Source.TYPED else result.source
        result = replace(result, source=source, racks=result.racks or game.racks)
    game = replace(
        game,
        score_a=result.score_a,
        score_b=result.score_b,
        started=game.started if result.started is Start.UNKNOWN else result.started,
        source=result.source,
        racks=result.racks,
    )
    if result.words:
        accepted = (word for word in result.words if word.origin is Origin.ACCEPTED)
        claimed = (word for word in result.words if word.origin is Origin.CLAIMED)
        game = with_claims(with_words(game, accepted, names(snapshot, game)), claimed)
    return with_played(snapshot, number, game)


def replaces_anything(old: PairingRow, new: PairingRow) -> bool:
    """Whether `new` lacks a score, a starter or racks that `old` has."""
    facts = ("score_a", "score_b", "started", "racks")
    return any(getattr(old, f) not in (None, Start.UNKNOWN, getattr(new, f)) for f in facts)


def names(snapshot: Snapshot, game: PairingRow) -> list[str]:
    called = names_in(snapshot)
    return [called[player] for player in game.players]


def who_started(snapshot: Snapshot, game: PairingRow) -> str:
    """The name of the player who is recorded as the starter, if one is."""
    a, b = names(snapshot, game)
    return {Start.A: a, Start.B: b}.get(game.started, "")
