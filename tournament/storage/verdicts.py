"""The judge's verdict on notable words. It is given on loading, so none outlasts its word list."""

from dataclasses import replace

from lexicon.models import WordList
from lexicon.services import accepts, list_for
from rackside.base.plain.errors import Refusal
from tournament.core.snapshot import PairingRow, Round, Snapshot
from tournament.core.words import NotableWord, Verdict
from tournament.models import Division


def word_list_of(division: Division) -> WordList | None:
    return list_for((division.source or division).word_list, division.event.profile.tiles)


def with_verdicts(snapshot: Snapshot, division: Division) -> Snapshot:
    """A round whose words have their verdicts stays the same object. Nothing is logged."""
    waiting = [round_ for round_ in snapshot.rounds if _has_unchecked(round_)]
    if not waiting or (word_list := word_list_of(division)) is None:
        return snapshot

    def judged(word: NotableWord) -> NotableWord:
        if accepts(word_list, [word.word.upper()], snapshot.profile.tiles):
            return replace(word, verdict=Verdict.ACCEPTABLE)
        if word.starred or not word_list.practice:
            return replace(word, verdict=Verdict.PHONY)
        return replace(word, verdict=Verdict.ACCEPTABLE if word.allowed else Verdict.UNLISTED)

    def row(game: PairingRow) -> PairingRow:
        return replace(game, words=tuple(map(judged, game.words))) if game.words else game

    try:
        rounds = {r.number: replace(r, games=tuple(map(row, r.games))) for r in waiting}
    except Refusal:  # the list's file is missing
        return snapshot
    return replace(snapshot, rounds=tuple(rounds.get(r.number, r) for r in snapshot.rounds))


def _has_unchecked(round_: Round) -> bool:
    return any(word.verdict is Verdict.UNCHECKED for game in round_.games for word in game.words)
