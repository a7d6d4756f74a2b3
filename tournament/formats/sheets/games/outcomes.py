"""What each line of results counts as: a game, a game that is out, a bye or a forfeit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import fold
from tournament.core.results import Result
from tournament.core.snapshot import Kind
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes, quoted
from tournament.formats.sheets.games.doubts import Doubt, Doubts
from tournament.formats.sheets.games.nobody import (
    nobodies,
    outcome_options,
    without_remarks,
    without_tags,
)
from tournament.formats.sheets.games.slips import Meaning, Slip, lone_name, meaning

HIGHEST_BYE = 100  # under any of the rules
ODD_ONE_BY_ONE = 20  # any further odd scores share a question
FORFEITS = ([0, 50], [0, 75], [0, 100], [-50, 0], [-50, 50], [-100, 0], [-100, 100])

_PLAYED = ("game", "partida")  # our own sheets say so, and leave a game that is out blank
_KINDS = {
    Meaning.BYE: Kind.BYE,
    Meaning.HALF_BYE: Kind.HALF_BYE,
    Meaning.WIN: Kind.FORFEIT,
    Meaning.LOSS: Kind.FORFEIT,
    Meaning.FORFEIT: Kind.FORFEIT,
    Meaning.ABSENCE: Kind.ABSENCE,
}


def settled(slips: Sequence[Slip], listed: Collection[str], notes: Notes) -> list[Slip]:
    """Without the lines that cannot be right, or that wait for an answer."""
    slips = without_tags(slips, listed)
    doubts, nobody = Doubts(notes), nobodies(slips, listed, notes)
    outcomes = _Outcomes(notes, nobody, doubts)
    meant = without_remarks(slips, listed, nobody, doubts)
    found = [each for slip in meant for each in outcomes.of(slip)]
    doubts.name_lines()
    return found


@dataclass
class _Outcomes:
    notes: Notes
    nobody: dict[str, Meaning]
    doubts: Doubts
    odd: int = 0

    def of(self, slip: Slip) -> list[Slip]:
        if slip.stage is None:
            return [slip]
        words = [self.nobody.get(name) for name in slip.names]
        if not any(words):
            return self._game(slip)
        if Meaning.LEAVE_OUT in words:
            return []
        if not all(words):
            return self._alone(slip, words.index(None), next(filter(None, words)))
        self.notes.problem(slip.place, _("A player's name is missing."))
        return []

    def _game(self, slip: Slip) -> list[Slip]:
        """Where its scores cannot be right, the game is kept with no result."""
        x, y = slip.scores
        backwards = slip.winner_first and (x or 0) < (y or 0)
        said, values = meaning(slip.said), {"a": slip.names[0], "b": slip.names[1], "x": x, "y": y}
        if x is not None and y is not None and not (backwards or Result(x, y).odd):
            if said in _KINDS:
                text = _("%(a)s %(x)d, %(b)s %(y)d counts as a game, though it says “%(kind)s”.")
                self.notes.change(slip.place, text % (values | {"kind": quoted(slip.said)}))
            return [slip]
        out = replace(slip, scores=(None, None))
        if not backwards and _KINDS.get(said) is Kind.FORFEIT and _is_spread(x, y):
            return self._forfeited(slip, said)
        if x is None or y is None:
            self._note_unscored(slip, values)
            return [out]
        if backwards:
            text = _("%(a)s is named as the winner, but has %(x)d to %(y)d against %(b)s.")
            self.notes.problem(slip.place, text % values)
            return [out]
        answer = self._odd(slip, sorted((x, y)), _("%(a)s %(x)d, %(b)s %(y)d") % values)
        if answer == Meaning.LEAVE_OUT:
            return []
        if answer == "no-result":
            self.notes.change(slip.place, _("%(a)s and %(b)s have no result yet.") % values)
            return [out]
        return self._forfeited(slip, Meaning.FORFEIT) if answer == "forfeit" else [slip]

    def _note_unscored(self, slip: Slip, values: Mapping[str, object]) -> None:
        if slip.scores != (None, None):
            self.notes.problem(slip.place, _("Only one of %(a)s and %(b)s has a score.") % values)
        elif meaning(slip.said) in _KINDS:
            text = _("“%(kind)s” is for one player, but this line has %(a)s and %(b)s.")
            self.notes.problem(slip.place, text % {**values, "kind": quoted(slip.said)})
        elif slip.winner_first or fold(slip.said) not in ("", *_PLAYED):
            self.notes.change(slip.place, _("%(a)s and %(b)s have no result yet.") % values)

    def _odd(self, slip: Slip, scores: list[int], game: str) -> str | None:
        options = [Option("keep", _("The score is right")), Option("no-result", _("No result yet"))]
        if scores == [0, 0]:  # as tsh prints a game that is still out
            text = _("%(game)s: is it a tie, or is there no result yet?") % {"game": game}
            options[0] = Option("keep", _("It is a tie"))
            usual = "keep" if fold(slip.said) in _PLAYED else "no-result"
            return self.doubts.ask(slip.place, Doubt("zeros", text, options, usual))
        text = _("%(game)s is an unusual score. Are you sure?") % {"game": game}
        if scores in FORFEITS:
            options.append(Option("forfeit", _("It was a forfeit")))
        options.append(Option(Meaning.LEAVE_OUT, _("It is no game: leave it out")))
        self.odd += 1
        alike = min(self.odd, ODD_ONE_BY_ONE + 1), len(options)
        return self.doubts.ask(slip.place, Doubt("score", text, options, "keep"), alike)

    def _forfeited(self, slip: Slip, said: Meaning) -> list[Slip]:
        """A forfeit with both names is a row for each."""
        x, y = (score or 0 for score in slip.scores)
        first_won = x > y or (x == y and said is not Meaning.LOSS)
        if x == y and said is Meaning.FORFEIT and not slip.winner_first:
            text = _("Who forfeited, %(a)s or %(b)s?") % dict(zip("ab", slip.names, strict=True))
            options = (
                Option("first", _("The first named")),
                Option("second", _("The second named")),
                Option("both", _("Both")),
            )
            alike = min(len(self.doubts.asked), MOST_NOTES)
            if not (answer := self.doubts.ask(slip.place, Doubt("forfeit", text, options), alike)):
                return []
            if answer == "both":
                return [_row(slip, side, None, Meaning.LOSS) for side in (0, 1)]
            first_won = answer == "second"
        winner, spread = int(not first_won), max(abs(x), abs(y)) or None
        values = {"a": slip.names[winner], "b": slip.names[1 - winner]}
        self.notes.change(slip.place, _("%(a)s wins by forfeit, and %(b)s loses.") % values)
        won = _row(slip, winner, spread, Meaning.WIN)
        return [won, _row(slip, 1 - winner, spread and -spread, Meaning.LOSS)]

    def _alone(self, slip: Slip, side: int, word: Meaning) -> list[Slip]:
        """`word` is what stands in place of an opponent."""
        own, other = slip.scores[side], slip.scores[1 - side]
        spread = None if own is None and other is None else (own or 0) - (other or 0)
        stated = meaning(slip.said) in _KINDS
        said = meaning(slip.said) if stated else word
        name, cell = slip.names[side], slip.said if stated else slip.names[1 - side]
        if said is Meaning.BLANK and not (spread is not None and _is_spread(own, other)):
            missing = _("A player's name is missing.")
            self.notes.problem(slip.place, lone_name(name) if spread is None else missing)
            return []
        if said is Meaning.BLANK:
            text = _("%(name)s has no opponent, and is given a spread of %(spread)d.")
            self.notes.change(slip.place, text % {"name": name, "spread": spread})
        elif said is Meaning.ABSENCE and meaning(cell) is not said:  # by the director's answer
            spread = None
        elif not spread and not (stated and spread == 0):
            if not (answer := self._unscored(slip, side, said, cell, stated)):
                return []
            said, spread = answer, None
        elif said in (Meaning.WIN, Meaning.LOSS):
            spread = abs(spread or 0) * (1 if said is Meaning.WIN else -1)
        elif not stated and said is not Meaning.HALF_BYE:
            said = _by_sign(said, spread or 0)
        if spread and abs(spread) > HIGHEST_BYE:
            text = _("%(name)s has %(spread)d with no opponent. Is that the spread?")
            options = Option("keep", _("Yes")), Option("usual", _("No, give the usual spread"))
            values = {"name": name, "spread": spread}
            doubt = Doubt("spread", text % values, options, "keep" if stated else None)
            # By word, so that an answer about another word cannot move this question's line.
            if not (kept := self.doubts.ask(slip.place, doubt, fold(slip.names[1 - side]))):
                return []
            said = Meaning.LOSS if spread < 0 and kept == "usual" else said
            spread = spread if kept == "keep" else None
        return [_row(slip, side, spread, said)]

    def _unscored(
        self, slip: Slip, side: int, said: Meaning, cell: str, stated: bool
    ) -> Meaning | None:
        """What a word with no spread beside it counts as."""
        known = meaning(cell) is said  # or else the director has said what it is
        zeros = known and said is Meaning.BYE and slip.scores[side] == 0
        vague = said is Meaning.FORFEIT or (known and said is Meaning.ABSENCE and not stated)
        if vague and slip.winner_first and (side or not stated):
            return Meaning.LOSS if side else Meaning.WIN
        if (
            vague
            and stated
            and not slip.winner_first
            and meaning(slip.names[1 - side]) is Meaning.BLANK
        ):
            return Meaning.LOSS
        if not (vague or zeros):
            return said
        text = _("%(name)s has “%(word)s” and no score. What does that count as?")
        text %= {"name": slip.names[side], "word": quoted(cell)}
        doubt = Doubt("word", text, outcome_options(), Meaning.ABSENCE if zeros else None)
        answer = self.doubts.ask(slip.place, doubt, (said, stated, side))
        return Meaning(answer) if answer else None


def _is_spread(*scores: int | None) -> bool:
    return all(abs(score or 0) <= HIGHEST_BYE for score in scores)


def _by_sign(said: Meaning, spread: int) -> Meaning:
    """A win over `Absent` is a forfeit, and so is a loss to `Bye`."""
    return Meaning.LOSS if spread < 0 else Meaning.BYE if said is Meaning.BYE else Meaning.WIN


def _row(slip: Slip, side: int, spread: int | None, said: Meaning) -> Slip:
    kind, lost = _KINDS.get(said), said is Meaning.LOSS
    return replace(slip, names=(slip.names[side],), scores=(spread,), kind=kind, lost=lost)
