"""Adding, accepting and removing the notable words of a finished game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from rackside.base.changes import Actor, Stale, change
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.best_words import listed
from tournament.core.playoff import game_title
from tournament.core.results import find_game, names
from tournament.core.snapshot import PairingRow
from tournament.core.word_entry import with_allowed, with_words, without_words
from tournament.core.words import NotableWord, Origin, Verdict
from tournament.models import Division, Entry, Event, Pairing, Seat
from tournament.storage.load import load
from tournament.storage.save import save
from tournament.storage.verdicts import word_list_of

Words = Sequence[NotableWord]
_ADDED = phrase("%(game)s: added %(words)s to the game of %(a)s and %(b)s")
_CLAIMED = phrase("%(game)s: claimed %(words)s in the game of %(a)s and %(b)s")
_ACCEPTED = phrase("%(game)s: accepted %(words)s in the game of %(a)s and %(b)s")
_ALLOWED = phrase("%(game)s: allowed %(words)s in the game of %(a)s and %(b)s")
_REMOVED = phrase("%(game)s: removed %(words)s from the game of %(a)s and %(b)s")


class WordClaim(NamedTuple):
    division: Division
    round: Phrase
    game: PairingRow
    word: NotableWord
    name: str
    opponent: str
    playing: bool  # once it is accepted, its player can read the verdict


def add_words(division: Division, actor: Actor, game_id: str, words: Words) -> None:
    _edit(division, actor, game_id, _ADDED, lambda game: words)


def claim_words(entry: Entry, actor: Actor, game_id: str, words: Words) -> None:
    claims = [replace(word, origin=Origin.CLAIMED) for word in words]
    _edit(entry.division, actor, game_id, _CLAIMED, lambda game: claims)


def accept_word(
    division: Division, actor: Actor, game_id: str, word_id: str, opponent: Entry | None = None
) -> Words:
    """On the desk's word, or else on that of `opponent`."""

    def accepted(game: PairingRow) -> Words:
        word = _find(game, word_id)
        if opponent and game.players[word.by_b] == opponent.number:
            raise Refusal(_("Only your opponent or the desk can confirm your word."))
        if opponent and in_play(division, game):
            raise Refusal(_("One of you has a game out, so the desk will look at this word."))
        return [replace(word, origin=Origin.ACCEPTED)]

    return _edit(division, actor, game_id, _ACCEPTED, accepted)


def remove_word(
    division: Division, actor: Actor, game_id: str, word_id: str, player: Entry | None = None
) -> Words:
    """The desk removes any typed word, and a `player` only a claim of their own."""

    def removed(game: PairingRow) -> Words:
        word = _find(game, word_id)
        own = player and (word.origin, game.players[word.by_b]) == (Origin.CLAIMED, player.number)
        if player and not own:
            raise Refusal(_("Only the desk can remove that word."))
        return [word]

    return _edit(division, actor, game_id, _REMOVED, removed, without_words)


def allow_word(division: Division, actor: Actor, game_id: str, word_id: str) -> Words:
    """Overrule a practice list, which lacks many tournament words. No other list can be."""

    def allowed(game: PairingRow) -> Words:
        words = [w for w in game.words if w.id == word_id and w.verdict is Verdict.UNLISTED]
        if not words:
            raise Stale(_("That word has just been accepted or removed. Please look again."))
        return [replace(words[0], verdict=Verdict.ACCEPTABLE)]

    return _edit(division, actor, game_id, _ALLOWED, allowed, with_allowed)


def _edit(
    division: Division,
    actor: Actor,
    game_id: str,
    summary: Phrase,
    pick: Callable[[PairingRow], Words],
    apply: Callable[[PairingRow, Words], PairingRow] | None = None,
) -> Words:
    """Add, or else `apply`, only what `pick` gives, so two writers lose nothing of each other's."""
    with change(division.event.space, actor, summary) as log:
        old = load(division)
        number, game = find_game(old, game_id)
        words, (a, b) = pick(game), names(old, game)
        game = apply(game, words) if apply else with_words(game, words, (a, b))
        told = ", ".join(f"{word.word} {word.score}" for word in words)
        title = game_title(old, number, game)
        log.summary = replace(summary, values={"game": title, "words": told, "a": a, "b": b})
        save(log, division, old, old.with_game(number, game))
    return words


def _find(game: PairingRow, word_id: str) -> NotableWord:
    for word in game.words:
        if word.id == word_id and word.origin is not Origin.RECORDED:
            return word
    raise Stale(_("That word has just been accepted or removed. Please look again."))


def in_play(division: Division, game: PairingRow) -> bool:
    """Whether either of its players has a game out, and so must not learn of a verdict."""
    return _has_game_out(division, game.players)


def _has_game_out(division: Division, players: Sequence[int]) -> bool:
    """In any division or playoff of the event."""
    people = division.entries.filter(number__in=players).values("person")
    out = Seat.objects.filter(round__published=True, pairing__score_a=None)
    return out.filter(entry__person__in=people).exists()


def warnings_about(division: Division, game_id: str, words: Iterable[NotableWord]) -> list[str]:
    """What their writer must hear of `words`, now that they are stored in the game."""
    keys = {word.key for word in words}
    if not keys:
        return []
    stored = [word for word in find_game(load(division), game_id)[1].words if word.key in keys]
    phonies = [word for word in stored if word.phony]
    if unchecked := [word for word in stored if word.verdict is Verdict.UNCHECKED]:
        text = _("There is no word list to check these against: %(words)s.")
        return [text % {"words": listed(unchecked)}]
    if not phonies or (word_list := word_list_of(division)) is None:
        return []
    text = _("Not in %(list)s: %(words)s. A phony is marked with *, and wins no prize.")
    said = [text % {"list": word_list.name, "words": listed(phonies)}]
    if any(word.verdict is Verdict.UNLISTED for word in phonies):
        said.append(
            _(
                "That is a practice list, which lacks many tournament words. The desk can allow a "
                "good one on the game’s Words page."
            )
        )
    return said


def word_claims(event: Event) -> list[WordClaim]:
    """Those that wait for the desk or the opponent, best first."""
    if not event.players_report:
        return []
    rows = Pairing.objects.filter(words__icontains=Origin.CLAIMED)
    claims = []
    for division in event.divisions.filter(rounds__pairings__in=rows).distinct():
        snapshot = load(division)
        for number, game in snapshot.games():
            for word in game.words:
                if game.played and word.origin is Origin.CLAIMED:
                    name, opponent = names(snapshot, game)[:: -1 if word.by_b else 1]
                    playing = _has_game_out(division, [game.players[word.by_b]])
                    title = game_title(snapshot, number, game)
                    claims.append(WordClaim(division, title, game, word, name, opponent, playing))
    return sorted(claims, key=lambda claim: -claim.word.score)
