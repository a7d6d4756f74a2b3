"""Which of the names on a sheet of results stand for nobody, and what a round alone counts as."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.pairs import name_key
from tournament.core.results import USUAL_SCORES
from tournament.formats.names import is_bye
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes, quoted
from tournament.formats.sheets.results import Slip
from tournament.formats.written import some


class Meaning(StrEnum):
    """Of a word in place of an opponent, or in the column of kinds. Most are also answers."""

    PLAYER = "player"
    BYE = "bye"
    HALF_BYE = "half-bye"
    WIN = "forfeit-win"
    LOSS = "forfeit-loss"
    FORFEIT = "forfeit"  # whose, it does not say
    ABSENCE = "absence"
    BLANK = "blank"
    LEAVE_OUT = "leave-out"


_FORFEIT = (
    r"forfeit(ed|s)?|ff|no[- ]?show|walk-?over|w[./]o\.?|incomparecencia|no (se )?presenta\w*"
)
_WORDS = {
    Meaning.BLANK: r"[\W_0]*|n/a|none|null|nan",
    Meaning.HALF_BYE: r"(half|1.2)[- ]?(point )?bye|descanso de medio punto",
    Meaning.WIN: rf"({_FORFEIT}) \(?w[io]n\)?|(w[io]n|victoria) (by|por) ({_FORFEIT})",
    Meaning.LOSS: rf"({_FORFEIT}) \(?los[st]\)?|(los[st]|derrota) (by|por) ({_FORFEIT})",
    Meaning.FORFEIT: rf"{_FORFEIT}|wo|abandono|forfeit\b.*|.*(incomparecencia|no presenta).*",
    Meaning.ABSENCE: r"absen(ce|t)|not playing|ausen(cia|te)|no juega",
}

_ALSO_NAMES = {"Wo", "Nan", "None", "Null", "Absent"}  # for one who is listed, or has real scores


@lru_cache(maxsize=10_000)
def meaning(text: str) -> Meaning:
    word = fold(text[:100]).strip("()[]*-– ")
    found = (meaning for meaning, words in _WORDS.items() if re.fullmatch(words, word))
    return next(found, Meaning.BYE if is_bye(text) else Meaning.PLAYER)


def outcome_options() -> tuple[Option, ...]:
    return (
        Option(Meaning.BYE, _("A bye")),
        Option(Meaning.WIN, _("A win by forfeit")),
        Option(Meaning.LOSS, _("A loss by forfeit")),
        Option(Meaning.ABSENCE, _("No win and no loss")),
    )


def on_lines(slips: Iterable[Slip]) -> str:
    return _("Lines: %(lines)s.") % {"lines": some(str(slip.place.line) for slip in slips)}


def nobodies(slips: Sequence[Slip], listed: Collection[str], notes: Notes) -> dict[str, Meaning]:
    """By name as written. `listed` has the `name_key` of everyone in the roster."""
    keys = {name: name_key(name) for name in {name for slip in slips for name in slip.names}}
    scorers = {
        keys[name]
        for slip in slips
        for name, score in zip(slip.names, slip.scores, strict=False)
        if (score or 0) >= USUAL_SCORES.start
    }
    words = {name: meaning(name) for name in keys if meaning(name) is not Meaning.PLAYER}
    proven = scorers | set(listed)
    found = {n: said for n, said in words.items() if not (n in _ALSO_NAMES and keys[n] in proven)}
    unproven = set(keys.values()) - proven - {keys[name] for name in found}
    doubted: dict[str, list[tuple[Slip, int]]] = defaultdict(list)
    for slip in slips if unproven else ():
        for side, name in enumerate(slip.names):
            if keys[name] in unproven:
                doubted[keys[name]].append((slip, side))
    players = {name for name, key in keys.items() if key not in unproven and name not in found}
    answers = {key: _asked(games, found, players, notes) for key, games in doubted.items()}
    said = {name: answers.get(key, Meaning.PLAYER) for name, key in keys.items()}
    return found | {name: answer for name, answer in said.items() if answer is not Meaning.PLAYER}


def _asked(
    games: list[tuple[Slip, int]], words: Collection[str], players: set[str], notes: Notes
) -> Meaning:
    """For someone whom no roster lists, and who never has a usual score."""

    def scored(slip: Slip, side: int) -> bool:
        return (slip.scores[side] or 0) > 0

    if any(len(s.names) == 1 or scored(s, i) or s.names[1 - i] in words for s, i in games):
        return Meaning.PLAYER  # they have a bye, or points of their own
    met = defaultdict(set)
    for slip, side in games:
        met[slip.division, slip.stage].add(slip.names[1 - side])
    busy = any(len(opponents) > 1 for (_division, stage), opponents in met.items() if stage)
    beaten = any(scored(s, 1 - i) and meaning(s.said) is Meaning.BLANK for s, i in games)
    if not (busy or any(scored(s, 1 - i) or s.names[1 - i] in players for s, i in games)):
        return Meaning.PLAYER  # their games are still to be played
    first, side = games[0]
    name = quoted(first.names[side])
    if busy:
        text = _("“%(name)s” has several games in one round, and never a score.")
    else:
        text = _("“%(name)s” never has a score.")
    question = _("Is it a player? If not, what do its opponents get?")
    text = " ".join((text % {"name": name}, on_lines(slip for slip, _side in games), question))
    if len(notes.questions) > MOST_NOTES:
        notes.problem(first.place, text)
        return Meaning.LEAVE_OUT
    options = (Option(Meaning.PLAYER, _("A player")), *outcome_options())
    options += (Option(Meaning.LEAVE_OUT, _("Leave these lines out")),)
    usual = None if busy or beaten else Meaning.PLAYER
    answer = notes.ask(first.place, f"name{side + 1}", text, *options, usual=usual)
    return Meaning(answer or Meaning.LEAVE_OUT)
